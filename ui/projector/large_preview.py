"""The preview of the player screen, enlarged over the GM's window, and without the curtain."""

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

from ui.projector.show import Show
from ui.projector.surfaces import ScreenPreview
from ui.widgets.keys import MODIFIER_KEYS


class LargePreview(ScreenPreview):
    """A child of the window and no popup, so that the curtain's key and the other shortcuts work while it is up."""

    margin, tag_size = 32, 14

    def __init__(self, show: Show, window: QWidget) -> None:
        super().__init__(show)
        self._came_from = window.focusWidget()
        self.setParent(window)
        self.set_tag("Any key or click closes this")
        self.setToolTip("")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        window.installEventFilter(self)
        self.setGeometry(self.window().rect())
        self.show()
        self.setFocus()

    @property
    def peeking(self) -> bool:
        return self._covers_a_fight

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self.setGeometry(self.window().rect())
        return False

    def dismiss(self) -> None:
        if self.hasFocus() and self._came_from is not None and isValid(self._came_from):
            self._came_from.setFocus()
        self.hide()
        self.deleteLater()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in MODIFIER_KEYS:
            self.dismiss()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.dismiss()

    def focusOutEvent(self, event: QEvent) -> None:
        # It stays while a menu or another window has the keyboard.
        if self.window().focusWidget() is not self:
            self.dismiss()
