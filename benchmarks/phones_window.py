"""The real `fracas FILE` with the phones on, and a GM who types. It prints its link.

Each line on standard input then makes it print how long each key since the last line took, in milliseconds.
"""

import json
import sys
import time

from PySide6.QtCore import QEvent, QSocketNotifier, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from benchmarks.probed_app import run_with_probe
from benchmarks.probes import repaint_what_is_due, until_quiet
from ui.window.main_window import MainWindow

_BETWEEN_KEYS_MS = 60


def _type_and_report(window: MainWindow) -> None:
    window.context.actions.trigger("phones")
    while not (window.workspace and window.workspace.side.page):
        until_quiet(0.05)
    window.context.page_finished.emit()
    window.command_bar.start()
    taken: list[float] = []

    def press(due: float) -> None:
        entry = window.command_bar.entry
        key, text = (Qt.Key.Key_Backspace, "") if len(entry.text()) > 6 else (Qt.Key.Key_X, "x")
        QApplication.sendEvent(entry, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, text))
        repaint_what_is_due()
        now = time.perf_counter()
        taken.append(1000 * (now - due))
        QTimer.singleShot(_BETWEEN_KEYS_MS, lambda: press(now + _BETWEEN_KEYS_MS / 1000))

    def report() -> None:
        sys.stdin.readline()
        print(json.dumps(taken), flush=True)
        taken.clear()

    QSocketNotifier(sys.stdin.fileno(), QSocketNotifier.Type.Read, window).activated.connect(report)
    press(time.perf_counter())
    assert window.phones.hosting
    print(window.phones.hosting.link, flush=True)


def main(file: str) -> None:
    run_with_probe(file, lambda window: QTimer.singleShot(1500, lambda: _type_and_report(window)))


if __name__ == "__main__":
    main(*sys.argv[1:])
