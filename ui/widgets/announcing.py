"""Speaking through a screen reader."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def is_listening() -> bool:
    """Whether a screen reader is running, so that it is worth putting words together."""
    return QAccessible.isActive()


def announce(widget: QWidget, words: str) -> None:
    if words and is_listening():
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, words))
