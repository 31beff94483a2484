"""A box to type in."""

from collections.abc import Callable, Iterable
from functools import partial

from PySide6.QtCore import QEvent, QKeyCombination, Qt, Signal
from PySide6.QtGui import QAction, QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QMenu, QWidget

from ui.style.icons import icon
from ui.widgets.file_drops import leave_file_to_window
from ui.widgets.keys import MODIFIER_KEYS

SECRET_KEY = "Alt+S"
_SECRET_CHORD = QKeyCombination(Qt.KeyboardModifier.AltModifier, Qt.Key.Key_S)
_OVERRIDE = QEvent.Type.ShortcutOverride


class TextBox(QLineEdit):
    """A line edit that leaves Ctrl+Z to the fight while nothing is being typed, and Ctrl+K always."""

    cross_clicked = Signal()

    def __init__(self, name: str, placeholder: str = "", parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._names: Callable[[], Iterable[str | None]] | None = None
        self._cross: QAction | None = None
        self._clicked_into = self._after_secret_key = False
        self.secret_switch: QCheckBox | None = None
        """What keeps its text from the players. `SECRET_KEY` ticks it."""
        self.setAccessibleName(name)
        self.setPlaceholderText(placeholder)

    def setPlaceholderText(self, text: str) -> None:
        """A screen reader falls back on it, but is not told when it changes."""
        if self.placeholderText() and self.accessibleDescription() in ("", self.placeholderText()):
            self.setAccessibleDescription(text)
        super().setPlaceholderText(text)

    def suggest(self, names: Callable[[], Iterable[str | None]]) -> None:
        """Offer these under an arrow, and on the Down key. Anything else can still be typed."""
        self._names = names
        arrow = self.addAction(icon("chevron-down"), QLineEdit.ActionPosition.TrailingPosition)
        arrow.setText("Choose")
        arrow.triggered.connect(self._open_menu)

    def offer_clearing(self) -> None:
        """A cross that empties the box. Qt's own is slow to make: it searches the system's icon themes."""
        self.textChanged.connect(self._show_cross)

    def _show_cross(self, text: str) -> None:
        if self._cross is None:
            self._cross = self.addAction(icon("close"), QLineEdit.ActionPosition.TrailingPosition)
            self._cross.setText("Clear")
            self._cross.triggered.connect(self.clear)
            self._cross.triggered.connect(self.cross_clicked)
        self._cross.setVisible(bool(text))

    def _open_menu(self) -> None:
        if self._names and (names := list(dict.fromkeys(filter(None, self._names())))):
            menu = QMenu(self)
            menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
            for name in names:
                shown = self.fontMetrics().elidedText(name, Qt.TextElideMode.ElideRight, 300)
                menu.addAction(shown.replace("&", "&&")).triggered.connect(partial(self._take, name))
            menu.setActiveAction(menu.actions()[0])
            menu.popup(self.mapToGlobal(self.rect().bottomLeft()))

    def _take(self, name: str, _checked: bool = False) -> None:
        self.selectAll()
        self.insert(name)
        self.editingFinished.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        is_secret_key = event.keyCombination() == _SECRET_CHORD
        if self._names and event.key() == Qt.Key.Key_Down:
            self._open_menu()
        elif is_secret_key and self.secret_switch and not self.secret_switch.isHidden():
            self._press_switch(self.secret_switch, event)
        # On macOS that key types a letter of its own. Linux would type an "s".
        elif not (is_secret_key and event.text().isascii()):
            super().keyPressEvent(event)
        if event.key() not in MODIFIER_KEYS:
            self._after_secret_key = is_secret_key

    def _press_switch(self, switch: QCheckBox, event: QKeyEvent) -> None:
        """Only a second press unticks it. The first comes from habit, also where it is ticked already."""
        self._clicked_into = False
        if not event.isAutoRepeat() and (self._after_secret_key or not switch.isChecked()):
            switch.click()

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._after_secret_key = False
        self._clicked_into = event.reason() == Qt.FocusReason.MouseFocusReason

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """The first click selects all, and so does any click on a number: typing 13 must not make 11 into 1113."""
        super().mouseReleaseEvent(event)
        first, self._clicked_into = self._clicked_into, False
        whole = (first and not self.isModified()) or self.text().strip().lstrip("+-−").isdigit()
        if whole and event.button() == Qt.MouseButton.LeftButton and not self.hasSelectedText():
            self.selectAll()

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
        return not leave_file_to_window(event) and super().event(event)
