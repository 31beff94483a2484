"""The items of a plot that pyqtgraph's own would draw badly or slowly."""

from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QTransform

from ui.charts import looks


class Axis(pg.AxisItem):  # type: ignore[misc]
    """Painted directly. pyqtgraph's own records a picture and plays it, which lays every label out three times."""

    def paint(self, painter: QPainter, *_: object) -> None:
        # pyqtgraph sets `picture` to None whenever the axis changes.
        self.picture: tuple[object, ...] | None
        painter.save()
        if self.picture is None:
            painter.setFont(self.style["tickFont"])
            self.picture = self.generateDrawSpecs(painter) or ()
        if self.picture:
            self.drawPicture(painter, *self.picture)
        painter.restore()


class Stroke(pg.PlotCurveItem):  # type: ignore[misc]
    """As thick at 200% as at 100%. A pen that does not stretch with the axes is measured in the device's pixels."""

    def __init__(self, xs: Sequence[float], ys: Sequence[float], pen: QPen, connect: str = "all") -> None:
        super().__init__(list(xs), list(ys), pen=pen, connect=connect, antialias=True)
        self._thickness = pen.widthF()

    def paint(self, painter: QPainter, *rest: object) -> None:
        self.opts["pen"].setWidthF(self._thickness * painter.paintEngine().paintDevice().devicePixelRatioF())
        super().paint(painter, *rest)


class Bars(pg.GraphicsObject):  # type: ignore[misc]
    """Painted in pixels, since pyqtgraph's own bars would stretch their hatching with the axes."""

    def __init__(self, boxes: list[QRectF], color: QColor, hatch: int, ground: QColor) -> None:
        super().__init__()
        self.boxes = boxes
        self._brush = looks.brush(color, hatch, ground)
        self._pen = looks.pen(color, width=1) if hatch else Qt.PenStyle.NoPen
        self._bounds = QRectF()
        for box in boxes:
            self._bounds = self._bounds.united(box)

    def boundingRect(self) -> QRectF:
        return self._bounds

    def paint(self, painter: QPainter, *_: object) -> None:
        to_pixels = painter.worldTransform()
        painter.setWorldMatrixEnabled(False)
        painter.setPen(self._pen)
        painter.setBrush(self._brush)
        for box in self.boxes:
            painter.drawRoundedRect(to_pixels.mapRect(box), 2, 2)
        painter.setWorldMatrixEnabled(True)


class Painted(pg.GraphicsObject):  # type: ignore[misc]
    """A box on the axes, which a function paints in pixels."""

    def __init__(self, box: QRectF, paint: Callable[[QPainter, QRectF], None]) -> None:
        super().__init__()
        self._box, self._paint = box, paint

    def boundingRect(self) -> QRectF:
        return self._box

    def paint(self, painter: QPainter, *_: object) -> None:
        box = painter.worldTransform().mapRect(self._box)
        painter.save()
        painter.setWorldTransform(QTransform())
        self._paint(painter, box)
        painter.restore()
