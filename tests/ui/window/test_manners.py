"""What holds for every control of the window, in every game."""

import pytest
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton
from shiboken6 import isValid

from tests.ui import sweep
from tracker.commands.roster import GiveCondition

pytestmark = pytest.mark.parametrize("game", sweep.GAMES)


def test_at_1280_by_720_no_label_is_cut_short_and_no_button_is_a_bare_icon(gm, game):
    sweep.open_example(gm, game)
    assert gm.window.size().toTuple() == (1280, 720)
    faults = sweep.label_faults(sweep.each_once(gm, bool))
    assert not faults, "\n".join(faults)


def test_no_menu_shows_a_raw_verb(gm, game):
    sweep.open_example(gm, game)
    assert not [each.label for each in gm.window.context.actions if each.label.strip("…") in gm.session.rules.verbs]


def test_a_button_that_cannot_be_used_says_why(gm, game):
    sweep.open_example(gm, game)
    buttons = sweep.each_once(gm, lambda each: isinstance(each, QPushButton | QCheckBox))
    assert not [sweep.name_of(each) for each in buttons if not each.isEnabled() and not each.toolTip()]


def test_half_typed_text_and_its_keyboard_survive_a_step_about_someone_else(gm, game):
    sweep.open_example(gm, game)
    other, lost = gm.session.scene.ids()[-1], []
    for number, box in enumerate(sweep.text_boxes(gm)):
        name, text = sweep.name_of(box), box.text if isinstance(box, QLineEdit) else box.toPlainText
        box.setFocus()
        gm.key("Ctrl+A", "1")
        gm.session.do(GiveCondition((other,), "Dazed", number + 1))
        gm.settle()
        if not (isValid(box) and box.hasFocus() and text() == "1"):
            lost.append(name)
        gm.key("Ctrl+Z")
    assert not lost
