"""The grid as a Qt model: the encounter's values, under the text that has not been saved."""

from collections.abc import Sequence
from itertools import groupby
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QSize, Qt, Signal

from tracker.commands.secrets import MakePublic
from tracker.model.gm_summary import HIDDEN, Chip, alias_chip
from tracker.model.questions import ANSWER_FIRST
from tracker.model.records import Who
from tracker.scene.field_text import value_in_words
from tracker.scene.gm_texts import holds
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.roster.grid.plan import Plan, Texts, Unsaved
from ui.roster.grid.rows import BlankRow, Cell, Row, cell_text, columns_of, rows_of
from ui.roster.model import ROOT, Index
from ui.widgets import plain_tip

_DISPLAY, _EDIT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
_ALIGN, _SPOKEN = Qt.ItemDataRole.TextAlignmentRole, Qt.ItemDataRole.AccessibleTextRole
_FLAGS = Qt.ItemFlag.ItemIsEnabled | Qt.ItemFlag.ItemIsSelectable | Qt.ItemFlag.ItemIsEditable
_ACROSS = Qt.Orientation.Horizontal
_SIZE_HINT = Qt.ItemDataRole.SizeHintRole


def _runs(places: Sequence[int]) -> list[tuple[int, int]]:
    """The first and last of each run of neighbours."""
    runs = ([place for _, place in run] for _, run in groupby(enumerate(places), lambda pair: pair[1] - pair[0]))
    return [(run[0], run[-1]) for run in runs]


