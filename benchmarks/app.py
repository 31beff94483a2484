"""The real `fracas FILE`, with a probe in it. `python -m benchmarks.app TRIAL FILE [COUNT]` prints one line of JSON."""

from __future__ import annotations

import json
import os
import sys
import time
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.probed_app import run_with_probe
from benchmarks.probes import repaint_what_is_due, resident_mb, until_quiet

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow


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


TRIALS: dict[str, Callable[[MainWindow, int], Any]] = {
    each.__name__: each for each in (steps, odds, memory, growth, idle)
}


def main(trial: str, file: str, count: str = "0") -> None:
    def report(window: MainWindow) -> None:
        print(json.dumps(TRIALS[trial](window, int(count))), flush=True)
        os._exit(0)

    run_with_probe(file, lambda window: QTimer.singleShot(1500, lambda: report(window)))


if __name__ == "__main__":
    main(*sys.argv[1:])
