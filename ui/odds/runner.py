"""Runs forecasts without holding up the window: processes play, a thread waits for them, and a timer looks in."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.refusal import Refusal

if TYPE_CHECKING:
    from tracker.forecast.plan import Plan
    from tracker.forecast.tally import Tally

_LOOK_MS = 120
_PATIENCE_SECONDS = 3


class _Job(threading.Thread):
    """It touches nothing of Qt's, so the window may go away at any time."""

    def __init__(self, plans: Sequence[Plan], fights: int) -> None:
        super().__init__(name="Fracas forecast", daemon=True)
        self._plans, self._fights = plans, fights
        self.stop = threading.Event()
        self.tallies: list[Tally] = []
        self.failure = ""

    def run(self) -> None:
        from tracker.forecast.workers import progress

        try:
            for tallies in progress(self._plans, self._fights, stop=self.stop):
                self.tallies = tallies
        except Refusal as refusal:
            self.failure = refusal.message


class Runner(QObject):
    changed = Signal()
    """There are more fights, or it has started or stopped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.tallies: list[Tally] = []
        """One for each plan, or none before the first fight."""
        self.failure = ""
        self._jobs: list[_Job] = []
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)
        jobs = self._jobs
        self.destroyed.connect(lambda: _stop(jobs))

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    def start(self, plans: Sequence[Plan], fights: int) -> None:
        _stop(self._jobs)
        self._jobs[:] = [*(job for job in self._jobs if job.is_alive()), _Job(plans, fights)]
        self.tallies, self.failure = [], ""
        self._jobs[-1].start()
        self._timer.start()
        self.changed.emit()

    def cancel(self) -> None:
        """What was played so far stays."""
        _stop(self._jobs)
        if self.running:
            self._timer.stop()
            self.changed.emit()

    def shut_down(self) -> None:
        """Cancel, and wait until the processes are gone."""
        self.cancel()
        for job in self._jobs:
            job.join(_PATIENCE_SECONDS)

    def _look(self) -> None:
        job = self._jobs[-1]
        if not job.is_alive():
            self._timer.stop()
            self.failure = job.failure
        elif job.tallies is self.tallies:
            return
        self.tallies = job.tallies
        self.changed.emit()


def _stop(jobs: list[_Job]) -> None:
    for job in jobs:
        job.stop.set()
