"""What is typed but not entered holds the encounter open, with a word."""

import pytest


def fill_form(gm):
    gm.act("damage")
    gm.type("7")


def type_condition(gm):
    gm.act("tab-Sheet")
    gm.settle()
    gm.click(gm.workspace.side.built["Sheet"].conditions.text)
    gm.type("Cursed")


def mistype_on_sheet(gm):
    gm.act("tab-Sheet")
    gm.settle()
    gm.click(gm.workspace.side.built["Sheet"].editors["hp"].entry)
    gm.type("lots")
    gm.key("Enter")


def type_name(gm):
    gm.act("add")
    gm.type("Troll")


@pytest.mark.parametrize(
    ("begin", "told"),
    [
        (fill_form, 'The form "Direct damage" is filled in'),
        (type_condition, 'The condition "Cursed" is typed'),
        (mistype_on_sheet, "HP of Ann is not saved"),
        (type_name, '"Troll" is typed in the Add box'),
    ],
)
def test_it_is_named_on_leaving_until_esc_drops_it(gm, begin, told):
    gm.start("qags", "add Ann").click_row("Ann")
    begin(gm)
    assert not gm.window.files.close()
    assert told in gm.window.context.notices.messages()[-1]
    gm.key("Esc")
    assert gm.window.files.close()


def test_a_form_that_is_empty_or_done_holds_nothing(gm):
    gm.start("qags", "add Ann").click_row("Ann")
    gm.act("damage")
    assert gm.session.what_is_half_typed() == ""
    gm.type("2")
    gm.key("Enter")
    gm.settle()
    assert gm.window.files.close()


def test_after_a_refused_quit_enter_still_carries_the_form_out(gm):
    gm.start("qags", "add Ann").click_row("Ann")
    fill_form(gm)
    assert not gm.window.close()
    gm.key("Enter")
    gm.check("Ann hp=4")


def test_the_warnings_go_with_the_form(gm, qtbot):
    gm.start("qags", "add Ann\nadd Bob\ndamage Bob 1").click_row("Ann")
    fill_form(gm)
    gm.act("finish")
    gm.window.files.close()
    assert gm.refusal and gm.window.context.notices.messages()
    gm.workspace.side.close_page()
    qtbot.waitUntil(lambda: not (gm.refusal or gm.window.context.notices.messages()))


def test_a_condition_typed_in_the_d20_panel_counts_too(gm):
    gm.start("d20", "add Ann hp=9 initiative=3\ninitiative").click_row("Ann")
    gm.key("K")
    gm.type("Blinded")
    assert gm.session.what_is_half_typed() == 'The condition "Blinded" is typed, but not given.'


def test_a_later_refusal_does_not_go_with_the_form(gm, qtbot):
    gm.start("qags", "add Ann\nadd Bob\ndamage Bob 1").click_row("Ann")
    fill_form(gm)
    gm.act("finish")
    gm.window.files.close()
    gm.workspace.side.close_page()
    gm.session.do("damage Nobody 1")
    qtbot.waitUntil(lambda: not gm.window.context.notices.messages())
    assert "Nobody" in gm.refusal
