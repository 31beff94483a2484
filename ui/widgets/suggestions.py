"""A list of ways to go on with what is being typed."""

from collections.abc import Callable
from math import ceil
from typing import NamedTuple

from msgspec import Struct
from PySide6.QtCore import QEvent, QObject, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QLineEdit, QWidget

from ui.style import theme
from ui.widgets.painting import paint_box, paint_text, text_width

_ROW, _MOST, _PADDING = 28, 7, 6
_STEPS: dict[int, int] = {Qt.Key.Key_Down: 1, Qt.Key.Key_Up: -1}


class Suggestion(Struct, frozen=True):
    """A way to go on with the line, or else a menu action."""

    word: str
    help: str
    line: str = ""
    action: str = ""


class Suggestions(QWidget):
    """Floats over the window. It never takes the keyboard."""

    chosen = Signal(int)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.items: list[Suggestion] = []
        self.current: int | None = None
        self.note, self.tone = "", "muted"
        self.word_width = 260
        self.note_ends = 0
        """How far from the right, to leave room for a button."""
        self.setAccessibleName("Suggestions")
        self.hide()

    def _first(self) -> int:
        return max(0, (self.current or 0) - _MOST + 1)

    def wanted_height(self) -> int:
        return (min(len(self.items), _MOST) + bool(self.note)) * _ROW + 2 * _PADDING

    def mousePressEvent(self, event: QMouseEvent) -> None:
        place = int((event.position().y() - _PADDING) // _ROW)
        if 0 <= place < min(len(self.items), _MOST):
            self.chosen.emit(self._first() + place)

    def paintEvent(self, event: QPaintEvent) -> None:
        t, first = theme.tokens(), self._first()
        box = QRectF(_PADDING, _PADDING, self.width() - 2 * _PADDING, _ROW)
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), 9, t.raised, t.outline)
            for place, item in enumerate(self.items[first : first + _MOST], first):
                if place == self.current:
                    paint_box(painter, box, 6, t.hover, t.accent_text)
                paint_text(
                    painter, QRectF(16, box.top(), self.word_width, _ROW), item.word, t.text, theme.font(14, True)
                )
                paint_text(painter, box.adjusted(self.word_width + 20, 0, -10, 0), item.help, t.muted, theme.font(13))
                box.translate(0, _ROW)
            paint_text(
                painter, box.adjusted(10, 0, -10 - self.note_ends, 0), self.note, theme.tone(self.tone), theme.font(13)
            )


class Listed(NamedTuple):
    items: list[Suggestion]
    note: str = ""
    current: int | None = None
    """The one that Enter would take as things stand."""


class BoxSuggestions(QObject):
    """Lists what `find` gives for a box's text, beside the box. Up, Down or a click puts a line into it."""

    def __init__(self, box: QLineEdit, find: Callable[[str], Listed | None], above: bool = False) -> None:
        """`above` is for a box under which there is more to fill in."""
        super().__init__(box)
        self._box, self._find, self._above = box, find, above
        self.popup: Suggestions | None = None
        box.textChanged.connect(self._refresh)
        box.installEventFilter(self)

    def _refresh(self) -> None:
        box, window = self._box, self._box.window()
        found = self._find(box.text()) if window.focusWidget() is box and box.isVisible() else None
        if not (found and found.items):
            self._hide()
            return
        if self.popup is None:
            self.popup = Suggestions(window)
            self.popup.chosen.connect(self._take)
            box.destroyed.connect(self.popup.deleteLater)
        popup = self.popup
        popup.items, popup.note, popup.current = found
        if len(popup.items) > _MOST:
            popup.note = f"{len(popup.items)} in all. {popup.note}"
        popup.word_width = ceil(max(text_width(each.word, theme.font(14, True)) for each in popup.items)) + 2
        helps = popup.word_width + 10 + max(text_width(each.help, theme.font(13)) for each in popup.items)
        width = min(ceil(max(helps, text_width(popup.note, theme.font(13)))) + 36, window.width() - 8)
        corner, height = box.mapTo(window, QPoint()), popup.wanted_height()
        below = corner.y() + box.height() + 2
        above = corner.y() - height - 2
        top = above if below + height > window.height() or (self._above and above >= 0) else below
        popup.setGeometry(min(corner.x(), window.width() - width - 4), top, width, height)
        popup.show()
        popup.raise_()
        popup.update()

    def _hide(self) -> None:
        if self.popup:
            self.popup.hide()

    def _take(self, place: int, keep_list: bool = False) -> None:
        if popup := self.popup:
            self._box.textChanged.disconnect(self._refresh)
            self._box.selectAll()
            self._box.insert(popup.items[place].line)
            self._box.textChanged.connect(self._refresh)
            popup.current = place
            popup.setVisible(keep_list)
            popup.update()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind, popup = event.type(), self.popup
        if kind in (QEvent.Type.FocusOut, QEvent.Type.Hide):
            self._hide()
        elif kind == QEvent.Type.MouseButtonRelease:
            self._refresh()
        elif kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent) and (step := _STEPS.get(event.key())):
            if popup and popup.isVisible():
                start = min(-step, 0) if popup.current is None else popup.current
                self._take((start + step) % len(popup.items), keep_list=True)
                return True
            self._refresh()
        return False
