"""Ranks that are typed as words whose letters are keys too: "ace", "ten" and "jack"."""

from time import monotonic
from typing import NamedTuple

from tracker.model.cards import Card
from tracker.model.records import Who
from ui.context.session import Session

_WORDS = {"ACE": Card("A"), "TEN": Card("10"), "JACK": Card("J")}
_LONGEST_PAUSE = 0.7
"""In seconds. Slower than this, A C E is the ace of Clubs and then an empty hand."""


class RankWord(NamedTuple):
    who: Who
    rank: Card
    steps_before: int
    """How many steps were done when its first letter was typed."""


class RankWords:
    def __init__(self, session: Session) -> None:
        self._session = session
        self._begun: tuple[str, RankWord] | None = None
        """The letters so far, and the word that they begin."""
        self._typed_at = 0.0
        session.changed.connect(self._stepped)

    def _stepped(self) -> None:
        if self._session.by_phone:
            self._begun = None

    def completed_by(self, key: str, cursor: Who | None) -> RankWord | None:
        """Hand it every key, before the key acts."""
        begun, self._begun = self._begun, None
        pause, self._typed_at = monotonic() - self._typed_at, monotonic()
        if self._session.scene.table.revealed:
            return None
        if begun and pause < _LONGEST_PAUSE and any(word.startswith(begun[0] + key) for word in _WORDS):
            if begun[0] + key in _WORDS:
                return begun[1]
            self._begun = begun[0] + key, begun[1]
        elif cursor is not None and (rank := next((rank for word, rank in _WORDS.items() if word[0] == key), None)):
            self._begun = key, RankWord(cursor, rank, self._session.fight.history.done)
        return None
