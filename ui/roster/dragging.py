"""Drag and drop in the roster. Each drop is one command, and so one undo step."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
)
from PySide6.QtWidgets import QAbstractItemView

from tracker.commands.roster import title_names
from ui.context.session import Session
from ui.panels.base import Drop
from ui.roster.drops import Attack, Spot, drop_command, drop_for, opposed_to
from ui.roster.tree import Key, Node
from ui.roster.view import RosterTree
from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_text
from ui.widgets.drag_label import announce_drop, run_drag, withdraw_drop

_EDGE = 0.25
_SHIFT = Qt.KeyboardModifier.ShiftModifier


class RosterView(RosterTree):
    visitor_dropped = Signal(QMimeData, object)
    """Something from outside the roster that has a `visitor_label`, and the node that it fell on."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.visitor_label: Callable[[QMimeData, Node | None], str] = lambda _mime, _node: ""
        """What dropping something from outside the roster would do. Empty if it is not taken."""
        self.attack: Attack = lambda _dragged, _targets: None
        self._shift_pressed: Key | None = None
        self._spot: Spot | None = None
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)

    def dragged_mime(self) -> QMimeData:
        return self.roster.mimeData([self.roster.index_of(node.key) for node in self.selected_nodes()])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        node = self.roster.node(self.indexAt(event.position().toPoint()))
        extends = node and event.modifiers() & _SHIFT and node not in self.selected_nodes()
        self._shift_pressed = node.key if node and extends else None
        super().mousePressEvent(event)

    def startDrag(self, actions: Qt.DropAction) -> None:
        if self._shift_pressed is not None:
            # That Shift was for changing sides, not for selecting a range.
            self.select([self._shift_pressed])
        if nodes := self.selected_nodes():
            scene = self.session.scene
            name = self.roster.row(nodes[0]).name if len(nodes) == 1 else title_names(scene, self.session.selection)
            run_drag(self, self.dragged_mime(), name, "Drop on an opponent, a team-mate or a team")

    def spot_at(self, point: QPoint, dragged: list[Node], shift: bool) -> Spot:
        index = self.indexAt(point)
        node = self.roster.node(index)
        if node is None:
            return Spot(None)
        box = self.visualRect(index)
        height = (point.y() - box.top()) / box.height()
        if node.kind == "team" and [each.kind for each in dragged] != ["team"]:
            return Spot(node)
        if not dragged or (not shift and opposed_to(self.session.scene, dragged, node)):
            return Spot(node)
        # Below an open heading is inside it, not after it.
        heading = bool(node.children) and self.isExpanded(index.siblingAtColumn(0))
        return Spot(node, "before" if height < _EDGE else "after" if height > 1 - _EDGE and not heading else "onto")

    def move_selection(self, spot: Spot) -> None:
        if command := drop_command(self.session.scene, self.selected_nodes(), spot):
            self.session.do(command)

    def drop_of(self, event: QDropEvent, outside: bool = False) -> tuple[Spot, Drop | None, str]:
        """Where a drag is, what its drop would do, and a hint. `outside` is beside the tree, which counts as empty."""
        mime, shift = event.mimeData(), bool(event.modifiers() & _SHIFT)
        dragged = self.roster.dragged_nodes(mime)
        spot = Spot(None) if outside else self.spot_at(event.position().toPoint(), dragged, shift)
        if dragged:
            return spot, *drop_for(self.session, dragged, spot, shift, self.attack)
        label = self.visitor_label(mime, spot.node)
        return spot, Drop(label, partial(self.visitor_dropped.emit, mime, spot.node)) if label else None, ""

    def takes(self, mime: QMimeData) -> bool:
        return bool(self.roster.dragged_nodes(mime) or self.visitor_label(mime, None))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.takes(event.mimeData()):
            self.setState(QAbstractItemView.State.DraggingState)
            event.acceptProposedAction()
        else:
            event.ignore()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # Qt scrolls at the edges; what the drop means is decided here.
        super().dragMoveEvent(event)
        spot, drop, hint = self.drop_of(event)
        self._show(spot if drop and drop.run else None)
        announce_drop(self.viewport(), event, drop.label if drop else "", hint)
        event.acceptProposedAction()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        withdraw_drop(self)
        self._show(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        self.finish_drop(event)

    def finish_drop(self, event: QDropEvent, outside: bool = False) -> None:
        event.acceptProposedAction()
        _, drop, _ = self.drop_of(event, outside)
        if drop and drop.run:
            drop.run()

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
