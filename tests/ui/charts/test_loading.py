import subprocess
import sys

from tests.xserver import ROOT

WATCH = """
import sys
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from ui.charts.loading import Loader, is_loaded

app, seen = QApplication([]), {}
loader, events = Loader(app), QTimer(interval=0)
events.timeout.connect(lambda: seen.setdefault(("numpy" in sys.modules) + ("pyqtgraph" in sys.modules)))
loader.loaded.connect(app.quit)
loader.start()
events.start()
app.exec()
print(list(seen)[:2], is_loaded())
"""


def test_events_are_handled_before_numpy_loads_and_again_before_pyqtgraph():
    done = subprocess.run([sys.executable, "-c", WATCH], cwd=ROOT, capture_output=True, text=True, timeout=60)
    assert done.stdout == "[0, 1] True\n", done.stderr
