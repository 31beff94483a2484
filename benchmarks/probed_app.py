"""Running the real `fracas FILE` with a probe in its window."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtWidgets import QApplication

import ui.cli
import ui.window.app
from ui.window.main_window import MainWindow


def run_with_probe(file: str, probe: Callable[[MainWindow], None]) -> None:
    """`probe` gets the window before the event loop starts."""
    open_window = ui.window.app.open_window

    def probed(app: QApplication, file: Path | None) -> MainWindow:
        window = open_window(app, file)
        probe(window)
        return window

    ui.window.app.open_window = probed
    ui.cli.main([file])
