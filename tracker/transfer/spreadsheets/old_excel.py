"""The .xls workbooks of Excel before 2007."""

import io
from typing import Any

import xlrd

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.grid import Grid, Rows
from tracker.transfer.spreadsheets.sheet_cells import Merge, sheet_grid, text_of


def _value(cell: Any, date_mode: int) -> str:
    if cell.ctype == xlrd.XL_CELL_DATE:
        return text_of(xlrd.xldate_as_datetime(cell.value, date_mode))
    if cell.ctype == xlrd.XL_CELL_ERROR:
        return str(xlrd.error_text_from_code.get(cell.value, "#VALUE!"))
    return text_of(bool(cell.value) if cell.ctype == xlrd.XL_CELL_BOOLEAN else cell.value)


def _read_sheet(sheet: Any, date_mode: int) -> Grid:
    gathered = Rows()
    for place in range(sheet.nrows):
        if any(value != "" for value in sheet.row_values(place)):
            texts = [_value(cell, date_mode) for cell in sheet.row(place)]
            while texts and not texts[-1]:
                texts.pop()
            gathered.add(place + 1, texts)
    merges = (Merge(top + 1, below, left, beyond - 1) for top, below, left, beyond in sheet.merged_cells)
    hidden = {place + 1 for place, row in sheet.rowinfo_map.items() if row.hidden}
    return sheet_grid(sheet.name, gathered.rows, merges, hidden)


def read_old_excel(data: bytes) -> list[Grid]:
    """The visible sheets. Raises `Refusal`."""
    try:
        # xlrd prints its warnings unless it is given a log.
        book = xlrd.open_workbook(file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO())
        return [_read_sheet(sheet, book.datemode) for sheet in book.sheets() if not sheet.visibility]
    except Refusal:
        raise
    except Exception as error:
        # xlrd answers a damaged file with errors of every kind.
        raise Refusal("It is a damaged .xls workbook, or has a password; save it as a plain .xlsx or CSV.") from error
