"""On macOS a double-clicked file comes as an event, not as an argument."""

import sys
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Signal
from PySide6.QtGui import QFileOpenEvent


def arguments_for_qt() -> list[str]:
    """Cocoa sends every argument as a file to open, the script's own path too. Qt drops those that it was given."""
    return ["fracas", *sys.orig_argv[1:], *sys.argv] if sys.platform == "darwin" else ["fracas"]


class FinderOpens(QObject):
    opened = Signal(Path)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QFileOpenEvent) and event.file():
            self.opened.emit(Path(event.file()))
            return True
        return False
