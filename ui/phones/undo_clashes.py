"""Telling the GM when Undo and a phone's step have got in each other's way."""

from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.history import Redo
from tracker.players.desk import phone_of
from ui.context.notices import Notices
from ui.context.session import Session
from ui.context.undone_steps import bring_back

_NOTICE = "phones-undo"


class UndoClashNotice(QObject):
    """It goes at the GM's next step."""

    def __init__(self, session: Session, notices: Notices) -> None:
        super().__init__(session)
        self._session, self._notices, self._fight = session, notices, session.fight
        session.changed.connect(self._stepped)

    def close(self) -> None:
        self._session.changed.disconnect(self._stepped)
        self._notices.clear(_NOTICE)

    def _stepped(self) -> None:
        before, self._fight = self._fight, self._session.fight
        was, now = before.history, self._fight.history
        if self._session.by_phone:
            # One undone step is usually the very one that the player is to play again.
            if (lost := len(was.steps) - was.done) > 1 and now.to_redo is None:
                message = f"A phone has played on, so the {lost} steps that you undid can no longer be redone."
                self._notices.post(
                    _NOTICE, "warn", message, [("Bring them back", partial(bring_back, self._session, before))]
                )
        elif now.done == was.done - 1 and now.to_redo and (name := phone_of(now.to_redo)):
            message = f"That took back a step from {name}'s phone: {now.to_redo.title}."
            self._notices.post(_NOTICE, "accent", message, [("Redo it", partial(self._session.do, Redo()))])
        else:
            self._notices.clear(_NOTICE)
