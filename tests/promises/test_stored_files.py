"""What a GM stored with the release opens whole. The release itself wrote the files in `fixtures/released`."""

import json
import shutil

import pytest

from tests.fixtures.freeze import FIXTURES, cut_to
from tests.playing import play
from tracker import open_encounter, state_of
from tracker.library.enlisting import enlisting
from tracker.library.file import library_file
from tracker.model.records import to_plain

RELEASED = FIXTURES / "released"
GAMES = ("highcard", "qags", "sporebound")


def stored(name):
    return json.loads((RELEASED / name).read_bytes())


@pytest.mark.parametrize("rules", GAMES)
def test_an_encounter_opens_with_its_state_and_can_be_undone_and_redone(rules, tmp_path):
    engine = open_encounter(shutil.copy(RELEASED / f"{rules}.fracas", tmp_path), tell=pytest.fail)
    expected, history = stored(f"{rules}.json"), stored(f"{rules}.fracas")["history"]
    assert cut_to(expected, state_of(engine.fight)) == expected
    assert [step.title for step in engine.fight.history.steps] == [step["title"] for step in history["steps"]]
    play(engine, "undo\n" * history["done"])
    assert state_of(engine.fight)["combatants"] == []
    play(engine, "redo\n" * history["done"])
    assert cut_to(expected, state_of(engine.fight)) == expected


def test_the_library_opens_with_every_item_and_each_can_join_a_fight(fracas_home):
    shutil.copy(RELEASED / "library.json", fracas_home)
    library = library_file().read()
    expected = {key: stored("library.json")[key] for key in ("entries", "presets")}
    assert cut_to(expected, json.loads(json.dumps(to_plain(library)))) == expected
    for entry in library.entries:
        engine = play(entry.rules)
        engine.do(enlisting(entry))
        assert len(engine.fight.encounter.combatants) == sum(each.count or 1 for each in entry.members)
    assert {entry.rules for entry in library.entries} == set(GAMES)


def test_the_settings_still_take_effect(fracas_home, tmp_path, gm):
    encounter = shutil.copy(RELEASED / "qags.fracas", tmp_path / "docks.fracas")
    text = (RELEASED / "settings.json").read_text(encoding="utf-8")
    (fracas_home / "settings.json").write_text(text.replace("/games/docks.fracas", encounter.as_posix()), "utf-8")
    gm.launch()
    assert gm.window.files.path == encounter
    actions = gm.window.context.actions
    assert (actions.get("turn-clock").checked(), actions.get("animations").checked()) == (True, False)
    gm.key("Ctrl+K", "Up")
    assert gm.window.command_bar.entry.text() == "title Docks"
    gm.quit()
    kept = json.loads((fracas_home / "settings.json").read_bytes())
    assert kept.keys() >= stored("settings.json").keys()
    assert (kept["theme"], kept["prep_folder"]) == ("light", "/games")
