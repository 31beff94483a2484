"""The GM's preview shows what the curtain covers, and the player screen does not."""

from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest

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
