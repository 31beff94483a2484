"""A rank's key sets the card at once, so the suit that is typed after it belongs to the card before the cursor."""

from time import monotonic

from tracker.engine.fight import Fight
from tracker.games.sporebound.rounds import Correct, SetCard
from tracker.model.cards import SUIT_NAMES, Card
from tracker.model.records import Who
from ui.context.session import Session

_GAPS = ("", " ", " OF ")
_INITIALS = {gap + suit for gap in _GAPS for suit in SUIT_NAMES}
# "7he" is the seven of Hearts, and then an empty hand.
_SPELLINGS = _INITIALS | {gap + name.upper() for gap in _GAPS for name in SUIT_NAMES.values()} - {"HEARTS"}
# "ace", "ten" and "jack" hold keys of their own, and are left to `RankWords`.
_RANK_WORDS = {"Q": "UEEN", "K": "ING"}
_NEXT_LETTER_SECONDS = 2.0
"""After that, the I that follows "9d" is Interact, and no part of "diamonds"."""


class SuitTyping:
    """D also deals. It is Diamonds unless the app's cards are next, and this GM types bare ranks."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: tuple[Fight, Who, Card] | None = None
        self._letters: str | None = None
        """What has followed the rank, while that may still be a suit in words."""
        self._rest_of_rank = ""
        self._last_key_at = 0.0
        self._corrected: Fight | None = None
        self._in_use = False

    @property
    def correcting(self) -> bool:
        """A card has just been corrected by key. Enter then only ends it, and must not attack."""
        return self._corrected is self._session.fight

    def rank_typed(self, who: Who, rank: Card) -> None:
        self._typed, self._letters = (self._session.fight, who, rank), ""
        self._rest_of_rank = _RANK_WORDS.get(rank, "")
        self.note_correction()

    def note_correction(self) -> None:
        self._corrected = self._session.fight if self._session.scene.table.revealed else None

    def forget(self) -> None:
        self._typed = self._letters = self._corrected = None

    def spells_on(self, key: str) -> bool:
        """Hand it every key. True for one that only fills out "5 of clubs", and must not act as a play key."""
        before, self._last_key_at = self._last_key_at, monotonic()
        if self._last_key_at - before > _NEXT_LETTER_SECONDS:
            self._letters = None
        rest, self._rest_of_rank = self._rest_of_rank, ""
        if rest[:1] == key and self._letters == "":
            self._rest_of_rank = rest[1:]
            return True
        letters = None if self._letters is None else self._letters + key
        self._letters = letters if letters and any(each.startswith(letters) for each in _SPELLINGS) else None
        return self._letters is not None and self._letters not in _INITIALS

    def is_suit(self, key: str, cursor: Who | None) -> bool:
        if key not in SUIT_NAMES or self._typed is None or self._typed[0] is not self._session.fight:
            return False
        plainly = (self._in_use and self._letters is not None) or self.correcting or " " in (self._letters or "")
        return key != "D" or plainly or cursor is None or self._session.scene.team_of(cursor).types_dice

    def take(self, suit: str) -> SetCard | Correct | None:
        """The command that gives the card this suit, unless it has it from a tracked hand."""
        assert self._typed
        (_, who, rank), self._typed, self._in_use = self._typed, None, True
        card, scene = Card(rank + suit), self._session.scene
        return None if scene.sheet(who).card == card else (Correct if scene.table.revealed else SetCard)(who, card)
