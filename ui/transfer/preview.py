"""A roster before it is imported. The GM can change what each column means, and sees at once what would come of it."""

from textwrap import shorten
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QDialog, QHeaderView, QTableView, QWidget

from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from tracker.transfer.spreadsheets.cells import unguard
from tracker.transfer.spreadsheets.columns import INTO_NOTES, LEFT_OUT, Layout, guess_layout, layout_under
from tracker.transfer.spreadsheets.encodings import CODE_PAGES
from tracker.transfer.spreadsheets.grid import Grid, GridRow, letter
from tracker.transfer.spreadsheets.headers import SEARCHED_ROWS, Vocabulary
from tracker.transfer.spreadsheets.import_plan import ImportPlan, make_plan
from tracker.transfer.spreadsheets.reading import grids_in
from ui.context.session import Session
from ui.forms.field_editors import Choices
from ui.style import icons, theme
from ui.widgets import Banner, Button, Label, column, plain_tip, row, text_width
from ui.widgets.button import is_enter
from ui.widgets.item_models import ROOT, Index

_ROLE = Qt.ItemDataRole
_SHOWN_FAULTS = 3
_CHOOSER_HEIGHT = 38


class _Cells(QAbstractTableModel):
    """The rows as the file has them, with those cells marked that are at fault."""

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: tuple[GridRow, ...] = ()
        self._layout = Layout(None, (), ())
        self._faults: dict[tuple[int | None, int | None], str] = {}

    def show(self, layout: Layout, plan: ImportPlan) -> None:
        same_shape = (plan.rows, layout.titles) == (self.rows, self._layout.titles)
        if not same_shape:
            self.beginResetModel()
        last = len(layout.meanings) - 1
        self.rows, self._layout = plan.rows, layout
        self._faults = {(fault.row, min(fault.column or 0, last)): fault.message for fault in plan.faults}
        if not same_shape:
            self.endResetModel()
        elif self.rows and last >= 0:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, last))

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._layout.meanings)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid():
            return None
        line = self.rows[index.row()]
        cell, fault = unguard(line.cell(index.column())), self._faults.get((line.number, index.column()))
        if role == _ROLE.DisplayRole:
            return " ".join(cell[:200].split())
        if role == _ROLE.ToolTipRole:
            return plain_tip(fault or cell[:600])
        if role == _ROLE.AccessibleDescriptionRole:
            return fault
        if role == _ROLE.DecorationRole and fault:
            return icons.icon("warning", theme.tone("bad"))
        if role == _ROLE.ForegroundRole:
            return theme.tone("bad" if fault else "muted" if self._layout.meanings[index.column()] == LEFT_OUT else "")
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if role != _ROLE.DisplayRole or not 0 <= section < (self.columnCount() if across else len(self.rows)):
            return None
        return (
            (self._layout.titles[section][:60] or f"Column {letter(section)}") if across else self.rows[section].number
        )


class _Table(QTableView):
    """A table with a chooser under each column's title."""

    def __init__(self) -> None:
        super().__init__()
        self.choosers: list[Choices] = []
        self.setAccessibleName("Rows to import")
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(30)
        header = self.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignTop)
        header.setFixedHeight(26 + _CHOOSER_HEIGHT)
        header.setSectionsClickable(False)
        header.sectionResized.connect(self.place_choosers)

    def place_choosers(self) -> None:
        header = self.horizontalHeader()
        for place, chooser in enumerate(self.choosers):
            left, top = header.sectionViewportPosition(place), header.height() - _CHOOSER_HEIGHT
            chooser.setGeometry(left, top, header.sectionSize(place) - 6, _CHOOSER_HEIGHT - 6)

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self.place_choosers()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            event.ignore()
        else:
            super().keyPressEvent(event)

    def bring_into_view(self, _old: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, Choices) and focused in self.choosers:
            bar, box = self.horizontalScrollBar(), focused.geometry()
            bar.setValue(bar.value() + min(box.left(), max(0, box.right() - self.viewport().width() + 6)))


