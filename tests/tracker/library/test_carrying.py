"""What holds of any carry, between any two fights."""

from contextlib import suppress
from random import Random
from typing import Annotated

import pytest

from tests.playing import play
from tests.wandering import random_line
from tracker import (
    About,
    Command,
    Engine,
    Fight,
    Name,
    NoHouseRules,
    Record,
    Refusal,
    RuleSet,
    rule_set,
    state_of,
    view_for_players,
)
from tracker.commands.carry import PLACE_FIELDS
from tracker.library.carrying import carry, counterparts, party_of
from tracker.library.examples import example_fight
from tracker.saves.document import decode, encode

SEEDS = 6


def wandered(fight, random):
    engine = Engine(fight, seed=1)
    for _ in range(60):
        with suppress(Refusal):
            engine.do(random_line(engine.fight, random))
    while engine.fight.pending:
        engine.do("undo")
    return engine


def lasting(member):
    """Without what an update leaves as it is: the place, a name that is taken, and what is secret here."""
    left = PLACE_FIELDS | {"name", "conditions", "secret_texts"}
    return {name: value for name, value in member.fields.items() if name not in left}


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_the_party_arrives_whole_once_and_can_be_undone(rules):
    start, carried = Engine(example_fight(rule_set(rules))), 0
    start.do(f'team "{start.fight.encounter.teams[0].name}" players')
    for seed in range(SEEDS):
        random = Random(seed)
        source, target = wandered(start.fight, random).fight, wandered(start.fight, random)
        party, before = party_of(source), target.fight.encounter
        if not party.members or carry(source, target) is None or target.fight.pending:
            continue
        carried += 1
        found = counterparts(target.fight, party)
        assert None not in found, seed
        ids = [who for who in target.fight.scene().ids() if target.fight.scene().team_of(who).players]
        arrived = dict(zip(ids, party_of(target.fight, party.also).members, strict=True))
        for member, who in zip(party.members, found, strict=True):
            assert who not in arrived or lasting(member).items() <= lasting(arrived[who]).items(), seed
        assert carry(source, target) is None, seed
        assert decode(encode(target.fight)).encounter == target.fight.encounter
        assert play(target, "undo").fight.encounter == before
    assert carried >= SEEDS // 2


def test_what_is_secret_on_either_side_stays_so():
    source = play("highcard", "team Us players\nadd Ann team=Us\ncondition Ann Doomed secret\ncondition Ann Morgath")
    target = play("highcard", "team Us players\nadd Ann team=Us\nadd Morgath team=Foes hidden")
    carry(source.fight, target)
    assert carry(source.fight, target) is None
    assert [each.text for each in target.fight.encounter.combatants[0].conditions] == ["Doomed", "Morgath"]
    assert not any(word in repr(view_for_players(target.fight)) for word in ("Doomed", "Morgath"))


class Sheet(Record, frozen=True):
    character: Annotated[Name | None, About("A temper")] = None


class Table(Record, frozen=True):
    pass


class Finish(Command, frozen=True):
    """A finishing move."""

    verb = "finish"

    def run(self, scene):
        scene.say("Fatality")


class Older(RuleSet[Sheet, Table, NoHouseRules]):
    id, title, blurb = "older", "Older", "It had these names before the core did."
    sheet, table, house_rules, commands = Sheet, Table, NoHouseRules, (Finish,)


def test_a_plug_in_keeps_its_own_character_field_and_finish_verb():
    rules = Older()
    source, target = Engine(Fight.new(rules)), Engine(Fight.new(rules))
    play(source, "team Us players\nadd Ann team=Us character=Bold")
    carry(source.fight, target)
    play(source, "set Ann character=Shy name=Anna")
    carry(source.fight, target)
    assert [(each["name"], each["character"]) for each in state_of(target.fight)["combatants"]] == [("Anna", "Shy")]
    assert [line.text for line in target.do("finish").log] == ["Fatality"]
