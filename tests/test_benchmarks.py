import subprocess
import sys

from tests.xserver import ROOT


def test_without_icepool_the_benchmark_says_what_to_install():
    code = "import runpy, sys; sys.modules['icepool'] = None; runpy.run_module('benchmarks', run_name='__main__')"
    done = subprocess.run([sys.executable, "-c", code, "odds"], cwd=ROOT, capture_output=True, text=True)
    assert (done.returncode, done.stdout) == (1, "")
    assert done.stderr.startswith("The benchmark needs icepool, which is not installed.")
    assert "bootstrap.py test" in done.stderr
