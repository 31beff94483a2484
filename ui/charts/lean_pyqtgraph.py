"""Importing pyqtgraph without the parts that no chart of ours uses. Whoever asks for one later still gets it.

A plain import loads some eighty widgets and items, and has PySide make every class of Qt.
"""

import atexit
import builtins
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from importlib import import_module
from importlib.util import find_spec, module_from_spec
from itertools import chain
from types import ModuleType, SimpleNamespace
from typing import Any

from PySide6 import QtCore, QtGui, QtWidgets

_ON_DEMAND = ("graphicsItems.", "widgets.", "imageview")
# What its handler at exit needs.
_CLEANED_UP = "graphicsItems.ViewBox"
# These functions use classes that are put off, so they are put off with them.
_SHORTCUTS = ("plot", "image", "show")


@contextmanager
def _lazy_mirrors() -> Iterator[None]:
    """pyqtgraph copies every name of these modules into its own. These copies look a name up when it is used."""
    listings = {module: vars(module).get("__dir__") for module in (QtCore, QtGui, QtWidgets)}
    for module in listings:
        mirror = ModuleType(module.__name__.replace("PySide6", "pyqtgraph.Qt"))
        vars(mirror).update(__getattr__=partial(getattr, module), __dir__=partial(dir, module))
        sys.modules[mirror.__name__] = mirror
        vars(module)["__dir__"] = list
    try:
        yield
    finally:
        for module, listing in listings.items():
            del vars(module)["__dir__"]
            vars(module).update({"__dir__": listing} if listing else {})


class _Package:
    """Making one runs pyqtgraph's own `__init__`, but notes its imports of items and widgets instead of doing them."""

    def __init__(self) -> None:
        spec = find_spec("pyqtgraph")
        assert spec and spec.loader
        self._put_off: dict[str, Sequence[str]] = {}
        """The names that the package takes from each part."""
        sys.modules[spec.name] = package = module_from_spec(spec)
        self._names = vars(package)
        self._names["__builtins__"] = own = vars(builtins) | {"__import__": self._note}
        with _lazy_mirrors():
            spec.loader.exec_module(package)
        own["__import__"] = builtins.__import__
        for name in chain(*self._put_off.values()):
            self._names.pop(name, None)
        self._shortcuts = {name: self._names.pop(name) for name in _SHORTCUTS}
        self._names["__getattr__"] = self._look_up
        atexit.unregister(package.cleanup)

    def _note(self, module: str, scope: Any = None, local: Any = None, names: Any = (), level: int = 0) -> object:
        if level != 1 or not module.startswith(_ON_DEMAND):
            return builtins.__import__(module, scope, local, names, level)
        self._put_off[module] = names
        return SimpleNamespace(__all__=(), **dict.fromkeys(names))

    def load(self, part: str) -> None:
        if not (names := self._put_off.pop(part, ())):
            return
        module = import_module(f"pyqtgraph.{part}")
        if "*" in names:
            names = getattr(module, "__all__", [name for name in vars(module) if not name.startswith("_")])
        self._names.update({name: getattr(module, name) for name in names})
        if part == _CLEANED_UP:
            atexit.register(self._names["cleanup"])

    def _look_up(self, name: str) -> object:
        if name.startswith("_") and name != "__all__":
            raise AttributeError(name)
        if find_spec(f"pyqtgraph.{name}"):
            return import_module(f"pyqtgraph.{name}")
        del self._names["__getattr__"]
        for part in list(self._put_off):
            self.load(part)
        self._names.update(self._shortcuts)
        return getattr(sys.modules["pyqtgraph"], name)


def import_in_pieces(wanted: Sequence[str]) -> Iterator[None]:
    """It yields between pieces. `wanted` are the items and widgets to load, such as "graphicsItems.AxisItem"."""
    if "pyqtgraph" not in sys.modules:
        package = _Package()
        for part in wanted:
            yield
            package.load(part)
