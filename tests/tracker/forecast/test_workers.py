import multiprocessing
import subprocess
import sys
from contextlib import closing

import pytest
from msgspec.structs import replace

from tests.playing import play
from tests.xserver import ROOT
from tracker.forecast.plan import plan_for
from tracker.forecast.playing import play_fights
from tracker.forecast.workers import WorkerPool, progress
from tracker.text.refusal import Refusal

BRAWL = "add Hero count=2 team=Heroes melee_weapon=2+fire\nadd Thug count=3 team=Thugs"
ENDLESS = 10**6


@pytest.fixture
def plan():
    return plan_for(play("qags", f'{BRAWL}\nteam Heroes players\nmelee "Hero 1" "Thug 1"').fight, seed=5)


@pytest.mark.parametrize("workers", [1, 3])
def test_a_seed_gives_the_same_however_many_workers_there_are(plan, workers):
    plans = [plan, replace(plan, aim="focus")]
    *_, last = progress(plans, 25, workers)
    assert last == [play_fights(each, 25) for each in plans]


def test_it_fills_in_as_it_goes_and_stops_when_told(plan):
    growing = progress([plan], ENDLESS, 1)
    counts = [next(growing)[0].fights for _ in range(2)]
    growing.close()
    assert 0 < counts[0] < counts[1] < ENDLESS
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_is_reported(plan):
    growing = progress([plan], ENDLESS, 2)
    next(growing)
    multiprocessing.active_children()[0].kill()
    with pytest.raises(Refusal, match="stopped"):
        list(growing)
    assert not multiprocessing.active_children()


def test_a_worker_that_dies_before_it_has_started_is_reported(plan):
    with closing(WorkerPool([plan], ENDLESS, 1)) as pool:
        (worker,) = multiprocessing.active_children()
        worker.kill()
        worker.join()
        with pytest.raises(Refusal, match="stopped"):
            pool.look()


def test_a_fault_in_a_worker_is_reported(plan):
    with pytest.raises(Refusal, match=r"The forecast failed.*not installed"):
        list(progress([replace(plan, rules_id="gone")], 1))


PARENT = """
import os, sys
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.forecast.plan import plan_for
from tracker.forecast.workers import progress
from tracker.ruleset.registry import rule_set
engine = Engine(Fight.new(rule_set("qags")))
for line in sys.argv[1].splitlines():
    engine.do(line)
growing = progress([plan_for(engine.fight)], 10**9, 2)
next(growing)
print("playing", flush=True)
os._exit(0)
"""


def test_workers_load_no_qt_and_do_not_outlive_a_parent_that_vanishes():
    # The workers share the parent's output, so this returns only once they are gone too.
    command = [sys.executable, "-X", "importtime", "-c", PARENT, BRAWL]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stdout == "playing\n"
    assert done.stderr.count("tracker.forecast.playing") >= 2
    assert "PySide6" not in done.stderr
