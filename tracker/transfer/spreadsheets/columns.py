"""Where a table's header is and what each column means: guessed here, and corrected by the GM in the preview."""

import re
from collections.abc import Sequence

from tracker.model.records import Record
from tracker.text.sentences import fold
from tracker.transfer.spreadsheets.cells import is_comment, is_total, plain_text, whole_number
from tracker.transfer.spreadsheets.grid import Grid, GridRow
from tracker.transfer.spreadsheets.headers import NameHeaderRank, Vocabulary

INTO_NOTES = "+notes"
LEFT_OUT = "+nothing"

_INDEX = re.compile(r"|#|unnamed: ?0|index|idx|level_0|row(?: ?(?:id|no\.?|number|#))?|\.\.\.1|column ?1", re.I)
_PERHAPS_INDEX = re.compile(r"id|n[or°º]?\.?|num(?:ber)?|x|line|pos\.?", re.I)
_LIST_ITEM = re.compile(r"(?:[-*•>]|#+) ")
_RULE = re.compile(r"[-=:+| ]*")


class Layout(Record, frozen=True):
    """`header` is a place in the grid's rows. A meaning is a `Vocabulary`'s, `INTO_NOTES` or `LEFT_OUT`."""

    header: int | None
    titles: tuple[str, ...]
    meanings: tuple[str, ...]
    unsure: bool = False
    """Several columns and no header: only the GM can say what they are."""


def _is_rule(row: GridRow) -> bool:
    """A line drawn under a header."""
    return all(_RULE.fullmatch(cell) for cell in row.cells) and any(len(cell) > 2 for cell in row.cells)


def _is_prose(row: GridRow) -> bool:
    """A heading, a sentence or a list's item, which may have been cut at its commas."""
    cells = [cell for cell in row.cells if cell]
    if any(whole_number(cell) is not None for cell in cells):
        return False
    words = len(cells[0].split())
    if len(cells) == 1 and (_LIST_ITEM.match(cells[0]) or cells[0].endswith(":") or words > 8):
        return True
    return words > 2 and cells[-1].endswith((".", "!", "?")) and not cells[-1].endswith(("Jr.", "Sr."))


def _sums_up(last: GridRow, others: list[GridRow]) -> bool:
    sums = {place: number for place, cell in enumerate(last.cells) if (number := whole_number(cell)) is not None}
    # Cells such as "6/10" hide a sum, but a row of totals also leaves most cells empty.
    sparse = 1 < last.filled < min(row.filled for row in others) - 1
    return sparse or any(
        number == sum(whole_number(row.cell(place)) or 0 for row in others) for place, number in sums.items()
    )


def body(grid: Grid, header: int | None) -> tuple[list[GridRow], list[GridRow]]:
    """The rows of combatants, and those that are passed over although they might have been one."""
    rows: list[GridRow] = []
    passed = [row for row in grid.rows[: header or 0] if not is_comment(row.cell(0))]
    again = None if header is None else [fold(cell) for cell in grid.rows[header].cells if cell]
    after_the_table, last_number = False, None
    for row in grid.rows[0 if header is None else header + 1 :]:
        apart = after_the_table or row.number - 1 != last_number
        last_number = row.number
        after_the_table = bool(rows and apart and again and len(again) > 1 and _is_prose(row))
        if after_the_table:
            passed.append(row)
        elif is_comment(row.cell(0)):
            passed += [row] * (row.filled > 1 or not re.match(r"(#+|//)( |$)", row.cells[0]))
        elif again and len(again) > 1 and [fold(cell) for cell in row.cells if cell] == again:
            continue
        elif header is None and row.filled == 1 and row.cell(0).endswith(":"):
            # A heading in a bare list.
            passed.append(row)
        elif not _is_rule(row):
            rows.append(row)
    if len(rows) > 1 and is_total(next(filter(None, rows[-1].cells))) and _sums_up(rows[-1], rows[:-1]):
        passed.append(rows.pop())
    return rows, passed


def _is_index(title: str, cells: list[str]) -> bool:
    numbers = [number for cell in cells if (number := whole_number(cell)) is not None]
    if not numbers or len(numbers) < len(cells):
        return False
    counts_up = numbers[0] in (0, 1) and numbers == list(range(numbers[0], numbers[0] + len(numbers)))
    if _INDEX.fullmatch(title):
        return counts_up or len(set(numbers)) == len(numbers)
    return counts_up and bool(_PERHAPS_INDEX.fullmatch(title))


def layout_named(grid: Grid, vocabulary: Vocabulary, names: Sequence[str]) -> Layout:
    """The columns as the GM names them, in place of any header. "-" or nothing leaves one out."""
    header = vocabulary.find_header(grid.rows)
    if header is not None and any(whole_number(cell) is not None for cell in grid.rows[header].cells):
        header = None
    titles = tuple("" if name.strip() == "-" else name.strip() for name in names)
    meanings = tuple((vocabulary.meaning(title) or INTO_NOTES) if title else LEFT_OUT for title in titles)
    return Layout(header, titles, meanings)


def layout_under(grid: Grid, vocabulary: Vocabulary, header: int | None) -> Layout:
    """What the columns seem to mean, given the header's row."""
    rows = body(grid, header)[0]
    titles = [" ".join(plain_text(cell).split()) for cell in grid.rows[header].cells] if header is not None else []
    one_short = titles and rows and all(len(row.cells) == len(titles) + 1 and row.cells[-1] for row in rows)
    if one_short and _is_index("row", [row.cells[0] for row in rows]) and vocabulary.meaning(titles[0]) == "name":
        # R writes no title over its row numbers.
        titles.insert(0, "")
    width = len(titles) or max((len(row.cells) for row in rows), default=0)
    titles += [""] * (width - len(titles))
    columns = [[row.cell(place) for row in rows] for place in range(width)]
    used = [place for place in range(width) if any(columns[place])]
    meanings = [
        vocabulary.meaning(title) or (INTO_NOTES if at in used else LEFT_OUT) for at, title in enumerate(titles)
    ]
    for place in used[:1] if len(used) > 1 else ():
        if meanings[place] == INTO_NOTES and _is_index(titles[place], columns[place]):
            meanings[place] = LEFT_OUT
            used.remove(place)
    names = [place for place in range(width) if meanings[place] == "name"]
    names.sort(key=lambda place: -vocabulary.claim(titles[place]))
    best = [place for place in names if vocabulary.claim(titles[place]) >= NameHeaderRank.CHARACTER] or names[:1]
    for place in set(names) - set(best):
        meanings[place] = INTO_NOTES if place in used else LEFT_OUT
    if not names and used and not titles[used[0]]:
        meanings[used[0]] = "name"
    return Layout(header, tuple(titles), tuple(meanings), unsure=header is None and len(used) > 1)
