import subprocess
import sys
import tomllib
from importlib.metadata import version

import pytest

from tests.xserver import ROOT

START = """
import sys, threading
from PySide6 import QtCore, QtWidgets
from ui.system.import_hook import drop_feature_hook
drop_feature_hook()
from ui.charts.loading import is_loaded, plots_loaded

app, importers = QtWidgets.QApplication([]), {}
sys.addaudithook(lambda event, told: event == "import" and importers.setdefault(told[0], threading.current_thread()))

def until(module):
    next(None for _ in plots_loaded() if module in sys.modules)

def names():
    import pyqtgraph
    pyqtgraph.ImageView
    return sorted((name, type(each).__name__) for name, each in vars(pyqtgraph).items() if name[0] != "_")
"""


def printed(program):
    done = subprocess.run([sys.executable, "-c", START + program], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert (done.returncode, "Traceback" in done.stderr) == (0, False), done.stderr
    return done.stdout


def test_numpy_loads_on_a_worker_and_only_what_our_charts_use_of_pyqtgraph_on_the_windows_thread():
    program = """
until("pyqtgraph.graphicsItems.AxisItem")
assert "pyqtgraph.graphicsItems.ViewBox" not in sys.modules
list(plots_loaded())
from tests.tracker.reports.fights import dock
from tracker.reports.report import gm_report
from ui.charts.drawing import picture
from ui.style.tokens import LIGHT
assert [picture(chart, LIGHT) for chart in gm_report(dock().fight, "").charts]
elsewhere = {name.split(".")[0] for name, thread in importers.items() if thread is not threading.main_thread()}
print(elsewhere & {"numpy", "pyqtgraph", "PySide6"}, "pyqtgraph.graphicsItems.PlotItem" in sys.modules)
print("QStorageInfo" in vars(QtCore), "QStorageInfo" in dir(QtCore), list(plots_loaded()))
"""
    assert printed(program) == "{'numpy'} False\nFalse True []\n"


@pytest.fixture(scope="module")
def whole():
    return printed("print(names())")


@pytest.mark.parametrize("loading", ["until('pyqtgraph')", "list(plots_loaded())"])
def test_a_plug_in_still_gets_all_of_pyqtgraph(whole, loading):
    used = "import pyqtgraph.parametertree, pyqtgraph as pg; pg.Point(1, 2); pg.plot([1, 2]); list(plots_loaded())"
    assert printed(f"{loading}\n{used}\nprint(names())") == whole


def test_the_program_can_end_halfway():
    assert printed("until('pyqtgraph'); print(is_loaded())") == "False\n"


def test_an_install_gets_only_the_series_of_pyqtgraph_that_these_tests_run_on():
    major, minor = map(int, version("pyqtgraph").split(".")[:2])
    required = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]["dependencies"]
    assert f"pyqtgraph>={major}.{minor},<{major}.{minor + 1}" in required
