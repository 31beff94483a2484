"""The roster's tree: painting, folding, selecting, picking and editing. `dragging.py` adds drag and drop."""

from collections.abc import Sequence

from PySide6.QtCore import QItemSelection, QItemSelectionModel, QModelIndex, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QStyleOptionViewItem, QTreeView

from tracker.model.records import Who
from ui.context.session import Session
from ui.roster.delegate import CellDelegate
from ui.roster.model import Index, RosterModel
from ui.roster.painter import WIDTHS, on_fold_mark, paint_row
from ui.roster.tree import Key, Node
from ui.style import theme
from ui.widgets import paint_box
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox

_SELECT = QItemSelectionModel.SelectionFlag
_CHORD = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier | Qt.KeyboardModifier.MetaModifier


class RosterTree(QTreeView):
    key_passed = Signal(QKeyEvent)
    """A key that the roster has no use for."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.roster = RosterModel(session)
        self.roster.setParent(self)
        self.setModel(self.roster)
        self._folded: set[Key] = set()
        self._ringed: frozenset[Who] = frozenset()
        self._selected: set[Key] = set()
        self._picking: tuple[Who, ...] = ()
        self._pick_timer = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._pick_timer.timeout.connect(self._finish_pick)
        self._set_up()
        self._unfold()
        self.collapsed.connect(self._note_fold)
        self.expanded.connect(self._note_fold)
        self.roster.reshaped.connect(self._unfold)
        session.selection_changed.connect(self._follow_selection)

    def _set_up(self) -> None:
        self.setAccessibleName("Roster")
        self.setUniformRowHeights(True)
        self.setIndentation(0)
        self.setRootIsDecorated(False)
        self.setExpandsOnDoubleClick(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.ExtendedSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setEditTriggers(QAbstractItemView.EditTrigger.DoubleClicked | QAbstractItemView.EditTrigger.EditKeyPressed)
        delegate = CellDelegate(self.roster, self)
        # Only once the box has closed: renaming a group replaces the row that it stands in.
        delegate.typed.connect(self._commit, Qt.ConnectionType.QueuedConnection)
        self.setItemDelegate(delegate)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, column in enumerate(self.roster.columns, 1):
            header.resizeSection(place, max(WIDTHS[column.style], 8 * len(column.title) + 12))

    # Folds

    def _note_fold(self, index: QModelIndex) -> None:
        if node := self.roster.node(index):
            (self._folded.discard if self.isExpanded(index) else self._folded.add)(node.key)

    def _unfold(self) -> None:
        for node in self.roster.nodes():
            if node.kind != "combatant":
                self.setExpanded(self.roster.index_of(node.key), node.key not in self._folded)
        self._note_selection()

    # Selection

    def selected_nodes(self) -> list[Node]:
        return [node for node in self.roster.nodes() if node.key in self._selected]

    def _selected_ids(self) -> tuple[Who, ...]:
        wanted = {who for node in self.selected_nodes() for who in node.ids}
        return tuple(who for who in self.session.scene.ids() if who in wanted)

    def _note_selection(self) -> None:
        nodes = map(self.roster.node, self.selectionModel().selectedIndexes())
        self._selected = {node.key for node in nodes if node}
        self.session.select(self._selected_ids())

    def selectionChanged(self, selected: QItemSelection, deselected: QItemSelection) -> None:
        super().selectionChanged(selected, deselected)
        self._note_selection()

    def _follow_selection(self) -> None:
        if set(self.session.selection) != set(self._selected_ids()):
            self.select(self.session.selection)

    def select(self, keys: Sequence[Key]) -> None:
        selection = QItemSelection()
        indexes = [index for index in map(self.roster.index_of, keys) if index.isValid()]
        for index in indexes:
            selection.select(index, index)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], _SELECT.NoUpdate)
        self.selectionModel().select(selection, _SELECT.ClearAndSelect | _SELECT.Rows)

    def ring(self, ids: Sequence[Who]) -> None:
        """Mark those whom the exchange is about."""
        changed, self._ringed = self._ringed.symmetric_difference(ids), frozenset(ids)
        for who in changed:
            box = self.visualRect(self.roster.index_of(who))
            self.viewport().update(0, box.top(), self.viewport().width(), box.height())

    # Mouse and keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_pick()
        index = self.indexAt(event.position().toPoint())
        node = self.roster.node(index)
        if node and on_fold_mark(node, event.position().x()):
            self.setExpanded(index, not self.isExpanded(index))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        node = self.roster.node(index)
        clicked = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        clicked = clicked and self.state() == QAbstractItemView.State.NoState and index == self.currentIndex()
        super().mouseReleaseEvent(event)
        if node and node.ids and clicked and not on_fold_mark(node, event.position().x()):
            self._picking = tuple(node.ids)
            if index.column() and node.kind == "combatant":
                # It may be half of the double click that edits a number.
                self._pick_timer.start()
            else:
                self._finish_pick()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._picking = ()
        node = self.roster.node(self.indexAt(event.position().toPoint()))
        if node and on_fold_mark(node, event.position().x()):
            self.mousePressEvent(event)
        else:
            super().mouseDoubleClickEvent(event)

    def _finish_pick(self) -> None:
        ids, self._picking = tuple(who for who in self._picking if who in self.session.scene), ()
        if ids:
            self.session.picked.emit(ids)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._finish_pick()
        index, key, text = self.currentIndex(), event.key(), event.text()
        node = self.roster.node(index)
        if event.modifiers() & _CHORD or self.state() == QAbstractItemView.State.EditingState:
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Space:
            if node and not self._selected:
                self.select([node.key])
            self._picking = self.session.selection
            self._finish_pick()
        elif node and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._sideways(node, 1 if key == Qt.Key.Key_Right else -1)
        elif node and node.kind == "combatant" and text in ("+", "-") and self.roster.columns:
            self.start_typing(node.key, index.column() or 1, text)
        elif is_enter(event) or key in (Qt.Key.Key_Escape, Qt.Key.Key_Backspace) or (text and text.isprintable()):
            self.key_passed.emit(event)
        else:
            super().keyPressEvent(event)

    def _sideways(self, node: Node, step: int) -> None:
        if node.kind != "combatant":
            self.setExpanded(self.roster.index_of(node.key), step > 0)
        elif 0 <= (column := self.currentIndex().column() + step) <= len(self.roster.columns):
            self.selectionModel().setCurrentIndex(self.roster.index_of(node.key, column), _SELECT.NoUpdate)
            self.viewport().update()

    def _commit(self, key: Key, column: int, text: str, stay: bool) -> None:
        if not self.roster.setData(self.roster.index_of(key, column), text) and stay:
            self.start_typing(key, column, text)

    def start_typing(self, key: Key, column: int, text: str) -> None:
        """Open a cell with `text` already typed."""
        index = self.roster.index_of(key, column)
        if index.isValid() and self.roster.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self.setCurrentIndex(index)
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), TextBox):
                editor.setText(text)
                editor.setModified(True)

    # Painting

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        node = self.roster.node(index)
        if node is None:
            return
        t, header, top, height = theme.tokens(), self.header(), option.rect.top(), option.rect.height()
        cells = [
            QRectF(header.sectionViewportPosition(place), top, header.sectionSize(place), height)
            for place in range(len(self.roster.columns) + 1)
        ]
        fill, edge = (
            t.hover if node.key in self._selected else None,
            t.accent_text if node.key in self._ringed else None,
        )
        if fill or edge:
            paint_box(painter, cells[0].united(cells[-1]).adjusted(1, 1, -1, -1), 7, fill, edge)
        paint_row(painter, cells, self.roster.columns, node, self.roster.row(node), node.key in self._folded)
        if self.hasFocus() and self.roster.node(current := self.currentIndex()) is node:
            focus = cells[current.column()] if node.kind == "combatant" else cells[0].united(cells[-1])
            paint_box(painter, focus.adjusted(2, 2, -2, -2), 6, None, t.outline, dashed=True)
