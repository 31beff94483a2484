"""An image with a square on it, which is dragged to the part that should be kept."""

from PySide6.QtCore import QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QImage, QKeyEvent, QMouseEvent, QPainter, QPainterPath, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QWidget

from tracker.disk.images import Crop, default_crop
from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_text

MAX_ZOOM = 8.0
_SHADE = QColor(0, 0, 0, 150)
_ARROWS = {Qt.Key.Key_Left: (-1, 0), Qt.Key.Key_Right: (1, 0), Qt.Key.Key_Up: (0, -1), Qt.Key.Key_Down: (0, 1)}


class CropView(QWidget):
    """The wheel zooms, and the arrow keys move the square. Unless it `crops`, it just shows the image."""

    zoomed = Signal(float)

    def __init__(self, crops: bool) -> None:
        super().__init__()
        self._crops, self._image = crops, QImage()
        self._center, self._zoom = QPointF(), 1.0
        """In the image's pixels; and how many times the square fits across the image's shorter side."""
        self._grip = QPointF()
        self.setMinimumSize(QSize(420, 300))
        self.setAccessibleName("The picture. Arrow keys move the square that is kept" if crops else "The picture")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if crops else Qt.FocusPolicy.NoFocus)

    def set_image(self, image: QImage) -> None:
        self._image = image
        if not image.isNull():
            left, top, right, bottom = default_crop(image.width(), image.height())
            self._center = QPointF((left + right) / 2 * image.width(), (top + bottom) / 2 * image.height())
            self.setCursor(Qt.CursorShape.SizeAllCursor if self._crops else Qt.CursorShape.ArrowCursor)
        self.set_zoom(1.0)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = max(1.0, min(zoom, MAX_ZOOM))
        self._move_to(self._center)
        self.zoomed.emit(self._zoom)

    def crop(self) -> Crop:
        square, width, height = self._square(), self._image.width(), self._image.height()
        return (
            max(0, square.left() / width),
            max(0, square.top() / height),
            square.right() / width,
            square.bottom() / height,
        )

    def _square(self) -> QRectF:
        side = min(self._image.width(), self._image.height()) / self._zoom
        return QRectF(self._center.x() - side / 2, self._center.y() - side / 2, side, side)

    def _move_to(self, center: QPointF) -> None:
        half = self._square().width() / 2
        x = max(half, min(center.x(), self._image.width() - half))
        self._center = QPointF(x, max(half, min(center.y(), self._image.height() - half)))
        self.update()

    def _frame(self) -> QRectF:
        """Where the image is drawn."""
        frame = QRectF(
            QPointF(), self._image.size().toSizeF().scaled(self.size().toSizeF(), Qt.AspectRatioMode.KeepAspectRatio)
        )
        frame.moveCenter(QRectF(self.rect()).center())
        return frame

    def _in_image(self, event: QMouseEvent) -> QPointF:
        frame = self._frame()
        return (event.position() - frame.topLeft()) * (self._image.width() / max(frame.width(), 1e-6))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = self._in_image(event)
        self._grip = point - self._center if self._square().contains(point) else QPointF()
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._move_to(self._in_image(event) - self._grip)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.set_zoom(self._zoom * 1.001 ** event.angleDelta().y())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _ARROWS.get(Qt.Key(event.key())):
            self._move_to(self._center + QPointF(*step) * self._square().width() / 12)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        t = theme.tokens()
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), 8, t.field, t.outline if self._image.isNull() else None, dashed=True)
            if self._image.isNull():
                paint_text(painter, self.rect(), "Drop a picture here", t.muted, theme.font(15), CENTER)
                return
            frame = self._frame()
            painter.setRenderHints(QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing)
            painter.drawImage(frame, self._image)
            if self._crops:
                scale, square = frame.width() / self._image.width(), self._square()
                kept = QRectF(frame.topLeft() + square.topLeft() * scale, square.size() * scale)
                outside = QPainterPath()
                outside.addRect(frame)
                outside.addRect(kept)
                painter.fillPath(outside, _SHADE)
                paint_box(painter, kept, kept.width() / 2, None, QColor(255, 255, 255, 150), dashed=True)
                paint_box(painter, kept, 0, None, t.accent, 3 if self.hasFocus() else 2)
