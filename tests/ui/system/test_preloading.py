import os
import subprocess
import sys

import pytest

from tests.xserver import ROOT

_LOADED = """
import sys
from ui.system.preloading import preloading
with preloading():
    pass
print("libQt6Widgets" in open("/proc/self/maps").read(), "PySide6" in sys.modules)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux preloads")
@pytest.mark.parametrize("platform", ["offscreen", "no-such-platform", ""])
def test_qt_s_libraries_are_loaded_without_importing_it(platform):
    env = os.environ | {"QT_QPA_PLATFORM": platform}
    done = subprocess.run([sys.executable, "-c", _LOADED], cwd=ROOT, env=env, capture_output=True, text=True)
    assert (done.stdout, done.stderr) == ("True False\n", "")
