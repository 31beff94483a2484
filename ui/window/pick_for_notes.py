"""A click in the roster both chooses who acts and whose sheet is shown. Going on to the notes says which was meant."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from tracker.engine.fight import Fight
from tracker.scene.command import Command
from ui.context.session import Session
from ui.panels.base import Panel


class PickForNotes(QObject):
    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__(panel)
        self._session, self._panel = session, panel
        self._click: tuple[Fight, Callable[[], None]] | None = None
        self._set_up: Command | None = None
        """What the panel proposed straight after that click."""
        session.picked.connect(self._picked)

    def before_pick(self) -> Callable[[], None]:
        self._click = self._session.fight, self._panel.before_pick()
        return self._click[1]

    def _picked(self) -> None:
        self._set_up = self._panel.proposal()

    def take_back(self) -> None:
        """Unless the GM has built on that click. The next die would otherwise be rolled for the wrong one."""
        click, self._click = self._click, None
        if click and click[0] is self._session.fight and self._panel.proposal() == self._set_up:
            click[1]()
