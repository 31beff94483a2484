import os
import subprocess
import sys

import pytest

from tests.xserver import ROOT

_START = """
import builtins, sys
from ui.system.kept_bytecode import embedded_bytecode_kept
compiled, usual = [], compile
sys.addaudithook(lambda event, given: event == "compile" and compiled.append(str(given[1])))
with embedded_bytecode_kept():
    import shiboken6
print(sum(name.startswith("shibokensupport/") for name in compiled), builtins.compile is usual)
from PySide6.QtCore import QRect
try:
    QRect().adjusted("no number", 0, 0, 0)
except TypeError as error:
    print("Supported signatures:" in str(error))
"""


@pytest.fixture
def start(tmp_path):
    def count_compiled(*flags):
        env = {name: value for name, value in os.environ.items() if name != "PYTHONDONTWRITEBYTECODE"}
        command = [sys.executable, "-X", f"pycache_prefix={tmp_path}", *flags, "-c", _START]
        count, *rest = subprocess.run(command, cwd=ROOT, env=env, capture_output=True, text=True).stdout.split()
        assert rest == ["True", "True"]
        return int(count)

    return count_compiled


def test_pyside_is_compiled_once_and_again_only_where_what_was_kept_is_damaged(start, tmp_path):
    first = start()
    kept = sorted(tmp_path.rglob("*.bytecode"), key=lambda path: path.stat().st_size)
    assert first == len(kept) > 5 and start() == 0
    kept[-1].write_bytes(kept[-1].read_bytes()[:100])
    kept[-2].write_bytes(b"")
    assert (start(), start()) == (2, 0)


def test_nothing_is_kept_where_python_keeps_no_bytecode(start, tmp_path):
    assert start("-B") > 5 and not list(tmp_path.rglob("*.bytecode"))
