"""Someone's image, or their monogram on a color of its own, painted at any size."""

import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QRadialGradient

from ui.style import theme
from ui.widgets.painting import CENTER, paint_box, paint_text

_WHITE = QColor("#f4f5f8")
_SQUARE_CORNER = 0.09
_LEGIBLE = 12
"""The fewest pixels across in which a monogram can be read."""


class Face(NamedTuple):
    """What stands for someone. The monogram shows if the image is None or cannot be read."""

    monogram: str
    image: Path | None = None


def paint_face(painter: QPainter, rect: QRect | QRectF, face: Face, color: QColor, square: bool = False) -> None:
    """A disc, or a rounded square, with a ring in `color`, in the middle of `rect`."""
    side = int(min(rect.width(), rect.height()))
    if side > 0:
        pixels = max(1, round(side * painter.device().devicePixelRatioF() * abs(painter.worldTransform().m22())))
        if pixels < _LEGIBLE and not face.image:
            # A mob's faces in the preview are then one picture.
            face = Face(_kin(face.monogram))
        box = QRectF(0, 0, side, side)
        box.moveCenter(QRectF(rect).center())
        box.moveTo(round(box.x()), round(box.y()))
        painter.drawImage(box, _rendered(face, color.rgba(), pixels, square))


@lru_cache(maxsize=256)
def _rendered(face: Face, ring: int, side: int, square: bool) -> QImage:
    """Scaling an image costs far more than drawing it, and the same faces come again at every repaint."""
    result = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    result.fill(0)
    box, radius = QRectF(result.rect()), side * (_SQUARE_CORNER if square else 0.5)
    ring_width = max(min(1.5, side / 12), side / (42 if square else 20))
    inside = box.adjusted(ring_width / 2, ring_width / 2, -ring_width / 2, -ring_width / 2)
    image = QImage(str(face.image)) if face.image else QImage()
    with QPainter(result) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(_ground(face.monogram, side))
        painter.drawRoundedRect(inside, radius, radius)
        if not image.isNull():
            fill, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
            painter.setBrush(QBrush(image.scaled(side, side, fill, smooth)))
            painter.drawRoundedRect(inside, radius, radius)
        elif side >= _LEGIBLE:
            _paint_monogram(painter, box, face.monogram)
        paint_box(painter, box, radius, None, QColor.fromRgba(ring), ring_width)
    return result


def _kin(monogram: str) -> str:
    return monogram.rstrip("0123456789·")


def _ground(monogram: str, side: int) -> QBrush:
    """Dark enough for white letters in either theme. Thug 1 and Thug 2 share a hue."""
    hue = zlib.crc32(_kin(monogram).encode(errors="replace")) % 360
    gradient = QRadialGradient(QPointF(side * 0.4, side * 0.15), side)
    gradient.setColorAt(0, QColor.fromHsl(hue, 105, 88))
    gradient.setColorAt(1, QColor.fromHsl((hue + 40) % 360, 110, 36))
    return QBrush(gradient)


def _paint_monogram(painter: QPainter, box: QRectF, monogram: str) -> None:
    px = max(1, round(box.width() * 0.42))
    width = QFontMetricsF(theme.font(px, True)).horizontalAdvance(monogram)
    px = max(1, min(px, int(px * box.width() * 0.76 / max(width, 1))))
    paint_text(painter, box, monogram, _WHITE, theme.font(px, True), CENTER)
