"""Hands the keys that the player screen gets to the GM's window."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QWidget

from ui.widgets.keys import CHORD, KeyPositions


class KeyRelay:
    """Qt fires only the shortcuts of the active window, so this does what it would do for the GM's."""

    def __init__(self, window: QWidget) -> None:
        self._window = window
        self._positions = KeyPositions()

    def relay(self, event: QKeyEvent) -> None:
        window = QApplication.activePopupWidget() or QApplication.activeModalWidget() or self._window
        focus = window.focusWidget() or window
        # A text box keeps its editing keys from the shortcuts.
        offer = QKeyEvent(QEvent.Type.ShortcutOverride, event.key(), event.modifiers(), event.text())
        offer.ignore()
        QApplication.sendEvent(focus, offer)
        chord = self._positions.latin(event) if event.modifiers() & CHORD else event
        modifiers = chord.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
        pressed = QKeySequence(chord.key() | modifiers.value)
        action = next((each for each in window.actions() if pressed in each.shortcuts()), None)
        if action and not offer.isAccepted():
            action.trigger()
        else:
            QApplication.sendEvent(focus, event.clone())
