"""Loading pyqtgraph a piece at a time. All at once, it would keep a key waiting for a third of a second."""

import sys
from collections.abc import Iterator
from importlib import import_module
from time import monotonic

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QObject, QTimer, Signal

_PLOT = "ui.charts.plot"
# pyqtgraph's own imports, loaded one at a time. It and numpy cannot be split further.
_MODULES = ("ctypes", "subprocess", "multiprocessing.connection", "pydoc", "xml.etree.ElementTree", "numpy", _PLOT)
_TURN_SECONDS = 0.005
# Not 0, which would leave no room for a key's own repaint before the next piece.
_PAUSE_MS = 2


def is_loaded() -> bool:
    return _PLOT in sys.modules


def _pieces() -> Iterator[object]:
    # PySide makes each class when it is first named, and pyqtgraph names them all.
    for module in (QtCore, QtGui, QtWidgets):
        yield from (getattr(module, name) for name in dir(module))
    yield from map(import_module, _MODULES)


class Loader(QObject):
    """Once started, it takes turns with the window's events until a `Plot` can be made without delay."""

    loaded = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._pieces = _pieces()
        self._timer = QTimer(self, singleShot=True, interval=_PAUSE_MS)
        self._timer.timeout.connect(self._take_turn)

    def start(self) -> None:
        self._timer.start()

    def _take_turn(self) -> None:
        due = monotonic() + _TURN_SECONDS
        for _ in self._pieces:
            if monotonic() >= due:
                self._timer.start()
                return
        self.loaded.emit()
