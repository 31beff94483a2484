"""Speaking through a screen reader."""

# By the module, so that PySide builds these classes only once there is something to say.
from PySide6 import QtGui
from PySide6.QtWidgets import QWidget


def is_listening() -> bool:
    """Whether a screen reader is running, so that it is worth putting words together."""
    return QtGui.QAccessible.isActive()


def announce(widget: QWidget, words: str) -> None:
    if words and is_listening():
        QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))
