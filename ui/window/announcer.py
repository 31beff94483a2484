"""Tells a screen reader of every result, turn, question, undo and refusal, in any game."""

from PySide6.QtCore import QObject

from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.panels.base import Panel
from ui.widgets import announcing

_MOST_LINES = 12


class Announcer(QObject):
    """Make it after the panel, which must have followed a step before it is asked what comes next."""

    def __init__(self, session: Session, panel: Panel) -> None:
        super().__init__(panel)
        self._session, self._panel = session, panel
        self._outcome = session.outcome
        session.changed.connect(self._stepped)
        session.refused.connect(self._refused)

    def _stepped(self) -> None:
        session, fight = self._session, self._session.fight
        from_the_window, self._outcome = session.outcome is not self._outcome, session.outcome
        if not announcing.is_listening():
            return
        # A phone's step, or another program's, leaves no outcome in the window.
        last = fight.history.to_undo
        log = fight.pending.log if fight.pending else session.outcome.log if from_the_window else last and last.log
        lines = [line.text for line in log or ()]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 : -1] = ["The log has more"]
        if fight.pending:
            lines.append(fight.pending.question.prompt)
        elif not session.scene.frame.ending and (coming := self._panel.up_next()) and coming not in lines:
            lines.append(coming)
        announcing.announce(self._panel, "\n".join(lines))

    def _refused(self, refusal: Refusal, _command: object) -> None:
        announcing.announce(self._panel, refusal.message)
