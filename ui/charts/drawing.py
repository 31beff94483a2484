"""Drawing the charts of the fight on a plot."""

import math
from collections.abc import Sequence
from functools import partial
from itertools import pairwise

import shiboken6
from PySide6.QtCore import Qt
from PySide6.QtGui import QFontMetrics

from tracker.reports.charts import BarChart, Chart, HealthChart
from tracker.reports.html import PICTURE_WIDTH
from ui.charts import curves
from ui.charts.looks import DOTTED, Key
from ui.charts.panels import PANEL_HEIGHT, PanelGrid, draw_panels
from ui.charts.plot import AXIS_PX, Plot
from ui.style import theme, tokens
from ui.widgets import text_width

_MARGIN = 12
_MOST_SYMBOLS = 8
_ROW_HEIGHT = 44
_STACKED_LOOKS = (0, 2, 1)


def draw_chart(chart: Chart, plot: Plot, titled: bool = True) -> None:
    plot.title = chart.title if titled else ""
    plot.setAccessibleDescription(chart.in_words)
    if isinstance(chart, HealthChart) and chart.panels:
        draw_panels(chart, plot)
    elif isinstance(chart, HealthChart):
        _draw_health(chart, plot)
    else:
        _draw_bars(chart, plot)


def picture(chart: Chart, tokens: tokens.Tokens) -> bytes:
    """A PNG of the width of a report's page."""
    plot = Plot(chart.title, tokens)
    width = PICTURE_WIDTH - 2 * _MARGIN
    if isinstance(chart, BarChart):
        height = 70 + max(2, len(chart.rows)) * 22
    else:
        height = 50 + max(130, PanelGrid.of(chart, width).rows * PANEL_HEIGHT) if chart.panels else 270
    plot.resize(width, height)
    plot.draw(partial(draw_chart, chart))
    try:
        return plot.png()
    finally:
        # The command line has no event loop to delete it later.
        shiboken6.delete(plot)


def _stride(extent: float, most: float) -> int:
    """The smallest of 1, 2, 5, 10, 20… that parts `extent` in no more than `most`."""
    least = max(1.0, extent / max(1.0, most))
    power = 10 ** math.floor(math.log10(least))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= least))


def _numbers(low: int, high: int, most: float) -> list[tuple[float, str]]:
    stride = _stride(high - low, most)
    return [(value, str(value)) for value in range(-(-low // stride) * stride, high + 1, stride)]


def _draw_rounds(chart: HealthChart, plot: Plot) -> None:
    ends = [time for time, _ in chart.rounds[1:]] + [chart.length]
    room = (plot.width() - 40) / chart.length
    word = "Round " if len(chart.rounds) * 70 < plot.width() - 40 else "R"
    stride = _stride(len(chart.rounds), plot.width() / 36)
    ticks: list[tuple[float, str]] = []
    for (start, number), end in list(zip(chart.rounds, ends, strict=False))[::stride]:
        if start:
            plot.rule(start, theme.mix(plot.tokens.panel, plot.tokens.outline, 0.6))
        middle = (start + end) / 2
        if not ticks or (middle - ticks[-1][0]) * room > 8 * len(f"{word}{number}"):
            ticks.append((middle, f"{word}{number}"))
    plot.axis("bottom", ticks or _numbers(0, chart.length, plot.width() / 60))


def _draw_health(chart: HealthChart, plot: Plot) -> None:
    healths = [health for curve in chart.curves for _, health in curve.points]
    low, high = min(0, *healths), max(1, *healths)
    spare, aside = (high - low) * 0.05, chart.length * 10 / max(100, plot.width())
    plot.span((-aside, chart.length + aside), (low - spare, high + spare))
    numbers = _numbers(low, high, plot.height() / 45)
    # Left to itself, the axis finds its width by painting, and the chart is then painted again.
    widest = max(text_width(words, theme.font(AXIS_PX)) for _, words in numbers)
    plot.axis("left", numbers, grid=True, room=math.ceil(widest) + 10)
    _draw_rounds(chart, plot)
    for look, curve in enumerate(chart.curves):
        changes = [time for time, _ in curve.points[:: 1 + len(curve.points) // _MOST_SYMBOLS]]
        color, stretches = plot.team_color(curve.color), curves.stretches(curve)
        for before, after in pairwise(stretches):
            plot.stroke(*_apart(before), color, look)
            plot.stroke(*_apart([before[-1], after[0]]), plot.tokens.accent_text, DOTTED)
        plot.line(*_apart(stretches[-1]), color, curve.name, look, () if curve.refreshes else changes)
    for marks in curves.marks(chart.curves, plot.tokens):
        plot.marks(*_apart(marks.places), marks.color, marks.symbol, marks.name, marks.size)


def _apart(points: Sequence[curves.Point]) -> tuple[list[int], list[int]]:
    return [x for x, _ in points], [y for _, y in points]


def _lay_out_rows(chart: BarChart, plot: Plot, high: int, slots: float, label: str) -> None:
    """Names on the left, and room for the widest `label` after the longest bar."""
    metrics = QFontMetrics(theme.font(AXIS_PX))
    names = [metrics.elidedText(row.name, Qt.TextElideMode.ElideMiddle, plot.width() // 3) for row in chart.rows]
    left = max(map(metrics.horizontalAdvance, names)) + 10
    across = max(40, plot.width() - left - 6)
    bars = max(20, across - metrics.horizontalAdvance(label) - 10)
    plot.box.invertY(True)
    plot.span((0, high * across / bars), (-0.5, slots - 0.5))
    plot.axis("left", enumerate(names), room=left)
    plot.axis("bottom", _numbers(0, high, bars / 40), grid=True)


def _draw_bars(chart: BarChart, plot: Plot) -> None:
    count, tall = len(chart.measures), plot.height() - 60
    values = [[value or 0 for value in row.values] for row in chart.rows]
    ends = [sum(each) if chart.stacked else max(each) for each in values]
    slots = max(len(values), tall / _ROW_HEIGHT)
    thickness = 0.6 if chart.stacked else 0.8 / count
    offsets = [0 if chart.stacked else (measure - (count - 1) / 2) * thickness for measure in range(count)]
    if chart.stacked or tall / slots * thickness < AXIS_PX - 1:
        told = (" / ".join("–" if value is None else str(value) for value in row.values) for row in chart.rows)
        labels = [(ends[place], float(place), words) for place, words in enumerate(told)]
    else:
        labels = [
            (value, place + offset, str(value))
            for place, row in enumerate(chart.rows)
            for value, offset in zip(row.values, offsets, strict=True)
            if value is not None
        ]
    _lay_out_rows(chart, plot, max(ends), slots, max((words for *_, words in labels), key=len))
    for measure, look in enumerate(_STACKED_LOOKS if chart.stacked else range(count)):
        for color in {row.color for row in chart.rows}:
            places = [place for place, row in enumerate(chart.rows) if row.color == color]
            plot.bars(
                [place + offsets[measure] for place in places],
                [values[place][measure] for place in places],
                plot.team_color(color),
                look=look,
                width=thickness * 0.88,
                across=True,
                starts=[sum(values[place][:measure]) for place in places] if chart.stacked else None,
            )
        plot.keys.append(Key(chart.measures[measure], plot.tokens.muted, hatch=look))
    for x, y, words in labels:
        plot.text(x, y, words, plot.tokens.text, (0, 0.5))
