"""One chart of the fight at a time, with a pointer that the mouse or the arrow keys move over steps or bars."""

from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from tracker.reports.charts import BarChart, Chart, HealthChart
from tracker.reports.timeline import Timeline
from ui.charts.drawing import draw_chart
from ui.charts.panels import PanelGrid
from ui.charts.plot import Plot
from ui.widgets import paint_box, plain_tip
from ui.widgets.button import is_enter

_MOST_LINES = 5
_LONGEST_LINE = 120
_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_Up: -1,
    Qt.Key.Key_Down: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_Home: -(10**9),
    Qt.Key.Key_End: 10**9,
}


class FightChart(Plot):
    step_chosen = Signal(int)
    """An index into the history's steps."""

    def __init__(self) -> None:
        super().__init__("Chart of the fight")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        # Room for the ring that shows the keyboard.
        self.setContentsMargins(2, 2, 2, 2)
        self.chart: Chart | None = None
        self.place = 0
        """The beat or the bar that is pointed at, from 1. At 0 there is none."""
        self._timeline = Timeline((), {})
        self._pointers: list[Any] = []
        self._grid: PanelGrid | None = None
        self._drawn_at = self.size()
        # Labels are chosen for the room that there is, but not at every pixel of a drag.
        self._resized = QTimer(self, singleShot=True, interval=60)
        self._resized.timeout.connect(self._redraw_if_resized)
        self.clicked.connect(self._click)
        self.left.connect(self._clear_pointer)

    def show_chart(self, chart: Chart, timeline: Timeline, titled: bool) -> None:
        self._timeline = timeline
        if chart == self.chart:
            return
        self.chart, self.place = chart, 0

        def drawing(plot: Plot) -> None:
            self._drawn_at = self.size()
            draw_chart(chart, plot, titled)
            self._grid = PanelGrid.of(chart, plot.width()) if isinstance(chart, HealthChart) and chart.panels else None
            columns = range(self._grid.columns if self._grid else 1)
            self._pointers = [plot.rule(0, plot.tokens.accent_text, isinstance(chart, BarChart)) for _ in columns]
            self._point_at(self.place)
            plot.tip = self._hover

        self.draw(drawing)

    def words_for(self, time: int) -> str:
        """The step's name, what it told, and whose health it changed."""
        beat = self._timeline.beats[time - 1]
        lines = [line.text for line in beat.log if line.text != beat.title]
        changes = [
            f"{curve.name}: {before} → {after}"
            for curve in (self.chart.curves if isinstance(self.chart, HealthChart) else ())
            if None not in (before := curve.at(time - 1), after := curve.at(time)) and before != after
        ]
        told = [beat.title if beat.round is None else f"Round {beat.round}: {beat.title}"]
        for some in (lines, changes):
            told += [*some[:_MOST_LINES], *(["…"] if len(some) > _MOST_LINES else [])]
        return "\n".join(line if len(line) <= _LONGEST_LINE else f"{line[:_LONGEST_LINE]}…" for line in told)

    @property
    def _places(self) -> int:
        return len(self.chart.rows if isinstance(self.chart, BarChart) else self._timeline.beats)

    def _place_at(self, x: float, y: float) -> int:
        if isinstance(self.chart, BarChart):
            return round(y) + 1 if 0 <= round(y) < self._places else 0
        return max(1, min(round(self._grid.time_at(x) if self._grid else x), self._places))

    def _time_of(self, place: int) -> int:
        """A bar stands for the last beat that counted for its combatant."""
        if not (place and isinstance(self.chart, BarChart)):
            return place
        name, beats = self.chart.rows[place - 1].name, self._timeline.beats
        named = {who for who, member in self._timeline.members.items() if member.name == name}
        latest_first = range(len(beats), 0, -1)
        return next((n for n in latest_first if any(named & {fact.who, fact.by} for fact in beats[n - 1].facts)), 0)

    def _point_at(self, place: int) -> None:
        self.place = place
        for column, pointer in enumerate(self._pointers):
            pointer.setVisible(bool(place))
            pointer.setPos(self._grid.x_of(place, column) if self._grid else place - isinstance(self.chart, BarChart))

    def _clear_pointer(self) -> None:
        self._point_at(0)

    def _tell(self, place: int) -> str:
        self._point_at(place)
        words = self.words_for(time) if (time := self._time_of(place)) else ""
        if place and isinstance(self.chart, BarChart):
            return f"{self.chart.tell(self.chart.rows[place - 1])}\nLatest: {words}"
        return words

    def _hover(self, x: float, y: float) -> str:
        return self._tell(self._place_at(x, y))

    def _choose(self, place: int) -> None:
        if time := self._time_of(place):
            self.step_chosen.emit(self._timeline.steps[time - 1])

    def _click(self, x: float, y: float) -> None:
        self._choose(self._place_at(x, y))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.chart and event.key() in _MOVES:
            move = _MOVES[event.key()]
            start = self.place or (self._places + 1 if move < 0 else 0)
            words = self._tell(max(1, min(start + move, self._places)))
            self.setAccessibleDescription(words)
            spot = self.point_of(*self._pointers[0].getPos())
            QToolTip.showText(self.mapToGlobal(spot), plain_tip(words), self)
        elif self.place and is_enter(event):
            self._choose(self.place)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._clear_pointer()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._resized.start()

    def _redraw_if_resized(self) -> None:
        if self.size() != self._drawn_at:
            self.redraw()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                paint_box(painter, QRectF(self.rect()), 4, None, self.tokens.accent_text, 2)
