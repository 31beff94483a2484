"""Withdraws a warning of what is half typed, once it no longer holds."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

_LOOK_MS = 200


class TypingWatch(QObject):
    """It polls while such a warning is up, since no signal tells of every box that is emptied or closed."""

    def __init__(self, what_is_typed: Callable[[], str], parent: QObject) -> None:
        super().__init__(parent)
        self._what_is_typed = what_is_typed
        self._warned_of: dict[Callable[[], object], str] = {}
        self._timer = QTimer(self, interval=_LOOK_MS)
        self._timer.timeout.connect(self._look)

    def once_it_changes(self, withdraw: Callable[[], object]) -> None:
        if typed := self._what_is_typed():
            self._warned_of[withdraw] = typed
            self._timer.start()

    def forget(self, withdraw: Callable[[], object]) -> None:
        """For when something else has taken the warning's place."""
        self._warned_of.pop(withdraw, None)

    def stop(self) -> None:
        self._warned_of.clear()
        self._timer.stop()

    def _look(self) -> None:
        typed = self._what_is_typed()
        for withdraw in [each for each, warned_of in self._warned_of.items() if warned_of != typed]:
            self.forget(withdraw)
            withdraw()
        if not self._warned_of:
            self.stop()
