"""The SVG icons in `resources/icons`, in any colour and at any size."""

import math
from functools import cache, lru_cache
from typing import cast

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

import resources
from ui.style import theme

_FALLBACK = "tag"
_APP = "fracas"
_APP_ICON_SIDE = 128


@cache
def names() -> frozenset[str]:
    return frozenset(file.stem for file in resources.path("icons").glob("*.svg")) - {_APP}


def icon(name: str, color: QColor | None = None) -> QIcon:
    """An icon for a menu or a stock control. Its colour is fixed, so ask again on `theme.changed`."""
    return _icon(name, (theme.tokens().muted if color is None else color).rgba())


def sides_of(rect: QRect | QRectF) -> tuple[float, float, float, float]:
    """Left, top, width and height, in one call to Qt."""
    return cast("tuple[float, float, float, float]", rect.getRect())


def paint_icon(painter: QPainter, rect: QRect | QRectF, name: str, color: QColor) -> None:
    """Paint the largest square icon that fits in the middle of `rect`."""
    x, y, width, height = sides_of(rect)
    side = round(min(width, height))
    if side <= 0:
        return
    # Drawn for the device's own pixels, so it is sharp at 200% and under a scaled painter.
    transform = painter.deviceTransform()
    pixmap = _pixmap(name, color.rgba(), max(1, round(side * math.hypot(transform.m11(), transform.m12()))))
    painter.drawPixmap(round(x + (width - side) / 2), round(y + (height - side) / 2), side, side, pixmap)


def app_icon() -> QIcon:
    """In one size. From the SVG itself, Qt would load a plugin and draw four sizes before the first window shows."""
    return QIcon(_rendered(resources.path("icons", f"{_APP}.svg").read_bytes(), _APP_ICON_SIDE))


@lru_cache(maxsize=256)
def _icon(name: str, rgba: int) -> QIcon:
    result = QIcon()
    for side in (16, 24, 32, 48, 64):
        result.addPixmap(_pixmap(name, rgba, side))
    return result


@lru_cache(maxsize=512)
def _pixmap(name: str, rgba: int, side: int) -> QPixmap:
    color = QColor.fromRgba(rgba)
    source = resources.path("icons", f"{name if name in names() else _FALLBACK}.svg").read_bytes()
    return _rendered(source.replace(b"currentColor", color.name().encode()), side, color.alphaF())


def _rendered(svg: bytes, side: int, opacity: float = 1) -> QPixmap:
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        painter.setOpacity(opacity)
        QSvgRenderer(svg).render(painter)
    return pixmap
