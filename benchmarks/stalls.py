"""The longest time for which the window can take no key, at the first use of each feature. Linux only."""

import json
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from benchmarks.fights import long_d20_fight, long_fight
from benchmarks.figures import Figure
from benchmarks.stat_blocks import stat_blocks
from tests.xserver import XServer
from tracker import Engine, Fight, rule_set
from tracker.transfer.sources import plan_import
from tracker.transfer.spreadsheets.writing import write_roster

USUAL = (40, 500)
ROUNDS = 3
IN_QAGS = ("odds_chart", "charts", "report_pdf", "report_html", "report_md", "export_xlsx", "export_csv")
IN_QAGS += ("import_csv", "import_xlsx", "phones", "forecast", "pages")
IN_D20 = ("stat_blocks", "library", "add_box")


def write_inputs(folder: Path) -> None:
    guests = Engine(Fight.new(rule_set("qags")))
    for number in range(40):
        guests.do(f"add Guest{number} team=Guests body={6 + number % 11} melee_weapon=broadsword armor={number % 3}")
    for ending in ("csv", "xlsx"):
        write_roster(guests.fight.scene(), folder / f"guests.{ending}")
    (folder / "monsters.json").write_bytes(stat_blocks(1000))


def run_trial(
    server: XServer, folder: Path, trial: str, module: Sequence[str] = ("-m", "benchmarks.stalls_window")
) -> dict[str, list[float]]:
    """For each gesture, its longest stall and the floor's, in milliseconds."""
    with tempfile.TemporaryDirectory(dir=folder) as own:
        file = Path(own, "fight.fracas")
        file.write_bytes((long_d20_fight if trial in IN_D20 else long_fight)(*USUAL))
        env = server.env | {"FRACAS_HOME": str(Path(own, "home")), "FRACAS_HOST": "127.0.0.1"}
        env.pop("PYTHONDONTWRITEBYTECODE", None)
        command = [sys.executable, *module, trial, str(file), str(folder)]
        found: dict[str, list[float]] = json.loads(
            subprocess.run(command, env=env, stdout=subprocess.PIPE, check=True, timeout=120).stdout
        )
    return found


def _import_seconds(data: bytes) -> float:
    engine, start = Engine(Fight.new(rule_set("d20"))), time.perf_counter()
    engine.do(plan_import(data, engine.fight.scene()).command())
    assert len(engine.fight.encounter.combatants) == 1000
    return time.perf_counter() - start


def measure() -> list[Figure]:
    samples = defaultdict(list)
    with XServer() as server, tempfile.TemporaryDirectory() as name:
        server.two_monitors()
        server.start_window_manager()
        write_inputs(folder := Path(name))
        # Only once, since a second time would find its actions parsed already.
        whole = _import_seconds((folder / "monsters.json").read_bytes())
        for trial in (*IN_QAGS, *IN_D20) * ROUNDS:
            for what, pair in run_trial(server, folder, trial).items():
                samples[what].append(pair)
    stalls = [
        Figure(
            f"Longest stall: {what}",
            "ms",
            [ours for ours, _ in pairs],
            "nothing asked",
            [floor for _, floor in pairs],
            "50 ms (aim 16)",
        )
        for what, pairs in samples.items()
    ]
    return [*stalls, Figure("Importing 1,000 full stat blocks, without the window", "s", [whole], target="about 1 s")]
