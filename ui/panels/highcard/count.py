"""The count to three, as three lamps."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_text

_SIDE, _GAP = 32, 5


class CountLamps(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.setFixedSize(3 * _SIDE + 2 * _GAP, _SIDE)
        self.set_count(0)

    def set_count(self, count: int) -> None:
        self.count = count
        self.setAccessibleName(f"The count is at {count}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        t = theme.tokens()
        with QPainter(self) as painter:
            for number in (1, 2, 3):
                box, lit = QRectF((number - 1) * (_SIDE + _GAP), 0, _SIDE, _SIDE), number <= self.count
                paint_box(painter, box, _SIDE / 2, t.accent if lit else None, None if lit else t.outline)
                paint_text(painter, box, str(number), t.on_accent if lit else t.muted, theme.font(16, True), CENTER)
