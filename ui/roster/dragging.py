"""Drag and drop in the roster. Each drop is one command, and so one undo step."""

from collections.abc import Callable

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDrag,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QPainter,
    QPaintEvent,
    QPixmap,
)
from PySide6.QtWidgets import QAbstractItemView

from tracker.commands.roster import title_names
from ui.context.session import Session
from ui.roster.drops import Spot, drop_command
from ui.roster.tree import Node
from ui.roster.view import RosterTree
from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_text, text_width

_EDGE = 0.25


class RosterView(RosterTree):
    visitor_dropped = Signal(QMimeData, object)
    """Something from outside the roster that `welcomes` took, and the node that it fell on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.welcomes: Callable[[QMimeData], bool] = lambda _mime: False
        self._spot: Spot | None = None
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)

    def dragged_mime(self) -> QMimeData:
        return self.roster.mimeData([self.roster.index_of(node.key) for node in self.selected_nodes()])

    def startDrag(self, actions: Qt.DropAction) -> None:
        if nodes := self.selected_nodes():
            drag = QDrag(self)
            drag.setMimeData(self.dragged_mime())
            drag.setPixmap(self._tag(nodes))
            drag.setHotSpot(QPoint(-14, -6))
            drag.exec(Qt.DropAction.MoveAction)

    def _tag(self, nodes: list[Node]) -> QPixmap:
        """A small label for the pointer, which unlike a picture of the rows leaves the target in sight."""
        text = (
            self.roster.row(nodes[0]).name
            if len(nodes) == 1
            else title_names(self.session.scene, self.session.selection)
        )
        t, font, ratio = theme.tokens(), theme.font(13, True), self.devicePixelRatioF()
        box = QRectF(0, 0, min(text_width(text, font), 200) + 20, 26)
        pixmap = QPixmap((box.size() * ratio).toSize())
        pixmap.setDevicePixelRatio(ratio)
        pixmap.fill(t.accent)
        with QPainter(pixmap) as painter:
            paint_text(painter, box.adjusted(8, 0, -8, 0), text, t.on_accent, font, CENTER)
        return pixmap

    def is_own(self, mime: QMimeData) -> bool:
        return mime.hasFormat(self.roster.mimeTypes()[0]) and self.session.from_mime(mime) == self.session.selection

    def spot_at(self, point: QPoint) -> Spot:
        index = self.indexAt(point)
        node = self.roster.node(index)
        if node is None:
            return Spot(None)
        box = self.visualRect(index)
        height = (point.y() - box.top()) / box.height()
        if node.kind == "team" and [each.kind for each in self.selected_nodes()] != ["team"]:
            return Spot(node)
        # Below an open heading is inside it, not after it.
        heading = bool(node.children) and self.isExpanded(index.siblingAtColumn(0))
        return Spot(node, "before" if height < _EDGE else "after" if height > 1 - _EDGE and not heading else "onto")

    def drop_at(self, spot: Spot) -> None:
        if command := drop_command(self.session.scene, self.selected_nodes(), spot):
            self.session.do(command)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.is_own(event.mimeData()) or self.welcomes(event.mimeData()):
            self.setState(QAbstractItemView.State.DraggingState)
            event.acceptProposedAction()
        else:
            event.ignore()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # Qt scrolls at the edges; what the drop means is decided here.
        super().dragMoveEvent(event)
        spot = self.spot_at(event.position().toPoint())
        if not self.is_own(event.mimeData()):
            self._show(Spot(spot.node))
        else:
            self._show(spot if drop_command(self.session.scene, self.selected_nodes(), spot) else None)
        event.acceptProposedAction()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        self._show(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        event.acceptProposedAction()
        spot = self.spot_at(event.position().toPoint())
        if self.is_own(event.mimeData()):
            self.drop_at(spot)
        else:
            self.visitor_dropped.emit(event.mimeData(), spot.node)

    def _show(self, spot: Spot | None) -> None:
        if spot != self._spot:
            self._spot = spot
            self.viewport().update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        t, spot, whole = theme.tokens(), self._spot, QRectF(self.viewport().rect())
        if not self.roster.rowCount():
            hint = "Nobody matches the filter." if len(self.session.scene) else "Nobody here yet. Add someone below."
            with QPainter(self.viewport()) as painter:
                paint_text(painter, whole, hint, t.muted, theme.font(14), CENTER)
        if spot is None:
            return
        if spot.node:
            row = self.visualRect(self.roster.index_of(spot.node.key))
            whole = QRectF(0, row.top(), whole.width(), row.height())
        with QPainter(self.viewport()) as painter:
            if spot.place == "onto":
                paint_box(painter, whole, 7, None, t.accent_text, 2, dashed=True)
            else:
                y = whole.top() if spot.place == "before" else whole.bottom()
                paint_box(painter, QRectF(4, y - 1.5, whole.width() - 8, 3), 1.5, t.accent_text)
