import pytest

from tests.playing import play
from tracker.campaign.folder import Campaign
from tracker.campaign.recap import campaign_recap
from tracker.campaign.record import evening_day
from tracker.reports.markdown import to_markdown
from tracker.ruleset.registry import rule_set
from ui.cli import main

FIGHT = """
team Heroes players
add Ann team=Heroes body=12 yum_yums=3
add Dracula team=Foes alias=Guest hp=40
melee Dracula Ann rolls={},20
yum-yums Ann -1
"""


@pytest.fixture
def campaign(tmp_path):
    campaign = Campaign.create(tmp_path / "road", rule_set("qags"), "The road")
    for name, roll, more in (
        ("Traitor", 3, "finish Fled\nrest"),
        ("Crypt", 5, 'set Ann name=Anna\ntitle "Night"\nfinish\nadd Spy hidden'),
        ("Unfinished", 7, ""),
    ):
        campaign.add(name, play("qags", FIGHT.format(roll) + more).fight)
    campaign.change(lambda record: record.with_notes(evening_day(), "The guest did it"))
    return campaign


def test_it_adds_up_the_finished_fights_through_a_rename(campaign):
    recap = campaign_recap(campaign)
    assert recap.subtitle == "The GM's report · QAGS · 2 fights · 2 rounds"
    assert [str(each) for each in recap.costs] == ["2 Yum Yums spent: Anna"]
    assert recap.tables[0].rows == (("Anna", "2", "8", "0", "Standing"),)
    assert [row.values for row in recap.charts[0].rows] == [(3,), (5,)]
    assert recap.fights[0].outcome == "Fled"


def test_the_command_line_writes_both_versions_and_the_players_has_no_secret(campaign, tmp_path):
    assert main(["export", str(campaign.folder), str(tmp_path / "gm.md")]) == 0
    assert main(["export", str(campaign.folder / "campaign.json"), str(tmp_path / "all.md"), "--players"]) == 0
    gm, players = ((tmp_path / name).read_text(encoding="utf-8") for name in ("gm.md", "all.md"))
    for secret in ("Traitor", "Dracula", "did it"):
        assert secret in gm
        assert secret not in players
    assert "## Fight 1" in players
    assert "Guest hit Anna for 5" in players


def test_a_damaged_encounter_costs_only_itself(campaign):
    (campaign.folder / campaign.record.encounters[0].file).write_text("{")
    text = to_markdown(campaign_recap(Campaign(campaign.folder)))
    assert "Traitor could not be read" in text
    assert "Night" in text


def test_each_version_says_how_it_counts_damage(campaign):
    assert not campaign_recap(campaign).remarks
    campaign.add(
        "Pit", play("qags", FIGHT.format(3) + "melee Ann Dracula rolls=9,20 force\ndamage Dracula 50\nfinish").fight
    )
    assert campaign_recap(campaign).remarks == ("Dealt and Taken include what went past 0 HP.",)
    assert "only where the table could see" in campaign_recap(campaign, players=True).remarks[0]


def test_high_cards_table_tells_encounters_from_the_fights_in_them(tmp_path):
    campaign = Campaign.create(tmp_path / "ship", rule_set("highcard"), "The ship")
    cast = "team Crew players\nadd Ada team=Crew card=9\nadd Bo card=2\nadd Cy card=9\n"
    campaign.add(
        "Deck", play("highcard", f"{cast}combat Ada Bo now\ncombat Ada Bo now\ncombat Ada Cy now\nfinish").fight
    )
    table = campaign_recap(campaign).tables[0]
    row = {heading.text: cell for heading, cell in zip(table.headings, table.rows[0], strict=True)}
    assert (row["Encounters"], row["Won"], row["Drawn"]) == ("1", "2", "1")


@pytest.mark.parametrize(
    ("players", "ended"), [(False, "Standing, Limping, Bitten (secret)"), (True, "Standing, Limping")]
)
def test_the_party_ends_with_the_conditions_of_its_last_fight(campaign, players, ended):
    campaign.add(
        "Pit", play("qags", FIGHT.format(3) + "condition Ann Limping\ncondition Ann Bitten secret\nfinish").fight
    )
    assert campaign_recap(campaign, players).tables[0].rows[-1][-1] == ended


def test_the_players_version_says_that_it_counts_past_zero_too(campaign):
    campaign.add("Pit", play("qags", FIGHT.format(3) + "damage Ann 50\nfinish").fight)
    assert "Dealt and Taken include what went past 0 HP." in campaign_recap(campaign, players=True).remarks
