"""Showing how far a long import has got."""

from collections.abc import Iterator
from contextlib import contextmanager
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QProgressDialog, QWidget

from tracker.transfer.import_plan import Progress

_QUIET_SECONDS = 0.4
_UPDATE_SECONDS = 0.05


@contextmanager
def shown_progress(parent: QWidget) -> Iterator[Progress]:
    """Gives a function to report to. A bar appears only if the work goes on for a while."""
    due = monotonic() + _QUIET_SECONDS
    dialogs: list[QProgressDialog] = []

    def report(done: int, total: int) -> None:
        nonlocal due
        if monotonic() < due:
            return
        if not dialogs:
            dialogs.append(dialog := QProgressDialog(parent, minimumDuration=0, maximum=total))
            dialog.setWindowTitle("Importing")
            dialog.setCancelButton(None)
            # A modal bar lets the window repaint at each value, but take no input.
            dialog.setWindowModality(Qt.WindowModality.ApplicationModal)
            dialog.show()
        dialogs[0].setLabelText(f"Reading creature {done + 1:,} of {total:,}…")
        dialogs[0].setValue(done)
        due = monotonic() + _UPDATE_SECONDS

    QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
    try:
        yield report
    finally:
        QApplication.restoreOverrideCursor()
        for dialog in dialogs:
            dialog.hide()
            dialog.deleteLater()
