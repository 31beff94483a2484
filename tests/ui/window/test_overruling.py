"""One key overrules a refusal, wherever it is shown."""

import pytest

from tests import sporebound
from ui.forms.form_page import show_form

APART = "add Ann zone=Hall team=A; add Bob zone=Yard hp=0 team=A; add Rot zone=Yard team=B; round Ann=2 Rot=9"


def forced(gm):
    return gm.session.fight.history.to_undo.forced


@pytest.fixture
def apart(gm):
    gm.open(sporebound.play(APART).fight)


@pytest.mark.parametrize("by", ["key", "click"])
def test_a_refused_line_is_overruled_in_the_command_bar(gm, apart, by):
    gm.line("attack Ann Rot")
    gm.check("Rot hp=10")
    gm.key("Ctrl+R") if by == "key" else gm.click(gm.button("Overrule"))
    gm.check("Rot hp=8")
    assert forced(gm) and not gm.window.command_bar.entry.text()


def test_a_line_that_was_changed_or_is_nonsense_is_not_overruled(gm, apart):
    before = gm.session.fight
    gm.line("attack Ann Rot")
    gm.type(" ")
    gm.key("Ctrl+R")
    gm.line("attack Ann Nobody")
    gm.key("Ctrl+R")
    assert gm.session.fight is before


def test_the_flag_does_not_become_part_of_a_lines_text(gm, apart):
    gm.line("interact Rot bar the door")
    gm.key("Ctrl+R")
    assert forced(gm) and "force" not in str(gm.session.fight.history.to_undo.log[0])


def test_of_two_refusals_the_one_where_the_gm_types_is_overruled(gm, apart):
    gm.session.do("end-round")
    show_form(gm.window.context, "hazard")
    gm.settle()
    gm.type("5")
    gm.key("Enter")
    assert gm.refusal
    gm.key("Ctrl+R")
    gm.check("table hazard=5 round=1")
