import json

import pytest

from tests.ui.cli.test_transfer import fracas
from tracker.commands.enlist import Recruit
from tracker.library.entries import Entry
from tracker.library.file import library_file, library_path
from tracker.saves.encounter_file import read_fight


@pytest.fixture
def cave(tmp_path):
    fracas("new", tmp_path / "cave.fracas", "--rules", "d20")
    return tmp_path / "cave.fracas"


def roster(path):
    return [(each.name, each.team, each.sheet.hp) for each in read_fight(path).encounter.combatants]


def test_list_searches_and_writes_nothing(capsys):
    assert fracas("library", "list", "--rules", "d20", "gob") == 0
    assert capsys.readouterr().out.splitlines()[0] == "Goblin (bestiary): CR 1/4 · 7 HP · AC 15 · Small humanoid"
    assert fracas("library", "list", "thug", "--json", "--rules", "qags") == 0
    assert json.loads(capsys.readouterr().out)[0]["name"] == "Thug"
    assert not library_path().exists()


def test_add_is_one_step_under_the_creature_s_own_name(cave):
    assert fracas("library", "add", cave, "gob", "--count", 2, "--team", "Foes") == 0
    assert roster(cave) == [("Goblin 1", "Foes", 7), ("Goblin 2", "Foes", 7)]
    assert read_fight(cave).history.done == 1


def test_rolled_hit_points_differ(cave):
    fracas("library", "add", cave, "Ogre", "--count", 6, "--roll-hp", "--seed", 1)
    assert len({hp for _, _, hp in roster(cave)}) > 2


def test_the_gm_s_own_goes_first(cave):
    own = Entry("d20", "combatant", "Goblin", (Recruit({"name": "Goblin", "hp": 30}),))
    library_file().update(lambda library: library.changed([own]))
    fracas("library", "add", cave, "Goblin")
    assert roster(cave) == [("Goblin", None, 30)]


@pytest.mark.parametrize("words", [["Snark"], ["Goblin", "--count", 5000], ["giant"]])
def test_a_refusal_changes_nothing(cave, words):
    assert fracas("library", "add", cave, *words) == 1
    assert roster(cave) == []
