"""The notice after a step that looks like one press too many."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.history import Undo
from ui.context.notices import Notices
from ui.context.session import Session

_NOTICE = "slip"


class SlipNotice(QObject):
    """It goes with the next step, which its button would otherwise take back."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices = session, notices
        session.changed.connect(self.withdraw)
        session.doubted.connect(self._post)

    def _post(self, message: str) -> None:
        self._notices.post(_NOTICE, "warn", message, [("Take it back", partial(self._session.do, Undo()))])

    def withdraw(self) -> None:
        self._notices.clear(_NOTICE)
