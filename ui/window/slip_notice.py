"""The notice after a step that looks like one press too many."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.history import Undo
from tracker.scene.command import Command
from ui.context.notices import Notices, Offer
from ui.context.session import Session

_NOTICE = "slip"


class SlipNotice(QObject):
    """It goes with the next step, which its button would otherwise take back."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        session.changed.connect(self.withdraw)
        session.doubted.connect(self._post)
        session.mend_offered.connect(self._offer)

    def _post(self, message: str, *mends: Offer) -> None:
        self._notices.post(_NOTICE, "warn", message, [*mends, ("Take it back", partial(self._session.do, Undo()))])

    def _offer(self, message: str, words: str, mend: Command) -> None:
        self._post(message, (words, partial(self._session.do, mend)))

    def withdraw(self) -> None:
        self._notices.clear(_NOTICE)
