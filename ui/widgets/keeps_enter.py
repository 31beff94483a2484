"""A holder for boxes that act on Enter."""

from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.widgets.button import is_enter


class KeepsEnter(QWidget):
    """A box passes its Enter on after using it, and the panel behind would take it for its own."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        event.setAccepted(is_enter(event))
