"""Starting the application."""

import gc
import signal
import sys
from functools import partial
from importlib import import_module
from pathlib import Path

from PySide6 import QtWidgets
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from tracker import __version__
from tracker.disk.settings import Settings
from ui.context.garbage import collect_at_rest
from ui.context.tasks import Turns, each_in_turns, start_task
from ui.style import theme
from ui.style.icons import app_icon
from ui.system.macos_open import FinderOpens, arguments_for_qt
from ui.widgets.announcing import is_listening
from ui.window import errors
from ui.window.main_window import MainWindow

_PAINTED_MS, _STARTED_MS = 250, 1000
# Each of these opens at a key, and must be there for the next key. Loading it only then would double that wait.
_PAGES = ("side.sheet", "side.settings", "roster.grid.table", "roster.grid.pane", "library.page", "window.help")


def open_window(app: QApplication, file: Path | None) -> MainWindow:
    app.setApplicationName("Fracas")
    app.setApplicationVersion(__version__)
    app.setDesktopFileName("fracas")
    app.setWindowIcon(app_icon())
    with theme.deferred_stylesheet(app, Settings().get("theme", str, "system")):
        window = MainWindow()
        errors.install(window.context)
        window.start(file)
    if sys.platform == "darwin":
        finder = FinderOpens(window)
        finder.opened.connect(window.files.open)
        app.installEventFilter(finder)
    window.show()
    return window


def _settle_in() -> Turns[None]:
    for page in _PAGES:
        import_module(f"ui.{page}")
        yield
    # PySide builds a class when it is first used, and some take a frame. No key should wait for that.
    yield from each_in_turns(dir(QtWidgets), partial(getattr, QtWidgets))
    # This builds the classes for screen readers, which the first step asks for.
    is_listening()
    # What was made so far lives to the end; leaving it out keeps collections short.
    gc.freeze()
    collect_at_rest()


def run(file: Path | None, same_window: bool = False) -> int:
    # Every step is already on disk, so Ctrl+C in the terminal may simply end it.
    signal.signal(signal.SIGINT, signal.SIG_DFL)
    if same_window:
        from ui.window.handover import hand_over

        if hand_over(file):
            return 0
    app = QApplication([*arguments_for_qt(), "-style", theme.STYLE])
    window = open_window(app, file)
    QTimer.singleShot(_PAINTED_MS, window, window.take_handovers)
    QTimer.singleShot(_STARTED_MS, lambda: start_task(app, _settle_in()))
    status = app.exec()
    del window
    return status
