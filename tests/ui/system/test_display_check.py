"""Each check runs in a new process, since a library that has loaded once stays loaded."""

import os
import socket
import subprocess
import sys

import pytest

from tests.xserver import ROOT, XServer, need

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can lack a display or Qt's libraries")

ASK = """
import sys
from ui.system.display_check import why_no_window
print(why_no_window() or "", end="")
assert "PySide6" not in sys.modules
"""

WATCH = """
from PySide6.QtWidgets import QApplication, QWidget
class Window(QWidget):
    def mousePressEvent(self, event): print("press", *event.globalPosition().toPoint().toTuple())
    def mouseReleaseEvent(self, event): print("release", *event.globalPosition().toPoint().toTuple())
    def keyPressEvent(self, event): print("key", event.text())
app = QApplication([])
print(*sorted(screen.name() for screen in app.screens()))
app.screenRemoved.connect(lambda screen: print("removed", screen.name()))
window = Window(windowTitle="Watcher")
window.showFullScreen()
app.exec()
"""


def why(**variables):
    hidden = ("QT_", "DISPLAY", "WAYLAND_", "XDG_SESSION_TYPE")
    env = {name: value for name, value in os.environ.items() if not name.startswith(hidden)}
    env |= {name: str(value) for name, value in variables.items()}
    return subprocess.check_output([sys.executable, "-c", ASK], env=env, cwd=ROOT, text=True, timeout=60)


def broken(folder, *libraries):
    """A library path on which these files come first, and cannot be loaded."""
    for library in libraries:
        (folder / library).touch()
    return folder


def test_no_display_is_explained():
    message = why()
    assert "there is no display" in message
    assert "fracas show" in message


@pytest.mark.parametrize("platform", ["offscreen", "offscreen:configfile=screens.json", "xcb;offscreen"])
def test_offscreen_needs_no_display(platform):
    assert why(QT_QPA_PLATFORM=platform) == ""


def test_a_display_must_have_a_server_behind_it():
    need("Xvfb")
    # A number that no other test's server will take once this one stops. "unix/" rules out a try over TCP.
    with XServer(number=1000 + os.getpid() % 50000) as server:
        display = f"unix/{server.display}"
        assert why(DISPLAY=display) == ""
    assert f"no X server accepts a connection at DISPLAY={display}" in why(DISPLAY=display)


def test_wayland_must_have_a_compositor_behind_it(tmp_path_factory):
    address = tmp_path_factory.mktemp("w") / "wayland"
    with socket.socket(socket.AF_UNIX) as compositor:
        compositor.bind(str(address))
        compositor.listen()
        listening = why(WAYLAND_DISPLAY=address)
    if "libwayland" in listening and not os.environ.get("CI"):
        pytest.skip("Wayland's client libraries are not installed")
    assert listening == ""
    assert "no Wayland compositor" in why(WAYLAND_DISPLAY=address)


def test_a_dead_wayland_falls_back_to_x(xserver, tmp_path):
    assert why(WAYLAND_DISPLAY=tmp_path / "gone", DISPLAY=xserver.display) == ""


def test_all_missing_libraries_are_named_with_their_packages(tmp_path):
    path = broken(tmp_path, "libxcb-cursor.so.0", "libxkbcommon-x11.so.0")
    files, apt, dnf, pacman = why(QT_QPA_PLATFORM="xcb", LD_LIBRARY_PATH=path).splitlines()
    assert "libxcb-cursor.so.0" in files
    assert {"apt", "libxcb-cursor0", "libxkbcommon-x11-0"} <= set(apt.split())
    assert {"dnf", "xcb-util-cursor"} <= set(dnf.split())
    assert {"pacman", "xcb-util-cursor"} <= set(pacman.split())
    assert why(QT_QPA_PLATFORM="offscreen", LD_LIBRARY_PATH=path) == ""


def test_a_library_that_is_there_is_not_asked_for_when_one_under_it_is_missing(tmp_path):
    message = why(QT_QPA_PLATFORM="xcb", LD_LIBRARY_PATH=broken(tmp_path, "libxcb.so.1"))
    assert "Qt needs libxcb.so.1. " in message


def test_even_offscreen_needs_egl(tmp_path):
    assert "apt install libegl1\n" in why(QT_QPA_PLATFORM="offscreen", LD_LIBRARY_PATH=broken(tmp_path, "libEGL.so.1"))


def test_an_unlisted_library_is_named_in_the_loaders_words(tmp_path):
    assert "libQt6Gui.so.6" in why(QT_QPA_PLATFORM="offscreen", LD_LIBRARY_PATH=broken(tmp_path, "libQt6Gui.so.6"))


def test_the_test_server_has_a_mouse_a_keyboard_and_monitors(xserver, qtbot, tmp_path):
    xserver.two_monitors()
    xserver.start_window_manager()
    log = tmp_path / "log"
    with log.open("w") as output:
        xserver.spawn(sys.executable, "-u", "-c", WATCH, stdout=output)
    xserver.xdotool("windowactivate", "--sync", xserver.window("Watcher"))
    xserver.click((40, 50))
    xserver.drag((100, 100), (300, 200))
    xserver.key("h")
    xserver.screenshot(tmp_path / "screen.png")
    xserver.unplug()
    qtbot.waitUntil(lambda: "removed projector" in log.read_text())
    assert log.read_text().splitlines() == [
        "laptop projector",
        *("press 40 50", "release 40 50", "press 100 100", "release 300 200", "key h"),
        "removed projector",
    ]
    assert (tmp_path / "screen.png").read_bytes().startswith(b"\x89PNG")
