"""The GM's keys in help and in dialogs, where Qt gives the main window's shortcuts no say."""

from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QDialog

from ui.context.window_context import WindowContext

_NEED_NO_TYPING = ("undo", "redo")


def take_key(context: WindowContext, dialog: QDialog, event: QKeyEvent) -> bool:
    """The curtain and the player screen work everywhere. Nothing else goes on behind a modal dialog."""
    pressed = QKeySequence(event.keyCombination())
    action = next((each for each in context.actions if pressed in map(QKeySequence, each.keys)), None)
    if action is None or event.isAutoRepeat():
        return False
    if action.menu != "Players":
        if dialog.isModal() or event.matches(QKeySequence.StandardKey.Copy):
            return False
        if event.matches(QKeySequence.StandardKey.Close):
            return dialog.close()
        if action.id not in _NEED_NO_TYPING:
            context.window.activateWindow()
    context.actions.trigger(action.id)
    return True
