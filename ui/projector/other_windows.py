"""Other Fracas windows on this computer. A double click on a file opens one, on top of the one that players watch."""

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


class OtherWindows(QObject):
    """Each window that has an audience holds a lock, and watches a file by which the others ask for its curtain."""

    curtain_wanted = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._folder = data_folder() / "audience"
        self._own = self._folder / f"{os.getpid()}-{id(self)}.lock"
        self._held: tuple[QtCore.QLockFile, QtCore.QFileSystemWatcher] | None = None

    def set_audience(self, watched: bool) -> None:
        if watched == bool(self._held):
            return
        bell = self._own.with_suffix(".bell")
        with suppress(OSError):
            if self._held is None:
                self._folder.mkdir(parents=True, exist_ok=True)
                bell.touch()
                self._held = lock, watcher = _lock(self._own), QtCore.QFileSystemWatcher([str(bell)], self)
                watcher.fileChanged.connect(self.curtain_wanted)
                lock.tryLock(0)
            else:
                (lock, watcher), self._held = self._held, None
                watcher.blockSignals(True)
                watcher.deleteLater()
                lock.unlock()
                bell.unlink()

    def with_an_audience(self) -> list[Path]:
        """Their locks. What a window that crashed has left is cleared away."""
        found = []
        with suppress(OSError):
            for path in {each for each in self._folder.iterdir() if each.suffix == ".lock"} - {self._own}:
                if (lock := _lock(path)).tryLock(0):
                    lock.unlock()
                    path.with_suffix(".bell").unlink(missing_ok=True)
                else:
                    found.append(path)
        return found

    def ask_for_the_curtain(self) -> bool:
        """Returns whether there was anyone to ask."""
        others = self.with_an_audience()
        for path in others:
            with suppress(OSError), path.with_suffix(".bell").open("ab") as bell:
                bell.write(b".")
        return bool(others)
