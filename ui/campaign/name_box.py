"""A heading that turns into a box to be renamed."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.text.refusal import Refusal
from ui.widgets import ErrorLabel, Label, column
from ui.widgets.entry import TextBox


class NameBox(QWidget):
    """`rename` may raise `Refusal`: the text then stays, with the reason under it, until it is mended or Esc."""

    def __init__(self, what: str, role: str, wrap: bool = False) -> None:
        super().__init__()
        self.rename: Callable[[str], object] = str
        self.label, self.entry, self.error = Label(role=role, wrap=wrap), TextBox(what), ErrorLabel()
        self.entry.setMinimumWidth(260)
        self.entry.editingFinished.connect(self._commit)
        self.setLayout(column(self.label, self.entry, self.error, gap=2))
        self._editing = False
        self._stop()

    def set_name(self, name: str) -> None:
        self.label.setText(name)

    def start(self) -> None:
        self._editing = True
        self.entry.setText(self.label.text())
        self.label.hide()
        self.entry.show()
        self.entry.setFocus()
        self.entry.selectAll()

    def _stop(self) -> None:
        self._editing = False
        self.entry.set_invalid(False)
        self.entry.hide()
        self.error.hide()
        self.label.show()

    def _commit(self) -> None:
        name = " ".join(self.entry.text().split())
        try:
            if self._editing and name and name != self.label.text():
                self.rename(name)
        except Refusal as refusal:
            self.entry.set_invalid(True)
            self.error.setText(refusal.message)
            self.error.show()
        else:
            self._stop()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._stop()
        elif event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
