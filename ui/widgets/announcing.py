"""Speaking through a screen reader."""

# By the module, so that PySide builds these classes only once there is something to say.
from PySide6 import QtGui
from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QWidget
from shiboken6 import isValid

_waiting: list[tuple[QWidget, str]] = []


def is_listening() -> bool:
    """Whether a screen reader is running, so that it is worth putting words together."""
    return QtGui.QAccessible.isActive()


def announce(widget: QWidget, words: str) -> None:
    """Said once the key is dealt with, since a change of focus cuts speech short. Nothing is said twice."""
    if not (words and is_listening()):
        return
    if not _waiting:
        QTimer.singleShot(0, _say_all)
    if not any(line.rstrip(".") == words.rstrip(".") for _, others in _waiting for line in others.splitlines()):
        _waiting.append((widget.window(), words))


def _say_all() -> None:
    said, _waiting[:] = list(_waiting), []
    if window := next((window for window, _ in said if isValid(window)), None):
        # A reader would say "right arrow".
        speak(window, "\n".join(words for _, words in said).replace(" → ", " to "))


def speak(widget: QWidget, words: str) -> None:
    QtGui.QAccessible.updateAccessibility(QtGui.QAccessibleAnnouncementEvent(widget, words))
