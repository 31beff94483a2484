"""Finishing a lone fight in the window."""

import pytest
from PySide6.QtWidgets import QFileDialog

from tests.playing import play
from tests.tracker.campaign.test_campaign import health
from tests.ui.library.test_page import told
from tracker import create_encounter, view_for_players
from ui.campaign.end_card import EndCard

BRAWL = "add Ann team=Heroes\nadd Rat team=Foes\nteam Heroes players"


def card(gm):
    return next((each for each in gm.window.findChildren(EndCard) if each.isVisible()), None)


@pytest.mark.parametrize(
    ("rules", "script", "last_blow", "outcome"),
    [
        ("qags", "", "damage Rat 11", "Victory for Heroes"),
        ("sporebound", "", "arbitrate Truce", "Arbitration: Truce"),
        ("highcard", "set Ann card=K\nset Rat card=2\ncombat Ann Rat", "resolve", "Ann wins against Rat"),
    ],
)
def test_a_win_offers_the_end_and_undo_takes_both_back(gm, rules, script, last_blow, outcome):
    gm.start(rules, f"{BRAWL}\n{script}")
    assert not told(gm)
    gm.line(last_blow)
    undo = gm.button("Undo", gm.workspace.toolbar)
    place = undo.pos()
    gm.click(gm.button("Finish the fight"))
    assert undo.pos() == place
    assert (card(gm).outcome.label.text(), view_for_players(gm.session.fight).ending) == (outcome, outcome)
    assert not (gm.panel.isVisible() or told(gm))
    gm.key("Ctrl+Z")
    assert (card(gm), gm.panel.isVisible(), told(gm)) == (None, True, outcome)
    gm.key("Ctrl+Z")
    assert not told(gm)


def test_words_that_name_a_secret_stay_the_gms(gm):
    gm.start("qags", f"{BRAWL}\nadd Morgath team=Foes hidden").key("Ctrl+Shift+E")
    gm.click(gm.button("Reword"))
    gm.type("Morgath gets away")
    gm.key("Return")
    assert (card(gm).outcome.label.text(), card(gm).audience.isVisible()) == ("Morgath gets away", True)
    assert "Morgath" not in repr(view_for_players(gm.session.fight))


def test_next_encounter_carries_the_party_into_a_chosen_file(gm, tmp_path, monkeypatch):
    create_encounter(path := tmp_path / "next.fracas", play("qags", BRAWL).fight)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    gm.start("qags", f"{BRAWL}\ndamage Ann 4\nfinish").click(gm.button("Next encounter from a file"))
    assert (gm.window.files.path, health(gm.session.fight), card(gm)) == (path, {"Ann": 7}, None)


def test_a_file_of_another_game_is_refused_and_the_card_stays(gm, tmp_path, monkeypatch):
    create_encounter(path := tmp_path / "next.fracas", play("highcard").fight)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    gm.start("qags", f"{BRAWL}\nfinish").click(gm.button("Next encounter from a file"))
    assert "cannot be carried into a High card" in told(gm)
    assert card(gm)


def test_a_new_encounter_has_the_party_and_the_house_rules_but_no_foes(gm):
    gm.start("qags", f"{BRAWL}\nhouse-rule tie higher-number\ndamage Ann 4\nfinish").key("Enter")
    assert ([each.name for each in gm.session.scene], gm.session.scene.house.tie) == (["Ann"], "higher-number")
    gm.check("Ann hp=7")
    teams = gm.session.scene.frame.teams
    assert [(each.players, gm.session.scene.team_colors()[each.name]) for each in teams] == [(True, 0), (False, 1)]
    assert teams[1].name == "Foes"
    gm.type("2 Guard")
    gm.key("Enter")
    gm.check('"Guard 2" team=Foes')


def test_a_new_encounter_after_one_without_players_has_both_teams(gm):
    gm.start("qags", "add Rat\nfinish").click(gm.button("New encounter"))
    assert [each.name for each in gm.session.scene.frame.teams] == ["Players", "Foes"]


def test_each_hero_is_told_what_the_report_says_that_the_fight_cost(gm):
    wounds = "set Ann anchors=2\ndamage Ann 10\nanswer yes\ndamage Ann 1"
    gm.start("sporebound", f"{BRAWL}\n{wounds}\ncard Rat 2\ncard Ann 9\nreveal\nattack Rat Ann\nfinish")
    (ann,) = card(gm).heroes.values()
    assert ann.facts.text() == "Lost 3 health and spent 1 Anchor"
    gm.click(gm.button("Rest"))
    assert (ann.facts.text(), ann.health.text()) == ("Lost 3 health and spent 1 Anchor · Recovered since", "10/10")


@pytest.mark.parametrize(("more", "when"), [("", "after round 1"), ("damage Bo 1\n", "in round 2")])
def test_a_round_in_which_nothing_happened_is_not_the_one_that_the_fight_ended_in(gm, more, when):
    gm.start("qags", f"add Ann\nadd Bo\nmelee Ann Bo rolls=5,20\nend-round\n{more}finish")
    assert gm.window.findChild(EndCard).caption.text() == f"The fight ended {when}"


