"""What is kept from step to step is always what would be worked out afresh."""

import json
from contextlib import suppress
from random import Random

import msgspec
import pytest

from tests.playing import play
from tests.wandering import random_line
from tracker.games.qags.pairings import waiting_exchanges
from tracker.games.qags.round_list import PairingNotes, round_rows
from tracker.model.records import to_plain
from tracker.model.reuse import Kept, KeptEach
from tracker.players.view import player_view
from tracker.saves.document import pieces
from tracker.saves.history_json import HistoryEncoder
from tracker.text.refusal import Refusal

PAIRED = """
team Red players dice=app
add Ann count=3 team=Red hp=40
add Rat count=4 team=Blue hp=6
pair "Ann 1" "Rat 1"
pair "Ann 2" "Rat 1"
pair "Rat 3" "Ann 3"
"""
# Each changes what is shown of someone whose own record stays as it is.
FROM_AFAR = (
    'set "Rat 1" name=Mouse',
    "set Mouse alias=Shadow",
    "team Blue health=numbers",
    "team Blue place=1",
    'set "Rat 3" hidden=yes',
    "team Blue players",
    "damage Mouse 99",
    "undo",
)


def shown(fight):
    scene, found = fight.scene(), [player_view(fight)]
    if fight.rules.id == "qags":
        found += [round_rows(scene, fight.history), dict(PairingNotes(scene)), waiting_exchanges(scene)]
    return found


def check(fight, encoder):
    kept, data = shown(fight), b"".join(pieces(fight, encoder))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Kept, "of", lambda self, given, work: work())
        patch.setattr(KeptEach, "of", lambda self, items, work, given=None: list(map(work, items)))
        assert kept == shown(fight)
    present = {"encounter": to_plain(fight.encounter)}
    assert msgspec.json.format(msgspec.json.encode(present))[1:-2] in data
    assert json.loads(data)["rules"] == fight.rules.id


def test_a_change_to_another_or_to_a_team_shows_everywhere():
    engine, encoder = play("qags", PAIRED), HistoryEncoder()
    check(engine.fight, encoder)
    for line in FROM_AFAR:
        engine.do(line)
        check(engine.fight, encoder)


@pytest.mark.parametrize("rules", ["qags", "highcard", "sporebound", "d20"])
def test_after_any_line_nothing_is_stale(rules):
    engine, encoder, random = play(rules, PAIRED * (rules == "qags")), HistoryEncoder(), Random(7)
    check(engine.fight, encoder)
    for _ in range(400 if rules == "qags" else 100):
        with suppress(Refusal):
            engine.do(random_line(engine.fight, random))
            check(engine.fight, encoder)


def test_only_what_changed_is_worked_out_again():
    kept, asked = KeptEach(), []

    def double(number):
        asked.append(number)
        return 2 * number

    assert [kept.of(items, double) for items in ([1, 2], [1, 3, 4], [1])] == [[2, 4], [2, 6, 8], [2]]
    assert (kept.of([1], double, "another table"), asked) == ([2], [1, 2, 3, 4, 1])
