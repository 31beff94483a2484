"""Playing forecasts in other processes, which load no Qt and end when their parent does."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import closing, suppress
from multiprocessing.connection import Connection, wait
from multiprocessing.process import BaseProcess
from typing import Any

from tracker.forecast.plan import ForecastPlan
from tracker.forecast.playing import play_fight
from tracker.forecast.tally import ForecastTally
from tracker.text.refusal import Refusal

_MOST_WORKERS = 8
_REPORT_SECONDS = 0.1


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _exit_with_parent() -> None:
    """Exit when the parent does, even if it was killed before it could stop its workers."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(pipe: Connection) -> None:
    """Send True when ready for plans, then tallies of new fights, then None. On failure, send a message."""
    # Ctrl+C reaches every process of a terminal, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_parent, daemon=True).start()
    try:
        pipe.send(True)
        plans, numbers = pipe.recv()
        tallies, due = [ForecastTally() for _ in plans], 0.0
        for number in numbers:
            for place, plan in enumerate(plans):
                tallies[place].count(play_fight(plan, number))
                if time.monotonic() >= due:
                    pipe.send(tallies)
                    tallies, due = [ForecastTally() for _ in plans], time.monotonic() + _REPORT_SECONDS
        pipe.send(tallies)
        pipe.send(None)
    except Exception as error:
        with suppress(OSError):
            pipe.send(" ".join(f"{type(error).__name__}: {error}".split()).rstrip("."))


class WorkerPool:
    """Processes that play each plan so many times. The last tallies are the same however many of them there are.

    It needs no thread and waits only when told to, so a window can look in on it from a timer.
    """

    def __init__(self, plans: Sequence[ForecastPlan], fights: int, workers: int | None = None) -> None:
        """Raises `Refusal`."""
        self.tallies = [ForecastTally() for _ in plans]
        """A new list whenever there is news."""
        self._plans = plans
        self._processes: dict[Any, BaseProcess] = {}
        self._shares: dict[Any, range] = {}
        context, count = multiprocessing.get_context("spawn"), min(workers or usable_cores(), fights)
        try:
            for place in range(count):
                ours, theirs = context.Pipe()
                self._shares[ours] = range(place, fights, count)
                with theirs:
                    process = context.Process(target=_work, args=(theirs,), name="Fracas forecast", daemon=True)
                    process.start()
                self._processes[ours] = process
        except OSError as error:
            self.close()
            raise Refusal(f"The forecast could not start a process: {error.strerror or error}.") from error

    @property
    def working(self) -> bool:
        return bool(self._shares)

    def look(self, patience: float | None = 0) -> None:
        """Take in what has come, waiting at most so many seconds for the first of it. Raises `Refusal`."""
        try:
            while self._shares and (ready := self._ready(patience)):
                patience = 0
                for pipe in ready:
                    self._receive(pipe)
        except (EOFError, OSError) as error:
            self.close()
            raise Refusal("The forecast failed, as one of its processes stopped.") from error
        if not self._shares:
            self.close()

    def _ready(self, patience: float | None) -> list[Any]:
        """The pipes with news. On Windows, the pipe of a worker that dies while it starts never closes."""
        ends = {self._processes[pipe].sentinel: pipe for pipe in self._shares}
        ready = wait([*self._shares, *ends], patience)
        if any(end in ready and not pipe.poll() for end, pipe in ends.items()):
            raise EOFError
        return [pipe for end, pipe in ends.items() if pipe in ready or end in ready]

    def _receive(self, pipe: Any) -> None:
        news = pipe.recv()
        if news is True:
            # Sent any sooner, a large plan would hold us up until the worker had started.
            pipe.send((self._plans, self._shares[pipe]))
        elif news is None:
            del self._shares[pipe]
            pipe.close()
        elif isinstance(news, str):
            self.close()
            raise Refusal(f"The forecast failed ({news}).")
        else:
            self.tallies = [total + more for total, more in zip(self.tallies, news, strict=True)]

    def close(self) -> None:
        """End the workers at once. The tallies stay."""
        for process in self._processes.values():
            process.kill()
        for process in self._processes.values():
            process.join()
        for pipe in self._shares:
            pipe.close()
        self._processes, self._shares = {}, {}


def progress(
    plans: Sequence[ForecastPlan], fights: int, workers: int | None = None
) -> Generator[list[ForecastTally], None, None]:
    """A worker pool's tallies as they grow, for a caller who can wait. Closing the generator ends the workers."""
    with closing(WorkerPool(plans, fights, workers)) as pool:
        while pool.working:
            before = pool.tallies
            pool.look(None)
            if pool.tallies is not before:
                yield pool.tallies
