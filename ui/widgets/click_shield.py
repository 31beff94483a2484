"""Keeping the second half of a double click from whatever has taken the clicked button's place."""

from PySide6.QtCore import QPoint, QTimer
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QApplication, QWidget

_REACH = 6


class ClickShield(QWidget):
    """Unseen, and just large enough for a hand that shakes. `point` is in the window."""

    def __init__(self, window: QWidget, point: QPoint) -> None:
        super().__init__(window)
        self.setGeometry(point.x() - _REACH, point.y() - _REACH, 2 * _REACH + 1, 2 * _REACH + 1)
        self.show()
        QTimer.singleShot(QApplication.doubleClickInterval(), self, self.deleteLater)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()
