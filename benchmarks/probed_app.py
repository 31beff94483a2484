"""Running the real `fracas FILE` with a probe in its window."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

import ui.cli
import ui.cli.window

if TYPE_CHECKING:
    from PySide6.QtWidgets import QApplication

    from ui.window.main_window import MainWindow


def run_with_probe(file: str, probe: "Callable[[MainWindow], None]") -> None:
    """`probe` gets the window before the event loop starts. Nothing of the app's is loaded sooner than it would be."""
    drop_feature_hook = ui.cli.window.drop_feature_hook

    def plant_probe() -> None:
        drop_feature_hook()
        from ui.window import app

        def probed(application: "QApplication", file: Path | None, open_window=app.open_window) -> "MainWindow":
            window = open_window(application, file)
            probe(window)
            return window

        app.open_window = probed

    ui.cli.window.drop_feature_hook = plant_probe
    ui.cli.main([file])
