"""The board repaints only what has changed, which must leave nothing stale on the screen."""

import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtGui import QImage

from tests import sporebound
from ui.panels.sporebound import board

RGB = QImage.Format.Format_RGB32


def assert_fresh(gm):
    gm.settle()
    window, viewport = gm.panel.window(), gm.panel.board.parentWidget()
    place = QRect(viewport.mapTo(window, QPoint()), viewport.size())
    on_screen = window.screen().grabWindow(window.winId()).toImage().copy(place).convertToFormat(RGB)
    assert on_screen == window.grab(place).toImage().convertToFormat(RGB)


@pytest.mark.parametrize("husks", [3, 40])
def test_the_screen_shows_what_a_whole_repaint_would(gm, husks):
    gm.open(sporebound.play(f"add Hero count=3 team=Colony hp=99; add Husk count={husks} team=Blight hp=99").fight)
    for line in (
        'card "Hero 1" 9',
        'damage "Hero 2" 3',
        'set "Hero 3" name=Wren',
        "zone Yard Wren",
        'remove "Husk 2"',
        "deal Hero,Husk",
        "reveal",
        "undo",
        "redo",
    ):
        assert gm.session.do(line), line
        assert_fresh(gm)
    for keys in ("dd", "dd", "a", "1", "dd"):
        gm.type(keys)
        assert_fresh(gm)


def test_damage_repaints_no_tile_in_another_band(gm, monkeypatch):
    gm.open(sporebound.play("add Ann team=Colony hp=9; add Husk count=8 team=Blight").fight)
    # The first step after a change of size repaints everything.
    assert gm.session.do("damage Ann 1")
    gm.settle()
    painted = set()
    monkeypatch.setattr(board, "paint_tile", lambda painter, scene, who, *rest: painted.add(scene.name(who)))
    assert gm.session.do("damage Ann 1")
    gm.settle()
    assert painted == {"Ann"}
