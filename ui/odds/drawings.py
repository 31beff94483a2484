"""What the plots of odds and forecasts show. Each function is for `Plot.draw`."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import ceil
from typing import TYPE_CHECKING

import tracker
from tracker.model.records import Who
from tracker.text.sentences import counted

if TYPE_CHECKING:
    from tracker.forecast.tally import ForecastTally
    from tracker.odds import Bar, Chart
    from ui.charts.plot import Plot

LABELLED_HEIGHT = 42
"""The least height at which a chart of odds has room for its labels."""
_GAP = 2
_SEAM = 0.006
_FEW_BARS = 8
_MOST_LABELS = 14
_LABEL_LETTERS = 64
_PERCENT_TICKS = [(share / 4, f"{25 * share}%") for share in range(5)]


def shortened(label: str, room: int) -> str:
    """Cut from the middle, since numbered names differ only at the end."""
    return label if len(label) <= room else f"{label[: room - 3].rstrip()}…{label[-2:].lstrip()}"


def _draw_whole(parts: Sequence[Bar], teams: Mapping[Who, int], plot: Plot) -> None:
    """Side by side, each with a hatching of its own, in the order in which the caption names them."""
    starts = [0.0, *accumulate(float(part.chance) for part in parts)]
    for look, part in enumerate(parts):
        color = plot.tokens.outline if part.who is None else plot.team_color(teams[part.who])
        plot.bars([0], [max(0, float(part.chance) - _SEAM)], color, look=look, across=True, starts=[starts[look]])
    for side in ("left", "bottom"):
        plot.axis(side, shown=False)
    plot.span((0, 1), (-0.5, 0.5))
    plot.tip = lambda x, _: parts[bisect(starts, x, 1, len(parts)) - 1].meaning


def draw_odds(charts: Sequence[Chart], teams: Mapping[Who, int], plot: Plot, labelled: bool = True) -> None:
    """One chart, or two back to back. `teams` has the color of everyone whom they name."""
    if charts[0].whole:
        _draw_whole(charts[0].bars, teams, plot)
        return
    placed: dict[int, Bar] = {}
    ticks = []
    reach = max(len(chart.bars) for chart in charts)
    slots = reach * len(charts)
    step, room = ceil(slots / _MOST_LABELS), max(5, _LABEL_LETTERS // slots)
    for number, chart in enumerate(charts):
        leftward = len(charts) == 2 and number == 0
        places = [-_GAP - place if leftward else place for place in range(len(chart.bars))]
        color = plot.tokens.accent_text if chart.who is None else plot.team_color(teams[chart.who])
        mild = [float(bar.chance - bar.grave) for bar in chart.bars]
        plot.bars(places, mild, color)
        plot.bars(places, [float(bar.grave) for bar in chart.bars], color, look=1, starts=mild)
        placed |= zip(places, chart.bars, strict=True)
        ticks += [(place, shortened(placed[place].label, room)) for place in places[::step]]
    tallest = float(max(bar.chance for bar in placed.values())) or 1
    numbered = labelled and slots <= _FEW_BARS
    if numbered:
        for place, bar in placed.items():
            plot.text(place, float(bar.chance), tracker.percent(bar.chance), plot.tokens.text)
    plot.axis("left", shown=False)
    plot.axis("bottom", ticks, shown=labelled)
    left = -_GAP - reach + 1 if len(charts) == 2 else 0
    plot.span((left - 0.6, reach - 0.4), (0, tallest * (1.7 if numbered else 1.02)))
    plot.tip = lambda x, _: placed[round(x)].meaning if round(x) in placed else ""


def draw_lengths(tally: ForecastTally, plot: Plot) -> None:
    rounds = range(min(tally.lengths), max(tally.lengths) + 1)
    shares = [tally.share(tally.lengths[length]) for length in rounds]
    plot.bars(rounds, shares, plot.tokens.bars[1])
    plot.axis("left", [(0, "0%"), (max(shares), tracker.percent(max(shares)))], grid=True)
    plot.axis("bottom", [(length, str(length)) for length in rounds[:: ceil(len(rounds) / 8)]])
    plot.span((rounds[0] - 0.9, rounds[-1] + 0.9), (0, max(shares) * 1.12))
    figures = tally.length_percents()
    plot.tip = lambda x, _: f"{counted(round(x), 'round')}: {figures.get(round(x), '0%')}" if round(x) in rounds else ""


def change_in_words(change: int) -> str:
    return f"{change} more" if change > 0 else f"{-change} fewer" if change else "As it is"


def draw_what_if(changes: Sequence[int], tallies: Sequence[ForecastTally], party: int, color: int, plot: Plot) -> None:
    played = {change: tally for change, tally in zip(changes, tallies, strict=True) if tally.fights}
    shares = [tally.share(tally.wins[party]) for tally in played.values()]
    margins = [tally.margin(tally.wins[party]) for tally in played.values()]
    lows = [max(0, share - margin) for share, margin in zip(shares, margins, strict=True)]
    highs = [min(1, share + margin) for share, margin in zip(shares, margins, strict=True)]
    plot.rule(0, plot.tokens.outline, look=1)
    plot.errors(list(played), lows, highs, plot.tokens.text)
    plot.line(list(played), shares, plot.team_color(color), dots=True)
    plot.axis("left", _PERCENT_TICKS, grid=True)
    plot.axis("bottom", [(change, f"{change:+}".replace("-", "−") if change else "now") for change in changes])
    plot.span((changes[0] - 0.5, changes[-1] + 0.5), (-0.06, 1.06))

    def tip(x: float, _: float) -> str:
        tally = played.get(round(x))
        return f"{change_in_words(round(x))}: {tally.with_margin(tally.wins[party])}" if tally else ""

    plot.tip = tip
