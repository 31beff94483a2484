"""Someone's image, or their monogram on a color of its own, painted at any size."""

import zlib
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QRadialGradient

from ui.style import theme
from ui.style.icons import sides_of
from ui.widgets.kept_pictures import blank_image
from ui.widgets.painting import CENTER, paint_box, paint_text, text_width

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
    x, y, width, height = sides_of(rect)
    side = int(min(width, height))
    if side > 0:
        pixels = max(1, round(side * painter.device().devicePixelRatioF() * abs(painter.worldTransform().m22())))
        if pixels < _LEGIBLE and not face.image:
            # A mob's faces in the preview are then one picture.
            face = Face(_kin(face.monogram))
        box = QRectF(round(x + (width - side) / 2), round(y + (height - side) / 2), side, side)
        painter.drawImage(box, _rendered(face, color.rgba(), pixels, square))


@lru_cache(maxsize=256)
def _rendered(face: Face, ring: int, side: int, square: bool) -> QImage:
    """Scaling an image costs far more than drawing it, and the same faces come again at every repaint."""
    image = QImage(str(face.image)) if face.image else QImage()
    if not image.isNull():
        fill, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
        return _framed(
            [_ground(face.monogram, side), QBrush(image.scaled(side, side, fill, smooth))], ring, side, square
        )
    result = _unlettered(_kin(face.monogram), ring, side, square).copy()
    if side >= _LEGIBLE:
        with QPainter(result) as painter:
            _paint_monogram(painter, QRectF(0, 0, side, side), face.monogram)
    return result


@lru_cache(maxsize=32)
def _unlettered(kin: str, ring: int, side: int, square: bool) -> QImage:
    """A mob's faces differ only in their number."""
    return _framed([_ground(kin, side)], ring, side, square)


def _framed(layers: list[QBrush], ring: int, side: int, square: bool) -> QImage:
    result = blank_image(side, side, 1)
    box, radius = QRectF(result.rect()), side * (_SQUARE_CORNER if square else 0.5)
    ring_width = max(min(1.5, side / 12), side / (42 if square else 20))
    inside = box.adjusted(ring_width / 2, ring_width / 2, -ring_width / 2, -ring_width / 2)
    with QPainter(result) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(Qt.PenStyle.NoPen)
        for layer in layers:
            painter.setBrush(layer)
            painter.drawRoundedRect(inside, radius, radius)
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
    width = text_width(monogram, theme.font(px, True)) - 1
    px = max(1, min(px, int(px * box.width() * 0.76 / max(width, 1))))
    paint_text(painter, box, monogram, _WHITE, theme.font(px, True), CENTER)
