"""A shape for each team, so that teams can be told apart without their colours."""

import math
from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPolygonF, QTransform

from ui.style import theme

NO_TEAM = -1
"""The colour of something that stands for several teams."""


def team_ink(color: int | None) -> QColor:
    return theme.tokens().muted if color is None or color == NO_TEAM else theme.team_color(color)


def paint_team_mark(painter: QPainter, x: float, center_y: float, side: float, color: int, ink: QColor) -> None:
    if color != NO_TEAM:
        placed = QTransform(side / 2, 0, 0, side / 2, x + side / 2, center_y)
        painter.fillPath(placed.map(_shape(color % 12)), ink)


def _polygon(radii: tuple[float, ...], turned: float = 0, lowered: float = 0) -> QPolygonF:
    angles = (math.radians(turned + 360 * at / len(radii)) for at in range(len(radii)))
    return QPolygonF([QPointF(r * math.sin(a), lowered - r * math.cos(a)) for r, a in zip(radii, angles, strict=True)])


@cache
def _shape(number: int) -> QPainterPath:
    """A disc, a triangle, a square, a diamond, a star and a triangle on its tip; then each of them hollow."""
    path = QPainterPath()
    polygons = (
        _polygon((1.2,) * 3, lowered=0.25),
        _polygon((1.15,) * 4, 45),
        _polygon((1.1,) * 4),
        _polygon((1.2, 0.52) * 5),
        _polygon((1.2,) * 3, 180, -0.25),
    )
    if number % 6:
        path.addPolygon(polygons[number % 6 - 1])
        path.closeSubpath()
    else:
        path.addEllipse(QRectF(-0.9, -0.9, 1.8, 1.8))
    if number >= 6:
        path.addPath(QTransform.fromScale(0.55, 0.55).map(path))
    return path
