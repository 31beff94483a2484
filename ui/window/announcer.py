"""Tells a screen reader of every result, turn, choice, question, undo and refusal, in any game."""

from collections.abc import Sequence

from PySide6.QtCore import QObject, QTimer

from tracker.model.log import LogLine
from tracker.text.refusal import Forbidden, Refusal
from ui.context.actions import key_hint
from ui.context.overruling import not_done
from ui.context.session import Session
from ui.panels.base import Panel
from ui.widgets import announcing

_INTRODUCTION_MS = 400
_MOST_LINES = 12
_MOST_WITH_ARITHMETIC = 6


class Announcer(QObject):
    def __init__(self, session: Session, panel: Panel, name: str) -> None:
        super().__init__(panel)
        self._session, self._panel, self._name = session, panel, name
        self._outcome = session.outcome
        self._so_far: tuple[LogLine, ...] = ()
        """What the command that waits for an answer has told already."""
        self._told: list[str] = []
        """What the last step and the panel have said, which the panel does not repeat."""
        self._up = ""
        # By then the panel has settled on what comes next.
        self._settled = QTimer(self, singleShot=True, interval=0)
        self._settled.timeout.connect(self._tell_what_is_up)
        session.changed.connect(self._stepped)
        session.refused.connect(self._refused)
        panel.proposal_changed.connect(self._redrafted)
        # Not at once: the first question about a screen reader takes PySide some milliseconds of the start-up.
        self._opened = QTimer(self, singleShot=True, interval=_INTRODUCTION_MS)
        self._opened.timeout.connect(self._introduce)
        session.changed.connect(self._opened.stop)
        self._opened.start()

    def _introduce(self) -> None:
        fight = self._session.fight
        asked = [fight.pending.question.prompt] if fight.pending else []
        announcing.announce(
            self._panel, "\n".join((f"{fight.encounter.title or self._name}, {fight.rules.title}", *asked))
        )
        self._redrafted()

    def _stepped(self) -> None:
        session, fight = self._session, self._session.fight
        from_the_window, self._outcome = session.outcome is not self._outcome, session.outcome
        if not announcing.is_listening():
            return
        # A phone's step, or another program's, leaves no outcome in the window.
        last = fight.history.to_undo
        log = fight.pending.log if fight.pending else session.outcome.log if from_the_window else last and last.log
        told, self._so_far = self._so_far, fight.pending.log if fight.pending else ()
        lines = _in_words([line for place, line in enumerate(log or ()) if told[place : place + 1] != (line,)])
        if fight.pending:
            lines.append(fight.pending.question.prompt)
        self._told = lines
        announcing.announce(self._panel, "\n".join(lines))
        self._settled.start()

    def _redrafted(self) -> None:
        if announcing.is_listening():
            self._settled.start()

    def _tell_what_is_up(self) -> None:
        if self._session.fight.pending or self._session.scene.frame.ending or not self._panel.isEnabled():
            return
        before, self._up = self._up, self._panel.up_next()
        told, self._told = self._told, self._up.splitlines()
        focus = self._panel.window().focusWidget()
        # In the panel it is said again, since the key that made the step has cut the last telling short.
        if self._up == before and focus is not self._panel and not self._panel.isAncestorOf(focus):
            return
        announcing.announce(self._panel, "\n".join(line for line in self._told if line not in told))

    def _refused(self, refusal: Refusal, _command: object) -> None:
        words = refusal.message
        if isinstance(refusal, Forbidden):
            words = not_done(words)
        elif "click" in words.casefold():
            words += f" Space in the roster is a click, and {key_hint('Ctrl+1')} goes there."
        announcing.announce(self._panel, words)


def _in_words(log: Sequence[LogLine]) -> list[str]:
    """With the dice and the health that is left, by which a slip is noticed, unless that would take too long."""
    if len(log) <= _MOST_WITH_ARITHMETIC:
        return [words for line in log for words in (line.text, line.detail) if words]
    # Falls are the last to be left out. The last line often sums up.
    by_weight = sorted(range(len(log)), key=lambda place: not (log[place].fallen or place == len(log) - 1))
    return [log[place].text for place in sorted(by_weight[:_MOST_LINES])] + ["The log has more"] * (
        len(log) > _MOST_LINES
    )
