"""A double click on a file opens it in the window that is already open, which has the player screen and the phones."""

import json
import os
import sys
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QApplication

from tracker.disk.atomic import shown, write_atomically
from ui.context.window_context import WindowContext
from ui.system.window_list import WindowList, ring

_LIST, _NOTICE = "windows", "handover"
_PATIENCE, _PAUSE = 3.0, 0.02
# Wayland lets a window come forward only with the token that the desktop gave to the new process.
_TOKEN = "XDG_ACTIVATION_TOKEN"
_ANY_PROCESS = -1


def hand_over(file: Path | None) -> bool:
    """Whether an open window took it. One that hangs is given up on, and will not act on it later."""
    window = next(iter(WindowList(_LIST).others()), None)
    if window is None:
        return False
    if sys.platform == "win32":
        import ctypes

        ctypes.windll.user32.AllowSetForegroundWindow(_ANY_PROCESS)
    request = window.with_suffix(f".{os.getpid()}.request")
    try:
        write_atomically(request, json.dumps([file and str(file.absolute()), os.environ.get(_TOKEN)]).encode())
    except OSError:
        return False
    ring(window)
    deadline = time.monotonic() + _PATIENCE
    while request.exists() and time.monotonic() < deadline:
        time.sleep(_PAUSE)
    # Whichever of the two deletes the request is the one that opens the file.
    try:
        request.unlink()
    except OSError:
        return True
    return False


class Handovers(QObject):
    """The open window's end."""

    def __init__(self, context: WindowContext, open_file: Callable[[Path], object]) -> None:
        super().__init__(context)
        self._context, self._open_file = context, open_file
        self._list = WindowList(_LIST, self)
        self._list.rung.connect(self._take_requests)
        self._list.set_listed(True)

    def shut_down(self) -> None:
        self._list.set_listed(False)

    def _take_requests(self) -> None:
        for request in (each for each in self._list.files() if each.match(f"{self._list.own.stem}.*.request")):
            try:
                file, token = json.loads(request.read_bytes())
                request.unlink()
            except (OSError, ValueError):
                continue
            self._come_forward(token)
            if file:
                self._open(Path(file))

    def _come_forward(self, token: str | None) -> None:
        if token:
            os.environ[_TOKEN] = token
        window = self._context.window
        window.setWindowState(window.windowState() & ~Qt.WindowState.WindowMinimized)
        window.raise_()
        (QApplication.activeModalWidget() or window).activateWindow()

    def _open(self, file: Path) -> None:
        """A dialog belongs to the open encounter, which must not be swapped behind it."""
        notices = self._context.notices
        if QApplication.activeModalWidget():
            message = f"{shown(file.name)} was not opened, since a dialog was open here."
            notices.post(_NOTICE, "accent", message, [("Open it", partial(self._open, file))])
        else:
            notices.clear(_NOTICE)
            self._open_file(file)
