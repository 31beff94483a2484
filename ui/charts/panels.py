"""A small panel for each curve of a health chart. On the plot's axes, each panel is one across and one down."""

import math
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPolygonF, QTransform

from tracker.reports.charts import Curve, HealthChart
from ui.charts import curves, looks
from ui.charts.looks import Key
from ui.charts.plot import AXIS_PX, Plot
from ui.style import theme
from ui.style.tokens import Tokens
from ui.widgets import RIGHT, paint_box, paint_text, text_width

PANEL_HEIGHT = 76
_TALLEST = 150
_NARROWEST = 135
_INSET = 0.08
_HEADING = 20
_MOST_ROUND_LINES = 12


@dataclass(frozen=True)
class PanelGrid:
    count: int
    columns: int
    length: int

    @classmethod
    def of(cls, chart: HealthChart, width: float) -> "PanelGrid":
        """With as few empty places as its number of rows allows."""
        count = len(chart.curves)
        rows = math.ceil(count / max(1, min(4, int(width // _NARROWEST))))
        return cls(count, math.ceil(count / rows), max(1, chart.length))

    @property
    def rows(self) -> int:
        return math.ceil(self.count / self.columns)

    def x_of(self, time: float, column: int = 0) -> float:
        return column + _INSET + (1 - 2 * _INSET) * time / self.length

    def time_at(self, x: float) -> float:
        return (x % 1 - _INSET) / (1 - 2 * _INSET) * self.length


def draw_panels(chart: HealthChart, plot: Plot) -> None:
    grid = PanelGrid.of(chart, plot.width())
    plot.box.invertY(True)
    plot.span((0, grid.columns), (0, max(grid.rows, (plot.height() - 50) / _TALLEST)))
    for side in ("left", "bottom"):
        plot.axis(side, shown=False)
    for place, curve in enumerate(chart.curves):
        row, column = divmod(place, grid.columns)
        plot.painted(QRectF(column, row, 1, 1), partial(_paint_panel, chart, curve, grid, plot.tokens))
    plot.keys += [Key(each.name, each.color, symbol=each.symbol) for each in curves.marks(chart.curves, plot.tokens)]


def _paint_panel(
    chart: HealthChart, curve: Curve, grid: PanelGrid, tokens: Tokens, painter: QPainter, box: QRectF
) -> None:
    color = tokens.teams[curve.color % len(tokens.teams)]
    paint_box(painter, box.adjusted(2, 2, -2, -2), 5, theme.mix(tokens.panel, color, 0.07))
    heading = QRectF(box.left() + 8, box.top() + 3, box.width() - 16, _HEADING - 2)
    figures, font = f"{curve.points[0][1]} → {curve.points[-1][1]}", theme.font(AXIS_PX)
    paint_text(painter, heading, figures, tokens.muted, font, RIGHT)
    name = heading.adjusted(0, 0, -text_width(figures, font) - 6, 0)
    paint_text(painter, name, curve.name, tokens.text, theme.font(AXIS_PX, True))
    top, floor = box.top() + _HEADING + 6, max(box.bottom() - 10, box.top() + _HEADING + 8)
    high = max(1, curve.full, *(health for _, health in curve.points))

    def point(time: int, health: float) -> QPointF:
        return QPointF(box.left() + box.width() * grid.x_of(time), floor - (floor - top) * max(0, health) / high)

    stretches = [[point(*each) for each in stretch] for stretch in curves.stretches(curve)]
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(theme.mix(tokens.panel, color, 0.24))
    for line in stretches:
        painter.drawPolygon(QPolygonF([QPointF(line[0].x(), floor), *line, QPointF(line[-1].x(), floor)]))
    pen = partial(looks.pen, cosmetic=False)
    painter.setPen(pen(theme.mix(tokens.panel, tokens.outline, 0.7), width=0.7))
    for start, _ in chart.rounds[1:] if len(chart.rounds) <= _MOST_ROUND_LINES else ():
        painter.drawLine(point(start, 0), point(start, high))
    painter.setPen(pen(color, width=1.6))
    for line in stretches:
        painter.drawPolyline(QPolygonF(line))
    painter.setPen(pen(tokens.accent_text, looks.DOTTED, 1.4))
    for before, after in pairwise(stretches):
        painter.drawLine(before[-1], after[0])
    for marks in curves.marks([curve], tokens):
        for spot in (point(*each) for each in marks.places):
            placed = QTransform().translate(spot.x(), spot.y()).scale(0.8 * marks.size, 0.8 * marks.size)
            painter.fillPath(placed.map(looks.shape(marks.symbol)), marks.color)
