"""What a rule set found out about the odds, in terms that the window and the command line can show."""

from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from tracker.model.records import Record, Who

NEVER = Fraction(0)


class Bar(Record, frozen=True):
    label: str
    chance: Fraction
    meaning: str
    """In words, for a tooltip and the command line."""
    grave: Fraction = NEVER
    """The part of the chance that drops someone."""
    who: Who | None = None
    """Whose team's color it takes, as a part of a whole."""


class Chart(Record, frozen=True):
    caption: str
    bars: tuple[Bar, ...]
    who: Who | None = None
    """Whose team's color it takes."""
    whole: bool = False
    """Its bars add up to certainty, and are drawn as the parts of one."""
    working: str = ""
    """Where the caption's figures come from, for its tooltip."""


class Odds(Record, frozen=True):
    """What a rule set's `odds(trial)` returns."""

    data: dict[str, Any]
    """For JSON. Fractions become strings."""
    charts: tuple[Chart, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences, the weightiest first."""
    title: str = "Odds"


def percent(chance: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    if isinstance(chance, Fraction):
        # The same, without making two more fractions.
        return _spelled((200 * chance.numerator // chance.denominator + 1) // 2, chance)
    return _spelled(int(chance * 200 + 1) // 2, chance)


def percents(parts: Sequence[Fraction]) -> list[str]:
    """The parts of a certainty, in figures that add up to 100. "<1%" counts as 0, and ">99%" as 100.

    The largest remainders are rounded up. Equal parts get equal figures wherever the sum allows.
    """
    wholes = [int(100 * part) for part in parts]
    spare = round(100 * sum(parts)) - sum(wholes)
    alike: dict[Fraction, list[int]] = {}
    for place in sorted(range(len(parts)), key=lambda at: (wholes[at] - 100 * parts[at], -parts[at])):
        if 100 * parts[place] != wholes[place]:
            alike.setdefault(parts[place], []).append(place)
    raised: list[int] = []
    passed_over: list[int] = []
    for places in alike.values():
        (raised if len(raised) + len(places) <= spare else passed_over).extend(places)
    for place in [*raised, *passed_over][:spare]:
        wholes[place] += 1
    return list(map(_spelled, wholes, parts))


def _spelled(whole: int, chance: Fraction | float) -> str:
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
