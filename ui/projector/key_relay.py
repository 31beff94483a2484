"""Keeps the GM's window in charge of the keyboard where the system gives it to the player screen, as Wayland does."""

import warnings

from PySide6.QtCore import QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QWidget

from ui.projector.surfaces import PlayerScreen


class KeyRelay:
    def __init__(self, window: QWidget) -> None:
        self._window = window

    def follow(self, screen: PlayerScreen) -> None:
        screen.activated.connect(self._window.activateWindow)
        # Not at once, since Qt is in the middle of activating the screen.
        screen.activated.connect(lambda: QTimer.singleShot(0, screen, lambda: self._stand_in(screen)))
        screen.key_pressed.connect(self._relay)

    def _front(self) -> QWidget:
        return QApplication.activeModalWidget() or self._window

    def _stand_in(self, screen: PlayerScreen) -> None:
        """Only in what Qt takes for the active window do shortcuts fire, carets show and boxes save on being left."""
        if screen.isActiveWindow():
            with warnings.catch_warnings():
                # Its successor, activateWindow, only asks the system, which has just refused.
                warnings.simplefilter("ignore", DeprecationWarning)
                QApplication.setActiveWindow(self._front())

    def _relay(self, event: QKeyEvent) -> None:
        window = QApplication.activePopupWidget() or self._front()
        QApplication.sendEvent(window.focusWidget() or window, event.clone())
