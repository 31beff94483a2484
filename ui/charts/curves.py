"""The strokes and marks of a health curve, for a shared plot and for a panel alike."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtGui import QColor

from tracker.reports.charts import Curve
from tracker.reports.timeline import REFRESH
from ui.style.tokens import Tokens

_MOST_POINTS = 300

Point = tuple[int, int]


class Marks(NamedTuple):
    name: str
    symbol: str
    color: QColor
    size: int
    places: list[Point]


def stretches(curve: Curve) -> list[list[Point]]:
    """Level until the step before each change. A very long curve keeps every so-many points.

    An Emergency Refresh ends a stretch at the health that was left, and the next starts at the new.
    """
    kept = dict([*curve.points[: -1 : 1 + len(curve.points) // _MOST_POINTS], curve.points[-1]])
    given = {time: amount for time, amount in curve.refreshes[:_MOST_POINTS] if amount and curve.at(time) is not None}
    first, *later = sorted((kept | {time: curve.at(time) or 0 for time in given}).items())
    found = [[first]]
    for time, health in later:
        last_time, last_health = found[-1][-1]
        if time - 1 > last_time:
            found[-1].append((time - 1, last_health))
        found[-1].append((time, max(0, health - given[time]) if time in given else health))
        if time in given:
            found.append([(time, health)])
    found[-1].append((curve.end, curve.points[-1][1]))
    return found


def marks(curves: Sequence[Curve], tokens: Tokens) -> Iterator[Marks]:
    """Each kind of event that these curves have."""
    for name, symbol, color, size, times in (
        ("Burns", "flame", tokens.fire, 18, [curve.burns for curve in curves]),
        ("Falls", "cross", tokens.text, 11, [curve.falls for curve in curves]),
        (REFRESH, "ring", tokens.accent_text, 15, [tuple(time for time, _ in curve.refreshes) for curve in curves]),
    ):
        pairs = ((time, curve.at(time)) for curve, some in zip(curves, times, strict=True) for time in some)
        if places := [(time, health) for time, health in pairs if health is not None]:
            yield Marks(name, symbol, color, size, places[:: 1 + len(places) // _MOST_POINTS])
