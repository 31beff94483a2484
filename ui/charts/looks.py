"""Dashes, symbols and hatching: what tells two series apart without colour."""

import math
from dataclasses import dataclass
from functools import cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QPainter, QPainterPath, QPen, QPixmap, QPolygonF, QTransform

from ui.style import theme

# Five dashes and six symbols, so that thirty series pass before a pair comes round again.
_DASHES = ((), (4, 2), (1, 1.6), (5, 1.5, 1, 1.5), (8, 2))
DOTTED = 2
SYMBOLS = ("circle", "square", "diamond", "triangle", "wedge", "star")
_TILE = 6
_HATCHES = (
    (),
    ((-1, 7, 7, -1), (-1, 1, 1, -1), (5, 7, 7, 5)),
    ((3, -1, 3, 7),),
    ((-1, -1, 7, 7), (-1, 7, 7, -1)),
    ((-1, 3, 7, 3),),
)


@dataclass(frozen=True)
class Key:
    """One entry of a legend. With neither a dash nor a hatch, it is a lone symbol."""

    name: str
    color: QColor
    dash: int | None = None
    hatch: int | None = None
    symbol: str | None = None


def pen(color: QColor, dash: int = 0, width: float = 2, cosmetic: bool = True) -> QPen:
    result = QPen(color, width)
    result.setCosmetic(cosmetic)
    result.setCapStyle(Qt.PenCapStyle.FlatCap)
    result.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    if pattern := _DASHES[dash % len(_DASHES)]:
        result.setDashPattern(list(pattern))
    return result


def brush(color: QColor, hatch: int, ground: QColor) -> QBrush:
    """Solid for hatch 0, and otherwise stripes of `color` on a tint of it."""
    strokes = _HATCHES[hatch % len(_HATCHES)]
    if not strokes:
        return QBrush(color)
    tile = QPixmap(3 * _TILE, 3 * _TILE)
    tile.fill(theme.mix(ground, color, 0.25))
    with QPainter(tile) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.scale(3, 3)
        painter.setPen(QPen(color, 1.4))
        for stroke in strokes:
            painter.drawLine(*stroke)
    result = QBrush(tile)
    result.setTransform(QTransform.fromScale(1 / 3, 1 / 3))
    return result


def _around(radii: list[float], turn: float) -> list[QPointF]:
    angles = (math.radians(turn + 360 * place / len(radii)) for place in range(len(radii)))
    return [QPointF(r * math.sin(angle), -r * math.cos(angle)) for r, angle in zip(radii, angles, strict=True)]


@cache
def shape(symbol: str) -> QPainterPath:
    """One of `SYMBOLS`, "cross", "flame" or "ring": about 1 across, around the origin."""
    path = QPainterPath()
    if symbol == "circle":
        path.addEllipse(QRectF(-0.45, -0.45, 0.9, 0.9))
    elif symbol == "ring":
        for radius in (0.5, 0.3, 0.14):
            path.addEllipse(QPointF(), radius, radius)
    elif symbol == "flame":
        path.moveTo(0.05, -0.62)
        path.cubicTo(0.15, -0.25, 0.42, -0.15, 0.42, 0.14)
        path.cubicTo(0.42, 0.64, -0.42, 0.64, -0.42, 0.14)
        path.cubicTo(-0.42, 0, -0.35, -0.15, -0.25, -0.28)
        path.lineTo(-0.14, -0.08)
        path.cubicTo(-0.14, -0.3, -0.1, -0.45, 0.05, -0.62)
    else:
        radii, turn = {
            "square": ([0.56] * 4, 45),
            "diamond": ([0.58] * 4, 0),
            "triangle": ([0.62] * 3, 0),
            "wedge": ([0.62] * 3, 180),
            "star": ([0.66, 0.28] * 5, 0),
            "cross": ([0.2, 0.62, 0.62] * 4, 0),
        }[symbol]
        path.addPolygon(QPolygonF(_around(radii, turn)))
    path.closeSubpath()
    return path


def paint_key(painter: QPainter, box: QRectF, key: Key, ground: QColor) -> None:
    """The sample of a series, in the middle of `box`."""
    middle = box.center()
    if key.hatch is not None:
        painter.setPen(QPen(key.color, 1))
        painter.setBrush(brush(key.color, key.hatch, ground))
        painter.drawRect(QRectF(box.left() + 0.5, middle.y() - 5, box.width() - 1, 10))
    if key.dash is not None:
        stroke = pen(key.color, key.dash, cosmetic=False)
        painter.setPen(stroke)
        painter.drawLine(QPointF(box.left(), middle.y()), QPointF(box.right(), middle.y()))
    if key.symbol:
        size, x = (12, middle.x()) if key.dash is None else (8, box.right() - 3)
        painter.fillPath(QTransform().translate(x, middle.y()).scale(size, size).map(shape(key.symbol)), key.color)
