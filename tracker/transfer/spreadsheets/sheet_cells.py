"""What every kind of workbook has in common: values as text, merged cells and hidden rows."""

import datetime
import re
from bisect import bisect_left, bisect_right
from collections.abc import Collection, Iterable
from typing import NamedTuple

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.grid import MAX_CELLS, MAX_COLUMNS, Grid, GridRow, tidy

MAX_SHEET_ROWS = 100_000
DAMAGED = "The workbook is damaged, or is no spreadsheet; save it again as .xlsx, .ods or CSV."


class Merge(NamedTuple):
    """Rows by their numbers, and columns by their places from 0. Both ends are included."""

    top: int
    bottom: int
    left: int
    right: int


def sheet_too_large() -> Refusal:
    return Refusal(f"The sheet is too large: it reaches past row {MAX_SHEET_ROWS:,} or column {MAX_COLUMNS}.")


def text_of(value: object) -> str:
    if isinstance(value, datetime.datetime):
        return value.isoformat(" ").removesuffix(" 00:00:00")
    if isinstance(value, float):
        # Fifteen digits are what Excel shows; four decimals keep 1.125 from looking like thousands.
        text = f"{value:.15g}"
        return f"{text}0" if re.fullmatch(r"-?[1-9]\.[0-9]{3}", text) else text
    return tidy(str(value))


def sheet_grid(
    title: str,
    rows: list[GridRow],
    merges: Iterable[Merge],
    hidden: Collection[int],
    zero_formulas: Iterable[tuple[int, int]] = (),
) -> Grid:
    """A cell that is merged downwards, such as a team's, is written into each of its rows."""
    width = max((len(row.cells) for row in rows), default=0)
    cells = {row.number: [*row.cells, *[""] * (width - len(row.cells))] for row in rows}
    numbers = list(cells)
    continued: dict[int, list[int]] = {}
    spans: dict[int, list[tuple[int, int]]] = {}
    covered = 0
    for top, bottom, left, right in merges:
        if top not in cells or not 0 <= left < width:
            continue
        within = numbers[bisect_left(numbers, top) : bisect_right(numbers, bottom)]
        if (covered := covered + len(within)) > MAX_CELLS:
            raise Refusal(DAMAGED)
        for number in within:
            cells[number][left] = cells[top][left]
            if number > top:
                continued.setdefault(number, []).append(left)
            if right > left:
                spans.setdefault(number, []).append((left, min(right, width - 1)))
    filled = (
        GridRow(number, tuple(texts), number in hidden, tuple(continued.get(number, ())), tuple(spans.get(number, ())))
        for number, texts in cells.items()
    )
    return Grid(tuple(filled), title, zero_formulas=frozenset(zero_formulas))
