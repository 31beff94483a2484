"""A measured figure, and how to take one."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Figure:
    """Samples of Fracas, and of the floor that was measured in the same run. Both are in `unit`."""

    what: str
    unit: str
    ours: list[float]
    floor_name: str = ""
    floor: list[float] = field(default_factory=list)
    target: str = ""


def timed(work: Callable[[], object], runs: int) -> list[float]:
    """The seconds that each run took."""
    seconds = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        seconds.append(time.perf_counter() - start)
    return seconds
