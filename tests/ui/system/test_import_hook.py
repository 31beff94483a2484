import subprocess
import sys

from tests.xserver import ROOT

_SOURCES_KEPT = """
import linecache, sys
from ui.system.import_hook import drop_feature_hook
import PySide6.QtCore
if sys.argv[1] == "drop":
    drop_feature_hook()
    drop_feature_hook()
import colorsys
from PySide6.QtWidgets import *
print(colorsys.__file__ in linecache.cache, QDial.__name__)
"""


def kept(mode):
    done = subprocess.run([sys.executable, "-c", _SOURCES_KEPT, mode], cwd=ROOT, capture_output=True, text=True)
    return done.stdout.split()


def test_without_the_hook_no_module_s_source_is_read_and_qt_s_names_are_all_there():
    assert kept("keep") == ["True", "QDial"]
    assert kept("drop") == ["False", "QDial"]
