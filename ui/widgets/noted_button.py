"""A button for a list: a name at the left, and a few muted words about it at the right."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent

from ui.style import theme
from ui.widgets.button import Button
from ui.widgets.label import plain_tip
from ui.widgets.painting import LEFT, RIGHT, paint_box, paint_text, text_width


class NotedButton(Button):
    def __init__(self, text: str, note: str, role: str = "normal") -> None:
        super().__init__(text, role=role)
        self.note = note
        self.setAccessibleDescription(note)
        self.setToolTip(plain_tip(f"{text}\n{note}"))

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink, muted = self._colors()
        inner = QRectF(self.rect()).adjusted(12, 0, -12, 0)
        name = min(text_width(self.text(), self.font()) + 2, inner.width() * 0.6)
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), 7, fill, edge)
            if self._ring and self.hasFocus():
                paint_box(painter, self.rect(), 7, None, theme.tokens().text, 2)
            paint_text(painter, inner.adjusted(0, 0, name - inner.width(), 0), self.text(), ink, self.font(), LEFT)
            paint_text(painter, inner.adjusted(name + 12, 0, 0, 0), self.note, muted, theme.font(12), RIGHT)
