"""A legend in plain text. pyqtgraph's own reads names as HTML, and covers the data."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from ui.charts.looks import Key, paint_key
from ui.style import theme, tokens
from ui.widgets import LEFT, paint_text, text_width

_PX = 12
_ROW = 18
_GAP = 12
_LONGEST = 130


def _sample_width(key: Key) -> int:
    return 26 if key.dash is not None else 14


def places(keys: Sequence[Key], width: float) -> list[QRectF]:
    """Left to right, and on to a new row when one is full."""
    boxes = []
    x = y = 0.0
    for key in keys:
        wide = _sample_width(key) + 6 + min(text_width(key.name, theme.font(_PX)) + 1, max(_LONGEST, width / 3))
        if x and x + wide > width:
            x, y = 0, y + _ROW
        boxes.append(QRectF(x, y, wide, _ROW))
        x += wide + _GAP
    return boxes


def height(keys: Sequence[Key], width: float) -> int:
    return round(places(keys, width)[-1].bottom()) + 2 if keys else 0


def paint(painter: QPainter, keys: Sequence[Key], width: float, tokens: tokens.Tokens) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for key, box in zip(keys, places(keys, width), strict=True):
        sample = _sample_width(key)
        paint_key(painter, QRectF(box.left(), box.top(), sample, _ROW), key, tokens.panel)
        paint_text(painter, box.adjusted(sample + 6, 0, 0, 0), key.name, tokens.text, theme.font(_PX), LEFT)
