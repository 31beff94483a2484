"""The real `fracas FILE`, stopped once it is painted. `python -m benchmarks.start roster | whole FILE` prints the time.

It imports Qt only when the app has, so that the app starts in its own order.
"""

import sys
from typing import TYPE_CHECKING

from benchmarks.probed_app import run_with_probe

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow


def roster(window: "MainWindow") -> None:
    from benchmarks.probes import stop_at_first_paint

    assert window.workspace
    stop_at_first_paint(window.workspace.roster.viewport())


def whole(window: "MainWindow") -> None:
    """The panel, the log and the preview too."""
    from PySide6.QtCore import QTimer

    from benchmarks.probes import repaint_what_is_due, stop_now

    if window.ready and window.workspace and window.workspace.side.built:
        repaint_what_is_due()
        stop_now()
    QTimer.singleShot(1, lambda: whole(window))


if __name__ == "__main__":
    run_with_probe(sys.argv[2], {"roster": roster, "whole": whole}[sys.argv[1]])
