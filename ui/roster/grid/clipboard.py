"""Cells as spreadsheets put them on the clipboard: tabs between them, and quotes around a cell with a line break."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from tracker.ruleset.definition import AnyRuleSet

MOST_PASTED_ROWS = 200
"""Beyond this, the import is quicker and shows first what it will do."""


def cells_from(text: str) -> list[list[str]]:
    text = text.lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n").rstrip("\n")
    try:
        return [row or [""] for row in csv.reader(io.StringIO(text), delimiter="\t", strict=True)]
    except csv.Error:
        # A quote that is only part of a name, as in "Doc" Voss.
        return [line.split("\t") for line in text.split("\n")]


def text_from(rows: Iterable[Sequence[str]]) -> str:
    """A name such as =1+1 stays text in a spreadsheet."""
    from tracker.transfer.spreadsheets.cells import guard, whole_number

    out = io.StringIO()
    safe = (
        [cell if whole_number(cell) is not None else guard(cell) for cell in row] if any(row) else [] for row in rows
    )
    csv.writer(out, delimiter="\t", lineterminator="\n").writerows(safe)
    return out.getvalue().removesuffix("\n")


def is_for_import(text: str, rules: AnyRuleSet) -> bool:
    """Whether pasted text is a roster with a header of its own, rather than cells to put where the cursor is."""
    from tracker.transfer.sources import is_a_document
    from tracker.transfer.spreadsheets.headers import Vocabulary

    lines = text.strip().splitlines()
    if len(lines) > MOST_PASTED_ROWS or text.lstrip().startswith("```") or is_a_document(text):
        return True
    vocabulary = Vocabulary(rules)
    for line in lines[: min(5, len(lines) - 1)]:
        meanings = {vocabulary.meaning(title.strip()) for title in re.split(r"[\t,;|]", line[:2000])} - {None}
        if len(meanings) > 1 or line.strip().casefold().split("\t")[0] == "name":
            return True
    return False
