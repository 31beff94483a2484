"""Cards that are mistyped, or come late."""

import pytest

from tests import sporebound

CAST = "team Colony players; add Ann team=Colony hand=5S,9H; add Bob team=Colony; add Rot team=Blight"
REVEALED = f"{CAST}; round Ann=5S Bob=7 Rot=9"


def start(gm, script):
    return gm.open(sporebound.play(script).fight)


def test_a_card_that_is_not_in_the_hand_sets_no_other_of_its_rank(gm):
    start(gm, CAST).type("5d")
    assert "Ann has no 5♦" in gm.refusal
    assert not any(each.sheet.turn == "set" for each in gm.session.scene)
    gm.type("9h")
    gm.check("Ann card=9H")


def test_correcting_is_for_the_row_that_was_just_clicked(gm):
    start(gm, REVEALED).click_row("Bob")
    gm.type("cking")
    gm.check("Bob card=K")
    assert gm.panel.prompt is None and gm.panel.pages.form is None
    gm.check("Ann card=5S")


def test_a_latecomers_card_is_typed_like_any_other_and_keeps_its_suit_through_the_ruling(gm):
    start(gm, f"{REVEALED}; add Kesh team=Colony")
    gm.click(gm.panel.board, gm.panel.board.tiles[max(gm.session.scene.ids())].center())
    assert gm.button("Attack", gm.panel).key == ""
    gm.type("7d")
    gm.key("Ctrl+R")
    gm.check("Kesh card=7D")


def test_the_gm_is_told_when_players_see_a_win_that_is_none(gm):
    notices = start(gm, f"{CAST}; add Queen team=Blight hidden").window.context.notices
    gm.line("damage Rot 99")
    assert notices.messages() == ["Players are shown that the fight is won, since they cannot see Queen."]
    banner = notices.banner("false-win")
    gm.line("damage Ann 1")
    assert notices.banner("false-win") is banner
    gm.click(gm.button("Unhide"))
    gm.check("Queen hidden=no")
    assert not notices.messages()


@pytest.mark.parametrize(("typed", "hurt"), [("", ["Ann"]), ("bo", ["Bob"]), ("bab", []), ("x", ["Ann"])])
def test_a_target_can_be_typed_by_name(gm, typed, hurt):
    start(gm, f"{CAST}; round Ann=5S Bob=7 Rot=2").type(f"a{typed}")
    gm.key("Enter")
    assert [each.name for each in gm.session.scene if each.sheet.hp < 10] == hurt
