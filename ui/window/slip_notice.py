"""The notice after a step that looks like one press too many."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QObject

from tracker.commands.history import Amend, Undo
from tracker.engine.amendable import headline, result_against_the_rules
from tracker.scene.command import Command
from tracker.text.sentences import quoted
from ui.context.notices import Notices, Offer
from ui.context.session import Session

_NOTICE, _DROPPED = "slip", "dropped-steps"


class SlipNotice(QObject):
    """It goes with the next step, which its button would otherwise take back."""

    def __init__(self, session: Session, notices: Notices, show_versions: Callable[[], None]) -> None:
        super().__init__(session)
        self._session, self._notices, self._show_versions = session, notices, show_versions
        self._history = session.fight.history
        session.changed.connect(self._stepped)
        session.doubted.connect(self._post)
        session.mend_offered.connect(self._offer)

    def _post(self, message: str, *mends: Offer) -> None:
        self._notices.post(_NOTICE, "warn", message, [*mends, ("Take it back", partial(self._session.do, Undo()))])

    def _offer(self, message: str, words: str, mend: Command) -> None:
        self._post(message, (words, partial(self._session.do, mend)))

    def _stepped(self) -> None:
        self._notices.clear(_NOTICE)
        before, self._history = self._history, self._session.fight.history
        if self._history.done > before.done and (last := self._history.to_undo) and last.amends:
            self._offer_to_strike()
        if dropped := before.dropped_by(self._history):
            message = f"{dropped:,} undone steps can no longer be redone. An earlier version holds them."
            self._notices.post(_DROPPED, "warn", message, [("Show the versions", self._show_versions)])
            self._notices.clear_later(_DROPPED)

    def _offer_to_strike(self) -> None:
        if found := result_against_the_rules(self._session.fight):
            back, step = found
            strike = partial(self._session.do, Amend(strike=True, back=back), force=True)
            message = f"{quoted(headline(step), 60)} is against the rules now, and still counts."
            self._notices.post(_NOTICE, "warn", message, [("Strike it out", strike)])

    def withdraw(self) -> None:
        self._notices.clear(_NOTICE)
        self._notices.clear(_DROPPED)
