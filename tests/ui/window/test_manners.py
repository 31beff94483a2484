"""What holds for every control of the window, in every game."""

import pytest
from PySide6.QtWidgets import QCheckBox, QLineEdit, QPushButton
from shiboken6 import isValid

from tests.ui import sweep
from tracker.commands.roster import GiveCondition

pytestmark = pytest.mark.parametrize("game", sweep.GAMES)


def test_at_1280_by_720_every_control_speaks_in_whole_words(gm, game):
    """No label is cut short, no button is a bare icon or is disabled without a reason, and no menu shows a raw verb."""
    sweep.open_example(gm, game)
    assert gm.window.size().toTuple() == (1280, 720)
    labels = [each.label for each in gm.window.context.actions]
    faults = [f"{label} is a raw verb" for label in labels if label.strip("…") in gm.session.rules.verbs]
    for each in sweep.each_once(gm, bool):
        faults += sweep.label_faults([each])
        if isinstance(each, QPushButton | QCheckBox) and not each.isEnabled() and not each.toolTip():
            faults.append(f"{sweep.name_of(each)} does not say why it cannot be used")
    assert not faults, "\n".join(faults)
    titles = [action.label for action in gm.window.context.actions if action.menu.startswith("Fight")]
    assert titles and all(title[0].isupper() and "-" not in title and "Cfu" not in title for title in titles)
    assert gm.session.rules.verb_titles.keys() <= gm.session.rules.verbs.keys()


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
