"""Loading pyqtgraph a piece at a time. All at once, it would keep a key waiting for a third of a second."""

import sys
from contextlib import suppress
from functools import cache
from importlib import import_module

from ui.context.tasks import Turns, imported

_PLOT = "ui.charts.plot"
# What pyqtgraph imports that has no Qt.
_PLAIN = ("numpy", "cProfile", "subprocess", "platform", "xml.etree.ElementTree", "importlib.resources")
_QT = ("PySide6.QtOpenGL", "PySide6.QtOpenGLWidgets", "PySide6.QtTest")
_ITEMS = ("GraphicsObject", "GraphicsWidget", "AxisItem", "ViewBox", "InfiniteLine", "PlotCurveItem", "ScatterPlotItem")
_PARTS = (*(f"graphicsItems.{name}" for name in _ITEMS), "widgets.GraphicsView")


def is_loaded() -> bool:
    return _PLOT in sys.modules


@cache
def _pieces() -> Turns[None]:
    """There is one for the whole process, so that whoever wants a chart next carries on where another left off."""
    yield from imported(*_PLAIN)
    for name in _QT:
        # pyqtgraph does without some of these.
        with suppress(ImportError):
            import_module(name)
        yield
    from ui.charts.lean_pyqtgraph import import_in_pieces

    yield from import_in_pieces(_PARTS)


def plots_loaded() -> Turns[None]:
    """After it, a `Plot` can be made without delay. If that is so already, it takes no turn."""
    if not is_loaded():
        # Not `yield from`, which would close the shared pieces when one task is cancelled.
        for _ in _pieces():
            yield
        yield
        import_module(_PLOT)
        yield
