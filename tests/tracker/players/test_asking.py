import pytest

from tests.playing import play
from tracker.players.view import player_view

QAGS = "team Heroes players\nadd Ann team=Heroes hp=2 important\nadd Thug team=Foes\nadd Spy team=Foes hidden\n"
SPORE = "team Heroes players\nadd Juniper team=Heroes hp=3 anchors=2\nadd Husk team=Rot anchors=1 hp=2\n"
ATTACK = "card Husk 5S\ncard Juniper 9H\nreveal\nattack Husk Juniper"


@pytest.mark.parametrize(
    ("rules", "script", "said"),
    [
        ("sporebound", SPORE + ATTACK, "Juniper is at 0 HP. Emergency Refresh?"),
        ("sporebound", f"{SPORE}set Juniper alias=Guest\n{ATTACK}", "Guest is at 0 HP. Emergency Refresh?"),
        ("qags", QAGS + "melee Ann Thug", "Ann, roll a d20"),
        ("qags", QAGS + "damage Ann 5", "Ann, roll a d20 to cheat death"),
        ("highcard", "team Crew players\nadd Ann team=Crew\nadd Bo\ncombat Ann Bo\nresolve", "Ann, show your card"),
        # The GM's own questions, and those that come of someone hidden.
        ("sporebound", SPORE + "damage Husk 5", ""),
        ("qags", QAGS + "team Foes dice=typed\nshoot Thug Ann", ""),
        ("qags", QAGS + "melee Spy Ann", ""),
        ("qags", QAGS + "set Ann hidden\nmelee Ann Thug", ""),
        ("sporebound", f"{SPORE}set Husk hidden\n{ATTACK}", ""),
        (
            "sporebound",
            f"{SPORE}set Husk hidden\ncard Husk 5S\ncard Juniper 5H\nreveal\nattack Husk Juniper\npass Juniper",
            "",
        ),
    ],
)
def test_only_a_players_question_that_tells_no_secret_is_said(rules, script, said):
    fight = play(rules, script).fight
    assert fight.pending
    assert player_view(fight).question == said


def test_the_question_goes_with_its_answer():
    assert player_view(play("sporebound", f"{SPORE}{ATTACK}\nanswer yes").fight).question == ""
