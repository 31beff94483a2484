"""Playing cards. A card has no value or order of its own: each game gives it one."""

from functools import lru_cache
from typing import Self

from tracker.model.records import Notation
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("C", "D", "H", "S")
SUIT_SIGNS = dict(zip(SUITS, "♣♦♥♠", strict=True))
SUIT_NAMES = dict(zip(SUITS, ("Clubs", "Diamonds", "Hearts", "Spades"), strict=True))

_RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_RANK_OF = {"t": "10"} | {rank.lower(): rank for rank in RANKS} | dict(zip(_RANK_WORDS, RANKS, strict=True))
_SUIT_OF = {
    spelling.lower(): suit
    for suit, outline in zip(SUITS, "♧♢♡♤", strict=True)
    for spelling in (suit, SUIT_SIGNS[suit], outline, SUIT_NAMES[suit], SUIT_NAMES[suit][:-1])
}
_CARD = pattern(f"({'|'.join(_RANK_OF)})(?: ?(?:of )?({'|'.join(_SUIT_OF)}))?")


def _tidy(text: str) -> str:
    # Phones put a variation selector after a suit's sign.
    return " ".join(text.replace("\ufe0f", "").replace("\ufe0e", "").split()).lower()


@lru_cache(maxsize=256)
def _standard(text: str) -> str:
    found = _CARD.fullmatch(_tidy(text))
    if not found:
        raise Refusal(f"{quoted(text)} is not a card: give 2 to 10, J, Q, K or A, with a suit if you like, as in 7H.")
    return _RANK_OF[found[1]] + _SUIT_OF.get(found[2], "")


class Suit(Notation):
    """C, D, H or S."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        if _tidy(text) not in _SUIT_OF:
            raise Refusal(f"{quoted(text)} is not a suit: give C, D, H or S.")
        return cls(_SUIT_OF[_tidy(text)])

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return SUITS


class Card(Notation):
    """A rank and perhaps a suit, spelled "10H" or "Q"."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(_standard(text))

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return RANKS

    @property
    def suit(self) -> str | None:
        return self[-1] if self[-1] in SUITS else None

    @property
    def rank(self) -> str:
        return self[:-1] if self[-1] in SUITS else str(self)

    @property
    def face(self) -> str:
        """As printed: "10♥"."""
        return self.rank + SUIT_SIGNS.get(self[-1], "")


DECK = tuple(Card(rank + suit) for suit in SUITS for rank in RANKS)
BARE_RANKS = tuple(Card(rank) for rank in RANKS)
