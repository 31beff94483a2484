"""A verb's form beside the fight."""

import pytest

from ui.forms.form_page import show_form

CAST = "add Ann team=A hp=9\nadd Bob team=B hp=9\nadd Cy team=B hp=9"


def damage_form(gm, rules="qags", script=CAST):
    show_form(gm.start(rules, script).window.context, "damage")
    gm.settle()
    return gm.workspace.side.page


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_clicks_in_the_roster_fill_the_names_and_take_one_out_again(gm, rules):
    form = damage_form(gm, rules)
    for name in ("Ann", "Bob", "Cy", "Bob"):
        gm.click_row(name)
    assert form.editors["who"].typed_text() == "Ann, Cy"
    gm.key("Tab")
    gm.type("2")
    gm.key("Enter")
    for claim in ("Ann hp=7", "Bob hp=9", "Cy hp=7"):
        gm.check(claim)


def test_a_click_is_for_play_from_another_box_and_once_the_form_is_closed(gm):
    form, picked = damage_form(gm), []
    gm.session.picked.connect(picked.append)
    gm.click_row("Ann")
    assert not picked
    gm.key("Tab")
    gm.click_row("Bob")
    assert len(picked) == 1 and form.editors["who"].typed_text() == "Ann"
    form.editors["who"].setFocus()
    gm.key("Escape")
    gm.click_row("Cy")
    assert len(picked) == 2


def test_a_form_that_another_replaces_can_be_had_back(gm):
    damage_form(gm)
    gm.type("Bob")
    gm.key("Tab")
    gm.type("4")
    show_form(gm.window.context, "heal")
    gm.settle()
    assert gm.window.context.notices.messages() == ['The form "Direct damage" was not carried out.']
    gm.click(gm.button("Back to it"))
    gm.settle()
    gm.key("Enter")
    gm.check("Bob hp=5")
    assert not gm.window.context.notices.messages()


def test_finishing_without_the_form_closes_it(gm):
    damage_form(gm, script=f"{CAST}\ndamage Bob 1")
    gm.type("Bob")
    gm.act("finish")
    assert gm.session.overrule()
    assert gm.workspace.side.page is None and not gm.session.what_is_half_typed()


def test_a_long_form_shows_the_whole_of_its_refusal(gm):
    form = damage_form(gm, "d20", "add Goblin count=5")
    gm.type("goblin 3, gobln 5")
    gm.key("Enter")
    gm.settle()
    assert "gobln" in form.error.text()
    assert form.error.height() >= form.error.heightForWidth(form.error.width())
