"""Text into rows and cells.

The standard `csv` reader is not used: it loses the quotes of an unquoted `"Doc" Holliday`, takes a comment's stray
quote for the start of a cell, and cannot say in which row a quote was left open.
"""

import re
from collections.abc import Iterator
from functools import cache
from itertools import islice

from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted
from tracker.transfer.spreadsheets.cells import is_comment
from tracker.transfer.spreadsheets.grid import MAX_COLUMNS, Grid, GridRow, Rows, tidy
from tracker.transfer.spreadsheets.headers import SEARCHED_ROWS, NameHeaderRank, Vocabulary

_SEPARATORS = ("\t", ",", ";", "|")
_GAP = "  "
"""Stands for two spaces or more, as in a table that was lined up by hand."""
_WHOLE_LINES = "\n"
_DECLARED = re.compile(r'"?sep=(.)"?[,;\t ]*\n', re.IGNORECASE)
_OTHER_FORMAT = re.compile(
    r'\s*(?:\{\s*["}]|\[\s*[{"]|\[\s*\[\s*["\[{0-9]|%PDF|\{\\rtf|<\?xml|<!doctype|<html|<table)', re.IGNORECASE
)
_BULLET = re.compile(r"(?:[-*•]|[0-9]{1,4}[.)]) +(?=\S)")
_FENCE = re.compile(r"^```\w*$", re.MULTILINE)
_PROSE_COMMA = re.compile(r", (?=[^\W\d])")


@cache
def _patterns(separator: str) -> tuple[re.Pattern[str], re.Pattern[str], re.Pattern[str]]:
    """For one cell and what ends it, for a run of empty rows, and for the empty rest of a row."""
    mark = re.escape(separator[0])
    end = r" {2,}+" if separator == _GAP else r" ++" if separator == " " else mark
    pad = "" if separator[0] == " " else " *+" if separator == "\t" else r"[ \t\xa0]*+"
    bare = r"(?:[^ \n]++| (?! ))*+" if separator == _GAP else rf"[^{mark}\n]*+"
    doubled, escaped = r'"(?P<doubled>(?:[^"]++|"")*+)"', r'"(?P<escaped>(?:[^"\\\n]++|\\.)*+)"'
    cell = rf"{pad}(?:{doubled}{pad}|{escaped}{pad}|(?P<bare>{bare}))(?P<end>\n|{end})"
    return re.compile(cell), re.compile(rf'(?:[{mark},; \t\n]++|"")*+'), re.compile(rf"[{mark} ]*+\n")


def _split(text: str, separator: str, number: int) -> Iterator[tuple[int, list[str]]]:
    """Each row's number and cells. `text` ends in a line break."""
    cell, empty_rows, empty_rest = _patterns(separator)
    at = 0
    while at < len(text):
        if (empty := empty_rows.match(text, at)) and (start := text.rfind("\n", at, empty.end()) + 1):
            number, at = number + text.count("\n", at, start), start
            continue
        line_end = text.index("\n", at) + 1
        comment = is_comment(text[at:line_end])
        cells: list[str] = []
        while found := cell.match(text, at, line_end if comment else len(text)):
            at, bare = found.end(), found["bare"]
            if bare and bare[0] == '"' and bare.count('"') % 2 and not comment:
                raise Refusal(f"Row {number}: the quote before {quoted(bare[1:])} is not closed.")
            if found["escaped"] is not None:
                cells.append(tidy(re.sub(r'\\(["\\])', r"\1", found["escaped"])))
            else:
                cells.append(tidy(found["doubled"].replace('""', '"') if bare is None else bare))
            if found["end"] == "\n":
                break
            if len(cells) > MAX_COLUMNS:
                if not (rest := empty_rest.match(text, at)):
                    # The start of the broken row may still show which separator the file has.
                    yield number, cells
                    raise Refusal(f"Row {number} is too wide: a roster can have at most {MAX_COLUMNS} columns.")
                at = rest.end()
                break
        yield number, cells
        number += 1


def _opening(text: str, separator: str) -> list[GridRow]:
    """The first rows, as far as they can be read with this separator."""
    rows = []
    try:
        for number, cells in islice(_split(text, separator, 1), SEARCHED_ROWS):
            rows.append(GridRow(number, tuple(cells)))
    except Refusal:
        pass
    return rows


def _separator(text: str, vocabulary: Vocabulary) -> str:
    """The one that shows the best header; without any, the one that cuts the most rows."""
    openings = {separator: _opening(text, separator) for separator in (*_SEPARATORS, _GAP, " ")}

    def merit(separator: str) -> tuple[int, int]:
        rows = openings[separator]
        header = vocabulary.find_header(rows)
        known = 0 if header is None else vocabulary.known_in(rows[header])
        if separator not in _SEPARATORS:
            # Spaces part the words of titles and names too, so only a header that is known throughout counts.
            titles = GridRow(0, ()) if header is None else rows[header]
            sure = 1 < known == titles.filled and vocabulary.naming(titles) >= NameHeaderRank.CHARACTER
            return (known, -1) if sure else (-1, 0)
        if header is not None and len(rows[header].cells) > 1:
            return known, SEARCHED_ROWS + len(rows[header].cells)
        return known, sum(len(row.cells) > 1 for row in rows if not is_comment(row.cell(0)))

    best = max(openings, key=merit)
    rows = [row for row in openings[best] if not is_comment(row.cell(0))]
    if best == "," and any(len(row.cells) == 1 for row in rows) and merit(best)[1] <= SEARCHED_ROWS:
        # A list of names, such as "Smith, John".
        lines = (line for line in text.split("\n", SEARCHED_ROWS)[:-1] if line[:1] not in '#"')
        if not any("," in _PROSE_COMMA.sub("", line) for line in lines):
            return _WHOLE_LINES
    return best


def read_text(text: str, vocabulary: Vocabulary) -> Grid:
    """The table in a text whose lines end in a line feed. Raises `Refusal`."""
    text += "\n"
    if text.lstrip().startswith("```"):
        # As copied from a chat.
        text = _FENCE.sub("", text)
    if _OTHER_FORMAT.match(text):
        raise Refusal("It is not a roster: give rows of a spreadsheet, or a list of names.")
    if declared := _DECLARED.match(text):
        cut = _split(text[declared.end() :], declared[1], 2)
    else:
        cut = _split(text, _separator(text, vocabulary), 1)
    gathered = Rows()
    for number, cells in cut:
        gathered.add(number, cells)
    rows = gathered.rows
    if len(rows) > 1 and all(len(row.cells) == 1 and _BULLET.match(row.cells[0]) for row in rows):
        rows = [GridRow(row.number, (_BULLET.sub("", row.cells[0], count=1),)) for row in rows]
    return Grid(tuple(rows))
