"""A private X server, for what the offscreen platform cannot do: real drags, and monitors that come and go."""

import os
import select
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
SIZE = (3200, 1080)
# Name: width, height and left edge.
MONITORS = {"laptop": (1280, 800, 0), "projector": (1920, 1080, 1280)}
_PATIENCE = 30
_DRAG_STEPS = 8
_STEP_SECONDS = 0.04


def need(*programs):
    """Skip the test if a program is not installed; in CI, where nothing may be skipped, fail it."""
    if missing := [program for program in programs if not shutil.which(program)]:
        reason = f"needs programs that are not installed: {', '.join(missing)}"
        if os.environ.get("CI"):
            pytest.fail(reason)
        pytest.skip(reason)


def _xy(point):
    return (point.x(), point.y()) if hasattr(point, "x") else point


class XServer:
    """An Xvfb, which stops with all that it spawned on leaving a `with`. Points are (x, y) or QPoint, on the screen."""

    def __init__(self, number=None):
        self._children = []
        read, write = os.pipe()
        command = ["Xvfb", *([] if number is None else [f":{number}"]), "-displayfd", str(write)]
        # Without -noreset it forgets its monitors whenever its last client leaves.
        command += ["-noreset", "-nolisten", "tcp", "-screen", "0", "{}x{}x24".format(*SIZE)]
        with tempfile.TemporaryFile() as log, os.fdopen(read) as pipe:
            self._children.append(subprocess.Popen(command, pass_fds=[write], stdout=log, stderr=log))
            os.close(write)
            answer = pipe.readline().strip() if select.select([pipe], [], [], _PATIENCE)[0] else ""
            if not answer:
                self.stop()
                log.seek(0)
                raise RuntimeError(f"Xvfb did not start:\n{log.read().decode(errors='replace')}")
        self.display = f":{answer}"

    def __enter__(self):
        return self

    def __exit__(self, *error):
        self.stop()

    def stop(self):
        while self._children:
            child = self._children.pop()
            child.terminate()
            try:
                child.wait(5)
            except subprocess.TimeoutExpired:
                child.kill()
                child.wait()

    @property
    def env(self):
        """The environment for a child process: this test's, on this server, at 100% and able to import the app."""
        env = {name: value for name, value in os.environ.items() if not name.startswith(("QT_", "WAYLAND_"))}
        return env | {"DISPLAY": self.display, "QT_QPA_PLATFORM": "xcb", "QT_FONT_DPI": "96", "PYTHONPATH": str(ROOT)}

    def spawn(self, *command, **options):
        """Start a program on this server. The options are Popen's."""
        child = subprocess.Popen([str(part) for part in command], **{"env": self.env, **options})
        self._children.append(child)
        return child

    def start_window_manager(self):
        """Keyboard focus and full screen need one; drags do not."""
        need("openbox")
        with tempfile.TemporaryDirectory() as folder:
            ready = Path(folder, "ready")
            self.spawn(
                "openbox",
                "--sm-disable",
                "--startup",
                f"touch '{ready}'",
                stdout=subprocess.DEVNULL,
                stderr=subprocess.DEVNULL,
            )
            deadline = time.monotonic() + _PATIENCE
            while not ready.exists():
                assert time.monotonic() < deadline, "openbox did not start"
                time.sleep(0.02)

    def _run(self, program, *args):
        need(program)
        done = subprocess.run(
            [program, *map(str, args)], env=self.env, capture_output=True, text=True, timeout=_PATIENCE
        )
        assert done.returncode == 0, f"{program} {args} failed: {done.stderr}"
        return done.stdout.strip()

    def xdotool(self, *args):
        return self._run("xdotool", *args)

    def window(self, title):
        """The id of the visible window whose title matches this pattern, once there is one."""
        return self.xdotool("search", "--sync", "--onlyvisible", "--name", title).split()[0]

    def click(self, point, button=1):
        self.xdotool("mousemove", *_xy(point), "sleep", _STEP_SECONDS, "click", button)

    def key(self, *keys):
        """Press keys in turn, named as xdotool names them: "ctrl+z", "Return", "F5"."""
        self.xdotool("key", *keys)

    def type(self, text):
        self.xdotool("type", "--", text)

    def drag(self, start, end):
        (x0, y0), (x1, y1) = _xy(start), _xy(end)
        script = ["mousemove", x0, y0, "sleep", _STEP_SECONDS, "mousedown", 1]
        for step in range(1, _DRAG_STEPS + 1):
            part = step / _DRAG_STEPS
            script += ["sleep", _STEP_SECONDS, "mousemove", round(x0 + (x1 - x0) * part), round(y0 + (y1 - y0) * part)]
        # A busy app may begin its drag only now, and needs one more move to find the target.
        script += ["sleep", 0.15, "mousemove", x1 + 1, y1, "sleep", _STEP_SECONDS, "mousemove", x1, y1]
        self.xdotool(*script, "sleep", 0.15, "mouseup", 1)

    def xrandr(self, *args):
        return self._run("xrandr", *args)

    def plug(self, name):
        """Connect one of `MONITORS`. The laptop takes the place of the whole screen, so plug it first."""
        width, height, left = MONITORS[name]
        shape = f"{width}/{round(width * 25.4 / 96)}x{height}/{round(height * 25.4 / 96)}+{left}+0"
        self.xrandr("--setmonitor", name, shape, "screen" if name == "laptop" else "none")

    def unplug(self, name="projector"):
        self.xrandr("--delmonitor", name)

    def two_monitors(self):
        for name in MONITORS:
            self.plug(name)

    def screenshot(self, path):
        """Save the first monitor, or the whole screen if it is undivided."""
        code = (
            "import sys; from PySide6.QtGui import QGuiApplication; app = QGuiApplication([]);"
            "sys.exit(not app.primaryScreen().grabWindow(0).save(sys.argv[1]))"
        )
        self._run(sys.executable, "-c", code, path)
