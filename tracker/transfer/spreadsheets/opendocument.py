"""LibreOffice's .ods workbooks. Libraries give their values, but not which cells are merged or rows hidden."""

from collections.abc import Iterator
from itertools import islice
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from tracker.text.refusal import Refusal
from tracker.transfer.spreadsheets.grid import MAX_CELL_LENGTH, MAX_COLUMNS, Grid, Rows, tidy
from tracker.transfer.spreadsheets.sheet_cells import (
    DAMAGED,
    MAX_SHEET_ROWS,
    Merge,
    sheet_grid,
    sheet_too_large,
    text_of,
)

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}" for part in ("office", "style", "table", "text")
)


def _count(element: Element, name: str) -> int:
    return max(1, int(element.get(name, "1")))


def _words(element: Element) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if child.tag == f"{_TEXT}s":
            yield " " * min(_count(child, f"{_TEXT}c"), MAX_COLUMNS)
        elif child.tag in (f"{_TEXT}tab", f"{_TEXT}line-break"):
            yield "\t" if child.tag.endswith("tab") else "\n"
        else:
            yield from _words(child)
        yield child.tail or ""


def _value(cell: Element) -> str:
    shown = "\n".join("".join(islice(_words(each), MAX_CELL_LENGTH)) for each in cell.findall(f"{_TEXT}p"))
    kind = cell.get(f"{_OFFICE}value-type")
    if kind in ("float", "currency", "percentage") and not shown.startswith("#"):
        return text_of(float(cell.get(f"{_OFFICE}value", "")))
    if kind in ("date", "boolean"):
        return cell.get(f"{_OFFICE}{kind}-value", shown)
    # A formula without a result must not pass for an empty cell.
    return tidy(shown) if shown or kind else cell.get(f"{_TABLE}formula", "").removeprefix("of:")


def _read_sheet(sheet: Element) -> Grid:
    gathered, merges, hidden, zeros = Rows(), [], set(), []
    number = 1
    folded = {
        row
        for group in sheet.iter(f"{_TABLE}table-row-group")
        if group.get(f"{_TABLE}display") == "false"
        for row in group.findall(f"{_TABLE}table-row")
    }
    for row in sheet.iter(f"{_TABLE}table-row"):
        texts: list[str] = []
        place = 0
        for cell in row:
            repeats = _count(cell, f"{_TABLE}number-columns-repeated")
            if text := _value(cell) if cell.tag == f"{_TABLE}table-cell" else "":
                if place + repeats > MAX_COLUMNS:
                    raise sheet_too_large()
                texts += [""] * (place - len(texts)) + [text] * repeats
                down, across = (_count(cell, f"{_TABLE}number-{way}-spanned") - 1 for way in ("rows", "columns"))
                merges += [Merge(number, number + down, place, place + across)] * bool(down or across)
                zeros += [(number, place)] * (text == "0" and f"{_TABLE}formula" in cell.attrib)
            place += repeats
        # A sheet ends in an empty row that is repeated a million times.
        end = number + _count(row, f"{_TABLE}number-rows-repeated")
        if texts and end - 1 > MAX_SHEET_ROWS:
            raise sheet_too_large()
        for each in range(number, end) if texts else ():
            gathered.add(each, texts)
            if row.get(f"{_TABLE}visibility", "visible") != "visible" or row in folded:
                hidden.add(each)
        number = end
    return sheet_grid(sheet.get(f"{_TABLE}name", ""), gathered.rows, merges, hidden, zeros)


def read_opendocument(content: bytes) -> list[Grid]:
    """The visible sheets in an unpacked `content.xml`. Raises `Refusal`."""
    try:
        root = ElementTree.fromstring(content)
        hiding = {
            style.get(f"{_STYLE}name")
            for style in root.iter(f"{_STYLE}style")
            if any(each.get(f"{_TABLE}display") == "false" for each in style)
        }
        sheets = root.iterfind(f"{_OFFICE}body/*/{_TABLE}table")
        return [_read_sheet(sheet) for sheet in sheets if sheet.get(f"{_TABLE}style-name") not in hiding]
    except (ElementTree.ParseError, ValueError, LookupError, RecursionError) as error:
        raise Refusal(DAMAGED) from error
