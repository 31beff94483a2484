"""The Charts tab. It does nothing while hidden, and loads pyqtgraph only once there is something to draw."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QDialog, QWidget

from tracker.disk.atomic import write_file
from tracker.reports.charts import on_offer
from tracker.reports.timeline import TimelineCache
from tracker.text.refusal import Refusal
from ui.charts.loading import is_loaded, plots_loaded
from ui.context.file_dialogs import ask_where_to_save, documents_folder
from ui.context.session import Session
from ui.context.tasks import Task, Turns, imported, in_worker
from ui.forms.field_editors import Choices
from ui.style import theme
from ui.widgets import Button, ErrorLabel, Label, column, row

if TYPE_CHECKING:
    from ui.charts.board import FightChart

EMPTY = "Charts appear after the first exchange: health over time, damage dealt and taken, or wins and losses."
_SETTLE_MS = 40
_STEPS_READ_AT_ONCE = 100


class ChartsTab(QWidget):
    step_chosen = Signal(int)
    """An index into the history's steps."""

    def __init__(self, session: Session, large: bool = False) -> None:
        super().__init__()
        self._session = session
        self._recorder = TimelineCache()
        self._preparing = Task(self)
        self._steps_read = 0
        self._wanted = ""
        self._stale = True
        self.board: FightChart | None = None
        self.large_view: QDialog | None = None
        self.choice = Choices("Chart")
        self.choice.currentTextChanged.connect(self.choose)
        self.save_button = Button("Save as PNG…", role="quiet")
        self.save_button.clicked.connect(self.save)
        self.large_button = Button("Large view", role="quiet")
        self.large_button.clicked.connect(self.enlarge)
        self.empty = Label(EMPTY, "muted", wrap=True)
        self.empty.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.problem = ErrorLabel()

        self._body = QWidget()
        self._column = column(self.choice, self.problem, row(self.save_button, None, self.large_button), gap=6)
        self._body.setLayout(self._column)
        self.setLayout(column(self.empty, self._body, margin=(0, 8, 0, 0)))
        for widget in (self._body, self.problem, *([self.large_button] if large else [])):
            widget.hide()

        # The step is shown first and the chart follows, once for a burst of steps.
        self._soon = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._soon.timeout.connect(self.refresh)
        session.changed.connect(self._changed)

    def _changed(self) -> None:
        self._stale = True
        if self.isVisible():
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        if self._stale:
            self.refresh()

    def choose(self, name: str) -> None:
        """Show the chart of that name, whenever the fight has one."""
        self._wanted = name
        self._stale = True
        self.refresh()

    def refresh(self) -> None:
        if not self.isVisible() or self._preparing.running:
            return
        if is_loaded() and self._session.fight.history.done - self._steps_read <= _STEPS_READ_AT_ONCE:
            self._show()
        else:
            self._preparing.start(self._prepare())

    def _prepare(self) -> Turns[None]:
        """Read a long history and load the charts, so that showing one is quick."""
        fight = self._session.fight
        self.empty.hide()
        if on_offer((yield from in_worker(partial(self._recorder.timeline, fight)))):
            yield from plots_loaded()
            yield from imported("tracker.reports.html")
            self._board()
            yield
            self._body.show()
            yield
        self._show()

    def _show(self) -> None:
        self._soon.stop()
        self._steps_read = self._session.fight.history.done
        self._stale = False
        timeline = self._recorder.timeline(self._session.fight)
        offers = on_offer(timeline)
        self.empty.setVisible(not offers)
        self._body.setVisible(bool(offers))
        self.problem.hide()
        if not offers:
            return
        name = self._wanted if self._wanted in offers else next(iter(offers))
        self.choice.blockSignals(True)
        if list(offers) != [self.choice.itemText(index) for index in range(self.choice.count())]:
            self.choice.clear()
            self.choice.addItems(list(offers))
        self.choice.setCurrentIndex(list(offers).index(name))
        self.choice.blockSignals(False)
        chart = offers[name]()
        self._board().show_chart(chart, timeline, titled=chart.title != name)

    def _board(self) -> "FightChart":
        if self.board is None:
            from ui.charts.board import FightChart

            self.board = FightChart()
            self.board.step_chosen.connect(self.step_chosen)
            self._column.insertWidget(1, self.board, 1)
            self.setTabOrder(self.choice, self.board)
            self.board.show()
        return self.board

    def save(self) -> None:
        path = ask_where_to_save(self, "Save the chart", documents_folder(), self.choice.currentText(), {".png": "PNG"})
        if path:
            self.save_as(path)

    def save_as(self, path: Path) -> None:
        """The chart in this theme, with its title and at a page's width, however narrow the tab is."""
        from ui.charts.drawing import picture

        if self.board and self.board.chart:
            try:
                write_file(path, picture(self.board.chart, theme.tokens()))
            except Refusal as refusal:
                self.problem.setText(refusal.message)
                self.problem.show()
            else:
                self.problem.hide()

    def enlarge(self) -> None:
        """A window of its own, which goes on following the fight."""
        if self.large_view is None:
            self.large_view = QDialog(self)
            self.large_view.setWindowTitle("Charts of the fight")
            self._large = ChartsTab(self._session, large=True)
            self._large.step_chosen.connect(self.step_chosen)
            self.large_view.setLayout(column(self._large, margin=(16, 6, 16, 10)))
            self.large_view.resize(self.window().size() * 0.8)
        self._large.choose(self.choice.currentText())
        self.large_view.show()
        self.large_view.raise_()
        self.large_view.activateWindow()