def test_in_high_card_it_tells_how_each_hero_did(gm):
    duels = "\n".join(f"set Rat card={card}\ncombat Ann Rat now" for card in "23A9")
    gm.start("highcard", f"{BRAWL}\nset Ann card=9\n{duels}\nfinish")
    assert [row.facts.text() for row in card(gm).heroes.values()] == ["Won 2 fights, drew 1 fight and lost 1 fight"]


def test_enter_in_the_empty_command_bar_gives_the_keyboard_to_the_end_card(gm):
    gm.start("qags", BRAWL).line("finish")
    gm.key("Ctrl+K", "Enter")
    assert card(gm).next.hasFocus()


@pytest.mark.parametrize(
    ("rules", "script", "chip"),
    [
        ("sporebound", "card Ann 2H\ncard Rat 9S\nreveal\nattack Ann Rat", "Flinched"),
        ("qags", "add Bat team=Foes\nmelee Ann Rat rolls=20,20\nmelee Bat Ann rolls=20,20 force", "−"),
    ],
)
def test_what_only_a_round_means_is_not_shown_after_the_end(rules, script, chip):
    def is_shown(more):
        scene = play(rules, f"{BRAWL}\nset Rat max_hp=30 hp=30\n{script}\n{more}").fight.scene()
        return any(each.text.startswith(chip) for who in scene.ids() for each in scene.rules.glance(scene, who).chips)

    assert [is_shown(more) for more in ("", "finish", "finish\nreopen")] == [True, False, True]


@pytest.mark.parametrize(
    ("rules", "more", "worth"), [("d20", "set Rat xp=50 hp=0", "The foes are worth 50 XP."), ("qags", "", "")]
)
def test_it_gives_the_xp_where_the_game_has_any(gm, rules, more, worth):
    gm.start(rules, f"{BRAWL}\n{more}\nfinish")
    assert (card(gm).worth.text(), card(gm).worth.isVisible()) == (worth, bool(worth))


def test_a_secret_condition_is_marked_so_that_it_is_not_read_out(gm):
    gm.start("qags", f"{BRAWL}\ncondition Ann Cursed secret\nfinish")
    assert [row.facts.text() for row in card(gm).heroes.values()] == ["Cursed (secret)"]


@pytest.mark.parametrize(
    ("rules", "more", "ending"),
    [
        ("qags", "condition Ann Dazed rounds=3\ncondition Ann Cursed", "Dazed"),
        (
            "d20",
            "effect Ann Rot save=con dc=25 secret\nconcentrate Ann Bless",
            "Rot (secret) and concentration on Bless",
        ),
    ],
)
def test_it_names_what_will_not_be_carried_on(gm, rules, more, ending):
    gm.start(rules, f"{BRAWL}\n{more}\nfinish")
    assert card(gm).heroes[1].facts.text().endswith(f"Ends with the fight: {ending}")


SPENT = "team A players\nadd Ann team=A hand=2H,9S\nadd Rot team=B\ncard Ann 2H\ncard Rot 9\nreveal\nend-round force"
GOBLINS = 'team A players\nadd Ann team=A\nadd Gob count=2 team=B hp=5 xp=50\ndamage "Gob 1" 9'


@pytest.mark.parametrize(
    ("rules", "script", "said"),
    [
        ("sporebound", SPENT, "Spent cards come back for the next fight, unless a house rule there keeps them spent."),
        (
            "sporebound",
            f"house-rule spent-cards stay-spent\n{SPENT}",
            "Spent cards stay spent until a Refresh or a rest.",
        ),
        ("sporebound", "team A players\nadd Ann team=A hand=2H,9S", ""),
        ("d20", GOBLINS, "The foes are worth 100 XP. That includes 50 XP for Gob 2, still standing."),
        ("d20", f'{GOBLINS}\nflee "Gob 2"', "The foes are worth 100 XP. That includes 50 XP for Gob 2, who fled."),
        (
            "d20",
            f"{GOBLINS}\nadd Imp team=Foes xp=10 hidden",
            "The foes are worth 110 XP. That includes 50 XP for Gob 2, still standing; 10 XP for Imp, still hidden.",
        ),
        ("d20", f'{GOBLINS}\ndamage "Gob 2" 9', "The foes are worth 100 XP."),
    ],
)
def test_it_says_what_its_figures_leave_out(gm, rules, script, said):
    gm.start(rules, f"{script}\nfinish")
    assert (card(gm).worth.text(), card(gm).worth.isVisible()) == (said, bool(said))


@pytest.mark.parametrize(
    ("lurker", "said"), [("add Imp team=B hidden", "Players are shown “Victory for A”."), ("", "")]
)
def test_it_says_when_players_are_shown_another_ending(gm, lurker, said):
    gm.start("qags", f"team A players\nadd Ann team=A\nadd Rat team=B\n{lurker}\nset Rat status=dead\nfinish")
    assert (card(gm).audience.text(), card(gm).audience.isVisible()) == (said, bool(said))


def test_it_says_who_of_the_party_is_dead_and_counts_no_round_for_what_follows_the_end(gm):
    gm.start("qags", "team A players\nadd Ann team=A\nadd Bo team=A\nkill Bo\nend-round\nfinish\ndamage Ann 1")
    assert card(gm).ahead.text() == "2 players will come along, of whom Bo is dead."
    assert card(gm).caption.text() == "The fight ended after round 1"
