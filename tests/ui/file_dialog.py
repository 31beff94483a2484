"""Answering a real file dialog."""

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication, QLineEdit


def answer_the_dialog(typed, kind=None):
    """Types into the file dialog that is about to open. The list gets the name that it suggested."""
    suggested = []

    def answer():
        dialog = QApplication.activeModalWidget()
        entry = dialog.findChild(QLineEdit, "fileNameEdit")
        suggested.append(entry.text())
        if kind:
            dialog.selectNameFilter(kind)
            dialog.filterSelected.emit(kind)
        entry.setText(typed or "")
        dialog.accept() if typed else dialog.reject()

    QTimer.singleShot(0, answer)
    return suggested
