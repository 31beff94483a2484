"""The PyInstaller bundle, seen only from outside. Building it takes a minute, so it is tried where CI is set."""

import json
import os
import subprocess
import sys
import time

import pytest
from PySide6.QtGui import QImage

from tests.xserver import ROOT
from ui.style import tokens

pytestmark = [
    pytest.mark.skipif(
        not os.environ.get("CI") or sys.platform != "linux", reason="set CI=1, on Linux, to try the bundle"
    ),
    pytest.mark.xdist_group("bundle"),
]

# The right pane, in a window of 1280 by 720 in the screen's corner.
SIDE = [(x, y) for y in range(110, 660, 2) for x in range(970, 1260, 2)]


@pytest.fixture(scope="module")
def bundle(tmp_path_factory):
    out = tmp_path_factory.mktemp("a bundle's home")
    subprocess.run([sys.executable, ROOT / "packaging" / "bundle.py", "--out", out, "--no-archive"], check=True)
    return out / "fracas"


def eventually(look, what):
    deadline = time.monotonic() + 60
    while not (seen := look()):
        assert time.monotonic() < deadline, f"never saw {what}"
        time.sleep(0.2)
    return seen


def test_it_opens_an_example_resolves_an_exchange_draws_a_chart_and_runs_a_forecast(
    bundle, xserver, fracas_home, tmp_path
):
    env = {"DISPLAY": xserver.display, "FRACAS_HOME": str(fracas_home), "PATH": "", "LANG": "C.UTF-8"}
    env["QT_FONT_DPI"] = "96"

    def state():
        file = next(fracas_home.glob("untitled/*.fracas"))
        return json.loads(subprocess.check_output([bundle / "fracas", "show", file, "--json"], env=env))

    def painted(color):
        xserver.screenshot(tmp_path / "screen.png")
        image = QImage(str(tmp_path / "screen.png"))
        return [point for point in SIDE if image.pixel(*point) == color.rgba()]

    def command(line):
        xserver.key("ctrl+k")
        xserver.type(line)
        xserver.key("Return")

    app = xserver.spawn(bundle / "fracas", env=env, cwd=tmp_path, stderr=subprocess.PIPE)
    xserver.xdotool("windowmove", window := xserver.window("^Fracas$"), 0, 0, "windowfocus", "--sync", window)
    command("qags example")
    xserver.window("Warehouse ambush")
    command("melee Ann 1 rolls=9,20")
    eventually(lambda: any(each["status"] == "dead" for each in state()["combatants"]), "a thug fall")
    heroes = tokens.DARK.teams[0]
    xserver.key("ctrl+5")
    eventually(lambda: len(painted(heroes)) > 40, "the heroes' lines in a chart")
    xserver.key("ctrl+6")
    eventually(lambda: not painted(heroes), "the empty forecast")
    button = eventually(lambda: painted(tokens.DARK.accent)[200:], "the forecast's button")
    xserver.click(button[len(button) // 2])
    eventually(lambda: len(painted(heroes)) > 40, "the heroes' chance to win")
    xserver.key("ctrl+q")
    assert (app.communicate(timeout=30)[1], app.returncode) == (b"", 0)
    assert not list(fracas_home.glob("*.log"))


def test_it_is_trimmed_and_carries_its_notices(bundle):
    names = {file.name for file in bundle.rglob("*")}
    assert not [name for name in names if any(part in name for part in ("Qt6Qml", "Qt6Quick", "Qt6Network", ".qm"))]
    owners = {folder.name for folder in (bundle / "licences").iterdir()}
    assert owners >= {"Fracas", "Python", "Qt", "Inter", "msgspec", "numpy", "pyqtgraph", "openpyxl", "appdirs"}
    assert owners >= {"Bestiary", "aiohttp", "chardet", "filelock", "pillow", "PyYAML", "segno", "wakepy", "xlrd"}


def test_every_late_library_and_resource_works(bundle):
    subprocess.run([sys.executable, ROOT / "packaging" / "trial.py", bundle / "fracas"], check=True)


def test_it_exports_without_a_screen(bundle, tmp_path):
    run = {"cwd": tmp_path, "env": {"FRACAS_HOME": str(tmp_path)}, "check": True}
    subprocess.run([bundle / "fracas", "new", "a.fracas", "--rules", "sporebound"], **run)
    subprocess.run([bundle / "fracas", "do", "a.fracas", "add Zoë"], **run)
    for name, start in (("a.pdf", b"%PDF"), ("a.xlsx", b"PK")):
        subprocess.run([bundle / "fracas", "export", "a.fracas", name], **run)
        assert (tmp_path / name).read_bytes().startswith(start)


def test_its_installer_adds_and_removes_the_menu_entry_icon_and_file_type(bundle, tmp_path):
    env = os.environ | {"XDG_DATA_HOME": str(tmp_path)}
    files = ["applications/fracas.desktop", "icons/hicolor/scalable/apps/fracas.svg", "mime/packages/fracas.xml"]
    subprocess.run([bundle / "install.sh"], env=env, check=True)
    assert all((tmp_path / file).exists() for file in files)
    assert f'Exec="{bundle}/fracas" %f --same-window' in (tmp_path / files[0]).read_text()
    subprocess.run([bundle / "install.sh", "--remove"], env=env, check=True)
    assert not any((tmp_path / file).exists() for file in files)
