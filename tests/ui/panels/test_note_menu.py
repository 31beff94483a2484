"""The box for notes that a card opens."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from tests.ui.panels.menus import choose
from tracker.commands.roster import Set
from ui.panels.chip_menus import field_menu
from ui.panels.chips import menu_under
from ui.widgets.entry import TextBox

LONG = "Knows the waiter, and has the key to the roof"


@pytest.mark.parametrize(
    ("old", "new"), [("Limps", "Ill"), ("Heir\nLimps", "Heir\nLimps\nIll"), (LONG, f"{LONG}\nIll")]
)
def test_typing_replaces_only_a_note_that_is_all_in_sight(gm, old, new):
    session = gm.start("qags", "add Ann").session
    session.do(Set((1,), {"notes": old}))
    box = menu_under(gm.panel, field_menu(session, 1, "notes")).findChild(TextBox)
    QTest.keyClicks(box, "Ill")
    QTest.keyClick(box, Qt.Key.Key_Return)
    assert session.scene[1].notes == new


def test_a_nudge_of_the_mouse_leaves_the_keyboard_in_the_box(gm):
    session = gm.start("qags", "add Ann").session
    session.do(Set((1,), {"notes": LONG}))
    menu = menu_under(gm.panel, field_menu(session, 1, "notes"))
    menu.activateWindow()
    gm.settle()
    box, other = menu.findChild(TextBox), menu.actions()[-1]
    QTest.keyClicks(box, "Has the ")
    for step in range(12):
        QTest.mouseMove(menu, menu.actionGeometry(other).center() + QPoint(step, 0))
    assert box.hasFocus() and menu.activeAction() is not other
    menu.close()


def test_the_sheet_opens_on_the_one_whose_notes_they_are(gm):
    session = gm.start("qags", f'add Ann notes="{LONG}"\nadd Bob').session
    gm.click_row("Bob")
    menu_under(gm.panel, field_menu(session, 1, "notes"))
    choose(gm, "Edit them on the Sheet")
    assert gm.workspace.side.built["Sheet"].heading.text() == "Ann"
