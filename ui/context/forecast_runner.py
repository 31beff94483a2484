"""Runs a forecast without holding up the window: other processes play, and a timer looks in on them."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, QTimer, Signal

from tracker.forecast.plan import ForecastPlan
from tracker.forecast.tally import ForecastTally
from tracker.text.refusal import Refusal

if TYPE_CHECKING:
    from tracker.forecast.workers import WorkerPool

_LOOK_MS = 40
# Drawing takes time from the workers.
_LOOKS_PER_DRAWING = 4


class Runner(QObject):
    changed = Signal()
    """There are more fights, or it has started or stopped."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.failure = ""
        self._pool: WorkerPool | None = None
        self._looks = 0
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    @property
    def running(self) -> bool:
        return self._timer.isActive()

    @property
    def tallies(self) -> Sequence[ForecastTally]:
        """One for each plan."""
        return self._pool.tallies if self._pool else ()

    def start(self, plans: Sequence[ForecastPlan], fights: int, workers: int | None = None) -> None:
        from tracker.forecast.workers import WorkerPool

        self.cancel()
        self._pool, self.failure = None, ""
        try:
            self._pool = WorkerPool(plans, fights, workers)
            self._timer.start()
        except Refusal as refusal:
            self.failure = refusal.message
        self.changed.emit()

    def cancel(self) -> None:
        """The processes are gone when it returns. What was played so far stays."""
        if self._pool and self.running:
            self._pool.close()
            self._timer.stop()
            self.changed.emit()

    def _look(self) -> None:
        assert self._pool
        try:
            self._pool.look()
        except Refusal as refusal:
            self.failure = refusal.message
        self._looks += 1
        if not self._pool.working:
            self.cancel()
        elif self._looks % _LOOKS_PER_DRAWING == 0:
            self.changed.emit()
