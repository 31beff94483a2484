"""A spreadsheet's rows in the preview: each can be left out, and each cell mended."""

from collections.abc import Collection, Sequence
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QEvent, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QPainter
from PySide6.QtWidgets import QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView, QWidget

from tracker.transfer.import_plan import Fault
from tracker.transfer.spreadsheets.cells import guard, plain_text
from tracker.transfer.spreadsheets.columns import LEFT_OUT, Layout
from tracker.transfer.spreadsheets.grid import GridRow, letter
from ui.forms.field_editors import Choices
from ui.style import icons, theme
from ui.widgets import paint_text, plain_tip, text_width
from ui.widgets.button import is_enter
from ui.widgets.item_models import ROOT, Index, is_activation, is_hovered, is_selected

_ROLE = Qt.ItemDataRole
# A view asks for these too, for every cell that it measures or paints.
_UNUSED_ROLES = frozenset({_ROLE.FontRole, _ROLE.TextAlignmentRole, _ROLE.BackgroundRole, _ROLE.SizeHintRole})
_FLAG = Qt.ItemFlag
_CELL = _FLAG.ItemIsSelectable | _FLAG.ItemIsEnabled | _FLAG.ItemNeverHasChildren | _FLAG.ItemIsEditable
_TICKED_CELL = _CELL | _FLAG.ItemIsUserCheckable
_CHOOSER_HEIGHT, _ROW_HEIGHT = 38, 30
_MEASURED_ROWS = 30


def _shown(cell: str) -> str:
    return " ".join(plain_text(cell)[:200].split())


class TableCells(QAbstractTableModel):
    """The rows as the file has them, with a tick before each, and those cells marked that are at fault."""

    mended = Signal(int, int, str)
    """A row's number, a column, and the cell's new text."""
    ticked = Signal(int, bool)

    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.rows: Sequence[GridRow] = ()
        self._layout = Layout(None, (), ())
        self._left_out: Collection[int] = ()
        self._faults: dict[tuple[int | None, int | None], str] = {}
        self._number_size = QSize()

    def show(self, layout: Layout, rows: Sequence[GridRow], left_out: Collection[int], faults: Sequence[Fault]) -> None:
        numbers = [line.number for line in rows]
        same_shape = numbers == [line.number for line in self.rows] and layout.titles == self._layout.titles
        if not same_shape:
            self.beginResetModel()
        last = len(layout.meanings) - 1
        self.rows, self._layout, self._left_out = rows, layout, left_out
        self._number_size = QSize(text_width("8" * len(str(max(numbers, default=0))), theme.font(11, True)) + 20, 0)
        self._faults = {(fault.row, min(fault.column or 0, last)): fault.message for fault in faults}
        if not same_shape:
            self.endResetModel()
        elif self.rows and last >= 0:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, last))

    def width_for(self, column: int) -> int:
        """Of its first rows' texts, with the first column's ticks. Asking the view would style every cell."""
        font = theme.font(theme.BODY_PX)
        widest = max((text_width(_shown(line.cell(column)), font) for line in self.rows[:_MEASURED_ROWS]), default=0)
        return widest + (52 if column == 0 else 24)

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._layout.meanings)

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return _FLAG.NoItemFlags
        return _TICKED_CELL if index.column() == 0 else _CELL

    def _cell(self, line: GridRow, column: int) -> str:
        """The last column also holds what a stray comma has pushed beyond the header."""
        if column != len(self._layout.meanings) - 1 or not any(line.cells[column + 1 :]):
            return line.cell(column)
        return ", ".join(filter(None, line.cells[column:]))

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role in _UNUSED_ROLES or not index.isValid():
            return None
        line, column = self.rows[index.row()], index.column()
        fault = self._faults.get((line.number, column))
        if role == _ROLE.DisplayRole:
            return _shown(self._cell(line, column))
        if role == _ROLE.EditRole:
            return plain_text(self._cell(line, column))
        if role == _ROLE.CheckStateRole and column == 0:
            return Qt.CheckState.Unchecked if line.number in self._left_out else Qt.CheckState.Checked
        if role == _ROLE.ToolTipRole:
            return plain_tip(
                fault or ("The sheet has this row hidden." if line.hidden else plain_text(line.cell(column))[:600])
            )
        if role == _ROLE.AccessibleDescriptionRole:
            return fault
        if role == _ROLE.DecorationRole and fault:
            return icons.icon("warning", theme.tone("bad"))
        if role == _ROLE.ForegroundRole:
            unused = line.number in self._left_out or self._layout.meanings[column] == LEFT_OUT
            return theme.tone("bad" if fault else "muted" if unused else "")
        return None

    def setData(self, index: Index, value: Any, role: int = _ROLE.EditRole) -> bool:
        number = self.rows[index.row()].number
        if role == _ROLE.CheckStateRole:
            self.ticked.emit(number, Qt.CheckState(value) == Qt.CheckState.Checked)
        elif role == _ROLE.EditRole and value != plain_text(self.rows[index.row()].cell(index.column())):
            self.mended.emit(number, index.column(), guard(str(value).strip()))
        return True

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal
        if role == _ROLE.SizeHintRole:
            # Or Qt would lay out every title, and the numbers of two hundred rows, at each change of a width.
            return QSize(0, 0) if across else self._number_size
        if role != _ROLE.DisplayRole or not 0 <= section < (self.columnCount() if across else len(self.rows)):
            return None
        return (
            (self._layout.titles[section][:60] or f"Column {letter(section)}") if across else self.rows[section].number
        )


