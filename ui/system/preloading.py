"""Loading Qt's libraries and the list of fonts on a second core, while Python imports on the first. Linux only."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from threading import Thread

from ui.system.display_check import platform_plugin, platforms, pyside_files

_BINDINGS = ("QtWidgets.abi3.so", "QtGui.abi3.so", "QtCore.abi3.so", "QtSvg.abi3.so")


def _load(files: list[str]) -> None:
    """Whatever fails here fails again where it can be explained."""
    with suppress(OSError, AttributeError):
        # `CDLL(file)` would hold Python's lock throughout, and a call through ctypes does not.
        dlopen = ctypes.CDLL(None).dlopen
        for file in files:
            dlopen(os.fsencode(file), os.RTLD_NOW)
        ctypes.CDLL("libfontconfig.so.1").FcInit()


@contextmanager
def preloading() -> Iterator[None]:
    """Within this, import pure Python first: a compiled module waits for the library that is being loaded."""
    if sys.platform != "linux":
        yield
        return
    thread = Thread(target=_load, args=(pyside_files(*map(platform_plugin, platforms()[:1]), *_BINDINGS),))
    thread.start()
    try:
        yield
    finally:
        thread.join()
