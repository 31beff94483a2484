"""Lists of buttons that each have a name, and a few words under it."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.style import theme
from ui.widgets import Button, column, key_cap_width, paint_box, paint_key_cap, paint_text, plain_tip, text_width
from ui.widgets.layouts import laid_out_once

_PADDING, _NAME, _LINE = 9, 24, 15


class Entry(NamedTuple):
    name: str
    words: str
    key: str = ""
    chosen: bool = False
    state: str = ""
    """Why it is dimmed, such as "Spent"."""
    tip: str = ""


def _lines(words: str, width: int) -> list[str]:
    lines: list[str] = []
    for word in words.split():
        if lines and text_width(f"{lines[-1]} {word}", theme.font(12)) <= width:
            lines[-1] += f" {word}"
        else:
            lines.append(word)
    return lines


class EntryButton(Button):
    def __init__(self) -> None:
        super().__init__()
        self.entry = Entry("", "")
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_entry(self, entry: Entry) -> None:
        if entry != self.entry:
            self.entry = entry
            self.setText(entry.name)
            self.setAccessibleDescription(", ".join(filter(None, (entry.words, entry.state, "chosen" * entry.chosen))))
            self.setToolTip(plain_tip(entry.tip))
            self.updateGeometry()
            self.update()

    def heightForWidth(self, width: int) -> int:
        return _NAME + _LINE * len(_lines(self.entry.words, width - 2 * _PADDING)) + 3

    def sizeHint(self) -> QSize:
        return QSize(0, _NAME + 3)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        t, entry = theme.tokens(), self.entry
        head = QRectF(_PADDING, 2, self.width() - 2 * _PADDING, _NAME - 2)
        fill = t.hover if self.underMouse() else None if entry.state else t.raised
        with QPainter(self) as painter:
            if entry.chosen:
                paint_box(painter, self.rect(), 7, theme.wash("accent"), t.accent_text, 2)
            else:
                paint_box(painter, self.rect(), 7, fill, t.text if self.hasFocus() else t.border)
            for place, line in enumerate(_lines(entry.words, int(head.width()))):
                box = QRectF(_PADDING, _NAME - 2 + place * _LINE, head.width(), _LINE)
                paint_text(painter, box, line, t.muted, theme.font(12))
            if entry.key:
                paint_key_cap(painter, head.right() + 3, head.center().y(), entry.key, t.muted)
                head.adjust(0, 0, -key_cap_width(entry.key) - 3, 0)
            if width := text_width(entry.state, theme.font(12, True)):
                box = QRectF(head.right() - width, head.top(), width, head.height())
                paint_text(painter, box, entry.state, t.warn, theme.font(12, True))
                head.adjust(0, 0, -width - 4, 0)
            paint_text(painter, head, entry.name, t.muted if entry.state else t.text, theme.font(13, True))


class EntryList(QWidget):
    pressed = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: list[EntryButton] = []
        self._column = column(gap=3)
        self.setLayout(self._column)

    def show_entries(self, entries: Sequence[Entry]) -> None:
        with laid_out_once(self):
            while len(self.buttons) < len(entries):
                button = EntryButton()
                button.clicked.connect(partial(self._press, len(self.buttons)))
                self._column.addWidget(button)
                self.buttons.append(button)
            for button, entry in zip(self.buttons, entries, strict=False):
                button.show_entry(entry)
            for place, button in enumerate(self.buttons):
                button.setVisible(place < len(entries))

    def _press(self, place: int, _checked: bool = False) -> None:
        self.pressed.emit(place)
