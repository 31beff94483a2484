"""Long work that leaves the window free to take keys: in turns on its own thread, and what needs no Qt on another."""

import gc
import sys
from collections.abc import Callable, Generator, Iterable
from importlib import import_module
from threading import Thread
from time import monotonic
from typing import ClassVar, Generic, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

T = TypeVar("T")
Turns = Generator[None, None, T]
"""Work that lets the window's events have a turn at each `yield`."""

# Not 0, which would leave no room for a key's own repaint before the next turn.
_PAUSE_MS = 2
_TURN_SECONDS = 0.008
# Each call from Qt into Python waits this long for a worker to let go. Python's own 5 ms would add up to seconds.
_SWITCH_SECONDS = 0.0001


class _Courtesy:
    """While any worker runs, Python switches threads often."""

    def __init__(self) -> None:
        self._threads: list[Thread] = []

    @property
    def any_alive(self) -> bool:
        return any(each.is_alive() for each in self._threads)

    def start(self, thread: Thread) -> None:
        if not self._threads:
            self._usual, self._modules = sys.getswitchinterval(), len(sys.modules)
            sys.setswitchinterval(_SWITCH_SECONDS)
            QTimer.singleShot(_PAUSE_MS, self._look)
        self._threads.append(thread)
        thread.start()

    def _look(self) -> None:
        self._threads = [each for each in self._threads if each.is_alive()]
        if self._threads:
            QTimer.singleShot(10 * _PAUSE_MS, self._look)
            return
        if len(sys.modules) > self._modules:
            # As after start-up: what was imported lives to the end, and leaving it out keeps collections short.
            gc.freeze()
        sys.setswitchinterval(self._usual)


_courtesy = _Courtesy()


def any_worker_running() -> bool:
    return _courtesy.any_alive


class Worker(Generic[T]):
    """Runs `work` on a thread of its own. It must touch neither Qt nor anything that the window changes.

    Python lets it finish before it exits.
    """

    _last_writer: ClassVar[Thread | None] = None

    def __init__(self, work: Callable[[], T], writes: bool = False) -> None:
        """One that `writes` waits for the last that did, so that the last export to a file is the one that stays."""
        self._failure: Exception | None = None
        self._thread = Thread(target=self._run, args=(work, Worker._last_writer if writes else None), name="worker")
        if writes:
            Worker._last_writer = self._thread
        _courtesy.start(self._thread)

    def _run(self, work: Callable[[], T], earlier: Thread | None) -> None:
        if earlier:
            earlier.join()
        try:
            self._result = work()
        except Exception as error:
            self._failure = error

    @property
    def running(self) -> bool:
        return self._thread.is_alive()

    def result(self) -> T:
        """Waits for it, and raises whatever the work raised."""
        self._thread.join()
        if self._failure:
            raise self._failure
        return self._result


def in_worker(work: Callable[[], T], writes: bool = False) -> Turns[T]:
    worker = Worker(work, writes)
    yield
    while worker.running:
        yield
    return worker.result()


def each_in_turns(items: Iterable[T], do: Callable[[T], object]) -> Turns[None]:
    """As many in one turn as half a frame allows."""
    yield
    due = monotonic() + _TURN_SECONDS
    for item in items:
        do(item)
        if monotonic() >= due:
            yield
            due = monotonic() + _TURN_SECONDS


def polished(widget: QWidget) -> Turns[None]:
    """Apply the stylesheet to all that is in it, which its first showing would do in one go."""
    yield from each_in_turns(filter(isValid, widget.findChildren(QWidget)[::-1]), QWidget.ensurePolished)


def imported(*modules: str) -> Turns[None]:
    """Only for modules without Qt, since PySide makes a class when it is first named and is not safe to race."""
    if not sys.modules.keys() >= set(modules):
        yield from in_worker(lambda: [import_module(name) for name in modules])


class Task(QObject):
    """Runs one piece of work at a time, in turns. The work ends where it stands when `owner` is deleted."""

    def __init__(self, owner: QObject) -> None:
        super().__init__(owner)
        self._turns: Turns[object] | None = None
        # The pause begins only once whatever the last turn changed is painted.
        self._timer, pause = (QTimer(self, singleShot=True, interval=each) for each in (0, _PAUSE_MS))
        self._timer.timeout.connect(pause.start)
        pause.timeout.connect(self._take_turn)
        _tasks.add(self)

    @property
    def running(self) -> bool:
        return self._turns is not None

    def start(self, turns: Turns[object]) -> None:
        """Its first turn is at once. Any earlier work is cancelled."""
        self._turns = turns
        self._take_turn()

    def cancel(self) -> None:
        """A worker that the work waits for runs on, and its result is dropped."""
        self._turns = None

    def _take_turn(self) -> None:
        turns, goes_on = self._turns, False
        try:
            goes_on = turns is not None and next(turns, self) is not self
        finally:
            # The turn itself may have cancelled this work, or started other work.
            if self._turns is turns and goes_on:
                self._timer.start()
            elif self._turns is turns:
                self._turns = None


def start_task(owner: QObject, turns: Turns[object]) -> None:
    """For work that nothing cancels, and of which several may run at once."""
    task = Task(owner)

    def then_delete() -> Turns[None]:
        yield from turns
        task.deleteLater()

    task.start(then_delete())


_tasks: WeakSet[Task] = WeakSet()


def any_running() -> bool:
    return any(isValid(task) and task.running for task in _tasks)
