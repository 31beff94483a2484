"""What a rule set found out about the odds, in terms that the window and the command line can show."""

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
    whole = int(chance * 200 + 1) // 2
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"
