"""What GMs write in place of the plain value: dice for HP, a modifier for a score, "3x Orc" in a list."""

import re
from collections.abc import Sequence

from tracker.transfer.import_plan import KnownCreatures
from tracker.transfer.spreadsheets.cells import whole_number

_MODIFIERS = range(-5, 11)
_DICE = re.compile(r"([0-9]{1,3}) ?d([0-9]{1,3})(?: ?([+-]) ?([0-9]{1,4}))?", re.IGNORECASE)
_TIMES = re.compile(r"([1-9][0-9]{0,2}) ?[x×] (.+)|(.+) [x×] ?([1-9][0-9]{0,2})")
_SO_MANY = re.compile(r"([1-9][0-9]{0,2}) (.+)")
_PLURALS = (("", ""), ("s", ""), ("es", ""), ("ves", "f"), ("ies", "y"))
_MONTHS = {"feb": "2", "apr": "4", "aug": "8"}
# Day and month change places from one country to the next, but one of them is the 1.
_FRACTION_AS_DATE = re.compile(
    r"[0-9]{4}-(?:01-0([248])|0([248])-01)|0?([248])[-. ]+jan|0?1[-. ]+(feb|apr|aug)", re.IGNORECASE
)


def is_signed(cell: str) -> bool:
    return cell.startswith(("+", "-", "−", "–")) and whole_number(cell) in _MODIFIERS


def are_modifiers(cells: Sequence[str]) -> bool:
    """Whether a table's ability columns hold modifiers throughout, so that a 3 there is +3."""
    return any(map(is_signed, cells)) and all(whole_number(cell) in _MODIFIERS for cell in cells)


def average_of(cell: str) -> int | None:
    """11 from "2d8+2"."""
    found = _DICE.fullmatch(cell)
    return found and max(1, int(found[1]) * (int(found[2]) + 1) // 2 + int(f"{found[3] or ''}{found[4] or 0}"))


def fraction_of_date(cell: str) -> str | None:
    """A spreadsheet turns a challenge of 1/4 into the 4th of January or the 1st of April."""
    found = _FRACTION_AS_DATE.fullmatch(cell)
    if found is None:
        return None
    below = next(filter(None, found.groups())).lower()
    return f"1/{_MONTHS.get(below, below)}"


def counted_name(line: str, known: KnownCreatures) -> tuple[int, str] | None:
    """From "3x Orc" and "Orc x3". "3 orcs" needs the bestiary, since "7 Samurai" may be a name."""
    if found := _TIMES.fullmatch(line):
        return int(found[1] or found[4]), found[2] or found[3]
    if found := _SO_MANY.fullmatch(line):
        singulars = (found[2].removesuffix(many) + one for many, one in _PLURALS if found[2].endswith(many))
        if creature := next(filter(None, map(known, singulars)), None):
            return int(found[1]), creature.name
    return None
