"""Any run of commands, undo, redo and reload keeps the state whole."""

import json
from contextlib import suppress
from itertools import groupby
from random import Random

import pytest

from tests.playing import play
from tests.wandering import random_line
from tracker.games.highcard.state import fight_in_sight
from tracker.model.validation import check_links, check_records
from tracker.players.view import player_view
from tracker.reports.state_json import state_of
from tracker.saves.document import decode, encode
from tracker.text.refusal import Refusal


def assert_whole(fight):
    encounter = fight.encounter
    check_records(encounter, encounter.combatants)
    check_links(encounter, encounter.combatants)
    teams = [team for team, _ in groupby(each.team for each in encounter.combatants)]
    assert teams == [team.name for team in encounter.teams if team.name in teams]
    groups = [key for key, _ in groupby((each.team, each.group) for each in encounter.combatants) if key[1]]
    assert len(groups) == len(set(groups))
    assert json.loads(json.dumps(state_of(fight))) == state_of(fight)
    stage, in_sight = player_view(fight).stage, [each for each in encounter.combatants if not each.hidden]
    if stage.layout == "sides":
        fighting = {who for side in fight_in_sight(fight.scene()).sides for who in side.members}
        in_sight = [each for each in in_sight if each.id in fighting]
    assert sorted(each.name for each in stage.portraits) == sorted(each.alias or each.name for each in in_sight)


@pytest.mark.parametrize("seed", range(6))
@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_any_run_of_commands_undo_redo_and_reload_keeps_the_state_whole(rules, seed):
    random, engine = Random(seed), play(rules, seed=seed)
    states = [engine.fight.encounter]
    for _ in range(250):
        line = random.choice(("undo", "redo")) if random.random() < 0.1 else random_line(engine.fight, random)
        before = engine.fight
        with suppress(Refusal):
            engine.do(line)
        fight = engine.fight
        if fight is before:
            continue
        assert_whole(fight)
        if fight.history.steps is not before.history.steps:
            states[fight.history.done :] = [fight.encounter]
        assert fight.encounter == states[fight.history.done], line
        if random.random() < 0.1:
            engine.fight = decode(encode(fight))
            assert (engine.fight.encounter, engine.fight.history) == (fight.encounter, fight.history)
            assert state_of(engine.fight) == state_of(fight)
    assert len(states) > 25
    while engine.fight.pending or engine.fight.history.done:
        engine.do("undo")
    assert engine.fight.encounter == states[0]
