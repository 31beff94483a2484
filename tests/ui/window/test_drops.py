"""A file dropped anywhere is taken in, and is never moved."""

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QApplication

from tests.ui import sweep
from tests.ui.gm import LEFT

COPY, MOVE = Qt.DropAction.CopyAction, Qt.DropAction.MoveAction


def shift_drop(widget, path, offered):
    """What the source is told at each stage. It goes through the native window, as a real drop does."""
    mime = QMimeData()
    mime.setUrls([QUrl.fromLocalFile(str(path))])
    answers = []
    for kind in (QDragEnterEvent, QDragMoveEvent, QDropEvent):
        point = widget.mapTo(widget.window(), widget.rect().center())
        event = kind(QPointF(point), offered, mime, LEFT, Qt.KeyboardModifier.ShiftModifier)
        assert event.proposedAction() == MOVE
        QApplication.sendEvent(widget.window().windowHandle(), event)
        answers.append(event.dropAction() if event.isAccepted() else None)
    return answers


@pytest.mark.parametrize("game", sweep.GAMES)
def test_a_file_shift_dropped_on_any_drop_target_is_imported_as_a_copy(gm, game, tmp_path, monkeypatch):
    sweep.open_example(gm, game)
    taken = []
    monkeypatch.setattr(gm.window.transfer, "import_file", taken.append)
    for widget in sweep.each_once(gm, lambda each: each.acceptDrops() and not each.visibleRegion().isEmpty()):
        taken.clear()
        answers = shift_drop(widget, tmp_path / "cast.csv", COPY | MOVE)
        gm.settle()
        assert (answers, taken) == ([COPY] * 3, [tmp_path / "cast.csv"]), sweep.name_of(widget)


def test_a_source_that_offers_only_to_move_is_not_told_that_it_may(gm, tmp_path, monkeypatch):
    gm.start("qags")
    monkeypatch.setattr(gm.window.transfer, "import_file", (taken := []).append)
    assert shift_drop(gm.window.command_bar.entry, tmp_path / "cast.csv", MOVE)[-1] != MOVE
    gm.settle()
    assert taken == [tmp_path / "cast.csv"]
