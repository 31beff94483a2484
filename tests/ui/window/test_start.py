"""What the start leaves for later, in a process of its own."""

import json
import os
import subprocess
import sys

import pytest

from tests.playing import play
from tests.xserver import ROOT
from tracker import create_encounter

_UNTIL_THE_FIRST_PAINT = """
import json, os, sys, threading
from benchmarks.probed_app import run_with_probe

def probe(window):
    from PySide6 import QtWidgets
    window.grab()
    threads = [each.name for each in threading.enumerate()]
    print(json.dumps([[*vars(QtWidgets), *sys.modules], threads, window.thread().isMainThread()]), flush=True)
    os._exit(0)

run_with_probe(sys.argv[1], probe)
"""


@pytest.mark.parametrize("rules", ["qags", "highcard", "sporebound", "d20"])
def test_the_first_paint_needs_no_class_or_module_that_only_a_gesture_does(tmp_path, rules):
    create_encounter(file := tmp_path / "a.fracas", play(rules, "add Ann team=Red\nadd Rat count=2 team=Blue").fight)
    done = subprocess.run(
        [sys.executable, "-c", _UNTIL_THE_FIRST_PAINT, file],
        cwd=ROOT,
        env=os.environ | {"QT_QPA_PLATFORM": "offscreen"},
        capture_output=True,
        text=True,
    )
    assert done.stdout, done.stderr
    made, threads, on_main_thread = json.loads(done.stdout)
    assert {"QTreeView", "ui.side.log"} <= set(made)
    # Nothing uses QDial, so it is there only if PySide has built every class of widget.
    assert {"QDial", "QFileDialog", "tracker.library.file"} & set(made) == set()
    assert threads == ["MainThread"] and on_main_thread
