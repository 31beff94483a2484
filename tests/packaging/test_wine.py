"""What the Wine script says when it cannot set itself up. Every CI run tries the set-up itself."""

import os
import platform
import shutil
import subprocess
import sys

import pytest

from tests.xserver import ROOT

pytestmark = pytest.mark.skipif((sys.platform, platform.machine()) != ("linux", "x86_64"), reason="Wine needs these")


def set_up_with(programs, folder):
    """Run it in a checkout of its own, on a machine that has only these programs, each with its exit status."""
    shutil.copytree(ROOT / "packaging", folder / "packaging")
    shutil.copy(ROOT / "uv.lock", folder)
    for name, status in {"build/uv/bin/python": 0, **programs}.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(f"#!/bin/sh\nexit {status}\n")
        (folder / name).chmod(0o755)
    command = [sys.executable, folder / "packaging" / "wine.py", "test"]
    done = subprocess.run(command, env=os.environ | {"PATH": str(folder)}, capture_output=True, text=True)
    assert done.returncode == 1
    assert "Traceback" not in done.stderr
    assert not (folder / "build" / "wine" / "ready.stamp").exists()
    return done.stderr.splitlines()[-1]


WINE = dict.fromkeys(["wine", "wineboot", "wineserver", "x86_64-w64-mingw32-ld"], 0)


@pytest.mark.parametrize(
    ("programs", "message"),
    [
        (WINE, "micromamba, which is not on the PATH"),
        (WINE | {"micromamba": 1}, "Python for Windows could not be downloaded. Check the network"),
        ({"micromamba": 0, "build/uv/bin/uv": 0}, "Check the network, or run: apt install wine wine64 binutils"),
        (WINE | {"micromamba": 0, "build/uv/bin/uv": 0, "wineboot": 1}, "Wine could not be set up"),
    ],
)
def test_what_is_missing_or_out_of_reach_is_named(programs, message, tmp_path):
    assert message in set_up_with(programs, tmp_path)
