"""A box to type in."""

from PySide6.QtCore import QEvent
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

_OVERRIDE = QEvent.Type.ShortcutOverride


class Entry(QLineEdit):
    """A line edit that leaves Ctrl+Z to the fight while nothing is being typed, and Ctrl+K always."""

    def __init__(self, name: str, placeholder: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def set_invalid(self, invalid: bool) -> None:
        if bool(self.property("invalid")) != invalid:
            self.setProperty("invalid", invalid)
            self.style().unpolish(self)
            self.style().polish(self)

    def event(self, event: QEvent) -> bool:
        if event.type() == _OVERRIDE and isinstance(event, QKeyEvent):
            keys = QKeySequence.StandardKey
            history = event.matches(keys.Undo) or event.matches(keys.Redo)
            if (history and not (self.isModified() and self.text())) or event.matches(keys.DeleteEndOfLine):
                event.ignore()
                return False
        return super().event(event)
