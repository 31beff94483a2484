"""Naming those who help with a Simple Test."""

import pytest

from tests import sporebound
from tests.playing import who
from ui.panels.sporebound.choice import OpenInteract


def asked(gm, third="Cleo", against=10, more=""):
    heroes = "; ".join(f"add {name} team=Colony" for name in ("Ann", '"Old Bob"', third))
    script = f"team Colony players; {heroes}; add Rot team=Blight; round Ann=2 Bob=5 {third}=6 Rot=9; {more}"
    gm.open(sporebound.play(script).fight).line(f"interact Ann test against={against}")
    assert gm.session.fight.pending.question.kind == "names"
    return gm


def helpers(gm):
    assert gm.session.fight.pending is None
    return [each.name for each in gm.session.scene if each.sheet.card is None]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("cleo", ["Cleo"]),
        ("old bob", ["Old Bob"]),
        ("bob, cl", ["Old Bob", "Cleo"]),
        ("old bob and cleo", ["Old Bob", "Cleo"]),
        ("1cleo,", ["Old Bob", "Cleo"]),
    ],
)
def test_helpers_can_be_typed(gm, typed, meant):
    asked(gm).type(typed)
    gm.key("Return")
    assert helpers(gm) == meant


def test_a_first_letter_does_not_answer_that_nobody_helps(gm):
    asked(gm, "Nettle").type("nettle")
    gm.key("Return")
    assert helpers(gm) == ["Nettle"]


@pytest.mark.parametrize(("third", "key"), [("Cleo", "n"), ("Nettle", "0")])
def test_nobody_takes_one_key(gm, third, key):
    asked(gm, third).type(key)
    assert helpers(gm) == []


@pytest.mark.parametrize(("typed", "said"), [("cloe", "Cleo"), ("ann", "not Ann")])
def test_a_wrong_name_leaves_the_question_open(gm, typed, said):
    asked(gm).type(typed)
    gm.key("Return")
    assert gm.session.fight.pending and said in gm.workspace.question.error.text()
    gm.key("Escape")
    gm.type("2")
    gm.key("Return")
    assert helpers(gm) == ["Cleo"]


def test_a_click_in_the_roster_or_on_the_board_ticks_a_helper(gm):
    asked(gm).click_row("Cleo")
    gm.click(gm.panel.board, gm.panel.board.tiles[who(gm.session.engine, "Old Bob")].center())
    gm.key("Return")
    assert helpers(gm) == ["Old Bob", "Cleo"]


def test_a_tests_odds_do_not_stand_under_another_form(gm):
    gm.open(sporebound.play("add Ann team=Colony; add Rot team=Blight; round Ann=2 Rot=9").fight)
    gm.panel.go(OpenInteract(test=True))
    gm.workspace.exchange.odds.refresh()
    assert gm.workspace.exchange.odds.odds
    gm.panel.open_plain("Hazard")
    gm.workspace.exchange.odds.refresh()
    assert gm.workspace.exchange.odds.odds is None


@pytest.mark.parametrize(
    ("typed", "headline"), [("cleo", "Ann fails a Simple Test"), ("cleo, bob", "Ann passes a Simple Test")]
)
def test_the_headline_says_how_a_helped_test_came_out(gm, typed, headline):
    asked(gm, against=6).type(typed)
    gm.key("Return")
    assert gm.workspace.exchange.result.words.headline.text() == headline


def test_the_name_of_one_who_cannot_help_does_not_answer_either(gm):
    asked(gm, more="add Nadia team=Colony").type("nadia")
    gm.key("Return")
    assert gm.session.fight.pending and "not Nadia" in gm.workspace.question.error.text()


def test_only_the_last_name_is_typed_over_after_a_slip(gm):
    asked(gm).type("bob, cloe")
    gm.key("Return")
    gm.type("cleo")
    gm.key("Return")
    assert helpers(gm) == ["Old Bob", "Cleo"]


def test_foes_are_offered_last_and_marked(gm):
    script = "add Rot team=Blight hidden; add Ann team=Colony; add Bob team=Colony; round Ann=2 Rot=5 Bob=9"
    gm.open(sporebound.play(script).fight).line("interact Ann test against=10")
    assert gm.button("Rot", gm.workspace.question).text() == "Rot (Blight, hidden)"
    gm.key("1", "Return")
    assert helpers(gm) == ["Bob"]


def test_a_refusal_goes_when_the_name_is_retyped(gm):
    asked(gm).type("cloe")
    gm.key("Return")
    gm.type("c")
    assert not gm.workspace.question.error.isVisible()


def test_the_odds_count_no_help_from_across_the_table(gm):
    script = "team Colony players; add Ann team=Colony; add Bob team=Colony; add Rot; round Ann=2 Bob=5 Rot=9"
    gm.open(sporebound.play(script).fight).panel.go(OpenInteract(test=True))
    gm.workspace.exchange.odds.refresh()
    assert "; 1 helper: " in gm.workspace.exchange.odds.odds.charts[0].caption


def test_a_helper_is_told_that_an_attack_is_for_nothing(gm):
    asked(gm).type("bob")
    gm.key("Return", "P", "P")
    assert gm.panel.heading.options[0].label == "Attack Rot for 0"


@pytest.mark.parametrize("key", ["Esc", "Ctrl+Z"])
def test_an_interaction_that_is_taken_back_at_the_question_returns_to_its_form(gm, key):
    script = "team Colony players; add Ann team=Colony; add Bob team=Colony; add Rot; round Ann=2 Bob=5 Rot=9"
    gm.open(sporebound.play(script).fight).panel.go(OpenInteract(True, "force the door"))
    gm.click(gm.panel.pages.form.against)
    gm.type("K")
    gm.key("Return")
    declared = gm.session.fight.pending.command
    gm.key(key)
    assert gm.panel.pages.form.command() == declared and gm.panel.pages.form.text.hasFocus()
    gm.key("Return", "0")
    assert gm.session.fight.pending is None and gm.panel.pages.form is None


@pytest.mark.parametrize("has_acted_since", [False, True])
def test_correcting_a_helpers_card_changes_the_discard_and_gives_no_second_card(gm, has_acted_since):
    cast = "team Colony players; add Ann team=Colony; add Bob team=Colony hand=8H,10S; add Rot team=Blight"
    script = f"{cast}; round Ann=4 Bob=8H Rot=9; interact Ann test against=6; answer Bob"
    gm.open(sporebound.play(script + "; pass Rot; pass Bob" * has_acted_since).fight).click_row("Bob")
    gm.type("c10s")
    gm.key("Enter")
    sheet = gm.session.scene.sheet(who(gm.session.engine, "Bob"))
    assert (sheet.card, sheet.left) == (None, ("8H",))


def test_answering_again_starts_from_the_helpers_who_were_named(gm):
    asked(gm).line("answer Cleo")
    gm.line("amend ask_again")
    assert "The answer was: Cleo" in gm.workspace.question.so_far.text()
    gm.key("1", "Return")
    assert helpers(gm) == ["Old Bob", "Cleo"]
