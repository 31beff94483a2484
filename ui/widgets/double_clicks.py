"""A double click on a button is one click. The second would play the next one's turn, or lift the curtain."""

from PySide6.QtCore import QEvent, QObject, QPointF, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_REACH = 8
_PRESSES = (QEvent.Type.MouseButtonPress, QEvent.Type.MouseButtonDblClick)


def ignore_second_click(widget: QWidget, release: QMouseEvent) -> None:
    """Call it before the first click is carried out, which may delete the widget."""
    if window := widget.window().windowHandle():
        _SecondClickFilter(window, release.scenePosition())


class _SecondClickFilter(QObject):
    """It watches the window, since another widget may stand in that place by then."""

    def __init__(self, window: QObject, point: QPointF) -> None:
        super().__init__(window)
        self._point, self._pressed = point, False
        window.installEventFilter(self)
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.deleteLater)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QMouseEvent):
            return False
        if event.type() in _PRESSES:
            self._pressed = (event.scenePosition() - self._point).manhattanLength() <= _REACH
        return self._pressed
