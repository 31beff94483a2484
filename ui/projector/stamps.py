"""Pictures of the pieces that slide along at each turn. Copying one costs a fraction of painting it."""

import math

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPainter

from ui.projector.pieces import Box, Piece
from ui.style import theme

HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
_FORMAT = QImage.Format.Format_ARGB32_Premultiplied
_MOST_BYTES = 8 * 2**20


class Stamps:
    """One surface's, the least recently used first."""

    def __init__(self) -> None:
        self._images: dict[tuple[Piece, float, float, bool], QImage] = {}
        self._bytes = 0

    def paint(self, painter: QPainter, piece: Piece, corner: QPointF, scale: float) -> None:
        """The painter has no transform, and `scale` is from the canvas to its units."""
        ratio = painter.device().devicePixelRatioF()
        key = (replace(piece, box=Box(0, 0, piece.box.width, piece.box.height)), scale, ratio, theme.tokens().dark)
        image = self._images.pop(key, None)
        if image is None:
            image = _stamp(*key[:3])
            self._bytes += image.sizeInBytes()
        self._images[key] = image
        while self._bytes > _MOST_BYTES and len(self._images) > 1:
            self._bytes -= self._images.pop(next(iter(self._images))).sizeInBytes()
        painter.drawImage(corner, image)


def _stamp(piece: Piece, scale: float, ratio: float) -> QImage:
    width, height = (max(1, math.ceil(side * scale * ratio)) for side in (piece.box.width, piece.box.height))
    image = QImage(width, height, _FORMAT)
    image.setDevicePixelRatio(ratio)
    image.fill(0)
    with QPainter(image) as painter:
        painter.setRenderHints(HINTS)
        painter.scale(scale, scale)
        piece.paint(painter, None)
    return image
