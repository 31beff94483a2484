"""The real `fracas FILE`, stopped once the whole window is painted.

`python -m benchmarks.start start FILE` prints the time. It imports Qt only when the app has, so that the app
starts in its own order.
"""

import sys
from typing import TYPE_CHECKING

from benchmarks.probed_app import run_with_probe

if TYPE_CHECKING:
    from ui.window.main_window import MainWindow


def whole(window: "MainWindow") -> None:
    from benchmarks.probes import stop_at_first_paint

    assert window.workspace and window.workspace.side.log.isVisible() and window.workspace.panel.isVisible()
    stop_at_first_paint(window.workspace.panel)


if __name__ == "__main__":
    run_with_probe(sys.argv[2], whole)
