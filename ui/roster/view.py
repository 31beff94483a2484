"""The roster's tree: painting, folding, selecting, picking and editing. `dragging.py` adds drag and drop."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QCursor, QEnterEvent, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QRegion
from PySide6.QtWidgets import (
    QAbstractItemDelegate,
    QAbstractItemView,
    QApplication,
    QHeaderView,
    QStyleOptionViewItem,
    QToolTip,
    QTreeView,
    QWidget,
)

from tracker.commands.history import Undo
from tracker.model.questions import ANSWER_FIRST
from tracker.model.records import Who
from tracker.text.secret_mark import without_mark
from ui.context.session import PICKS_PEOPLE, Session
from ui.forms.secret_box import SecretBox
from ui.roster.delegate import CellDelegate
from ui.roster.model import ROOT, Index, RosterModel
from ui.roster.painter import LOWEST_ROW, ROW_HEIGHT, WIDTHS, name_left, on_fold_mark, paint_refused, paint_row
from ui.roster.tree import Key, Node
from ui.style import theme
from ui.widgets import announcing, paint_box
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.item_models import is_activation
from ui.widgets.layouts import viewport_of

_NAMES_WIDTH, _NARROWEST_HEALTH = 170, 80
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
        self.before_pick: Callable[[], Callable[[], None]] = lambda: lambda: None
        self._unpick: Callable[[], None] | None = None
        self._open: dict[Key, bool] = {}
        self._current: Key | None = None
        self._state_before = QAbstractItemView.State.NoState
        self._ringed: frozenset[Who] = frozenset()
        self._selected: set[Key] = set()
        self._picking: tuple[Who, ...] = ()
        self._spans: list[tuple[int, int]] = []
        """Each column's left edge and width, for the paint that is under way."""
        self._damage = QRegion()
        self.setProperty(PICKS_PEOPLE, True)
        self._pick_timer = QTimer(self, singleShot=True, interval=QApplication.doubleClickInterval())
        self._pick_timer.timeout.connect(self._finish_pick)
        self._set_up()
        self.fit_columns(self.maximumWidth())
        self._unfold()
        self.collapsed.connect(self._note_fold)
        self.expanded.connect(self._note_fold)
        self.roster.reshaping.connect(self._hold_still)
        self.roster.reshaped.connect(self._unfold)
        self.roster.joined.connect(self._show_newcomers)
        self.roster.refused_changed.connect(viewport_of(self).update)
        session.selection_changed.connect(self._follow_selection)
        session.question_closed.connect(self._enter_what_waited)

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
        delegate = self._delegate = CellDelegate(self.roster, self)
        # Only once the box has closed: renaming a group replaces the row that it stands in.
        delegate.typed.connect(self._commit, Qt.ConnectionType.QueuedConnection)
        self.setItemDelegate(delegate)
        header = self.header()
        header.setStretchLastSection(False)
        header.setSectionsMovable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)

    def fit_columns(self, width: int) -> None:
        """In a narrow pane the bars of health give way to the names."""
        columns = self.roster.columns
        widths = [max(WIDTHS[each.style], 8 * len(each.title) + 12) for each in columns]
        lacking = max(0, _NAMES_WIDTH - (width - sum(widths)))
        for place, (column, usual) in enumerate(zip(columns, widths, strict=True), 1):
            fitted = max(_NARROWEST_HEALTH, usual - lacking) if column.style == "health" else usual
            self.header().resizeSection(place, fitted)

    def fit_rows(self, height: int) -> None:
        """Make the rows lower if the cast then fits. The dead count too, so that a death changes no height."""
        scene = self.session.scene
        groups = {(each.team, each.group) for each in scene if each.group}
        rows = max(1, len(scene) + len(groups) + len(scene.frame.teams))
        fitted = max(LOWEST_ROW, min(ROW_HEIGHT, (height - self.header().sizeHint().height()) // rows))
        if fitted != self._delegate.row_height:
            self._delegate.row_height = fitted
            self.doItemsLayout()

    # Folds

    def enterEvent(self, event: QEnterEvent) -> None:
        self.roster.hold_rows(True)

    def leaveEvent(self, event: QEvent) -> None:
        # A drag or a menu takes the pointer's events, though it is still over the rows.
        busy = self.state() == QAbstractItemView.State.DraggingState or QApplication.activePopupWidget()
        if not (busy and self.rect().contains(self.mapFromGlobal(QCursor.pos()))):
            self.roster.hold_rows(False)

    def _is_open(self, node: Node) -> bool:
        return self._open.get(node.key, node.kind != "dead")

    def _note_fold(self, index: QModelIndex) -> None:
        if node := self.roster.node(index):
            self._open[node.key] = self.isExpanded(index)

    def _hold_still(self) -> None:
        """At any removal Qt forgets that a cell is open, and at that of the current row it scrolls to another."""
        self._state_before = self.state()
        node = self.roster.node(self.currentIndex())
        self._current = node.key if node else None
        self.setAutoScroll(False)

    def _unfold(self) -> None:
        if self._current is not None and self.roster.node_for(self._current) is None:
            self.selectionModel().setCurrentIndex(ROOT, _SELECT.NoUpdate)
        else:
            self.setState(self._state_before)
        self.setAutoScroll(True)
        for node in self.roster.nodes():
            if node.kind != "combatant":
                self.setExpanded(self.roster.index_of(node.key), self._is_open(node))
        self._note_selection()

    def _show_newcomers(self, ids: Sequence[Who]) -> None:
        """Not while the GM types in a cell or drags, and without opening a fold."""
        if self.state() != QAbstractItemView.State.NoState:
            return
        for who in (ids[-1], ids[0]):
            shown = node = self.roster.node_for(who)
            while node and (node := node.parent):
                shown = shown if self._is_open(node) else node
            if shown:
                self.scrollTo(self.roster.index_of(shown.key))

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

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        # Qt repaints one cell, but the dashed outline of a team runs along its whole row.
        for index in (each for each in (current, previous) if each.isValid()):
            self._update_row(index)

    def _update_row(self, index: Index) -> None:
        box = self.visualRect(index)
        self.viewport().update(0, box.top(), self.viewport().width(), box.height())

    def _follow_selection(self) -> None:
        if set(self.session.selection) != set(self._selected_ids()):
            bar = self.verticalScrollBar()
            place = bar.value()
            self.select(self.session.selection)
            if self.session.pick_taker:
                # A form selects its names just ahead of a click, which must land on the row that it was aimed at.
                bar.setValue(place)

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
            self._update_row(self.roster.index_of(who))

    # Mouse and keys

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._finish_pick()
        self._unpick = None
        index = self.indexAt(event.position().toPoint())
        node = self.roster.node(index)
        if node and on_fold_mark(node, event.position().x()) and event.button() == Qt.MouseButton.LeftButton:
            self.setExpanded(index.siblingAtColumn(0), not self._is_open(node))
        else:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        node = self.roster.node(index)
        clicked = event.button() == Qt.MouseButton.LeftButton and not event.modifiers()
        clicked = clicked and self.state() == QAbstractItemView.State.NoState and index == self.currentIndex()
        super().mouseReleaseEvent(event)
        if not (node and node.ids) or on_fold_mark(node, event.position().x()):
            return
        if self.session.pick_taker and event.button() == Qt.MouseButton.LeftButton:
            self.session.pick_taker(tuple(node.ids) if clicked else self.session.selection)
        elif clicked:
            self._picking = tuple(node.ids)
            if index.column() and node.kind == "combatant":
                # It may be half of the double click that edits a number.
                self._pick_timer.start()
                if self.roster.columns[index.column() - 1].style in ("number", "chip"):
                    # The cell looks ready for a number, which would be taken for a die.
                    how = index.data(Qt.ItemDataRole.ToolTipRole)
                    QToolTip.showText(event.globalPosition().toPoint(), how, self.viewport(), self.visualRect(index))
            else:
                self._pick_for_now()

    def _pick_for_now(self) -> None:
        """A click on a name picks at once, since play cannot wait. A double click, which renames, takes that back."""
        put_back, before = self.before_pick(), self.session.fight
        self._finish_pick()
        after = self.session.fight

        def unpick() -> None:
            if self.session.fight is after:
                if after is not before:
                    self.session.do(Undo())
                put_back()

        self._unpick = unpick

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self._picking = ()
        node = self.roster.node(index := self.indexAt(event.position().toPoint()))
        # Health is left to a form, whose amount would otherwise be set as the HP.
        is_for_the_cell = index.column() > 0 and self.roster.columns[index.column() - 1].style != "health"
        if node and ((self.session.pick_taker and not is_for_the_cell) or on_fold_mark(node, event.position().x())):
            self.mousePressEvent(event)
            return
        unpick, self._unpick = self._unpick, None
        if unpick and node:
            unpick()
            self.select([node.key])
            self.setFocus()
        super().mouseDoubleClickEvent(event)

    def _finish_pick(self) -> None:
        ids, self._picking = tuple(who for who in self._picking if who in self.session.scene), ()
        if ids:
            self.session.picked.emit(ids)

    @property
    def _is_at_a_text(self) -> bool:
        """Such as an order. Delete then clears that, and does not remove its bearer."""
        index = self.currentIndex()
        is_text = index.column() > 0 and self.roster.columns[index.column() - 1].style == "text"
        return is_text and len(self.session.selection) == 1 and bool(index.data(Qt.ItemDataRole.EditRole))

    def event(self, event: QEvent) -> bool:
        asked = event.type() == QEvent.Type.ShortcutOverride
        if asked and isinstance(event, QKeyEvent) and event.key() == Qt.Key.Key_Delete and self._is_at_a_text:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._finish_pick()
        index, key, text = self.currentIndex(), event.key(), event.text()
        node = self.roster.node(index)
        if event.modifiers() & _CHORD or self.state() == QAbstractItemView.State.EditingState:
            super().keyPressEvent(event)
        elif key == Qt.Key.Key_Escape and self.roster.refused:
            self.roster.take_back(list(self.roster.refused))
        elif key == Qt.Key.Key_Delete and self._is_at_a_text:
            self.roster.setData(index, "")
        elif key == Qt.Key.Key_Space:
            if node and not self._selected:
                self.select([node.key])
            self._picking = self.session.selection
            self._finish_pick()
        elif node and key in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self._sideways(node, 1 if key == Qt.Key.Key_Right else -1)
        elif node and node.kind == "combatant" and text in ("+", "-") and self.roster.columns:
            health = next((place for place, each in enumerate(self.roster.columns, 1) if each.style == "health"), 1)
            self.start_typing(node.key, index.column() or health, text)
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

    def _commit(self, key: Key, column: int, text: str, public: bool, stay: bool) -> None:
        if not self.roster.enter(self.roster.index_of(key, column), text, public) and stay:
            self.start_typing(key, column, text)

    def _enter_what_waited(self) -> None:
        """A player remembers their armor just when they are asked to roll against death."""
        for (key, column), (text, reason) in list(self.roster.refused.items()):
            if reason.startswith(ANSWER_FIRST) and self.state() != QAbstractItemView.State.EditingState:
                self.roster.enter(self.roster.index_of(key, column), text)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.MouseFocusReason and announcing.is_listening():
            QTimer.singleShot(0, self, self._tell_current_row)

    def _tell_current_row(self) -> None:
        """On the way in, Qt counts a member's row from the top of the tree, so a screen reader reads someone else."""
        if self.hasFocus():
            self.currentChanged(self.currentIndex(), QModelIndex())

    def closeEditor(self, editor: QWidget, hint: QAbstractItemDelegate.EndEditHint) -> None:
        node = self.roster.node(self.currentIndex())
        if node and hint == QAbstractItemDelegate.EndEditHint.RevertModelCache:
            self.roster.take_back([(node.key, self.currentIndex().column())])
        super().closeEditor(editor, hint)

    def start_typing(self, key: Key, column: int, text: str) -> None:
        """Open a cell with `text` already typed."""
        index = self.roster.index_of(key, column)
        if index.isValid() and self.roster.flags(index) & Qt.ItemFlag.ItemIsEditable:
            self.setCurrentIndex(index)
            self.edit(index)
            if isinstance(editor := self.indexWidget(index), TextBox):
                editor.setText(without_mark(text) if isinstance(editor, SecretBox) else text)
                editor.setModified(True)

    # Painting

    def viewportEvent(self, event: QEvent) -> bool:
        return is_activation(event) or super().viewportEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        header, places = self.header(), range(len(self.roster.columns) + 1)
        self._spans = [(header.sectionViewportPosition(place), header.sectionSize(place)) for place in places]
        self._damage = event.region()
        super().paintEvent(event)

    def drawRow(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        node = self.roster.node(index)
        if node is None:
            return
        t, box = theme.tokens(), option.rect
        top, height = box.top(), box.height()
        cells = [QRectF(left, top, width, height) for left, width in self._spans]
        beside_name = box.adjusted(sum(self._spans[0]), 0, 0, 0)
        fill, edge = (
            t.hover if node.key in self._selected else None,
            t.accent_text if node.key in self._ringed else None,
        )
        if fill or edge:
            inset = 1 if height == ROW_HEIGHT else 0
            paint_box(painter, cells[0].united(cells[-1]).adjusted(1, inset, -1, -inset), 7, fill, edge)
        columns = self.roster.columns if self._damage.intersects(beside_name) else ()
        paint_row(painter, cells, columns, node, self.roster.row(node), not self._is_open(node))
        for (key, column), (text, _) in self.roster.refused.items():
            if key == node.key:
                paint_refused(painter, cells[column].adjusted(0 if column else name_left(node) - 6, 0, 0, 0), text)
        if self.hasFocus() and self.roster.node(current := self.currentIndex()) is node:
            focus = cells[current.column()] if node.kind == "combatant" else cells[0].united(cells[-1])
            paint_box(painter, focus.adjusted(2, 2, -2, -2), 6, None, t.outline, dashed=True)
