"""Telling the GM of seats whose phone has gone, since the card that lists them is usually closed."""

from collections.abc import Callable

from PySide6.QtCore import QObject, QTimer

from tracker.text.sentences import listing
from ui.context.notices import Notices
from ui.phones.hosting import Hosting

GRACE_MS = 5000
"""A reload or a moment without Wi-Fi is over by then."""
_NOTICE = "phones-dropped"


class DropOutNotice(QObject):
    """It goes when they are back. Once it is closed, only another drop-out brings it again."""

    def __init__(self, hosting: Hosting, notices: Notices, show_card: Callable[[], None]) -> None:
        super().__init__(hosting)
        self._hosting, self._notices, self._show_card = hosting, notices, show_card
        self._seen: set[str] = set()
        """Only a seat that has been connected can drop out; one taken on another evening has not."""
        self._told: set[str] = set()
        self._grace = QTimer(self, singleShot=True, interval=GRACE_MS)
        self._grace.timeout.connect(self._tell_of_new)
        hosting.changed.connect(self._follow)

    def close(self) -> None:
        self._grace.stop()
        self._notices.clear(_NOTICE)

    def _gone(self) -> dict[str, str]:
        """Their names, by seat."""
        hosting = self._hosting
        connected = hosting.server.present[0]
        self._seen.update(connected)
        away = self._seen - connected
        if not (away and hosting.session and (views := hosting.desk.views())):
            return {}
        scene, taken = hosting.session.scene, hosting.server.keys.is_taken
        seats = views.seats.items()
        return {seat: scene.name(who) for seat, who in seats if seat in away and taken(seat) and who in scene}

    def _follow(self) -> None:
        gone = self._gone()
        if self._told - gone.keys():
            self._told &= gone.keys()
            if self._notices.banner(_NOTICE):
                self._post([name for seat, name in gone.items() if seat in self._told])
        if not gone.keys() - self._told:
            self._grace.stop()
        elif not self._grace.isActive():
            self._grace.start()

    def _tell_of_new(self) -> None:
        gone = self._gone()
        self._told = set(gone)
        self._post(list(gone.values()))

    def _post(self, names: list[str]) -> None:
        if not names:
            self._notices.clear(_NOTICE)
            return
        whose = f"{names[0]}’s phone has" if len(names) == 1 else f"The phones of {listing(names, most=4)} have"
        self._notices.post(_NOTICE, "warn", f"{whose} dropped out.", [("Phones", self._show_card)])
