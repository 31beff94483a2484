import subprocess
import sys

import pytest

from benchmarks.__main__ import _ratio
from tests.xserver import ROOT


def test_without_icepool_the_benchmark_says_what_to_install():
    code = "import runpy, sys; sys.modules['icepool'] = None; runpy.run_module('benchmarks', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code, "odds"], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("The benchmark needs icepool, which is not installed.")
    assert "bootstrap.py test" in done.stderr


@pytest.mark.parametrize(
    ("ours", "floor", "shown"), [(3, 2, "1.50×"), (1, 600, "1/600"), (2, -0.05, ""), (2, 0, ""), (0, 2, "")]
)
def test_only_times_above_zero_have_a_ratio(ours, floor, shown):
    assert _ratio(ours, floor) == shown