class ImportPreview(QDialog):
    """Raises `Refusal` if `data` holds no table at all."""

    def __init__(self, session: Session, source: str, data: bytes, parent: QWidget) -> None:
        vocabulary = Vocabulary(session.rules)
        grids = grids_in(data, vocabulary)
        super().__init__(parent)
        self._session, self._data, self._vocabulary, self._grids = session, data, vocabulary, grids
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Import roster")
        self.sheet, self.encoding, self.header = Choices("Sheet"), Choices("Encoding"), Choices("Header")
        self.sheet.offer([(grid.title, place) for place, grid in enumerate(grids)])
        self.encoding.offer([(label, name) for name, label in CODE_PAGES.items()])
        self.encoding.choose(grids[0].guessed_encoding)
        options = row(Label(source, "title"), None)
        for chooser, wanted in ((self.sheet, grids[1:]), (self.encoding, grids[0].guessed_encoding), (self.header, 1)):
            if wanted:
                chooser.setMinimumWidth(240)
                options.addWidget(Label(chooser.accessibleName(), "muted"))
                options.addWidget(chooser)
        self.table, self.cells = _Table(), _Cells(self)
        self.table.setModel(self.cells)
        self.remarks, self.faults = Label(role="muted", wrap=True), Banner("bad", dismissable=False)
        self.add, self.cancel = Button("Add", "Enter", "primary"), Button("Cancel", "Esc")
        hint = Label("Choose above each column what it means.", "muted")
        buttons = row(hint, None, self.cancel, self.add)
        self.setLayout(column(options, self.table, self.remarks, self.faults, buttons, margin=16, gap=10))
        self.sheet.activated.connect(self._choose_grid)
        self.encoding.activated.connect(self._choose_encoding)
        self.header.activated.connect(self._choose_header)
        self.add.clicked.connect(self.submit)
        self.add.blocked.connect(self._show_first_fault)
        self.cancel.clicked.connect(self.reject)
        session.changed.connect(self._replan)
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self.table.bring_into_view)
        self.resize(min(960, parent.width() - 40), min(560, parent.height() - 40))
        self._choose_grid()
        self.add.setFocus()

    @property
    def _grid(self) -> Grid:
        return self._grids[self.sheet.currentIndex()]

    def _choose_encoding(self) -> None:
        try:
            self._grids = grids_in(self._data, self._vocabulary, self.encoding.currentData())
        except Refusal as refusal:
            self.encoding.choose(self._grid.guessed_encoding)
            self.faults.show_message("bad", refusal.message)
        else:
            self._choose_grid()

    def _choose_grid(self) -> None:
        layout = guess_layout(self._grid, self._vocabulary)
        rows = enumerate(self._grid.rows[:SEARCHED_ROWS])
        texts = [(f"Row {line.number}: {', '.join(filter(None, line.cells))}", place) for place, line in rows]
        self.header.offer(
            [("None", None), *((shorten(text[:200], 26, placeholder="…"), place) for text, place in texts)]
        )
        self.header.choose(layout.header)
        self._lay_out(layout)

    def _choose_header(self) -> None:
        self._lay_out(layout_under(self._grid, self._vocabulary, self.header.currentData()))

    def _lay_out(self, layout: Layout) -> None:
        # A guessed header is allowed here, since the GM can see and change it.
        self._layout = replace(layout, unsure=False)
        self._headerless = layout.unsure
        for old in self.table.choosers:
            old.hide()
            old.deleteLater()
        self.table.choosers = []
        self._replan()
        meanings = [("Into the notes", INTO_NOTES), ("Leave out", LEFT_OUT)]
        meanings += [(field.label, meaning) for meaning, field in self._vocabulary.fields.items()]
        previous: QWidget = self.header
        for place, meaning in enumerate(layout.meanings):
            chooser = Choices(f"Meaning of column {layout.titles[place] or letter(place)}")
            chooser.setParent(self.table.horizontalHeader())
            chooser.offer(meanings)
            chooser.choose(meaning)
            chooser.view().setMinimumWidth(190)
            chooser.activated.connect(self._choose_meanings)
            chooser.show()
            self.setTabOrder(previous, chooser)
            self.table.choosers.append(previous := chooser)
            self.table.setColumnWidth(
                place, max(self._width_of(chooser), min(self.table.sizeHintForColumn(place), 260))
            )
        self.table.place_choosers()

    @staticmethod
    def _width_of(chooser: Choices) -> int:
        return max(96, text_width(chooser.currentText(), theme.font(theme.BODY_PX)) + 56)

    def _choose_meanings(self) -> None:
        self._layout = replace(self._layout, meanings=tuple(each.currentData() for each in self.table.choosers))
        for place, chooser in enumerate(self.table.choosers):
            self.table.setColumnWidth(place, max(self.table.columnWidth(place), self._width_of(chooser)))
        self._replan()

    def _replan(self) -> None:
        plan = self.plan = make_plan(self._grid, self._layout, self._vocabulary, self._session.scene)
        self.cells.show(self._layout, plan)
        remarks = ["There is no header, so check what each column means."] * self._headerless + list(plan.remarks)
        self.remarks.setText("\n".join(remarks))
        self.remarks.setVisible(bool(remarks))
        faults = [fault.message for fault in plan.faults[:_SHOWN_FAULTS]]
        if more := len(plan.faults[_SHOWN_FAULTS:]):
            faults.append(f"And {more:,} more.")
        self.faults.show_message("bad", "\n".join(faults))
        self.add.setText("Add" if faults else f"Add {counted(plan.size, 'combatant')}")
        self.add.set_reason(faults[0] if faults else None)

    def _show_first_fault(self) -> None:
        fault, numbers = self.plan.faults[0], [line.number for line in self.cells.rows]
        if fault.row in numbers:
            place = min(fault.column or 0, self.cells.columnCount() - 1)
            self.table.scrollTo(self.cells.index(numbers.index(fault.row), place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.add.click()
        else:
            super().keyPressEvent(event)

    def submit(self) -> None:
        if refusal := self._session.attempt(self.plan.command()):
            self.faults.show_message("bad", refusal.message)
        else:
            self.accept()
