"""Start-up, a step, memory and idling, each in a fresh process, turn about with its floor. Linux only."""

import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

from benchmarks.fights import long_fight
from benchmarks.figures import Figure
from tests.xserver import XServer

FRESH, USUAL, LARGE = (40, 25), (40, 500), (400, 5000)
STARTS, ROUNDS, STEPS = 15, 3, 200


def _p95(seconds: list[float]) -> float:
    return 1000 * statistics.quantiles(seconds, n=20)[-1]


class Bench:
    def __init__(self, server: XServer, folder: Path) -> None:
        self._env: dict[str, str] = server.env | {"FRACAS_HOME": str(folder / "home")}
        # Both sides are timed as installed programs are: with their bytecode cached.
        self._env.pop("PYTHONDONTWRITEBYTECODE", None)
        self._file = folder / "fight.fracas"

    def run(self, module: str, trial: str, size: tuple[int, int] = USUAL, count: int = 0) -> Any:
        self._file.write_bytes(long_fight(*size))
        command = [sys.executable, "-m", f"benchmarks.{module}", trial, str(self._file), str(count)]
        started = time.time()
        answer = json.loads(
            subprocess.run(command, env=self._env, stdout=subprocess.PIPE, check=True, timeout=900).stdout
        )
        return 1000 * (answer - started) if trial == "start" else answer

    def start(self) -> list[Figure]:
        turns = (("floor", "start", FRESH), ("start", "start", FRESH), ("start", "start", USUAL))
        # The first run of each only warms the disk cache.
        runs = [[self.run(*turn) for turn in turns] for _ in range(STARTS + 1)][1:]
        floor, fresh, usual = (list(column) for column in zip(*runs, strict=True))
        bare = "a bare window"
        return [
            Figure(
                "Start until the whole window is painted, with 40 combatants", "ms", fresh, bare, floor, "2× (aim 1.5×)"
            ),
            Figure("The same with 500 steps of history", "ms", usual, bare, floor),
        ]

    def step(self) -> list[Figure]:
        turns = (("floor", "steps", USUAL), ("app", "steps", USUAL), ("app", "steps", LARGE))
        floors, usuals, larges = zip(*([self.run(*turn, STEPS) for turn in turns] for _ in range(ROUNDS)), strict=True)
        floor = [_p95(run) for run in floors]
        usual, large = ([_p95(run["exchange"]) for run in runs] for runs in (usuals, larges))
        mixed = [_p95(run["exchange"] + run["end"]) for run in usuals]
        ends = [1000 * seconds for run in usuals for seconds in run["end"]]
        odds = [1000 * seconds for seconds in self.run("app", "odds", count=60)]
        what, write = "An exchange, 95th percentile, {} combatants and {:,} steps", "a synced write and a repaint"
        return [
            Figure(what.format(*USUAL), "ms", usual, write, floor, "1.5× (aim 1×)"),
            Figure(what.format(*LARGE), "ms", large, "the usual size", usual, "2× (aim 1.5×)"),
            Figure("End round, which changes every row, at the usual size", "ms", ends, write, floor),
            Figure("Exchanges and End rounds together, 95th percentile", "ms", mixed, write, floor, "1.5× (aim 1×)"),
            Figure("Then the next exchange's odds, worked out and drawn", "ms", odds),
        ]

    def memory(self) -> list[Figure]:
        ours, floor = ([self.run(module, "memory") for _ in range(3)] for module in ("app", "floor"))
        sizes = self.run("app", "growth", count=5000)
        return [
            Figure("Memory with charts open", "MB", ours, "a bare window", floor, "2.3× (aim 2×)"),
            Figure("Memory after 5,000 steps, history aside", "MB", sizes[-1:], "after 500", sizes[:1], "flat"),
        ]

    def idle(self) -> list[Figure]:
        return [
            Figure("Processor time in 20 idle seconds", "ms", [1000 * self.run("app", "idle", count=20)], target="none")
        ]


def measure(parts: list[str]) -> list[Figure]:
    with XServer() as server, tempfile.TemporaryDirectory() as folder:
        server.two_monitors()
        server.start_window_manager()
        bench = Bench(server, Path(folder))
        return [figure for part in parts for figure in getattr(bench, part)()]
