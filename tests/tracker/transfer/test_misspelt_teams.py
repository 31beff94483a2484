import pytest

from tests.playing import play
from tracker.transfer.misspelt_teams import meant_team
from tracker.transfer.sources import plan_import

FULL_WIDTH = "".join(chr(ord(letter) + 0xFEE0) for letter in "Thugs")


def warnings(*teams, script="add Ann team=Thugs"):
    rows = "".join(f"Rat {place},{team}\n" for place, team in enumerate(teams))
    plan = plan_import(f"Name,Team\n{rows}".encode(), play("highcard", script).fight.scene())
    return [remark for remark in plan.remarks if "new team" in remark]


@pytest.mark.parametrize("typed", ["Thugs.", FULL_WIDTH, "Thug", "Thgus", "Thuggs", "The Thugs", "Thugs!"])
def test_a_slip_for_a_team_of_the_encounter_is_warned_of_once(typed):
    assert warnings(typed, typed) == [f'Warning: "{typed}" would be a new team. Did you mean "Thugs"?']


def test_within_the_file_the_more_common_spelling_is_the_one_meant():
    assert warnings("Heros", "Heroes", "Heroes") == ['Warning: "Heros" would be a new team. Did you mean "Heroes"?']


@pytest.mark.parametrize(
    "teams",
    [
        *(("THUGS", " thugs"), ("Wave 1", "Wave 2", "Wave3"), ("Team A", "Team B"), ("Legion II", "Legion III")),
        *(("Heroes", "Horses"), ("Red Team", "Blue Team"), ("Thugs 2",), ("?", "!")),
    ],
)
def test_teams_that_are_the_same_or_plainly_others_are_not(teams):
    assert warnings(*teams) == []


@pytest.mark.parametrize(("typed", "meant"), [("p", "Players"), ("Play", "Players"), ("Orc", None), ("F", None)])
def test_half_a_word_is_a_slip_for_the_only_team_that_starts_so(typed, meant):
    assert meant_team(typed, ["Players", "Orc Raiders", "Foes", "Friends"]) == meant
