"""A rank's key sets the card at once, so the suit that is typed after it belongs to the card before the cursor."""

from tracker.engine.fight import Fight
from tracker.games.sporebound.rounds import SetCard
from tracker.model.cards import SUIT_NAMES, Card
from tracker.model.records import Who
from ui.context.session import Session


class SuitTyping:
    """D also deals. It is Diamonds unless the app's cards are next and this GM has been typing bare ranks."""

    def __init__(self, session: Session) -> None:
        self._session = session
        self._typed: tuple[Fight, Who, Card] | None = None
        self._in_use = False

    def rank_typed(self, who: Who, rank: Card) -> None:
        self._typed = (self._session.fight, who, rank)

    def forget(self) -> None:
        self._typed = None

    def is_suit(self, key: str, cursor: Who | None) -> bool:
        if key not in SUIT_NAMES or self._typed is None or self._typed[0] is not self._session.fight:
            return False
        return key != "D" or self._in_use or cursor is None or self._session.scene.team_of(cursor).types_dice

    def take(self, suit: str) -> SetCard | None:
        """The command that gives the card this suit, unless it has it from a tracked hand."""
        assert self._typed
        (_, who, rank), self._typed, self._in_use = self._typed, None, True
        card = Card(rank + suit)
        return None if self._session.scene.sheet(who).card == card else SetCard(who, card)
