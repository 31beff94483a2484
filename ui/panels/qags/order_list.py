"""The order of action as a list whose rows can be dragged."""

from PySide6.QtCore import QMimeData, QModelIndex, QPersistentModelIndex, QRectF, QSize, QStringListModel, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QPainter,
)
from PySide6.QtWidgets import (
    QAbstractItemView,
    QListView,
    QStyledItemDelegate,
    QStyleOptionViewItem,
)

from tracker.commands.roster import title_names
from tracker.games.qags.plans import SetOrder
from tracker.model.records import Record, Who
from ui.context.session import Session
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import paint_box, paint_text
from ui.widgets.button import is_enter
from ui.widgets.drag_label import announce_drop, run_drag, withdraw_drop

_ROW = 22
Index = QModelIndex | QPersistentModelIndex


class OrderRow(Record, frozen=True):
    who: Who
    name: str
    color: int
    acted: bool
    doing: str


class _RowPainter(QStyledItemDelegate):
    def __init__(self, view: "OrderList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(100, _ROW)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, t, box = self._view, theme.tokens(), QRectF(option.rect)
        place = view.places[index.row()]
        if index.row() == view.row:
            paint_box(painter, box, 6, t.hover, t.accent_text if view.hasFocus() else None)
        paint_icon(painter, QRectF(box.left() + 4, box.top(), 14, _ROW), "grip", t.muted)
        if place.acted:
            paint_icon(painter, QRectF(box.left() + 22, box.top(), 14, _ROW), "check", t.good)
        name = QRectF(box.left() + 42, box.top(), 120, _ROW)
        paint_text(painter, name, place.name, theme.team_color(place.color), theme.font(14, True))
        paint_text(painter, box.adjusted(170, 0, -6, 0), place.doing, t.muted, theme.font(13))
        if view.gap in (index.row(), index.row() + 1):
            edge = box.top() if view.gap == index.row() else box.bottom() - 1.5
            paint_box(painter, QRectF(box.left(), edge, box.width(), 1.5), 0, t.accent_text)


class OrderList(QListView):
    """Takes drops from itself and from the roster."""

    opened = Signal()
    current_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.places: list[OrderRow] = []
        self.gap: int | None = None
        self._spoken = QStringListModel(self)
        self.setModel(self._spoken)
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setAccessibleName("Order of action")
        self.setUniformItemSizes(True)
        self.setItemDelegate(_RowPainter(self))
        self.setDragDropMode(QAbstractItemView.DragDropMode.DragDrop)
        self.setDropIndicatorShown(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setFixedHeight(13 * _ROW + 2)
        self.doubleClicked.connect(self.opened)

    @property
    def current(self) -> Who | None:
        return self.places[self.row].who if 0 <= self.row < len(self.places) else None

    @property
    def row(self) -> int:
        return self.currentIndex().row()

    def go_to_row(self, row: int) -> None:
        self.setCurrentIndex(self._spoken.index(min(row, len(self.places) - 1)))

    def go_to(self, who: Who | None) -> None:
        self.go_to_row(next((row for row, place in enumerate(self.places) if place.who == who), 0))

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.current_changed.emit()

    def show_places(self, places: list[OrderRow]) -> None:
        """The model holds only what a screen reader says; the rows are painted from `places`."""
        current, model = self.current, self._spoken
        self.blockSignals(True)
        model.removeRows(len(places), model.rowCount() - len(places))
        self.places = places
        model.insertRows(model.rowCount(), len(places) - model.rowCount())
        for at, place in enumerate(places):
            model.setData(model.index(at), f"{place.name}{', has acted' * place.acted}: {place.doing}")
        if current != self.current or self.current is None:
            self.go_to(current)
        self.blockSignals(False)
        self.viewport().update()

    def move_to(self, ids: tuple[Who, ...], gap: int) -> None:
        before = next((place.who for place in self.places[gap:] if place.who not in ids), None)
        now = [place.who for place in self.places]
        rest = [who for who in now if who not in ids]
        at = len(rest) if before is None else rest.index(before)
        if [*rest[:at], *ids, *rest[at:]] != now:
            self._session.do(SetOrder(ids, before, last=before is None))

    def dragged_mime(self) -> QMimeData:
        return self._session.to_mime(() if self.current is None else (self.current,))

    def startDrag(self, actions: Qt.DropAction) -> None:
        run_drag(self, self.dragged_mime(), self.places[self.row].name)
        self._show_gap(None)

    def _show_gap(self, gap: int | None) -> None:
        self.gap = gap
        self.viewport().update()

    def _gap_at(self, event: QDropEvent) -> int:
        point = event.position().toPoint()
        index = self.indexAt(point)
        return index.row() + (point.y() > self.visualRect(index).center().y()) if index.isValid() else len(self.places)

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._session.from_mime(event.mimeData()):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        # Qt scrolls at the edges.
        super().dragMoveEvent(event)
        self._show_gap(gap := self._gap_at(event))
        if ids := self._session.from_mime(event.mimeData()):
            before = next((f"before {place.name}" for place in self.places[gap:] if place.who not in ids), "last")
            announce_drop(self.viewport(), event, f"{title_names(self._session.scene, ids)} will act {before}")
        event.acceptProposedAction()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        super().dragLeaveEvent(event)
        withdraw_drop(self)
        self._show_gap(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.dragLeaveEvent(QDragLeaveEvent())
        if ids := self._session.from_mime(event.mimeData()):
            event.acceptProposedAction()
            self.move_to(ids, self._gap_at(event))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        step = {Qt.Key.Key_Up.value: -1, Qt.Key.Key_Down.value: 2}.get(event.key())
        if step and event.modifiers() & Qt.KeyboardModifier.ControlModifier and self.current is not None:
            self.move_to((self.current,), max(0, self.row + step))
        elif is_enter(event):
            self.opened.emit()
        elif event.text():
            event.ignore()
        else:
            super().keyPressEvent(event)