class _CellPainter(QStyledItemDelegate):
    """Paints a plain cell in one call. Qt's own way asks the model seven times, and measures the text twice."""

    def __init__(self, table: QTableView) -> None:
        super().__init__(table)
        self._table = table

    def createEditor(self, parent: QWidget, option: QStyleOptionViewItem, index: Index) -> QWidget:
        editor, model = super().createEditor(parent, option, index), index.model()
        title = model.headerData(index.column(), Qt.Orientation.Horizontal)
        editor.setAccessibleName(f"{title}, row {model.headerData(index.row(), Qt.Orientation.Vertical)}")
        return editor

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        model, table = index.model(), self._table
        in_use = is_selected(table, index) or is_hovered(table, option.rect) or index == table.currentIndex()
        if index.column() == 0 or in_use or model.data(index, _ROLE.DecorationRole):
            super().paint(painter, option, index)
        elif text := model.data(index, _ROLE.DisplayRole):
            ink = model.data(index, _ROLE.ForegroundRole) or theme.tokens().text
            paint_text(painter, QRectF(option.rect).adjusted(10, 0, -10, 0), text, ink, theme.font(theme.BODY_PX))


class PreviewTable(QTableView):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_CellPainter(self))
        self.setTabKeyNavigation(False)
        self.setWordWrap(False)
        self.setShowGrid(False)
        self.setAlternatingRowColors(True)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)

    def viewportEvent(self, event: QEvent) -> bool:
        return is_activation(event) or super().viewportEvent(event)


class ChooserTable(PreviewTable):
    """A table with a chooser under each column's title."""

    def __init__(self) -> None:
        super().__init__("Rows to import")
        self.choosers: list[Choices] = []
        triggers = QTableView.EditTrigger
        self.setEditTriggers(triggers.DoubleClicked | triggers.EditKeyPressed | triggers.AnyKeyPressed)
        self.setCornerButtonEnabled(False)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_ROW_HEIGHT)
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
            # The Enter that closes a cell's box must not add everyone too.
            event.setAccepted(self.state() == QTableView.State.EditingState)
        else:
            super().keyPressEvent(event)

    def bring_into_view(self, _old: QWidget | None, focused: QWidget | None) -> None:
        if isinstance(focused, Choices) and focused in self.choosers:
            bar, box = self.horizontalScrollBar(), focused.geometry()
            bar.setValue(bar.value() + min(box.left(), max(0, box.right() - self.viewport().width() + 6)))
