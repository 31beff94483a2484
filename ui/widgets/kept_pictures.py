"""Painting a small thing once, and copying it whenever it comes again."""

import math
from collections.abc import Callable, Hashable
from functools import lru_cache
from typing import TypeVar

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QImage, QPainter

from ui.style import theme
from ui.style.icons import sides_of

Looks = TypeVar("Looks", bound=Hashable)
Paint = Callable[[QPainter, QRectF, Looks], None]


def paint_kept(painter: QPainter, rect: QRect | QRectF, paint: Paint[Looks], looks: Looks) -> None:
    """`paint` may read nothing but `looks` and the theme. The painter must not be scaled."""
    x, y, width, height = sides_of(rect)
    ratio = painter.device().devicePixelRatioF()
    painter.drawImage(round(x), round(y), _kept(paint, looks, width, height, ratio, theme.tokens().dark))


@lru_cache(maxsize=256)
def _kept(paint: Paint[Looks], looks: Looks, width: float, height: float, ratio: float, _dark: bool) -> QImage:
    image = blank_image(width, height, ratio)
    with QPainter(image) as painter:
        paint(painter, QRectF(0, 0, width, height), looks)
    return image


def blank_image(width: float, height: float, ratio: float) -> QImage:
    """See-through, with `ratio` pixels to each unit."""
    across, down = (max(1, math.ceil(side * ratio)) for side in (width, height))
    image = QImage(across, down, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    return image
