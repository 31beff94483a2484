"""Excel workbooks, in and out. Importing this module loads openpyxl, which is slow."""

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
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.cells import guard
from tracker.transfer.spreadsheets.grid import Grid, Rows, tidy
from tracker.transfer.spreadsheets.sheet_cells import (
    DAMAGED,
    MAX_SHEET_ROWS,
    Merge,
    sheet_grid,
    sheet_too_large,
    text_of,
)

_MAX_VISITED = 2_000_000
_MERGED = re.compile(rb'<(?:\w+:)?mergeCell ref="([A-Z]{1,3}[0-9]{1,7}:[A-Z]{1,3}[0-9]{1,7})"')
_ROW_TAG = re.compile(rb"<(?:\w+:)?row\b[^<>]*>")
_ROW_NUMBER = re.compile(rb"""\br=["']([0-9]{1,7})""")
_HIDDEN = re.compile(rb"""\bhidden=["'](?:1|true)""")
# Strict workbooks differ from the usual ones in their namespaces, of which openpyxl knows only one set.
_STRICT = re.compile(rb"http://purl\.oclc\.org/ooxml/(spreadsheetml|officeDocument|drawingml)/")
_TRANSITIONAL = rb"http://schemas.openxmlformats.org/\1/2006/"
_FORMULA = re.compile(rb"<(?:\w+:)?f[ >]")
# What XML would not keep, and what Excel would take for its own escape.
_UNWRITABLE = re.compile(r"\r|_(?=x[0-9A-Fa-f]{4}_)")


def _load(parts: dict[str, bytes], results: bool) -> Any:
    plain = io.BytesIO()
    with zipfile.ZipFile(plain, "w") as archive:
        for name, part in parts.items():
            archive.writestr(name, _STRICT.sub(_TRANSITIONAL, part))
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
    return text_of(value)


def _merges(source: bytes) -> Iterator[Merge]:
    for reference in _MERGED.findall(source):
        left, top, right, bottom = (bound or 1 for bound in range_boundaries(reference.decode()))
        yield Merge(top, bottom, left - 1, right - 1)


def _hidden_rows(source: bytes) -> set[int]:
    """openpyxl does not tell them when it only reads."""
    hidden, number = set(), 0
    for tag in _ROW_TAG.findall(source) if _HIDDEN.search(source) else ():
        number = int(given[1]) if (given := _ROW_NUMBER.search(tag)) else number + 1
        if _HIDDEN.search(tag):
            hidden.add(number)
    return hidden


def _read_sheet(sheet: Any, formulas: Any, source: bytes) -> Grid:
    gathered, visited = Rows(), 0
    zeros: list[tuple[int, int]] = []
    twins = formulas.iter_rows() if formulas is not None else repeat(())
    for number, (cells, twin) in enumerate(zip(sheet.iter_rows(), twins, strict=False), 1):
        visited += len(cells)
        if number > MAX_SHEET_ROWS or visited > _MAX_VISITED:
            raise sheet_too_large()
        if cells:
            texts = [_text(cell, twin[place] if twin else None) for place, cell in enumerate(cells)]
            zeros += [(number, at) for at, each in enumerate(twin) if each.data_type == "f" and texts[at] == "0"]
            while texts and not texts[-1]:
                texts.pop()
            gathered.add(number, texts)
    return sheet_grid(sheet.title, gathered.rows, _merges(source), _hidden_rows(source), zeros)


def read_workbook(parts: dict[str, bytes]) -> list[Grid]:
    """The visible sheets of an unpacked workbook. Raises `Refusal`."""
    try:
        with warnings.catch_warnings(action="ignore"):
            book = _load(parts, results=True)
            formulas = _load(parts, results=False) if any(map(_FORMULA.search, parts.values())) else None
            return [
                _read_sheet(sheet, formulas and formulas[sheet.title], parts.get(sheet._worksheet_path, b""))
                for sheet in book.worksheets
                if sheet.sheet_state == "visible"
            ]
    except Refusal:
        raise
    except Exception as error:
        # openpyxl answers a damaged file with errors of every kind.
        raise Refusal(DAMAGED) from error


class _InMemoryWriter(ExcelWriter):
    """openpyxl's own writes each sheet to a temporary file first, and prints a traceback when that disk is full."""

    def write_worksheet(self: Any, ws: Any) -> None:
        writer: Any = WorksheetWriter(ws, io.BytesIO())
        writer.write()
        ws._drawing, ws._rels = None, writer._rels
        self._archive.writestr(ws.path.removeprefix("/"), writer.read())
        self.manifest.append(ws)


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
    _InMemoryWriter(book, zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED)).save()
    return data.getvalue()
