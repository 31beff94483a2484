"""The box for several lines of notes."""

from typing import Any

from PySide6.QtCore import QEvent, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent
from PySide6.QtWidgets import QPlainTextEdit

from tracker.model.fields import Field
from tracker.scene.field_text import read_cell
from ui.context.session import Session
from ui.forms.field_editors import MIXED, Editor
from ui.widgets.file_drops import leave_file_to_window

_PAUSE_MS = 4000


class _Paragraphs(QPlainTextEdit):
    entered = Signal()
    left = Signal()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.entered.emit()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self.left.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            # It is the only key that leaves for the play keys, and must not cost a paragraph.
            self.left.emit()
        super().keyPressEvent(event)

    def viewportEvent(self, event: QEvent) -> bool:
        return leave_file_to_window(event) or super().viewportEvent(event)


class NotesEditor(Editor):
    """Several lines, kept when the keyboard leaves or the typing has stopped for a while."""

    can_be_mixed = True

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.box = _Paragraphs()
        self.box.setTabChangesFocus(True)
        self.box.setFixedHeight(76)
        self.box.left.connect(self._finish)
        self.pause = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self.pause.timeout.connect(self._keep_so_far)
        self.box.textChanged.connect(self._wait_for_a_pause)
        self._hold(self.box)

    def _wait_for_a_pause(self) -> None:
        if self.box.hasFocus():
            self.pause.start()

    def _keep_so_far(self) -> None:
        # What is added to differing notes leaves the box once it is saved.
        if not self.session.fight.pending and self.box.placeholderText() != MIXED:
            self._finish()

    def _finish(self) -> None:
        if self.is_dirty():
            self.committed.emit()

    def value(self) -> Any:
        return read_cell(self.field, self.box.toPlainText(), self.session.scene)

    def set_value(self, value: Any) -> None:
        self.box.setPlaceholderText("e.g. Flees at 8 HP")
        # The space or new line after the last word is not stored, and typing goes on after it.
        shown, stored = self.box.toPlainText(), value or ""
        if stored != shown and not (self.box.hasFocus() and stored == shown.strip()):
            self.box.setPlainText(stored)
        self.box.document().setModified(False)

    def is_dirty(self) -> bool:
        return self.box.document().isModified()

    def show_mixed(self) -> None:
        self.set_value(None)
        self.box.setPlaceholderText(MIXED)

    def typed_text(self) -> str:
        return self.box.toPlainText()

    def show_typed(self, text: str) -> None:
        self.box.setPlainText(text)
        self.box.document().setModified(True)

    def mark_clean(self) -> None:
        self.box.document().setModified(False)

    def mark_refused(self, refused: bool) -> None:
        if bool(self.box.property("invalid")) != refused:
            self.box.setProperty("invalid", refused)
            self.box.style().unpolish(self.box)
            self.box.style().polish(self.box)
