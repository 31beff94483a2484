"""What the curtain covers: the GM can look at it, and is stopped from showing it too soon."""

import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit

from ui.projector.large_preview import LargePreview
from ui.projector.surfaces import ScreenPreview


def test_the_pointer_lifts_the_curtain_in_the_preview_alone(gm):
    gm.start("qags", "add Ann\nadd Ogre team=Foes").act("player-screen")
    gm.act("curtain")
    preview, screen = gm.window.findChild(ScreenPreview), gm.window.projector.screen

    def pictures(point):
        QTest.mouseMove(gm.window.windowHandle(), preview.mapTo(gm.window, point))
        gm.settle()
        return preview.grab().toImage(), screen.grab().toImage()

    away, inside = QPoint(20, -60), QPoint(20, 40)
    covered, peeked = pictures(away), pictures(inside)
    gm.session.do("add Troll team=Foes")
    later = pictures(inside)
    assert covered[0] != peeked[0] != later[0] and covered[1] == peeked[1] == later[1]
    assert pictures(away) == covered


@pytest.mark.parametrize("where", ["form", "sheet"])
@pytest.mark.parametrize("entered", [True, False])
def test_the_curtain_waits_once_for_an_alias_that_is_only_typed(gm, where, entered):
    gm.start("qags", "add Ann\nadd Hag team=Foes").act("player-screen")
    gm.key("F6")
    gm.click_row("Hag")
    gm.act("alias" if where == "form" else "tab-Sheet")
    if where == "sheet":
        gm.click(gm.button("More fields"))
    next(e for e in gm.window.findChildren(QLineEdit) if e.isVisible() and e.accessibleName() == "Alias").setFocus()
    gm.type("Crone")
    gm.key(*["Enter"] * entered, "F6")
    # The sheet takes what is typed without an Enter.
    waits = where == "form" and not entered
    assert gm.window.projector.show.curtain == waits
    if waits:
        gm.click(gm.button("Lift it anyway"))
        assert not gm.window.projector.show.curtain


def test_the_large_preview_looks_behind_the_curtain_and_leaves_the_curtain_s_key_alive(gm):
    gm.start("qags", "add Ann\nadd Ogre team=Foes").act("player-screen")
    gm.key("F6")
    screen = gm.window.projector.screen
    covered = screen.grab().toImage()
    gm.key("Shift+F5")
    large = gm.window.findChild(LargePreview)
    first = large.grab().toImage()
    gm.session.do("add Troll team=Foes")
    assert large.grab().toImage() != first and screen.grab().toImage() == covered
    gm.key("F6")
    assert large.isVisible() and not gm.window.projector.show.curtain


@pytest.mark.parametrize("way_out", ["Enter", "Esc", "Shift+F5", "click", "close the file"])
def test_what_closes_the_large_preview_plays_nothing(gm, way_out):
    gm.start("qags", "add Ann\nadd Ogre team=Foes\npair Ann Ogre")
    session, focus = gm.session, gm.window.focusWidget()
    done = session.fight.history.done
    gm.click(gm.window.findChild(ScreenPreview))
    large = gm.window.findChild(LargePreview)
    if way_out == "click":
        gm.click(large)
    elif way_out == "close the file":
        gm.window.files.close()
    else:
        gm.key(way_out)
    assert not any(each.isVisible() for each in gm.window.findChildren(LargePreview))
    assert way_out == "close the file" or (session.fight.history.done, gm.window.focusWidget()) == (done, focus)
