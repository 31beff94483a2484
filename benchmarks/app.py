"""The real `fracas FILE`, with a probe in it. `python -m benchmarks.app TRIAL FILE [COUNT]` prints one line of JSON."""

import gc
import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

gc.disable()  # As `fracas` does before these imports.

from PySide6.QtCore import QEvent, Qt, QTimer  # noqa: E402
from PySide6.QtGui import QKeyEvent  # noqa: E402
from PySide6.QtWidgets import QApplication  # noqa: E402

from benchmarks.probed_app import run_with_probe  # noqa: E402
from benchmarks.probes import repaint_what_is_due, resident_mb, stop_at_first_paint, stop_now, until_quiet  # noqa: E402
from ui.window.main_window import MainWindow  # noqa: E402


def press_enter(window: MainWindow) -> float:
    """Resolve the waiting exchange, or with none end the round. Returns the seconds until saved and repainted."""
    assert window.context.session and window.workspace
    before, waiting = window.context.session.fight.history.to_undo, window.workspace.panel.proposal()
    start = time.perf_counter()
    enter = QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Return, Qt.KeyboardModifier.NoModifier, "\r")
    if waiting:
        QApplication.sendEvent(window.focusWidget(), enter)
    else:
        window.context.actions.trigger("advance")
    repaint_what_is_due()
    seconds = time.perf_counter() - start
    assert window.context.session.fight.history.to_undo is not before and window.files.status == "Saved"
    return seconds


def steps(window: MainWindow, count: int) -> dict[str, list[float]]:
    """The seconds of each exchange, and apart from them, of each end of a round."""
    session = window.context.session
    assert session
    window.context.actions.trigger("player-screen")
    until_quiet(2)
    seconds: dict[str, list[float]] = {"exchange": [], "end": []}
    for _ in range(count):
        before, taken = session.scene.table.round, press_enter(window)
        seconds["exchange" if session.scene.table.round == before else "end"].append(taken)
        until_quiet(0.05)
    return seconds


def odds(window: MainWindow, count: int) -> list[float]:
    """The next exchange's odds wait until a step is painted. This is what they then take, chart and all."""
    assert window.workspace
    until_quiet(2)
    seconds = []
    for _ in range(count):
        press_enter(window)
        start = time.perf_counter()
        window.workspace.exchange.odds.refresh()
        repaint_what_is_due()
        seconds.append(time.perf_counter() - start)
        until_quiet(0.05)
    return seconds


def memory(window: MainWindow, _count: int) -> float:
    window.context.actions.trigger("tab-Charts")
    until_quiet(2)
    return resident_mb()


def growth(window: MainWindow, count: int) -> list[float]:
    """Memory after each tenth of the steps. Every other step is an undo, so that the history does not grow."""
    window.context.actions.trigger("player-screen")
    until_quiet(2)
    sizes = []
    for _ in range(10):
        for _ in range(count // 20):
            press_enter(window)
            window.context.actions.trigger("undo")
            until_quiet(0)
        sizes.append(resident_mb())
    return sizes


def idle(window: MainWindow, seconds: int) -> float:
    """Processor seconds used while nothing happens, with the player screen and the charts open."""
    press_enter(window)
    for action in ("player-screen", "tab-Charts"):
        window.context.actions.trigger(action)
    until_quiet(4)
    start = time.process_time()
    until_quiet(seconds)
    return time.process_time() - start


def when_the_log_is_there(window: MainWindow) -> None:
    if window.ready and window.workspace and window.workspace.side.built:
        repaint_what_is_due()
        stop_now()
    QTimer.singleShot(1, lambda: when_the_log_is_there(window))


TRIALS: dict[str, Callable[[MainWindow, int], Any]] = {
    each.__name__: each for each in (steps, odds, memory, growth, idle)
}


def main(trial: str, file: str, count: str = "0") -> None:
    def report(window: MainWindow) -> None:
        print(json.dumps(TRIALS[trial](window, int(count))), flush=True)
        os._exit(0)

    def probe(window: MainWindow) -> None:
        assert window.workspace
        if trial == "start":
            stop_at_first_paint(window.workspace.roster.viewport())
        elif trial == "filled":
            when_the_log_is_there(window)
        else:
            QTimer.singleShot(1500, lambda: report(window))

    run_with_probe(file, probe)


if __name__ == "__main__":
    main(*sys.argv[1:])
