"""The grid's table: moving about and typing, as in a spreadsheet. `ranges.py` adds fill, copy and paste."""

from functools import partial

from PySide6.QtCore import QEvent, QItemSelection, QItemSelectionModel, QModelIndex, Qt, Signal
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QAbstractItemView, QApplication, QHeaderView, QTableView

from tracker.model.records import Who
from tracker.scene.gm_texts import is_shown_field
from ui.context.session import Session
from ui.forms.field_editors import example_for
from ui.forms.number_prompt import ask_for_number
from ui.roster.creatures import creatures_for
from ui.roster.grid.cell_box import CellBox
from ui.roster.grid.delegate import ROW_HEIGHT, GridDelegate, name_width, offer_box, tick_box, width_of
from ui.roster.grid.model import GridModel
from ui.roster.grid.rows import NAME_COLUMN, BlankRow, Cell, Row, is_tick, maximum_of
from ui.roster.grid.sticky_names import StickyNames
from ui.roster.model import Index
from ui.style import theme
from ui.widgets import text_width
from ui.widgets.button import is_enter
from ui.widgets.suggestions import BoxSuggestions, Listed

_KEY, _SELECT = Qt.Key, QItemSelectionModel.SelectionFlag
_CONTROL, _SHIFT = Qt.KeyboardModifier.ControlModifier, Qt.KeyboardModifier.ShiftModifier
_MODIFIER_KEYS = (_KEY.Key_Shift, _KEY.Key_Control, _KEY.Key_Alt, _KEY.Key_AltGr, _KEY.Key_Meta, _KEY.Key_CapsLock)
_NARROWEST_BOX, _WIDEST_NAME = 150, 220
# A line edit cannot hold a line break.
_LINE_BREAK = "¶"


