"""`fracas carry`, on files."""

import shutil

import pytest

from tests.playing import play
from tracker import create_encounter, open_encounter, read_fight, state_of
from ui.cli import main

HEROES = "add Marrow team=Heroes hp=12\nadd Wick team=Heroes hp=9\nteam Heroes players"


@pytest.fixture
def make(tmp_path):
    def make(name, script="", rules="qags"):
        create_encounter(path := tmp_path / f"{name}.fracas", play(rules, script).fight)
        return path

    return make


def do(path, script):
    play(open_encounter(path), script)


def cast(path, *fields):
    rows = state_of(read_fight(path))["combatants"]
    return {each["name"]: each[fields[0]] if len(fields) == 1 else tuple(each[f] for f in fields) for each in rows}


def carry(source, target):
    before = source.read_bytes()
    assert main(["carry", str(source), str(target)]) == 0
    assert source.read_bytes() == before


def test_it_updates_who_is_there_and_adds_newcomers_in_one_step(make, capsys):
    first = make("first", f"{HEROES}\nadd Rat team=Foes\ndamage Marrow 7\nset Marrow ofn=3\nadd Ivy team=Heroes")
    second = make("second", f"add Ogre team=Foes\n{HEROES}\npair Marrow Ogre")
    before = state_of(read_fight(second))
    carry(first, second)
    assert "Marrow is updated (HP 12 → 5)" in capsys.readouterr().out
    assert cast(second, "hp", "ofn") == {"Ogre": (11, 0), "Marrow": (5, 0), "Wick": (9, 0), "Ivy": (11, 0)}
    assert cast(second, "paired_with")["Marrow"] == ["Ogre"]
    data = second.read_bytes()
    carry(first, second)
    assert second.read_bytes() == data
    do(second, "undo")
    assert state_of(read_fight(second)) == before


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
@pytest.mark.parametrize("start", ["empty", "typed", "copied"])
def test_a_rename_on_either_side_makes_no_second_hero(make, rules, start, tmp_path):
    script = "add Marrow team=Heroes\nadd Wick team=Heroes\nteam Heroes players"
    first, second = make("first", script, rules), make("second", script * (start == "typed"), rules)
    if start == "copied":
        shutil.copy(first, second)
    carry(first, second)
    assert len(read_fight(second).history.steps) == (1 if start == "empty" else 3)
    do(first, "set Marrow name=Bones")
    do(second, "set Wick name=Taper")
    carry(first, second)
    assert list(cast(second, "team")) == ["Bones", "Wick"]
    assert cast(second, "character") == cast(first, "character")


def test_names_can_be_swapped_and_handed_on(make):
    first, second = make("first", HEROES), make("second")
    carry(first, second)
    do(first, "set Marrow name=X\nset Wick name=Marrow\nset X name=Wick")
    carry(first, second)
    assert list(cast(second, "hp").items()) == [("Wick", 12), ("Marrow", 9)]
    do(first, 'set Wick name="Old Wick"\nadd Wick team=Heroes hp=3')
    carry(first, second)
    assert cast(second, "hp") == {"Old Wick": 12, "Marrow": 9, "Wick": 3}


def test_a_foe_of_a_heros_name_is_someone_else(make):
    first, second = make("first", HEROES), make("second", "add Marrow team=Foes hp=30")
    carry(first, second)
    do(second, 'damage "Marrow 2" 2')
    carry(second, first)
    carry(first, second)
    assert cast(second, "hp") == {"Marrow": 30, "Marrow 2": 10, "Wick": 9}
    assert cast(first, "hp") == {"Marrow": 10, "Wick": 9}


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
@pytest.mark.parametrize("rename", ["", "set Marrow name=Bones"])
@pytest.mark.parametrize(
    "there",
    [
        "add Marrow team=Party",
        "add Marrow team=Crew\nadd Rat team=Vermin",
        "add Marrow team=Crew\nadd Guide team=Crew\nadd Rat team=Vermin",
        "add Wick team=Heroes\nadd Marrow team=Allies",
    ],
)
def test_a_lone_hero_on_an_unmarked_team_is_not_cloned(make, rules, rename, there):
    first = make("first", f"add Marrow team=Heroes\nadd Wick team=Heroes\nteam Heroes players\n{rename}", rules)
    carry(first, second := make("second", there, rules))
    heroes = {name: team for name, team in cast(second, "team").items() if name not in ("Rat", "Guide")}
    assert (set(heroes), len(set(heroes.values()))) == (set(cast(first, "team")), 1)


