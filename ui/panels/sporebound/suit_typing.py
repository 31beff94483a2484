"""A rank's key sets the card at once, so the suit that is typed after it belongs to the card before the cursor."""

from time import monotonic

from tracker.engine.fight import Fight
from tracker.games.sporebound.rounds import Correct, SetCard
from tracker.model.cards import SUIT_NAMES, Card
from tracker.model.records import Who
from ui.context.session import Session

_ONE_GO_SECONDS = 1.0


class SuitTyping:
    """D also deals and defends. It is Diamonds if this GM uses suits, or if a player's card is to be set next."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: tuple[Fight, Who, Card] | None = None
        self._in_use = False
        self._corrected_at: float | None = None

    def rank_typed(self, who: Who, rank: Card, had_suit: bool = False) -> None:
        self._typed = (self._session.fight, who, rank)
        self._note_the_time()
        self._in_use |= had_suit

    def ends_a_correction(self) -> bool:
        """Whether an Enter now only closes the card that was just typed. Otherwise it would attack."""
        since, self._corrected_at = self._corrected_at, None
        return since is not None and monotonic() - since < _ONE_GO_SECONDS

    def _note_the_time(self) -> None:
        self._corrected_at = monotonic() if self._session.scene.table.revealed else None

    def forget(self) -> None:
        self._typed = None

    def is_suit(self, key: str, cursor: Who | None) -> bool:
        if key not in SUIT_NAMES or self._typed is None or self._typed[0] is not self._session.fight:
            return False
        scene = self._session.scene
        player_is_next = not scene.table.revealed and (cursor is None or scene.team_of(cursor).types_dice)
        return key != "D" or self._in_use or player_is_next

    def take(self, suit: str) -> SetCard | Correct | None:
        """The command that gives the card this suit, unless it has it from a tracked hand."""
        assert self._typed
        (_, who, rank), self._typed, self._in_use = self._typed, None, True
        card, scene = Card(rank + suit), self._session.scene
        self._note_the_time()
        return None if scene.sheet(who).card == card else (Correct if scene.table.revealed else SetCard)(who, card)
