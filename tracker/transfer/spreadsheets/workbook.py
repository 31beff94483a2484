"""Excel workbooks, in and out. Importing this module loads openpyxl, which is slow."""

import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator, Sequence
from itertools import repeat
from typing import Any

import openpyxl
from openpyxl.styles import Alignment, Font
from openpyxl.utils import get_column_letter, range_boundaries
from openpyxl.utils.escape import unescape

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.cells import guard
from tracker.transfer.spreadsheets.grid import MAX_COLUMNS, Grid, GridRow, Rows, tidy

MAX_UNPACKED_BYTES = 20 * 2**20
MAX_SHEET_ROWS = 100_000
_MAX_PARTS = 500
_MAX_TAGS = 800_000
_MAX_OTHER_TAGS = 100_000
"""Outside the cells, as in the styles, where openpyxl spends far more on each."""
_MAX_VISITED = 2_000_000
_TOO_LARGE = "The workbook is too large once it is unpacked; copy the roster into one of its own."
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# What XML would not keep, and what Excel would take for its own escape.
_UNWRITABLE = re.compile(r"\r|_(?=x[0-9A-Fa-f]{4}_)")


def _unpack(data: bytes) -> dict[str, bytes]:
    """The parts, read within limits whatever sizes the archive claims for them."""
    parts = {}
    with zipfile.ZipFile(io.BytesIO(data)) as archive:
        wanted = [each for each in archive.infolist() if not each.filename.startswith("xl/media/")]
        if len(wanted) > _MAX_PARTS or sum(each.file_size for each in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise Refusal(_TOO_LARGE)
        if "[Content_Types].xml" not in archive.namelist():
            raise Refusal("It is not an .xlsx workbook; save it as .xlsx or CSV.")
        for each in wanted:
            if each.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                raise ValueError("packed as no spreadsheet packs it")
            with archive.open(each) as part:
                parts[each.filename] = part.read(each.file_size)
    tags = {name: part.count(b"<") for name, part in parts.items()}
    other = sum(count for name, count in tags.items() if not re.search("worksheets/|sharedStrings|calcChain", name))
    if sum(tags.values()) > _MAX_TAGS or other > _MAX_OTHER_TAGS:
        raise Refusal(_TOO_LARGE)
    if any(b"<!ENTITY" in part.replace(b"\x00", b"") for part in parts.values()):
        raise Refusal(_TOO_LARGE)
    return parts


def _load(parts: dict[str, bytes], results: bool) -> Any:
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, part)
    book: Any = openpyxl.load_workbook(plain, read_only=True, data_only=results, keep_links=False)
    for sheet in book.worksheets:
        # The size that a sheet claims may be far too large, or too small.
        sheet.reset_dimensions()
    return book


def _text(cell: Any, formula: Any) -> str:
    value = cell.value
    if value is None:
        # A formula that no spreadsheet has worked out yet must not pass for an empty cell.
        unsolved = formula is not None and formula.data_type == "f" and cell.data_type != "str"
        return str(getattr(formula.value, "text", formula.value)) if unsolved else ""
    if isinstance(value, str):
        text = tidy(unescape(value))
        return guard(text) if cell.style_array.quotePrefix else text
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        # Fifteen digits are what Excel shows; four decimals keep 1.125 from looking like thousands.
        text = f"{value:.15g}"
        return f"{text}0" if re.fullmatch(r"-?[1-9]\.[0-9]{3}", text) else text
    return str(value)


def _fill_merged(rows: list[GridRow], source: bytes) -> Iterator[GridRow]:
    """A cell that is merged downwards, such as a team's, holds for each of its rows."""
    by_number = {row.number: list(row.cells) for row in rows}
    for reference in _MERGED.findall(source)[:1000]:
        left, top, _, bottom = (bound or 1 for bound in range_boundaries(reference.decode()))
        if top in by_number and left <= len(by_number[top]):
            for number in (number for number in by_number if top < number <= bottom):
                by_number[number][left - 1] = by_number[top][left - 1]
    return (GridRow(number, tuple(cells)) for number, cells in by_number.items())


def _read_sheet(sheet: Any, formulas: Any, source: bytes) -> Grid:
    gathered, visited = Rows(), 0
    twins = formulas.iter_rows() if formulas is not None else repeat(())
    for number, (cells, twin) in enumerate(zip(sheet.iter_rows(), twins, strict=False), 1):
        visited += len(cells)
        if number > MAX_SHEET_ROWS or visited > _MAX_VISITED:
            raise Refusal(f"The sheet is too large: it reaches past row {MAX_SHEET_ROWS:,} or column {MAX_COLUMNS}.")
        if cells:
            texts = [_text(cell, twin[place] if twin else None) for place, cell in enumerate(cells)]
            while texts and not texts[-1]:
                texts.pop()
            gathered.add(number, texts)
    width = max((len(row.cells) for row in gathered.rows), default=0)
    rows = [GridRow(row.number, row.cells + ("",) * (width - len(row.cells))) for row in gathered.rows]
    return Grid(tuple(_fill_merged(rows, source)), sheet.title)


def read_workbook(data: bytes) -> list[Grid]:
    """The visible sheets that hold anything. Raises `Refusal`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            parts = _unpack(data)
            book = _load(parts, results=True)
            formulas = _load(parts, results=False) if any(map(_FORMULA.search, parts.values())) else None
            grids = [
                _read_sheet(sheet, formulas and formulas[sheet.title], parts.get(sheet._worksheet_path, b""))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception as error:
        # openpyxl and zipfile answer a damaged file with errors of every kind.
        raise Refusal("The workbook is damaged, or is not an .xlsx file; save it again as .xlsx or CSV.") from error
    return [grid for grid in grids if grid.rows]


def write_workbook(rows: Sequence[Sequence[str | int]]) -> bytes:
    """One sheet, whose first row is the header. Text is stored as text, whatever it starts with."""
    book = openpyxl.Workbook()
    sheet = book.worksheets[0]
    sheet.title, sheet.freeze_panes = "Roster", "B2"
    bold, wrapped = Font(bold=True), Alignment(wrap_text=True, vertical="top")
    for number, row in enumerate(rows, 1):
        for place, value in enumerate(row, 1):
            if isinstance(value, int):
                sheet.cell(number, place, value)
            elif value:
                cell: Any = sheet.cell(number, place, _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
                cell.data_type = "s"
                if guard(value) != value:
                    # Keeps it text when someone edits the cell, too.
                    cell.quotePrefix = True
                if "\n" in value:
                    cell.alignment = wrapped
                if number == 1:
                    cell.font = bold
    for place, column in enumerate(zip(*rows, strict=True), 1):
        sheet.column_dimensions[get_column_letter(place)].width = min(50, 3 + max(len(str(each)) for each in column))
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()
