"""The tables in a Markdown text, such as a page of a GM's notes."""

import re

from msgspec.structs import replace

from tracker.transfer.spreadsheets.grid import MAX_COLUMNS, Grid, Rows, tidy
from tracker.transfer.spreadsheets.markup import without_markup

_QUOTING = re.compile(r"[ \t>]*")
_RULE = re.compile(r"\|?(?: *+:?-++:? *+\|)++(?: *+:?-++:? *+)?")
# A bar within a wiki link, or after a backslash, parts no cells.
_CELL = re.compile(r"((?:\[\[[^\[\]]{0,300}\]\]|\\.|[^|])*+)\|?")
_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_HEADING = re.compile(r"#{1,6} +(.*)")


def _unquoted(cell: str) -> str:
    """A converter from CSV may leave its quotes on."""
    return found[1].replace('""', '"') if (found := _QUOTED.fullmatch(cell.strip())) else cell


def _cells(line: str) -> list[str]:
    cells = [found[1] for found in _CELL.finditer(line.removeprefix("|")) if found[0]]
    return [tidy(without_markup(_unquoted(cell))) for cell in cells[: MAX_COLUMNS + 1]]


def markdown_tables(text: str) -> list[Grid]:
    """Each table under its heading, if there are any. A row's number is its line's. Raises `Refusal`."""
    if "|" not in text or "-" not in text:
        return []
    lines = [line[_QUOTING.match(line).end() :].strip() for line in text.split("\n")]  # type: ignore[union-attr]
    tables: list[Grid] = []
    heading, at, has_prose = "", 0, False
    while at < len(lines):
        if "|" in lines[at] and at + 1 < len(lines) and _RULE.fullmatch(lines[at + 1]):
            gathered = Rows()
            gathered.add(at + 1, _cells(lines[at]))
            at += 2
            while at < len(lines) and "|" in lines[at]:
                gathered.add(at + 1, _cells(lines[at]))
                at += 1
            tables.append(Grid(tuple(gathered.rows), heading or f"Table {len(tables) + 1}", kind="table"))
            heading = ""
            continue
        if found := _HEADING.fullmatch(lines[at]):
            heading = without_markup(found[1][:200])
        has_prose = has_prose or bool(lines[at] and not lines[at].startswith("```"))
        at += 1
    remarks = ("The text around the table is passed over.",) * has_prose
    return [replace(table, remarks=remarks) for table in tables if table.rows]
