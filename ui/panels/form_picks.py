"""While a form asks for names, a click on someone in a panel's list is for the form, as it is in the roster."""

from PySide6.QtCore import QObject, Qt
from PySide6.QtWidgets import QWidget

from tracker.model.records import Who
from ui.context.session import PICKS_PEOPLE, Session


class FormPicks(QObject):
    def __init__(self, people: QWidget, session: Session) -> None:
        super().__init__(people)
        self._people, self._session, self._usual = people, session, people.focusPolicy()
        people.setProperty(PICKS_PEOPLE, True)
        session.pick_taker_changed.connect(self._follow)
        self._follow()

    def _follow(self) -> None:
        """The click would otherwise give the panel the keyboard, and the form would let go before it arrives."""
        self._people.setFocusPolicy(Qt.FocusPolicy.StrongFocus if self._session.pick_taker else self._usual)

    def takes(self, who: Who) -> bool:
        if taker := self._session.pick_taker:
            self._session.select((who,))
            taker((who,))
        return taker is not None
