"""The box in which a cell of the grid is typed."""

from PySide6.QtCore import QEvent, QKeyCombination, Qt, Signal
from PySide6.QtGui import QFocusEvent, QGuiApplication, QKeyEvent, QKeySequence
from PySide6.QtWidgets import QWidget

from ui.context.session import Session
from ui.forms.secret_box import SecretBox
from ui.widgets.button import is_enter

_KEY = Qt.Key
_ALWAYS_LEAVE = (_KEY.Key_Tab, _KEY.Key_Backtab, _KEY.Key_Up, _KEY.Key_Down)
_FILL_DOWN = QKeyCombination(Qt.KeyboardModifier.ControlModifier, _KEY.Key_D)


class CellBox(SecretBox):
    passed = Signal(QKeyEvent)
    """A key that ends the typing, and that the table then acts on."""
    dropped = Signal()
    """Esc."""
    left = Signal()

    def __init__(self, session: Session, parent: QWidget) -> None:
        super().__init__(session, "Cell", "", parent)
        self.typed_over = False
        """As in a spreadsheet, Left and Right then go to the next cell. After F2 they move within the text."""
        self.hide()

    def _ends_typing(self, event: QKeyEvent) -> bool:
        if event.matches(QKeySequence.StandardKey.Paste):
            pasted = QGuiApplication.clipboard().text().strip("\r\n")
            return any(mark in pasted for mark in "\t\r\n")
        sideways = self.typed_over and event.key() in (_KEY.Key_Left, _KEY.Key_Right) and not event.modifiers()
        return is_enter(event) or event.key() in _ALWAYS_LEAVE or sideways or event.keyCombination() == _FILL_DOWN

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() != QEvent.Type.KeyRelease:
            escape = event.key() == _KEY.Key_Escape
            if escape or self._ends_typing(event):
                event.accept()
                if event.type() == QEvent.Type.KeyPress:
                    self.dropped.emit() if escape else self.passed.emit(event)
                return True
        return super().event(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        # A menu or another window only interrupts the typing.
        if event.reason() not in (Qt.FocusReason.PopupFocusReason, Qt.FocusReason.ActiveWindowFocusReason):
            self.left.emit()
