"""Pictures of the pieces that come again unchanged. Copying one costs a fraction of painting it."""

from msgspec.structs import replace
from PySide6.QtCore import QPointF
from PySide6.QtGui import QImage, QPaintDevice, QPainter

from ui.projector.pieces import Box, Piece
from ui.style import theme
from ui.widgets.kept_pictures import blank_image

HINTS = QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform


class Stamps:
    """One surface's, the least recently used first."""

    def __init__(self) -> None:
        self._images: dict[tuple[Piece, float, float, bool], QImage] = {}
        self._bytes = 0

    def paint(self, painter: QPainter, piece: Piece, corner: QPointF, scale: float) -> None:
        """The painter has no transform, and `scale` is from the canvas to its units."""
        painter.drawImage(corner, self.image_of(piece, painter.device(), scale))

    def image_of(self, piece: Piece, device: QPaintDevice, scale: float) -> QImage:
        ratio = device.devicePixelRatioF()
        key = (replace(piece, box=Box(0, 0, piece.box.width, piece.box.height)), scale, ratio, theme.tokens().dark)
        image = self._images.pop(key, None)
        if image is None:
            image = _stamp(*key[:3])
            self._bytes += image.sizeInBytes()
            # As much as the surface itself takes, which holds a whole picture's.
            while self._images and self._bytes > 4 * device.width() * device.height() * ratio**2:
                self._bytes -= self._images.pop(next(iter(self._images))).sizeInBytes()
        self._images[key] = image
        return image


def _stamp(piece: Piece, scale: float, ratio: float) -> QImage:
    image = blank_image(piece.box.width * scale, piece.box.height * scale, ratio)
    with QPainter(image) as painter:
        painter.setRenderHints(HINTS)
        painter.scale(scale, scale)
        piece.paint(painter, None)
    return image
