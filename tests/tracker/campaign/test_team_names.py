import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found
from tracker.campaign import party
from tracker.campaign.entering import entering


@pytest.fixture
def campaign(tmp_path):
    return found(tmp_path / "Road")


def teams(fight):
    return [team.name for team in fight.encounter.teams]


def test_a_team_that_is_renamed_in_a_fight_keeps_that_name(campaign):
    enter(campaign, "Two")
    enter(campaign, "One", "team Party name=Rats\nteam Rats name=Crew\nfinish")
    party.catch_up(campaign)
    assert teams(campaign.party()) == ["Crew"]
    assert [teams(enter(campaign, name).fight) for name in ("Two", "Three")] == [["Crew", "Foes"]] * 2
    assert entering(campaign, campaign.fight("Two.fracas")) is None


def test_an_older_fight_does_not_bring_its_name_back(campaign):
    enter(campaign, "One", "team Party name=Crew\nfinish")
    party.catch_up(campaign)
    play(campaign.party_engine(), "team Crew name=Party")
    enter(campaign, "One", "damage Marrow 1")
    party.catch_up(campaign)
    assert teams(campaign.party()) == ["Party"]


def test_a_name_behind_an_alias_does_not_travel(campaign):
    enter(campaign, "Two")
    play(campaign.party_engine(), "team Party name=Traitors alias=Party")
    fight = enter(campaign, "Two").fight
    assert teams(fight) == ["Party", "Foes"]
    assert {each.name: each.team for each in fight.scene()} == {"Marrow": "Party", "Wick": "Party", "Ogre": "Foes"}
