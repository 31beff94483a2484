"""A list of chances: a name, a bar and a figure in each row."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QRectF
from PySide6.QtGui import QHelpEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from ui.style import theme
from ui.widgets import RIGHT, paint_bar, paint_text, plain_tip, text_width

_ROW = 22
_BAR = 7
_GAP = 8
_PX = 13


class Rate(NamedTuple):
    name: str
    share: float
    figure: str
    team: int | None = None


class Rates(QWidget):
    """One widget however many rows there are, of which it paints only those in sight."""

    def __init__(self, name: str, widest_figure: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.rates: Sequence[Rate] = ()
        self._widest_figure = widest_figure

    def show_rates(self, rates: Sequence[Rate]) -> None:
        self.rates = rates
        self.setFixedHeight(_ROW * len(rates))
        self.setAccessibleDescription("\n".join(f"{rate.name}: {rate.figure}" for rate in rates))
        self.update()

    def in_words(self) -> str:
        return f"{self.accessibleName()}\n{self.accessibleDescription()}"

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and 0 <= (place := event.pos().y() // _ROW) < len(self.rates):
            rate = self.rates[place]
            QToolTip.showText(event.globalPos(), plain_tip(f"{rate.name}: {rate.figure}"), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        tokens, plain, strong = theme.tokens(), theme.font(_PX), theme.font(_PX, True)
        figures, names = text_width(self._widest_figure, strong), self.width() * 0.38
        bars = self.width() - names - figures - 2 * _GAP
        first, last = max(0, event.rect().top() // _ROW), event.rect().bottom() // _ROW
        with QPainter(self) as painter:
            for place, rate in enumerate(self.rates[first : last + 1], first):
                top = place * _ROW
                color = tokens.muted if rate.team is None else theme.team_color(rate.team)
                paint_text(painter, QRectF(0, top, names, _ROW), rate.name, tokens.text, plain)
                paint_bar(painter, QRectF(names + _GAP, top + (_ROW - _BAR) / 2, bars, _BAR), rate.share, color)
                paint_text(painter, QRectF(0, top, self.width(), _ROW), rate.figure, tokens.text, strong, RIGHT)
