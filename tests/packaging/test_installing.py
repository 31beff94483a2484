"""Fracas, built and installed away from the checkout. It borrows our dependencies, and so needs no network."""

import os
import shutil
import subprocess
import sys

import pytest
from hatchling.builders.sdist import SdistBuilder
from uv import find_uv_bin

from tests.ui.real_app import RealApp
from tests.xserver import ROOT


def uv(*arguments):
    options = ["--offline", "--no-build-isolation", "--no-cache", "--python", sys.executable]
    done = subprocess.run([find_uv_bin(), *arguments, *options], capture_output=True, text=True)
    assert done.returncode == 0, done.stderr


def from_a_wheel(folder):
    uv("build", ROOT, "--out-dir", folder)
    return next(folder.glob("*.whl"))


def from_a_git_url(folder):
    if not (shutil.which("git") and (ROOT / ".git").exists()):
        pytest.skip("needs a git checkout")
    return f"git+{ROOT.as_uri()}"


@pytest.mark.parametrize("source", [from_a_wheel, from_a_git_url])
def test_it_opens_an_example_and_resolves_an_exchange(source, xserver, tmp_path):
    site = tmp_path / "site"
    uv("pip", "install", "--no-deps", "--target", site, source(tmp_path))
    assert (site / "bin" / "fracas").exists()
    assert (site / "resources" / "rules" / "highcard.md").exists()
    xserver.start_window_manager()
    app = RealApp(xserver, env=xserver.env | {"PYTHONPATH": str(site)}, cwd=tmp_path)
    assert app.ask("[__import__(name).__path__[0] for name in ('tracker', 'ui', 'resources')]") == [
        str(site / name) for name in ("tracker", "ui", "resources")
    ]
    for place in (
        "button('Try the High card')",
        "row('Captain')",
        "row('Duchess')",
        "button('Call')",
        "button('Three')",
    ):
        app.click(place)
    assert app.wait_for("state()['table']['totals']") == [13, 11]
    app.quit()


def test_building_does_not_search_wines_drives(tmp_path, monkeypatch):
    for name in ("pyproject.toml", ".gitignore"):
        shutil.copy(ROOT / name, tmp_path)
    for folder in ("tracker", "build/wine"):
        (tmp_path / folder).mkdir(parents=True)
    searched, scandir = [], os.scandir
    monkeypatch.setattr(os, "scandir", lambda path: searched.append(str(path)) or scandir(path))
    list(SdistBuilder(str(tmp_path)).recurse_project_files())
    assert sorted(searched) == [str(tmp_path), str(tmp_path / "tracker")]
