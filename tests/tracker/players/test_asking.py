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


@pytest.mark.parametrize(
    ("line", "shown"),
    [
        ("combat Cy Bo opponents=Dee now", [["Cy"], ["Bo", "Dee"]]),
        # The GM's own question, and one that would tell of someone hidden.
        ("combat Dee Bo now", [["Ann"], ["Bo"]]),
        ("combat Cy Bo opponents=Spy now", [["Ann"], ["Bo"]]),
    ],
)
def test_a_player_who_is_asked_for_a_card_sees_their_own_fight(line, shown):
    cast = "team Crew players\nadd Ann card=5\nadd Bo card=9\nadd Cy team=Crew\nadd Dee\nadd Spy hidden\n"
    engine = play("highcard", f"{cast}combat Ann Bo now\n{line}")
    bands = player_view(engine.fight).stage.bands
    assert engine.fight.pending and [[each.name for each in band.portraits] for band in bands] == shown
    assert (
        any(band.mark == "winner" for band in bands) == bool(player_view(engine.fight).lines) == (shown[0] == ["Ann"])
    )


def test_whoever_is_said_to_be_at_0_hp_is_shown_so_until_the_blow_is_taken_back():
    def health():
        return next(each.health for each in player_view(engine.fight).stage.portraits if each.name == "Juniper")

    engine = play("sporebound", SPORE + ATTACK)
    asked = health()
    engine.do("undo")
    unhurt = health()
    engine.do("set Juniper hp=0 status=up force")
    assert asked == health() != unhurt


def test_whoever_rolls_a_death_save_is_shown_to_have_the_turn():
    script = (
        "team A players\nadd Mira team=A initiative=20\nadd Pip team=A initiative=5\ninitiative\nnext\nset Mira hp=0"
    )
    stage = player_view(play("d20", f"{script}\nnext\n? pending yes").fight).stage
    assert (stage.heading, [band.portraits[0].name for band in stage.bands if band.mark == "now"]) == (
        "Round 2",
        ["Mira"],
    )


@pytest.mark.parametrize(
    ("rules", "cast", "blast"),
    [
        ("qags", QAGS, "area Thug {}"),
        ("d20", QAGS, "area Thug {} save=dex dc=12 damage=1d6 half"),
    ],
)
@pytest.mark.parametrize("caught", ["Ann,Spy", "Spy,Ann"])
def test_someone_hidden_in_a_blast_does_not_silence_a_players_question(rules, cast, blast, caught):
    fights = [play(rules, f"{cast}{blast.format(names)} rolls=5").fight for names in (caught, "Ann")]
    assert player_view(fights[0]).question
    assert player_view(fights[0]) == player_view(fights[1])
