"""Files that earlier releases wrote open whole, for ever."""

import json
import shutil

import pytest

from tests.fixtures.freeze import FIXTURES, cut_to, halves
from tests.playing import play
from tracker.reports.state_json import state_of
from tracker.saves.encounter_file import open_encounter, read_fight
from tracker.saves.migrations import format_version

FROZEN = [
    FIXTURES / f"v{version}" / f"{rules}.fracas"
    for version in range(1, format_version() + 1)
    for rules in ("highcard", "qags", "sporebound", "d20")
]
pytestmark = pytest.mark.parametrize("frozen", FROZEN, ids=lambda path: f"{path.parent.name}-{path.stem}")


def test_it_opens_with_its_state_its_question_and_every_step(frozen):
    fight, expected = read_fight(frozen, tell=pytest.fail), json.loads(frozen.with_suffix(".json").read_bytes())
    assert expected["pending"]
    assert cut_to(expected, state_of(fight)) == expected
    stored = json.loads(frozen.read_bytes())["history"]
    assert [step.title for step in fight.history.steps] == [step["title"] for step in stored["steps"]]
    assert fight.history.done == stored["done"] == len(stored["steps"]) - 1


def test_it_undoes_to_the_start_and_redoes_to_the_end(frozen, tmp_path):
    engine = open_encounter(path := shutil.copy(frozen, tmp_path))
    opened = engine.fight
    while engine.fight.pending or engine.fight.history.done:
        engine.do("undo")
    assert read_fight(path).encounter == opened.rules.new_encounter()
    play(engine, "redo\n" * opened.history.done)
    assert read_fight(path).encounter == opened.encounter
    play(engine, "redo\n! redo")


def test_its_question_can_be_answered_and_the_fight_goes_on(frozen, tmp_path):
    engine = play(open_encounter(path := shutil.copy(frozen, tmp_path)), halves(frozen.with_suffix(".txt"))[1])
    assert read_fight(path) == engine.fight
