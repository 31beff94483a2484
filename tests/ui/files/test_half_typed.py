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