class GridModel(QAbstractTableModel):
    updated = Signal()
    """The encounter has changed, or what is unsaved."""
    refused = Signal(str)
    """Why a whole paste or fill came to nothing."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.columns = columns_of(session.rules)
        self.rows = rows_of(session.scene)
        self.unsaved: dict[Cell, Unsaved] = {}
        self.was_edited = False
        self.colors = session.scene.team_colors()
        self._texts: dict[Cell, str] = {}
        session.changed.connect(self._follow)
        session.question_closed.connect(self._enter_what_waited)

    def cell(self, index: Index) -> Cell:
        return self.rows[index.row()], self.columns[index.column()].name

    def index_of(self, cell: Cell) -> QModelIndex:
        column = next(place for place, field in enumerate(self.columns) if field.name == cell[1])
        return self.index(self.rows.index(cell[0]), column) if cell[0] in self.rows else ROOT

    def text(self, cell: Cell) -> str:
        if cell in self.unsaved:
            return self.unsaved[cell].text
        if cell not in self._texts:
            row, scene = cell[0], self.session.scene
            present = isinstance(row, BlankRow) or row in scene
            self._texts[cell] = cell_text(scene, row, scene.rules.fields[cell[1]]) if present else ""
        return self._texts[cell]

    def row_in_words(self, row: Row) -> str:
        return f"New row in {row.team or 'no team'}" if isinstance(row, BlankRow) else self.text((row, "name"))

    def secrecy(self, row: Row) -> Chip | None:
        """The mark of someone who is hidden, or else disguised."""
        if self.text((row, "hidden")) == "yes":
            return HIDDEN
        alias = "" if isinstance(row, BlankRow) or (row, "alias") in self.unsaved else self.text((row, "alias"))
        return alias_chip(alias) if alias else None

    def is_secret(self, cell: Cell) -> bool:
        row, scene = cell[0], self.session.scene
        if isinstance(row, BlankRow) or row not in scene or cell[1] not in (scene.rules.shown_texts or ()):
            return False
        return holds(scene[row].secret_texts, self.text(cell))

    def offer(self, cell: Cell) -> str:
        """The value that the game thinks likely for a cell, or nothing."""
        row, scene = cell[0], self.session.scene
        if isinstance(row, BlankRow) or row not in scene or cell in self.unsaved:
            return ""
        likely = self.session.rules.likely_fields(scene.sheet(row))
        return value_in_words(scene.rules.fields[cell[1]], likely[cell[1]], scene) if cell[1] in likely else ""

    def offers(self) -> list[Cell]:
        shown, likely = (
            {field.name for field in self.columns},
            self.session.rules.likely_fields,
        )
        cells = ((each.id, name) for each in self.session.scene for name in likely(each.sheet) if name in shown)
        return [cell for cell in cells if cell not in self.unsaved]

    # Changing

    def enter(self, entries: Sequence[tuple[Row, Texts]], doing: str = "Edit") -> list[Who]:
        """Take typed cells as one step, and keep those that are refused. Returns who was added."""
        entries = self._with_drafts(entries)
        plan = Plan(self.session.fight, entries, self.session.hides_newcomers)
        if plan.not_added and sum(isinstance(row, BlankRow) for row, _ in entries) > 1:
            self.refused.emit(f"Nothing has changed. {plan.not_added[0]}")
            return []
        self.was_edited = True
        command = plan.command(f"{doing} {counted(len(entries), 'row')}")
        refusal = self.session.attempt(command) if command else None
        for row, texts in entries:
            for name in texts:
                self.unsaved.pop((row, name), None)
        self.unsaved |= self._all_refused(entries, refusal) if refusal else plan.unsaved
        self._announce()
        return [] if refusal else plan.newcomers

    def make_public(self, cells: Sequence[Cell]) -> None:
        """Of cells that hold the same text."""
        if ids := tuple(row for row, name in cells if not isinstance(row, BlankRow) and self.is_secret((row, name))):
            self.session.do(MakePublic(self.text((ids[0], cells[0][1])), ids, "sheet"))

    def _with_drafts(self, entries: Sequence[tuple[Row, Texts]]) -> list[tuple[Row, Texts]]:
        """A blank row's other cells go along with whatever is typed in it next."""
        drafts: dict[Row, Texts] = {}
        for (row, name), unsaved in self.unsaved.items():
            if isinstance(row, BlankRow):
                drafts.setdefault(row, {})[name] = unsaved.text
        return [(row, drafts.pop(row, {}) | texts) for row, texts in entries]

    @staticmethod
    def _all_refused(entries: Sequence[tuple[Row, Texts]], refusal: Refusal) -> dict[Cell, Unsaved]:
        return {(row, name): Unsaved(text, refusal.message) for row, texts in entries for name, text in texts.items()}

    def enter_cells(self, texts: dict[Cell, str], doing: str = "Edit") -> list[Who]:
        rows: dict[Row, Texts] = {}
        for (row, name), text in texts.items():
            if isinstance(row, BlankRow) or row in self.session.scene:
                rows.setdefault(row, {})[name] = text
        return self.enter(list(rows.items()), doing)

    def _enter_what_waited(self) -> None:
        if texts := {cell: each.text for cell, each in self.unsaved.items() if each.reason.startswith(ANSWER_FIRST)}:
            self.enter_cells(texts)

    def take_back(self, cells: Sequence[Cell]) -> None:
        for cell in cells:
            self.unsaved.pop(cell, None)
        self._announce()

    # Following the encounter

    def _follow(self) -> None:
        rows = rows_of(self.session.scene)
        self._texts, self.colors = {}, self.session.scene.team_colors()
        if rows != self.rows:
            self._reshape(rows)
        self._announce()

    def _announce(self) -> None:
        present = set(self.rows)
        self.unsaved = {cell: unsaved for cell, unsaved in self.unsaved.items() if cell[0] in present}
        self.dataChanged.emit(self.index(0, 0), self.index(len(self.rows) - 1, len(self.columns) - 1))
        self.updated.emit()

    def _reshape(self, rows: list[Row]) -> None:
        """Removals, then the new order, then arrivals: each announced, so that the selection keeps its rows."""
        wanted, had = set(rows), set(self.rows)
        for first, last in reversed(_runs([place for place, row in enumerate(self.rows) if row not in wanted])):
            self.beginRemoveRows(ROOT, first, last)
            del self.rows[first : last + 1]
            self.endRemoveRows()
        if (staying := [row for row in rows if row in had]) != self.rows:
            self.layoutAboutToBeChanged.emit()
            held, places = self.persistentIndexList(), {row: place for place, row in enumerate(staying)}
            moved = [self.index(places[self.rows[index.row()]], index.column()) for index in held]
            self.rows = staying
            self.changePersistentIndexList(held, moved)
            self.layoutChanged.emit()
        for first, last in _runs([place for place, row in enumerate(rows) if row not in had]):
            self.beginInsertRows(ROOT, first, last)
            self.rows[first:first] = rows[first : last + 1]
            self.endInsertRows()

    # Qt's questions

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def flags(self, index: Index) -> Qt.ItemFlag:
        return _FLAGS if index.isValid() else Qt.ItemFlag.NoItemFlags

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if orientation != _ACROSS:
            if role == _SIZE_HINT:
                # This header has a fixed size, but Qt would still measure two hundred of its sections.
                return QSize(0, 0)
            if role not in (_DISPLAY, _SPOKEN) or not 0 <= section < len(self.rows):
                return None
            row = self.rows[section]
            return self.row_in_words(row) if role == _SPOKEN else "+" if isinstance(row, BlankRow) else "·"
        if role not in (_DISPLAY, _TIP, _ALIGN) or not 0 <= section < len(self.columns):
            return None
        field = self.columns[section]
        if role == _ALIGN:
            across = "AlignHCenter" if field.kind in ("number", "flag") else "AlignLeft"
            return Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag[across]
        return field.label if role == _DISPLAY else plain_tip(field.about.help)

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _TIP, _SPOKEN) or not index.isValid():
            return None
        cell = self.cell(index)
        if role == _SPOKEN:
            # Orca reads a whole row at once, so whose it is stands in the row's header alone.
            return (
                f"{self.columns[index.column()].label}: {self.text(cell) or 'empty'}{', secret' * self.is_secret(cell)}"
            )
        if role == _TIP:
            return plain_tip(self.unsaved[cell].reason if cell in self.unsaved else self.text(cell))
        return self.text(cell)

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        if not index.isValid() or role != _EDIT or not isinstance(value, str):
            return False
        cell = self.cell(index)
        self.enter_cells({cell: value})
        return cell not in self.unsaved
