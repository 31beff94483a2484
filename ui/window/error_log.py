"""The error log, in a window of its own."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFontDatabase, QGuiApplication, QTextCursor
from PySide6.QtWidgets import QDialog, QPlainTextEdit, QWidget

from tracker.disk.error_log import error_log
from ui.widgets import Button, Label, column, row


class ErrorLog(QDialog):
    def __init__(self, text: str, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("Fracas error log")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.view = QPlainTextEdit(text or "Nothing has gone wrong so far.", readOnly=True, tabChangesFocus=True)
        self.view.setAccessibleName("Error log")
        self.view.setFont(QFontDatabase.systemFont(QFontDatabase.SystemFont.FixedFont))
        self.view.moveCursor(QTextCursor.MoveOperation.End)
        copy, close = Button("Copy"), Button("Close", "Esc")
        copy.clicked.connect(lambda: QGuiApplication.clipboard().setText(text))
        close.clicked.connect(self.close)
        self.setLayout(column(self.view, row(Label(str(error_log()), "muted"), None, copy, close), margin=12))
        self.resize(820, 480)
