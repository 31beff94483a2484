"""Choosing among three screens. A process has its screens from the start, so this runs in a child."""

import json
import os
import subprocess
import sys

from tests.xserver import ROOT

CHILD = """
from PySide6.QtWidgets import QApplication, QMainWindow
from ui.context.window_context import WindowContext
from ui.projector import Projector

app = QApplication([])
for actions, left in (
    (["player-screen", "show-on:laptop", "show-on:wall"], 0),
    (["player-screen"], 0),
    (["player-screen"], 4000),
    (["player-screen", "show-in-window"], 0),
):
    window = QMainWindow()
    window.setGeometry(left + 50, 50, 600, 400)
    window.show()
    desk = WindowContext(window)
    projector = Projector(desk)
    for action in actions:
        desk.actions.trigger(action)
        app.processEvents()
        ticked = [each.title for each in desk.actions if each.id.startswith("show-") and each.checked()]
        print(projector.screen.screen().name(), projector.screen.isFullScreen(), *ticked)
    projector.shut_down()
"""


def run_on_screens(tmp_path, names, code):
    common = {"y": 0, "width": 1920, "height": 1080, "logicalDpi": 96, "logicalBaseDpi": 96, "dpr": 1}
    screens = [common | {"name": name, "x": 1920 * at} for at, name in enumerate(names)]
    (tmp_path / "screens.json").write_text(json.dumps({"screens": screens}))
    env = os.environ | {
        "QT_QPA_PLATFORM": "offscreen:configfile=screens.json",
        "PYTHONPATH": str(ROOT),
        "PYTHONUTF8": "1",
    }
    return subprocess.run([sys.executable, "-c", code], env=env, cwd=tmp_path, capture_output=True, encoding="utf-8")


def test_the_chosen_screen_is_remembered_and_the_gms_is_never_covered(tmp_path):
    done = run_on_screens(tmp_path, ("laptop", "desk", "wall"), CHILD)
    desk, wall, laptop = (f"{name} True Full screen on {name} (1920×1080)" for name in ("desk", "wall", "laptop"))
    shown = done.stdout.splitlines()
    assert len(shown) == 7, done.stderr
    assert shown.pop(4) in (laptop, desk), "the GM's window is now on the remembered screen"
    assert shown == [desk, desk, wall, wall, wall, "laptop False In an ordinary window"]
    assert "requestActivate" not in done.stderr


MIRRORING = """
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow
from ui.context.window_context import WindowContext
from ui.projector import Projector, projector

app = QApplication([])
window = QMainWindow()
window.show()
desk = WindowContext(window)
players = Projector(desk)
desk.actions.trigger("player-screen")
wall = app.screens()[1]
# Offscreen screens cannot be moved, so only the answer to "which are not the GM's" changes.
for others in ([], ["wall"]):
    projector.other_screens = lambda window: others
    wall.geometryChanged.emit(wall.geometry())
    print(players.screen.isVisible(), end=" ")
    QTest.qWait(400)
    print(players.screen.isVisible(), *desk.notices.messages())
"""


def test_a_change_of_geometry_alone_hides_it_at_once_and_brings_it_back(tmp_path):
    done = run_on_screens(tmp_path, ("laptop", "wall"), MIRRORING)
    hidden = "False False The player screen is hidden until it has a screen of its own again."
    assert done.stdout.splitlines() == [hidden, "False True"], done.stderr


def test_a_player_screen_that_was_on_is_offered_again_and_one_that_was_turned_off_is_not(tmp_path):
    child = """
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMainWindow
from ui.context.window_context import WindowContext
from ui.projector import Projector

app = QApplication([])
for presses in (1, 2, 0):
    window = QMainWindow()
    window.show()
    desk = WindowContext(window)
    projector = Projector(desk)
    QTest.qWait(600)
    print(projector.on, len(desk.notices.messages()))
    for _ in range(presses):
        desk.actions.trigger("player-screen")
    projector.shut_down()
"""
    assert run_on_screens(tmp_path, ["laptop", "wall"], child).stdout.splitlines() == ["False 0", "False 1", "False 0"]
