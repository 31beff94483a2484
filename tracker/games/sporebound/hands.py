"""What a card is worth, when it acts, and what is left of a hand. None stands for an empty hand."""

from functools import lru_cache

from tracker.model.cards import BARE_RANKS, DECK, Card

Cards = tuple[Card, ...]

LAST_STEP = 13
FACE_VALUE = 8
_STEP_OF_RANK = {"A": 1, "J": 11, "K": 11, "Q": 12} | {str(number): number for number in range(2, 11)}
_STEPS: dict[Card | None, int] = {card: _STEP_OF_RANK[card.rank] for card in (*DECK, *BARE_RANKS)}
_STEPS[None] = LAST_STEP
_VALUES = {card: step if step <= 10 else FACE_VALUE if card else 0 for card, step in _STEPS.items()}


def step_of(card: Card | None) -> int:
    """Ace first, then 2 to 10, Jack and King together, Queen, and last an empty hand."""
    return _STEPS[card]


def value_of(card: Card | None) -> int:
    """Ace 1, 2 to 10 as printed, a face card 8, an empty hand 0."""
    return _VALUES[card]


def step_label(step: int) -> str:
    """The cards that act in a step."""
    return {1: "A", 11: "J K", 12: "Q", LAST_STEP: "Empty"}.get(step, str(step))


def face(card: Card | None) -> str:
    return card.face if card else "an empty hand"


def worth(card: Card | None) -> str:
    """Such as "7♥" or "K♦ (8)"."""
    return card.face if card and card.rank.isdigit() else f"{face(card)} ({value_of(card)})"


def _matches(cards: Cards, card: Card) -> Cards:
    """Those of `cards` that `card` could be, given that either may lack its suit."""
    return tuple(each for each in cards if each == card or each.rank == card or each == card.rank)


@lru_cache(maxsize=4096)
def unspent(hand: Cards, spent: Cards) -> Cards:
    """The hand without its spent cards. Once a bare "9" is spent from 9♥ and 9♠, a bare "9" is left."""
    left = list(hand)
    for card in sorted(spent, key=lambda each: each.suit is None):
        same = _matches(tuple(left), card)
        if not same:
            continue
        left.remove(card if card in same else same[0])
        if card not in same and len(set(same)) > 1:
            left = [Card(each.rank) if each.rank == card.rank else each for each in left]
    return tuple(left)


@lru_cache(maxsize=4096)
def could_be(hand: Cards, spent: Cards, card: Card) -> Cards:
    """The different unspent cards that `card` may stand for. Empty if it cannot be played."""
    if not _matches(unspent(hand, spent), card):
        return ()
    surely_spent = tuple(each for each in spent if each.suit)
    return tuple(dict.fromkeys(_matches(unspent(hand, surely_spent), card)))


def within(hand: Cards, spent: Cards) -> Cards:
    """Those of `spent` that can have come from `hand`."""
    kept: Cards = ()
    for card in spent:
        if could_be(hand, kept, card):
            kept += (card,)
    return kept


def without(cards: Cards, card: Card | None) -> Cards:
    if card is None or card not in cards:
        return cards
    at = cards.index(card)
    return cards[:at] + cards[at + 1 :]


def with_spending_flipped(hand: Cards, spent: Cards, card: Card) -> Cards:
    """The spent cards, with this one of the hand among them, or no longer."""
    if could_be(hand, spent, card):
        return (*spent, card)
    return without(spent, card if card in spent else _matches(spent, card)[0])
