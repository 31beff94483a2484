"""A die box in the shape of a d20."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF

from ui.panels.qags.entries import DieBox, PanelBox
from ui.style import theme
from ui.widgets import CENTER, paint_text


class HexDie(DieBox):
    def __init__(self) -> None:
        super().__init__(19)
        self.setFixedSize(46, 50)
        self.setStyleSheet("QLineEdit, QLineEdit:focus { padding: 0; border: 0; background: transparent }")

    def paintEvent(self, event: QPaintEvent) -> None:
        t, box = theme.tokens(), QRectF(self.rect())
        awaited = self.hasFocus() or self._next
        edge = t.bad if self.property("invalid") else t.accent_text if awaited else t.outline
        angles = (math.pi * (corner / 3 + 0.5) for corner in range(6))
        radius = box.height() / 2 - 1.5
        outline = QPolygonF([box.center() + QPointF(math.cos(each), math.sin(each)) * radius for each in angles])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(edge, 2 if awaited else 1))
            painter.setBrush(theme.wash("accent") if awaited else t.field)
            painter.drawPolygon(outline)
            if not (self.text() or self.hasFocus()):
                self._paint_hint(painter, box)
        PanelBox.paintEvent(self, event)

    def _paint_hint(self, painter: QPainter, box: QRectF) -> None:
        t = theme.tokens()
        if self.wanted:
            paint_text(painter, box, "?", t.text, theme.font(19, True), CENTER)
            return
        for word, shift in zip(("app", "rolls") if self.rolls else ("no", "die"), (-7, 6), strict=True):
            paint_text(painter, box.translated(0, shift), word, t.muted, theme.font(11), CENTER)
