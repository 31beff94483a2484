"""The real `fracas FILE` with a heartbeat in it. `python -m benchmarks.stalls_window TRIAL FILE INPUTS` prints JSON."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, QEventLoop, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.probed_app import run_with_probe
from benchmarks.probes import until_quiet

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow

# Long enough for the paint, and for whatever a gesture leaves to a timer.
_AFTERWARDS_SECONDS = 0.2
_BETWEEN_KEYS_MS = 80


def longest_gap(gesture: Callable[[], object], done: Callable[[], object]) -> float:
    """The most milliseconds between two beats of a 1 ms timer, from `gesture` until a moment after `done`."""
    from ui.context.tasks import any_running

    loop, heart = QEventLoop(), QTimer(interval=1, timerType=Qt.TimerType.PreciseTimer)
    beats, returned, finished = [time.perf_counter()], [], []

    def beat() -> None:
        beats.append(time.perf_counter())
        if returned and not finished and not any_running() and done():
            finished.append(beats[-1])
        if finished and beats[-1] > finished[0] + _AFTERWARDS_SECONDS:
            loop.quit()

    heart.timeout.connect(beat)
    heart.start()
    QTimer.singleShot(1, lambda: returned.append(gesture()))
    loop.exec()
    heart.stop()
    return 1000 * max(after - before for before, after in pairwise(beats))


class Trials:
    def __init__(self, window: MainWindow, inputs: Path, outputs: Path) -> None:
        assert window.workspace and window.context.session
        self.window, self.workspace, self.session = window, window.workspace, window.context.session
        self.inputs, self.outputs = inputs, outputs
        self.stalls: dict[str, float] = {}

    def watch(self, what: str, gesture: Callable[[], object], done: Callable[[], object] = lambda: True) -> None:
        self.stalls[what] = longest_gap(gesture, done)

    def act(self, what: str, action: str, done: Callable[[], object] = lambda: True) -> None:
        self.watch(what, partial(self.window.context.actions.trigger, action), done)

    def type(self, what: str, text: str, box: Any) -> None:
        def press(letter: str) -> None:
            key = Qt.Key(ord(letter.upper()))
            QApplication.sendEvent(box, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, letter))

        def press_all() -> None:
            for place, letter in enumerate(text):
                QTimer.singleShot(place * _BETWEEN_KEYS_MS, partial(press, letter))

        self.watch(what, press_all, lambda: box.text() == text)

    def has_odds_chart(self) -> bool:
        return self.workspace.exchange.odds.plot is not None

    def odds_chart(self) -> None:
        self.watch("the odds' first chart", lambda: None, self.has_odds_chart)

    def charts(self) -> None:
        built: dict[str, Any] = self.workspace.side.built
        self.act("the Charts tab", "tab-Charts", lambda: built["Charts"].board and built["Charts"].board.chart)

    def _export(self, what: str, action: str, ending: str) -> None:
        path = self.outputs / f"out.{ending}"
        # The file dialog is the system's, and is left out.
        for module in ("ui.context.file_dialogs", "ui.reports.menu"):
            vars(sys.modules[module])["ask_where_to_save"] = lambda *_: path
        self.act(what, action, lambda: path.exists() and not self.window.reports.busy)

    def report_pdf(self) -> None:
        self._export("a report as PDF", "report-gm", "pdf")

    def report_html(self) -> None:
        self._export("a report as HTML", "report-gm", "html")

    def report_md(self) -> None:
        self._export("a report as Markdown", "report-gm", "md")
        self.act("copying the recap", "copy-recap", QApplication.clipboard().text)

    def export_xlsx(self) -> None:
        self._export("the roster as xlsx", "export-xlsx", "xlsx")

    def export_csv(self) -> None:
        self._export("the roster as CSV", "export-csv", "csv")

    def _import(self, what: str, name: str, count: int) -> None:
        def preview() -> Any:
            shown: Any = QApplication.activeModalWidget()
            return shown if hasattr(shown, "plan") and shown.plan.size == count else None

        wanted = len(self.session.scene) + count
        self.watch(f"the preview of {what}", partial(self.window.transfer.import_file, self.inputs / name), preview)
        self.watch(f"adding {what}", preview().add.click, lambda: len(self.session.scene) == wanted)

    def import_csv(self) -> None:
        self._import("40 rows of CSV", "guests.csv", 40)

    def import_xlsx(self) -> None:
        self._import("40 rows of xlsx", "guests.xlsx", 40)

    def stat_blocks(self) -> None:
        self._import("1,000 stat blocks", "monsters.json", 1000)

    def library(self) -> None:
        self.act("opening the library", "library", lambda: self.workspace.side.page)
        page: Any = self.workspace.side.page
        self.type("a search of the bestiary, key by key", "4 red dragon", page.search)
        assert "Red Dragon" in page.item_list.current().name

    def add_box(self) -> None:
        self.act("opening the add box", "add")
        assert self.workspace.roster_pane.adding
        self.type("the add box's suggestions, key by key", "4 red dragon", self.workspace.roster_pane.adding.name)

    def phones(self) -> None:
        self.act("turning the phones on", "phones", lambda: self.workspace.side.page)

    def forecast(self) -> None:
        built: dict[str, Any] = self.workspace.side.built
        self.act("the Forecast tab", "tab-Forecast", lambda: built["Forecast"].view)
        tab = built["Forecast"]
        tab.view.fights.setText("10")
        page = tab.view.page
        self.watch("a forecast", tab.view.run_button.click, lambda: page.plot and not page.runner.running)

    def pages(self) -> None:
        self.act("the player screen", "player-screen")
        self.act("the Sheet tab", "tab-Sheet")
        self.watch("the first sheet", partial(self.session.select, self.session.scene.ids()[:1]))
        self.act("Settings", "settings")
        self.act("the grid", "grid")
        self.act("Rules and keys", "help")


def main(trial: str, file: str, inputs: str) -> None:
    def run(window: MainWindow) -> None:
        from ui.context.garbage import is_collected_at_rest

        if not window.windowHandle().isExposed():
            QTimer.singleShot(1, partial(run, window))
            return
        trials = Trials(window, Path(inputs), Path(file).parent)
        # The odds' chart comes by itself, and is a trial of its own. The collector starts a moment after the window.
        while trial != "odds_chart" and not (is_collected_at_rest() and _odds_are_shown(trials)):
            until_quiet(0.1)
        until_quiet(0 if trial == "odds_chart" else 0.1)
        getattr(trials, trial)()
        floor = longest_gap(lambda: None, lambda: True)
        print(json.dumps({what: (stall, floor) for what, stall in trials.stalls.items()}), flush=True)
        os._exit(0)

    def probe(window: MainWindow) -> None:
        sys.excepthook = _fail
        QTimer.singleShot(0, partial(run, window))

    run_with_probe(file, probe)


def _odds_are_shown(trials: Trials) -> bool:
    odds = trials.workspace.exchange.odds.odds
    return trials.has_odds_chart() or trials.workspace.panel.fills or not (odds and odds.charts)


def _fail(*fault: Any) -> None:
    """The window would only post a notice, and leave the trial waiting."""
    sys.__excepthook__(*fault)
    os._exit(1)


if __name__ == "__main__":
    main(*sys.argv[1:])
