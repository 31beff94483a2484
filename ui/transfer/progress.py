"""Running a part of an import beside the window, and telling how far it has got if it is long."""

from collections.abc import Callable
from time import monotonic
from typing import TypeVar

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.context.tasks import Turns, Worker

T = TypeVar("T")
Tell = Callable[[str], None]

_QUIET_SECONDS = 0.3
_UPDATE_SECONDS = 0.1


class KeyWatch(QObject):
    """Notes whether the GM types in a window."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.typed = False

    def start(self) -> None:
        self.typed = False
        self._window.windowHandle().installEventFilter(self)

    def stop(self) -> None:
        if handle := self._window.windowHandle():
            handle.removeEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress and not event.isAutoRepeat():
            self.typed = self.typed or bool(event.text())
        return False


class _Unwanted(Exception):
    pass


def with_progress(work: Callable[[Callable[[int, int], None]], T], words: str, tell: Tell) -> Turns[T]:
    """`work` is given a function to report to, and `words` stand until it does. Once cancelled, it ends at a report."""
    wanted, due = True, monotonic() + _QUIET_SECONDS

    def report(done: int, total: int) -> None:
        nonlocal words
        if not wanted:
            raise _Unwanted
        words = f"Reading creature {done + 1:,} of {total:,}…"

    worker = Worker(lambda: work(report))
    try:
        while worker.running:
            if monotonic() >= due:
                tell(words)
                due = monotonic() + _UPDATE_SECONDS
            yield
    finally:
        wanted = False
    return worker.result()
