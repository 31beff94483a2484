"""The names, kept in sight while the grid is scrolled sideways."""

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QApplication, QTableView, QWidget

from ui.roster.grid.delegate import paint_name_cell
from ui.roster.grid.model import GridModel
from ui.roster.grid.rows import NAME_COLUMN
from ui.style import theme
from ui.widgets import paint_text


class StickyNames(QWidget):
    """Lies over the table's left edge once the Name column has reached it. A click goes to that name."""

    def __init__(self, table: QTableView, model: GridModel) -> None:
        super().__init__(table)
        self._table, self._model = table, model
        self.hide()
        for signal in (table.horizontalScrollBar().valueChanged, table.verticalScrollBar().valueChanged, model.updated):
            signal.connect(self.follow)

    def follow(self) -> None:
        view = self._table.viewport().geometry()
        self.setGeometry(view.left(), 0, self._table.columnWidth(NAME_COLUMN), view.bottom() + 1)
        self.setVisible(self._table.columnViewportPosition(NAME_COLUMN) < 0)
        self.raise_()
        self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        table, view = self._table, self._table.viewport()
        table.horizontalScrollBar().setValue(0)
        point = QPointF(table.columnViewportPosition(NAME_COLUMN) + 8, event.position().y() - view.y())
        if point.y() >= 0:
            button, place = event.button(), view.mapToGlobal(point)
            for kind, held in ((event.type(), button), (QEvent.Type.MouseButtonRelease, Qt.MouseButton.NoButton)):
                QApplication.sendEvent(view, QMouseEvent(kind, point, place, button, held, event.modifiers()))

    def paintEvent(self, event: QPaintEvent) -> None:
        t, table, top = theme.tokens(), self._table, self._table.viewport().y()
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), t.panel)
            painter.fillRect(self.width() - 1, 0, 1, self.height(), t.outline)
            paint_text(painter, QRectF(7, 0, self.width(), top), "Name", t.muted, theme.font(11, True))
            painter.setClipRect(0, top, self.width(), self.height())
            for place in range(max(0, table.rowAt(0)), len(self._model.rows)):
                box = QRectF(7, top + table.rowViewportPosition(place), self.width() - 11, table.rowHeight(place))
                if box.top() > self.height():
                    break
                row = self._model.rows[place]
                paint_name_cell(painter, box, self._model.text((row, "name")), self._model.secrecy(row))
