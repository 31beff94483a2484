"""The box for notes that a card opens."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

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