@pytest.mark.parametrize(
    "there",
    [
        "add Marrow team=Enemies hp=30\nadd Rat team=Vermin",
        "add Marrow team=Cult hp=30 hidden\nadd Rat team=Vermin",
        "add Marrow team=Cult hp=30\nadd Acolyte count=2 team=Cult\nadd Rat team=Vermin",
        "add Marrow team=Cult hp=30\nadd Wick team=Heroes",
    ],
)
def test_a_namesake_among_the_foes_is_spared_and_the_log_says_so(make, capsys, there):
    carry(make("first", HEROES), second := make("second", there))
    assert cast(second, "hp").items() >= {"Marrow": 30, "Marrow 2": 12}.items()
    assert [team.name for team in read_fight(second).encounter.teams if team.players] == ["Heroes"]
    assert "the Marrow who was here is someone else" in capsys.readouterr().out


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_a_rest_without_names_is_for_the_living_players(make, rules):
    hurt = "add Rat team=Foes hp=5\ndamage Rat 1\ndamage Marrow 7\nset Wick hp=0 status=dead"
    assert cast(make("first", f"{HEROES}\n{hurt}\nfinish\nrest", rules), "hp") == {"Marrow": 12, "Wick": 0, "Rat": 4}


def test_a_party_stays_one_team_under_another_name(make):
    first = make("first", f"{HEROES}\nadd Ivy team=Heroes")
    second = make("second", "add Marrow team=Party\nadd Wick team=Party\nadd Rat team=Foes")
    carry(first, second)
    assert cast(second, "team") == {"Marrow": "Party", "Wick": "Party", "Ivy": "Party", "Rat": "Foes"}
    assert [team.players for team in read_fight(second).encounter.teams] == [True, False]


def test_the_fallen_and_the_risen_arrive_without_a_question(make):
    first = make("first", f"{HEROES}\nset Marrow important=yes\nset Marrow status=stable\nkill Wick")
    fresh, second = make("fresh", HEROES), make("second", HEROES)
    carry(first, second)
    assert cast(second, "hp", "status") == {"Marrow": (0, "stable"), "Wick": (0, "dead")}
    carry(fresh, second)
    assert cast(second, "hp", "status") == {"Marrow": (12, "up"), "Wick": (9, "up")}


@pytest.mark.parametrize(("here", "there", "left"), [(False, False, 3), (True, False, 2), (False, True, 2)])
def test_spent_cards_come_back_unless_a_house_rule_says_otherwise(make, here, there, left):
    rule = "house-rule spent-cards stay-spent\n"
    first = make("first", f"{rule * here}{HEROES}\nset Marrow hand=AH,5S,KD zone=Pit\narbitrate Truce", "sporebound")
    second = make("second", f"{rule * there}{HEROES}\nset Marrow zone=Gate", "sporebound")
    carry(first, second)
    assert cast(second, "cards_left", "zone")["Marrow"] == (left, "Gate")


def test_a_file_that_uses_none_of_it_holds_nothing_new(make):
    text = make("lone", f"{HEROES}\nset Marrow name=Bones", "sporebound").read_text(encoding="utf-8")
    assert not any(f'"{key}"' in text for key in ("character", "ending", "spent_cards"))
    assert all(f'"{key}"' in text for key in ("alias", "unhide_on_action", "flinch"))


@pytest.mark.parametrize("ending", [".fracas", ".csv", ".xlsx"])
def test_a_renamed_hero_is_known_after_an_export(make, ending, tmp_path):
    first, second = make("first", HEROES), make("second", HEROES)
    do(first, "set Marrow name=Bones\ndamage Bones 4")
    copy = tmp_path / f"copy{ending}"
    assert main(["export", str(first), str(copy)]) == 0
    if ending != ".fracas":
        roster, copy = copy, make("imported")
        assert main(["import", str(copy), str(roster)]) == 0
    carry(copy, second)
    assert cast(second, "hp") == {"Bones": 8, "Wick": 9}


def test_copies_of_one_monster_are_different_characters(make):
    first = make("first", "add Wolf count=3 team=Pack\nteam Pack players")
    assert len(set(cast(first, "character").values())) == 3


@pytest.mark.parametrize(
    ("source", "target", "reason"),
    [("qags", "spores", "A QAGS party cannot"), ("nobody", "qags", "no party"), ("qags", "asked", "Answer or undo")],
)
def test_refusals_name_their_cause_and_change_nothing(make, capsys, source, target, reason):
    files = {
        "qags": make("qags", HEROES),
        "spores": make("spores", rules="sporebound"),
        "nobody": make("nobody", "add Rat"),
        "asked": make("asked", f"{HEROES}\nadd Rat\ndamage Wick 1\nmelee Marrow Rat"),
    }
    before = files[target].read_bytes()
    assert main(["carry", str(files[source]), str(files[target])]) == 1
    assert reason in capsys.readouterr().err
    assert files[target].read_bytes() == before
