"""One chart of the fight at a time, with a pointer that the mouse or the arrow keys move from step to step."""

from typing import Any

from PySide6.QtCore import QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QToolTip

from tracker.reports.charts import Chart, HealthChart
from tracker.timeline import Timeline
from ui.charts.drawing import draw_chart
from ui.charts.plot import Plot
from ui.kit import paint_box, plain_tip
from ui.kit.button import is_enter

_MOST_LINES = 5
_LONGEST_LINE = 120
_MOVES: dict[int, int] = {
    Qt.Key.Key_Left: -1,
    Qt.Key.Key_Right: 1,
    Qt.Key.Key_PageUp: -10,
    Qt.Key.Key_PageDown: 10,
    Qt.Key.Key_Home: -(10**9),
    Qt.Key.Key_End: 10**9,
}


class Board(Plot):
    step_chosen = Signal(int)
    """An index into the history's steps."""

    def __init__(self) -> None:
        super().__init__("Chart of the fight")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.chart: Chart | None = None
        self.time = 0
        """The beat that is pointed at, from 1. At 0 there is none."""
        self._timeline = Timeline((), {})
        self._pointer: Any = None
        # Labels are chosen for the room that there is, but not at every pixel of a drag.
        self._resized = QTimer(self, singleShot=True, interval=60)
        self._resized.timeout.connect(self.redraw)
        self.clicked.connect(self._click)
        self.left.connect(self._let_go)

    def show_chart(self, chart: Chart, timeline: Timeline, titled: bool) -> None:
        self._timeline = timeline
        if chart == self.chart:
            return
        self.chart, self.time = chart, 0

        def drawing(plot: Plot) -> None:
            draw_chart(chart, plot, titled)
            self._pointer = None
            if isinstance(chart, HealthChart):
                self._pointer = plot.rule(0, plot.tokens.accent_text)
                self._point_at(self.time)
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

    def _time_at(self, x: float) -> int:
        return max(1, min(round(x), len(self._timeline.beats)))

    def _point_at(self, time: int) -> None:
        self.time = time
        if self._pointer is not None:
            self._pointer.setVisible(bool(time))
            self._pointer.setPos(time)

    def _let_go(self) -> None:
        self._point_at(0)

    def _hover(self, x: float, _y: float) -> str:
        self._point_at(self._time_at(x))
        return self.words_for(self.time)

    def _click(self, x: float, _y: float) -> None:
        if self._pointer is not None:
            self.step_chosen.emit(self._timeline.first_step + self._time_at(x) - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self._pointer is not None and event.key() in _MOVES:
            move = _MOVES[event.key()]
            start = self.time or (len(self._timeline.beats) + 1 if move < 0 else 0)
            words = self._hover(start + move, 0)
            self.setAccessibleDescription(words)
            QToolTip.showText(self.mapToGlobal(self.point_of(self.time, 0)), plain_tip(words), self)
        elif self.time and is_enter(event):
            self._click(self.time, 0)
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        self._let_go()
        super().focusOutEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._resized.start()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus():
            with QPainter(self) as painter:
                paint_box(painter, QRectF(self.rect()), 4, None, self.tokens.accent_text, 2)
