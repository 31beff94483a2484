"""Files dragged in from a file manager."""

from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, Qt
from PySide6.QtGui import QDropEvent

_DRAGS = (QEvent.Type.DragEnter, QEvent.Type.DragMove, QEvent.Type.Drop)


def local_file(mime: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in mime.urls() if url.isLocalFile()), None)


def accept_as_copy(event: QDropEvent) -> None:
    """Whatever keys are held: a source that is answered "move" deletes its original."""
    event.setDropAction(Qt.DropAction.CopyAction)
    # Where the source offers no copy, the drop itself is reported as not taken.
    event.setAccepted(event.dropAction() == Qt.DropAction.CopyAction or event.type() != QEvent.Type.Drop)


def leave_file_to_window(event: QEvent) -> bool:
    """For a text box, which would type the file's address. Returns whether the event was such a drag."""
    if event.type() in _DRAGS and isinstance(event, QDropEvent) and local_file(event.mimeData()):
        event.ignore()
        return True
    return False
