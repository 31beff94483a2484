"""The whole app on a real X server, with monitors that come and go."""

import json
import subprocess
import sys
import time

import pytest

from tests.xserver import MONITORS

TITLE = "^Fracas player screen$"
PROJECTOR = (1280, 0, 1920, 1080)


def eventually(look, wanted):
    deadline = time.monotonic() + 20
    while (seen := look()) != wanted and time.monotonic() < deadline:
        time.sleep(0.05)
    assert seen == wanted


class Room:
    def __init__(self, xserver, file):
        self.x = xserver
        fracas = [sys.executable, "-m", "ui"]
        for command in (["new", file, "--rules", "highcard"], ["do", file, "add Ann", "add Thug count=3"]):
            subprocess.run([*fracas, *command], env=xserver.env, check=True, capture_output=True)
        xserver.start_window_manager()
        xserver.xdotool("mousemove", 600, 400)
        self.app = xserver.spawn(*fracas, file, stderr=subprocess.PIPE, text=True)
        self.gm = xserver.window(file.stem)
        xserver.xdotool("windowmove", self.gm, 0, 0, "windowactivate", "--sync", self.gm)

    def player_screen(self):
        """Its left, top, width and height, or None while it is not showing."""
        command = ["xdotool", "search", "--onlyvisible", "--name", TITLE, "getwindowgeometry", "--shell"]
        lines = subprocess.run(command, env=self.x.env, capture_output=True, text=True).stdout.split()
        found = dict(line.split("=") for line in lines)
        return tuple(int(found[key]) for key in ("X", "Y", "WIDTH", "HEIGHT")) if found else None

    def gm_has_the_keyboard(self):
        return self.x.xdotool("getwindowfocus") == self.gm

    def topmost(self):
        """The search lists windows from the bottom of the stack up."""
        return self.x.xdotool("search", "--onlyvisible", "--name", "Fracas").split()[-1]

    def quit(self):
        self.x.key("ctrl+q")
        assert (self.app.communicate(timeout=20)[1], self.app.returncode) == ("", 0)
        assert self.player_screen() is None


@pytest.fixture
def file(tmp_path):
    return tmp_path / "ambush.fracas"


def test_it_fills_the_projector_hides_when_that_is_unplugged_and_returns(xserver, file, fracas_home):
    xserver.two_monitors()
    room = Room(xserver, file)
    xserver.key("F5")
    eventually(room.player_screen, PROJECTOR)
    xserver.click((2000, 500))
    assert room.gm_has_the_keyboard()
    assert json.loads(next(fracas_home.rglob("settings.json")).read_text())["player_screen"] == "projector"
    xserver.unplug()
    eventually(room.player_screen, None)
    time.sleep(0.5)
    assert room.player_screen() is None
    xserver.plug("projector")
    eventually(room.player_screen, PROJECTOR)
    assert room.gm_has_the_keyboard()
    room.quit()


def test_it_is_a_window_on_one_screen_and_moves_to_a_projector_that_arrives(xserver, file):
    xserver.plug("laptop")
    room = Room(xserver, file)
    xserver.key("F5")
    eventually(lambda: (room.player_screen() or ())[2:], (MONITORS["laptop"][0] // 2, 360))
    assert room.gm_has_the_keyboard()
    eventually(room.topmost, room.gm)
    xserver.plug("projector")
    eventually(room.player_screen, PROJECTOR)
    xserver.unplug()
    eventually(room.player_screen, None)
    xserver.key("F5")
    time.sleep(0.3)
    xserver.plug("projector")
    time.sleep(0.8)
    assert room.player_screen() is None
    room.quit()


def test_mirroring_hides_it_and_extending_brings_it_back(xserver, file):
    xserver.two_monitors()
    room = Room(xserver, file)
    xserver.key("F5")
    eventually(room.player_screen, PROJECTOR)
    xserver.xrandr("--delmonitor", "projector", "--setmonitor", "projector", "1920/508x1080/286+0+0", "none")
    eventually(room.player_screen, None)
    time.sleep(0.6)
    assert room.player_screen() is None
    xserver.unplug()
    time.sleep(0.3)
    xserver.plug("projector")
    eventually(room.player_screen, PROJECTOR)
    room.quit()
