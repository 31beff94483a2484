"""A bar for a share, such as health or a chance."""

from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from ui.style import theme
from ui.widgets import paint_bar

_BARS = ("good", "warn", "bad")


class Bar(QWidget):
    """It only repeats a figure that stands beside it in words."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.setFixedSize(width, 8)
        self._share = 0.0
        self._tone: str | None = None

    def set_share(self, share: float, tone: str | None = None) -> None:
        self._share, self._tone = share, tone
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = theme.tokens().bars[_BARS.index(self._tone)] if self._tone in _BARS else None
        with QPainter(self) as painter:
            paint_bar(painter, self.rect(), self._share, color)
