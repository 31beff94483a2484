"""How the Fracas windows on this computer find each other. Qt's local sockets would need its network library."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from PySide6 import QtCore
from PySide6.QtCore import QObject, Signal

from tracker.disk.folders import data_folder


def _lock(path: Path) -> QtCore.QLockFile:
    lock = QtCore.QLockFile(str(path))
    # Only the end of its process frees it, however long the evening is.
    lock.setStaleLockTime(0)
    return lock


def ring(window: Path) -> None:
    with suppress(OSError), window.with_suffix(".bell").open("ab") as bell:
        bell.write(b".")


class WindowList(QObject):
    """A folder in which each listed window holds a lock, and watches a file by which the others ring it."""

    rung = Signal()
    changed = Signal()
    """A window has joined or left. It is sent only after `watch`."""

    def __init__(self, name: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._folder = data_folder() / name
        self.own = self._folder / f"{os.getpid()}-{id(self)}.lock"
        self._held: tuple[QtCore.QLockFile, QtCore.QFileSystemWatcher] | None = None
        self._watcher: QtCore.QFileSystemWatcher | None = None

    def set_listed(self, listed: bool) -> None:
        if listed == bool(self._held):
            return
        bell = self.own.with_suffix(".bell")
        with suppress(OSError):
            if self._held is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                bell.touch()
                self._held = lock, watcher = _lock(self.own), QtCore.QFileSystemWatcher([str(bell)], self)
                watcher.fileChanged.connect(self.rung)
                lock.tryLock(0)
            else:
                (lock, watcher), self._held = self._held, None
                watcher.blockSignals(True)
                watcher.deleteLater()
                lock.unlock()
                bell.unlink()

    def watch(self) -> None:
        if self._watcher is None and os.path.isdir(self._folder):  # noqa: PTH112 (it raises nothing)
            self._watcher = QtCore.QFileSystemWatcher([str(self._folder)], self)
            self._watcher.directoryChanged.connect(self.changed)

    def files(self) -> list[Path]:
        try:
            return list(self._folder.iterdir())
        except OSError:
            return []

    def others(self) -> list[Path]:
        """Their locks, the earliest first. What a window that crashed has left is cleared away."""
        found = []
        for path in {each for each in self.files() if each.suffix == ".lock"} - {self.own}:
            with suppress(OSError):
                if (lock := _lock(path)).tryLock(0):
                    lock.unlock()
                    path.with_suffix(".bell").unlink(missing_ok=True)
                else:
                    found.append((path.stat().st_mtime_ns, path))
        return [path for _, path in sorted(found)]
