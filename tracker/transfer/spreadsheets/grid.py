"""Rows of text, wherever they came from, and how much of them is too much."""

from tracker.model.records import Record
from tracker.text.refusal import Refusal

MAX_FILE_BYTES = 10 * 2**20
MAX_ROWS = 5_000
MAX_COLUMNS = 200
MAX_CELLS = 200_000
MAX_CELL_LENGTH = 32_767

# Besides white space: byte-order marks from files that were joined, and the invisible spaces of web pages.
_EDGES = "\ufeff\u200b\u2060"


class GridRow(Record, frozen=True):
    """A row that is not empty. `number` counts from 1, as the spreadsheet does."""

    number: int
    cells: tuple[str, ...]
    hidden: bool = False
    continued: tuple[int, ...] = ()
    """The columns whose cell is merged with the one above."""
    spans: tuple[tuple[int, int], ...] = ()
    """The first and last column of each cell that is merged across."""

    def cell(self, column: int) -> str:
        return self.cells[column] if column < len(self.cells) else ""

    @property
    def filled(self) -> int:
        return sum(map(bool, self.cells))


class Grid(Record, frozen=True):
    """One table. `title` is its sheet's, or the heading above it."""

    rows: tuple[GridRow, ...]
    title: str = ""
    remarks: tuple[str, ...] = ()
    guessed_encoding: str | None = None
    kind: str = "sheet"
    zero_formulas: frozenset[tuple[int, int]] = frozenset()
    """The row's number and the column of each formula whose saved result is 0."""


def tidy(cell: str) -> str:
    return cell.replace("\r\n", "\n").replace("\r", "\n").strip().strip(_EDGES).strip()


def letter(column: int) -> str:
    """A column's name in a spreadsheet: A for 0, AA for 26."""
    return (letter(column // 26 - 1) if column >= 26 else "") + chr(ord("A") + column % 26)


class Rows:
    """Gathers rows, and refuses as soon as there are too many."""

    def __init__(self) -> None:
        self.rows: list[GridRow] = []
        self._cells = 0

    def add(self, number: int, cells: list[str]) -> None:
        self._cells += sum(map(bool, cells)) or 1
        if len(self.rows) >= MAX_ROWS or self._cells > MAX_CELLS:
            raise Refusal(f"The roster is too large: it can have at most {MAX_ROWS:,} rows and {MAX_CELLS:,} cells.")
        if not any(cells):
            return
        if max(map(len, cells)) > MAX_CELL_LENGTH:
            raise Refusal(f"Row {number:,} is too long: a cell can have at most {MAX_CELL_LENGTH:,} characters.")
        if any(cells[MAX_COLUMNS:]):
            raise Refusal(f"Row {number:,} is too wide: a roster can have at most {MAX_COLUMNS} columns.")
        self.rows.append(GridRow(number, tuple(cells[:MAX_COLUMNS])))
