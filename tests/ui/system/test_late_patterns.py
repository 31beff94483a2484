import subprocess
import sys

from tests.xserver import ROOT

_WRONG_CALL = """
import contextlib, re, sys
from ui.system.late_patterns import huge_patterns_put_off
with huge_patterns_put_off() if sys.argv[1] == "late" else contextlib.nullcontext():
    import shiboken6
print(any(len(key[1]) > 1000 for key in re._cache), re.compile.__name__)
from PySide6.QtCore import QRect
try:
    QRect().adjusted("no number", 0, 0, 0)
except TypeError as error:
    print(error)
"""


def told(mode):
    done = subprocess.run([sys.executable, "-c", _WRONG_CALL, mode], cwd=ROOT, capture_output=True, text=True)
    return done.stdout.splitlines()


def test_pyside_loads_without_its_huge_patterns_and_still_explains_a_wrong_call():
    (usual, *explained), (late, *explained_later) = told("usual"), told("late")
    assert (usual, late) == ("True compile", "False compile")
    assert explained_later == explained and "Supported signatures:" in explained
