"""The odds of what the panel is about to do, kept up to date as the GM changes anything."""

from __future__ import annotations

from collections.abc import Callable
from functools import partial, reduce
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QLayout, QSizePolicy, QWidget

from tracker.model.records import Who
from ui.charts.loading import plots_loaded
from ui.context.session import Session
from ui.context.tasks import Task, Turns
from ui.odds.drawings import LABELLED_HEIGHT, draw_odds, shortened
from ui.panels.base import Panel
from ui.style import theme
from ui.widgets import Label, column, plain_tip, row, text_width

if TYPE_CHECKING:
    from tracker.odds import Chart, Odds
    from ui.charts.plot import Plot

# A step is painted first, and a burst of changes is worked out once.
_DELAY_MS = 15
_NOTES = 2
_NAME_LETTERS, _FEWER_LETTERS = 24, (9, 7, 5)
_PLOT_HEIGHTS = (22, 170)
_GAP = 2
_WHOLE_HEIGHTS = (16, 30)
_PAINT, _RESIZE = QEvent.Type.Paint, QEvent.Type.Resize


class OddsStrip(QWidget):
    """Hidden while there is nothing to say. Under a panel that fills its room, it is two lines without a chart.

    Under any other it makes do with the room that is left, and leaves out its lesser parts rather than scroll.
    """

    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__()
        self._session, self._panel = session, panel
        self._painted = False
        self._asked: object = None
        self._teams: dict[Who, int] = {}
        self.odds: Odds | None = None
        self.plot: Plot | None = None
        self._charts: tuple[Chart, ...] = ()
        # It keeps the chart's room while pyqtgraph loads, so that the words need neither wait nor move.
        self._frame = QWidget()
        self._frame.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._labelled = True
        self._frame.installEventFilter(self)
        self._making_plot = Task(self)
        self.heading, self.hint = Label(role="caption"), Label(role="caption")
        self.captions = (Label(), Label())
        self.captions[1].setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.notes = [Label(role="muted") for _ in range(_NOTES)]
        self.setContentsMargins(0, 0 if panel.fills else 2, 0, 0)
        layout = column(row(self.heading, None, self.hint), row(*self.captions), self._frame, *self.notes, gap=_GAP)
        layout.setStretchFactor(self._frame, 1)
        layout.addStretch(0)
        self.setLayout(layout)
        if not panel.fills:
            layout.setSizeConstraint(QLayout.SizeConstraint.SetNoConstraint)
            policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
            policy.setVerticalStretch(255)
            self.setSizePolicy(policy)
        self.setAccessibleName("Odds")
        for label in (self.heading, self.hint, *self.captions, *self.notes):
            label.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self._timer = QTimer(self, singleShot=True, interval=_DELAY_MS)
        self._timer.timeout.connect(self.refresh)
        self.hide()
        if session.rules.odds_module:
            if panel.fills:
                self.setFixedHeight(_NOTES * (self.notes[0].sizeHint().height() + _GAP))
                self._keep_room()
                session.changed.connect(self._keep_room)
            session.changed.connect(self._schedule)
            panel.proposal_changed.connect(self._schedule)
            panel.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if watched is self._frame:
            if event.type() == _RESIZE and self.plot and (self._frame.height() >= LABELLED_HEIGHT) != self._labelled:
                self._draw()
        # Nothing is loaded or worked out before the window's first paint.
        elif event.type() == _PAINT:
            watched.removeEventFilter(self)
            self._painted = True
            self._schedule()
        return False

    def _keep_room(self) -> None:
        """Odds come a moment after a step, and must not move the panel's buttons. Only a question gets their room."""
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(self._session.fight.pending is None)
        self.setSizePolicy(policy)

    def _schedule(self) -> None:
        if self._painted and not self._timer.isActive():
            self._timer.start()

    def refresh(self) -> None:
        """Catch up now."""
        from tracker.odds import outlook

        self._timer.stop()
        if not self._panel.wants_odds():
            self._asked = None
            self._show(None)
            return
        fight, proposal = self._panel.fight_for_the_odds(), self._panel.proposal()
        asked = (fight.encounter, fight.pending, proposal and replace(proposal, rolls=()))
        if asked == self._asked:
            return
        self._asked = asked
        try:
            odds = outlook(fight, proposal)
        except Exception:
            # The last exchange's odds must not pass for this one's.
            self._show(None)
            raise
        self._show(odds)

    def _show(self, odds: Odds | None) -> None:
        scene = self._session.scene
        if odds and [chart.who for chart in odds.charts] == list(self._panel.involved())[::-1]:
            # Each stands under its own card.
            odds = replace(odds, charts=odds.charts[::-1])
        charts = odds.charts if odds else ()
        named = {chart.who for chart in charts} | {bar.who for chart in charts for bar in chart.bars}
        colors = scene.team_colors() if named else {}
        teams = {who: colors.get(scene[who].team, 0) for who in named if who is not None}
        if (odds, teams) == (self.odds, self._teams):
            return
        self.odds, self._teams, self._charts = odds, teams, ()
        if odds is not None:
            self._fill(odds)
        self.setVisible(odds is not None)

    def _fill(self, odds: Odds) -> None:
        everything = [*(told for chart in odds.charts for told in (chart.caption, chart.working) if told), *odds.notes]
        compact = self._panel.fills
        charts = () if compact else odds.charts[: len(self.captions)]
        captions = [chart.caption for chart in odds.charts]
        notes = [*(["; ".join(captions)] if compact and captions else []), *odds.notes]
        if len(notes) > _NOTES:
            notes[_NOTES - 1 :] = [" ".join(notes[_NOTES - 1 :])]
        # A name gives way before a figure does.
        for letters in (usual := _NAME_LETTERS // max(1, len(charts)), *_FEWER_LETTERS):
            short, font = self._shortener(letters), self.captions[0].font()
            if sum(text_width(short(each), font) + 8 for each in captions[: len(charts)]) <= self._panel.width():
                break
        captions, notes = list(map(short, captions)), list(map(self._shortener(usual), notes))
        self._put(self.heading, "" if compact or (charts and charts[0].whole) else odds.title)
        self._put(self.hint, "Striped: drops" if any(bar.grave for chart in charts for bar in chart.bars) else "")
        for place, label in enumerate(self.captions):
            self._put(label, captions[place] if place < len(charts) else "")
            who = charts[place].who if place < len(charts) else None
            label.set_color(None if who is None else theme.team_color(self._teams[who]))
        # Under an exchange with no chart, a long note can run on.
        roomy = self._panel.proposal() is not None and not (compact or any(chart.bars for chart in charts))
        for place, label in enumerate(self.notes):
            label.setWordWrap(roomy)
            self._put(label, notes[place] if place < len(notes) else "")
            if compact:
                # A line that came and went would move the panel's buttons.
                label.show()
        self.setAccessibleDescription("\n".join(everything))
        self.setToolTip(plain_tip("\n".join(everything)))
        self._make_room(charts)

    def _put(self, label: Label, text: str) -> None:
        label.setText(text)
        # Otherwise `_fit` decides. A line that was shown only to be hidden would resize the chart twice.
        if self._panel.fills:
            label.setVisible(bool(text))

    def _make_room(self, charts: tuple[Chart, ...]) -> None:
        drawn = any(chart.bars for chart in charts)
        if drawn:
            least, most = _WHOLE_HEIGHTS if charts[0].whole else _PLOT_HEIGHTS
            self._frame.setMinimumHeight(least)
            self._frame.setMaximumHeight(most)
            self._charts = charts
        else:
            self._frame.hide()
        self._fit()
        if self.plot:
            self._draw()
        elif drawn and not self._making_plot.running:
            self._making_plot.start(self._make_plot())

    def hasHeightForWidth(self) -> bool:
        return False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        """Show the parts that there is room for, the weightiest first. Spare height goes to a chart, never to text."""
        if self._panel.fills:
            return
        chart = self._frame.minimumHeight() if self._charts else 0
        first, *others = (((note,), self._height_of(note)) for note in self.notes)
        parts: list[tuple[tuple[QWidget, ...], int]] = [
            (self.captions, self._height_of(self.captions[0])),
            ((self._frame,), chart),
            ((), max(0, LABELLED_HEIGHT - chart) if chart and not self._charts[0].whole else 0),
            first,
            ((self.heading, self.hint), self._height_of(self.heading)),
            *others,
        ]
        wanted = sum(height + _GAP for _, height in parts if height)
        self.setMaximumHeight(wanted + (self._frame.maximumHeight() - chart if chart else 0))
        room = whole = self.height()
        for widgets, height in parts:
            fits = 0 < height <= room - _GAP
            # The chart's labels come before any note.
            room -= (height + _GAP) * (fits or (height > 0 and not widgets))
            for widget in widgets:
                widget.setVisible(fits and not (isinstance(widget, Label) and not widget.text()))
        if self.height() != whole:
            # Showing a part has let the strip grow, so the rest was judged by too little room.
            self._fit()

    def _height_of(self, label: Label) -> int:
        if not label.text():
            return 0
        return label.heightForWidth(self.width()) if label.wordWrap() else label.sizeHint().height()

    def _make_plot(self) -> Turns[None]:
        yield from plots_loaded()
        from ui.charts.plot import Plot

        self.plot = Plot("Chart of the odds")
        self._frame.setLayout(column(self.plot))
        self._draw()

    def _draw(self) -> None:
        if not (self.plot and self._charts):
            return
        self._labelled = self._frame.height() >= LABELLED_HEIGHT
        self.plot.draw(partial(draw_odds, self._charts, self._teams, labelled=self._labelled))

    def _shortener(self, room: int) -> Callable[[str], str]:
        """A long name must not push the figures out of sight."""
        long = sorted((each.name for each in self._session.scene if len(each.name) > room), key=len, reverse=True)
        return lambda text: reduce(lambda so_far, name: so_far.replace(name, shortened(name, room)), long, text)
