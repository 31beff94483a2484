"""What the app and its floor are both measured with, from inside their own processes."""

import os
import time
from pathlib import Path

from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QTimer


class _FirstPaint(QObject):
    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Paint:
            # The timer fires once the whole window has been painted and sent to the screen.
            QTimer.singleShot(0, stop_now)
        return False


def stop_now() -> None:
    """Print the time of day, and end the process."""
    print(time.time(), flush=True)
    os._exit(0)


def stop_at_first_paint(widget: QObject) -> None:
    widget.installEventFilter(_FirstPaint(widget))


def until_quiet(seconds: float) -> None:
    """Run the event loop for a while, asleep unless there is something to do."""
    loop = QEventLoop()
    QTimer.singleShot(round(seconds * 1000), loop.quit)
    loop.exec()


def repaint_what_is_due() -> None:
    """Lay out, paint and send to the screen all that has changed, but run no timer."""
    for _ in range(3):
        QCoreApplication.sendPostedEvents()


def resident_mb() -> float:
    return int(Path("/proc/self/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 2**20