class TypingTable(QTableView):
    """What is typed goes to every selected cell of the column, so that six goons are filled in at once."""

    left_backwards = Signal()
    """Shift+Tab in the first column."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.cells = GridModel(session)
        self.cells.setParent(self)
        self.setModel(self.cells)
        self.setItemDelegate(GridDelegate(self.cells, self))
        self.box = CellBox(session, self.viewport())
        self._typing: list[Cell] = []
        self._tabbed_from: int | None = None
        self._set_up()
        self._names = StickyNames(self, self.cells)
        BoxSuggestions(self.box, self._creatures)
        self.box.passed.connect(self.act_on)
        self.box.dropped.connect(self._close_box)
        self.box.left.connect(self.commit)
        self.box.textEdited.connect(self._place_box)
        self.cells.updated.connect(self._place_box)

    def _set_up(self) -> None:
        self.setAccessibleName("The roster as a grid")
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        self.setHorizontalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setCornerButtonEnabled(False)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setMinimumSectionSize(ROW_HEIGHT)
        self.verticalHeader().setDefaultSectionSize(ROW_HEIGHT)
        self.verticalHeader().setFixedWidth(22)
        for place, field in enumerate(self.cells.columns):
            self.setColumnWidth(place, width_of(field, maximum_of(self.session.scene, field) is not None))

    def widen_to_names(self) -> None:
        """Call it as the grid opens. Columns must not move while the GM works in them."""
        scene = self.session.scene
        team = max((team.label for team in scene.frame.teams), key=len, default="")
        plain = max((each.name for each in scene), key=len, default="")
        marked = ((each.name, self.cells.secrecy(each.id)) for each in scene if each.hidden or each.alias)
        longest = max(marked, key=lambda each: len(each[0] + (each[1].text if each[1] else "")), default=("", None))
        widths = text_width(team, theme.font(14)), max(name_width(plain, None), name_width(*longest))
        for place, width in enumerate(widths):
            self.setColumnWidth(place, max(self.columnWidth(place), min(width + 14, _WIDEST_NAME)))

    # The selection

    def selected_cells(self) -> list[Cell]:
        indexes = self.selectedIndexes() or [index for index in [self.currentIndex()] if index.isValid()]
        return [self.cells.cell(index) for index in sorted(indexes, key=lambda index: (index.row(), index.column()))]

    def selected_rows(self) -> list[Row]:
        selection = self.selectionModel().selection()
        spans = map(selection.at, range(selection.count()))
        places = {place for span in spans for place in range(span.top(), span.bottom() + 1)}
        return [self.cells.rows[place] for place in sorted(places)]

    def selected_ids(self) -> tuple[Who, ...]:
        return tuple(row for row in self.selected_rows() if not isinstance(row, BlankRow) and row in self.session.scene)

    def go_to(self, rows: list[Row], column: int) -> None:
        places, selection = {row: place for place, row in enumerate(self.cells.rows)}, QItemSelection()
        indexes = [self.cells.index(places[row], column) for row in rows if row in places]
        for index in indexes:
            selection.select(index, index)
        if indexes:
            self.selectionModel().setCurrentIndex(indexes[0], _SELECT.NoUpdate)
            self.selectionModel().select(selection, _SELECT.ClearAndSelect)
            self.scrollTo(indexes[-1])
            self.scrollTo(indexes[0])

    def scrollTo(self, index: Index, hint: QTableView.ScrollHint = QTableView.ScrollHint.EnsureVisible) -> None:
        super().scrollTo(index, hint)
        bar, covered = self.horizontalScrollBar(), self.columnWidth(NAME_COLUMN)
        if index.isValid() and index.column() <= NAME_COLUMN:
            bar.setValue(0)
        elif index.isValid() and (left := self.columnViewportPosition(index.column())) < covered:
            bar.setValue(bar.value() + left - covered)

    def currentChanged(self, current: Index, previous: Index) -> None:
        super().currentChanged(current, previous)
        self.setAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)
        # The current row shows examples.
        self.viewport().update()

    # Typing

    def start_typing(self, typed_over: bool) -> None:
        if not (index := self.currentIndex()).isValid():
            return
        cell, field = self.cells.cell(index), self.cells.columns[index.column()]
        alone = isinstance(cell[0], BlankRow) or field.name == "name"
        self._typing = [cell, *((who, field.name) for who in self.selected_ids() if who != cell[0] and not alone)]
        self.scrollTo(index)
        self.box.typed_over = typed_over
        self.box.setAccessibleName(field.label)
        self.box.setPlaceholderText(example_for(field))
        text = "" if typed_over else self.cells.text(cell).replace("\n", _LINE_BREAK)
        if is_shown_field(self.session.rules, field.name):
            self.box.start_from(text, self.cells.is_secret(cell))
        else:
            self.box.without_switch(text)
        self.box.setModified(typed_over or cell in self.cells.unsaved)
        self.box.show()
        self.box.setFocus()
        self._place_box()

    def _creatures(self, typed: str) -> Listed | None:
        row, field = self._typing[0] if self._typing else (None, "")
        return creatures_for(self.session, typed, row.team) if isinstance(row, BlankRow) and field == "name" else None

    def _place_box(self) -> None:
        if not self._typing:
            return
        if not (index := self.cells.index_of(self._typing[0])).isValid():
            self._close_box()
            return
        box = self.visualRect(index)
        if self.cells.columns[index.column()].kind not in ("number", "flag"):
            needed = self.box.fontMetrics().horizontalAdvance(self.box.text()) + 30
            needed = max(needed, _NARROWEST_BOX) + self.box.textMargins().right()
            box.setWidth(min(max(box.width(), needed), self.viewport().width()))
            box.moveRight(min(box.right(), self.viewport().width() - 1))
        self.box.setGeometry(box)

    def _close_box(self) -> None:
        self._typing = []
        if self.window().focusWidget() is self.box:
            self.setFocus()
        self.box.hide()

    def commit(self) -> None:
        """Take what is being typed. Newcomers become the selection."""
        cells, text, modified = self._typing, self.box.marked_text(), self.box.isModified()
        if not cells:
            return
        self._close_box()
        if modified:
            self._enter(cells, text.replace(_LINE_BREAK, "\n") if cells[0][1] == "notes" else text)
        if modified and self.box.is_made_public():
            self.cells.make_public(cells)

    def _enter(self, cells: list[Cell], text: str) -> None:
        if newcomers := self.cells.enter_cells(dict.fromkeys(cells, text)):
            self.go_to(list(newcomers), self.currentIndex().column())
        elif cells[0] in self.cells.unsaved and self.cells.unsaved[cells[0]].reason:
            field, box = self.session.rules.fields[cells[0][1]], self.visualRect(self.cells.index_of(cells[0]))
            ask_for_number(
                self.session, field, text, self, partial(self._enter, cells), box.translated(self.viewport().pos())
            )

    def _toggle(self, cells: list[Cell]) -> None:
        ticked = all(self.cells.text(cell) == "yes" for cell in cells)
        self.cells.enter_cells(dict.fromkeys(cells, "no" if ticked else "yes"))

    # Keys

    def _tab(self, step: int) -> None:
        self.commit()
        column, last = self.currentIndex().column(), len(self.cells.columns) - 1
        if self._tabbed_from is None:
            self._tabbed_from = column
        if column + step > last:
            self._tabbed_from = NAME_COLUMN
            self._next_row(1)
        elif column + step < 0:
            self.left_backwards.emit()
        else:
            self.go_to(self.selected_rows() or [self.cells.rows[self.currentIndex().row()]], column + step)

    def _next_row(self, step: int) -> None:
        """Enter goes on in the column where the run of Tabs began."""
        rows, column = self.cells.rows, self.currentIndex().column()
        chosen = self.selected_rows() or [rows[self.currentIndex().row()]]
        edge = chosen[-1] if step > 0 else chosen[0]
        # Known before the commit, which may move the row to another team.
        following = rows[max(0, min(rows.index(edge) + step, len(rows) - 1))]
        typed = self._typing
        self.commit()
        unsaved = self.cells.unsaved.get(typed[0]) if typed else None
        if unsaved and unsaved.reason and not isinstance(edge, BlankRow):
            # What is typed next is the correction. Another Enter goes on without one.
            return
        if isinstance(edge, BlankRow) and (typed or any(row == edge for row, _ in self.cells.unsaved)):
            following = edge if edge in self.cells.rows else self.cells.rows[-1]
            column = self._tabbed_from = NAME_COLUMN
        self.go_to([following], column if self._tabbed_from is None else self._tabbed_from)
        self._tabbed_from = None

    def event(self, event: QEvent) -> bool:
        tab = isinstance(event, QKeyEvent) and event.key() in (_KEY.Key_Tab, _KEY.Key_Backtab)
        if tab and isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and not _is_chord(event):
            self.keyPressEvent(event)
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        # The box lets keys such as Shift rise to here, and they must not end the typing.
        if self._typing or event.key() in _MODIFIER_KEYS:
            event.ignore()
        else:
            self.act_on(event)

    def act_on(self, event: QKeyEvent) -> None:
        key, back = event.key(), bool(event.modifiers() & _SHIFT)
        if not (index := self.currentIndex()).isValid():
            self.go_to(self.cells.rows[-1:], NAME_COLUMN)
            index = self.currentIndex()
        event.accept()
        if key in (_KEY.Key_Tab, _KEY.Key_Backtab):
            self._tab(-1 if back or key == _KEY.Key_Backtab else 1)
        elif is_enter(event):
            self._next_row(-1 if back else 1)
        elif key in (_KEY.Key_F2, _KEY.Key_Backspace):
            self.start_typing(typed_over=key == _KEY.Key_Backspace)
        elif key == _KEY.Key_Space and is_tick(field := self.cells.columns[index.column()]):
            self._toggle([(row, field.name) for row in self.selected_ids() or self.selected_rows()])
        elif event.text().isprintable() and event.text() and not _is_chord(event):
            self.start_typing(typed_over=True)
            self.box.insert(event.text())
        elif key == _KEY.Key_Escape:
            event.ignore()
        elif event.matches(QKeySequence.StandardKey.SelectAll) and self.cells.cell(index) in self.cells.unsaved:
            # A refused cell looks open for typing, and the next key would otherwise go into the whole column.
            self.start_typing(typed_over=False)
            self.box.selectAll()
        else:
            self.commit()
            self._tabbed_from = None
            super().keyPressEvent(event)

    def inputMethodEvent(self, event: QInputMethodEvent) -> None:
        if (event.commitString() or event.preeditString()) and not self._typing:
            self.start_typing(typed_over=True)
            QApplication.sendEvent(self.box, event)

    # The mouse

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.commit()
        self._tabbed_from = None
        super().mousePressEvent(event)
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and event.button() == Qt.MouseButton.LeftButton and not event.modifiers():
            self._press(index, event)

    def _press(self, index: QModelIndex, event: QMouseEvent) -> None:
        cell, box = self.cells.cell(index), self.visualRect(index)
        on_tick = tick_box(box).adjusted(-4, -4, 4, 4).contains(event.position())
        if (offer := self.cells.offer(cell)) and offer_box(box, offer).contains(event.position()):
            self.cells.enter_cells({cell: offer})
        elif is_tick(self.cells.columns[index.column()]) and on_tick and not isinstance(cell[0], BlankRow):
            self._toggle([cell])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        index = self.indexAt(event.position().toPoint())
        if index.isValid() and not is_tick(self.cells.columns[index.column()]):
            self.setCurrentIndex(index)
            self.start_typing(typed_over=False)
            self.box.selectAll()


def _is_chord(event: QKeyEvent) -> bool:
    """Windows reports AltGr, which types letters, as Ctrl and Alt together."""
    held = event.modifiers()
    return bool(held & _CONTROL) != bool(held & Qt.KeyboardModifier.AltModifier) and event.text().isascii()
