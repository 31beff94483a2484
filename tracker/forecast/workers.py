"""Playing forecasts in other processes, which load no Qt and end when their parent does."""

import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Generator, Sequence
from contextlib import suppress
from multiprocessing.connection import Connection, wait
from typing import Any

from tracker.forecast.plan import Plan
from tracker.forecast.playing import play_fight
from tracker.forecast.tally import Tally
from tracker.refusal import Refusal

_MOST_WORKERS = 8
_REPORT_SECONDS = 0.1
_LOOK_SECONDS = 0.02


def usable_cores() -> int:
    cores = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return min(cores, _MOST_WORKERS)


def _follow_parent() -> None:
    """Even a parent that is killed, and so stops nobody, takes its workers with it."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)


def _work(pipe: Connection) -> None:
    """Send tallies of what is new as it goes, then None; or a sentence if something fails."""
    # Ctrl+C reaches every process of a terminal, and the parent deals with it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_follow_parent, daemon=True).start()
    try:
        plans, numbers = pipe.recv()
        tallies, due = [Tally() for _ in plans], 0.0
        for number in numbers:
            for place, plan in enumerate(plans):
                tallies[place].count(play_fight(plan, number))
                if time.monotonic() >= due:
                    pipe.send(tallies)
                    tallies, due = [Tally() for _ in plans], time.monotonic() + _REPORT_SECONDS
        pipe.send(tallies)
        pipe.send(None)
    except Exception as error:
        with suppress(OSError):
            pipe.send(" ".join(f"{type(error).__name__}: {error}".split()).rstrip("."))


def progress(
    plans: Sequence[Plan], fights: int, workers: int | None = None, stop: threading.Event | None = None
) -> Generator[list[Tally], None, None]:
    """Play each plan so many times, and yield their tallies as they grow. The last are the same for any `workers`.

    Setting `stop`, or closing the generator, ends the workers at once. Raises `Refusal` if one of them fails.
    """
    context = multiprocessing.get_context("spawn")
    count = min(workers or usable_cores(), fights)
    processes = []
    pipes: list[Any] = []
    totals = [Tally() for _ in plans]
    try:
        for _ in range(count):
            ours, theirs = context.Pipe()
            pipes.append(ours)
            with theirs:
                process = context.Process(target=_work, args=(theirs,), name="Fracas forecast", daemon=True)
                process.start()
            processes.append(process)
        for place, pipe in enumerate(pipes):
            pipe.send((plans, range(place, fights, count)))
        working = list(pipes)
        while working and not (stop and stop.is_set()):
            ready: list[Any] = wait(working, _LOOK_SECONDS)
            for pipe in ready:
                news = pipe.recv()
                if news is None:
                    working.remove(pipe)
                elif isinstance(news, str):
                    raise Refusal(f"The forecast failed ({news}).")
                else:
                    totals = [total + more for total, more in zip(totals, news, strict=True)]
                    yield totals
    except (EOFError, OSError) as error:
        raise Refusal("The forecast failed, as one of its processes stopped or could not start.") from error
    finally:
        for process in processes:
            process.kill()
        for process in processes:
            process.join()
        for pipe in pipes:
            pipe.close()
