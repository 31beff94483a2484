"""A Germ, kept as the text that a sheet or a spreadsheet gives it."""

import re
from functools import lru_cache
from typing import Literal, NamedTuple, Self, cast, get_args

from tracker.games.sporebound.hands import FACE_VALUE
from tracker.model.cards import SUIT_NAMES, SUIT_SIGNS, Card, Suit
from tracker.model.records import MAX_NAME, Notation
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted

Effect = Literal["attack", "defend", "heal", "hold", "note"]
EFFECTS: tuple[Effect, ...] = get_args(Effect)
_OTHER_WORDS = {"defense": "defend", "defence": "defend", "healing": "heal", "damage": "attack"}
FACES = ("J", "Q", "K")

_GERM = re.compile(r"(.+?) ?: ?([^:]+?) ?: ?([a-zA-Z]+)(?: ?: ?([0-9]{1,4}))?")
_IN_BRACKETS = re.compile(r"(.+?) ?\(([^()]+)\)")


class _Parts(NamedTuple):
    name: str
    suit: Suit | None
    royal: Card | None
    effect: Effect
    value: int


def _key(text: str) -> tuple[Suit | None, Card | None]:
    try:
        return Suit.parse(text), None
    except Refusal:
        pass
    try:
        card = Card.parse(text)
    except Refusal:
        card = None
    if card is None or card.rank not in FACES:
        raise Refusal(f"A Germ needs a suit (C, D, H or S) or a face card (J, Q or K), not {quoted(text)}.")
    return None, card


def _from_details(name: str, details: str) -> tuple[str, str, str, str] | None:
    """The parts of "Hearts, attack" or "Royal, K♠: attack 13". The suit may also come last."""
    words = [word for word in re.split(r"[\s,:;·]+", details) if word.lower() not in ("", "active", "royal")]
    effects = [word for word in words if word.lower() in (*EFFECTS, *_OTHER_WORDS)] or words[1:2]
    if not effects:
        return None
    at = words.index(effects[0])
    value = words.pop(at + 1) if re.fullmatch(r"[0-9]{1,4}", "".join(words[at + 1 : at + 2])) else ""
    key = " ".join(words[:at] + words[at + 1 :])
    return (name, key, effects[0], value) if key else None


def _split(text: str) -> tuple[str, ...] | None:
    """A Germ's name, suit or face card, effect and value, as they were written."""
    if found := _GERM.fullmatch(text):
        return found.groups("")
    if found := _IN_BRACKETS.fullmatch(text):
        return _from_details(found[1], found[2])
    words = text.split()
    details = 3 if text[-1:].isdigit() else 2
    if len(words) > details and ":" not in text and any(word.lower() in EFFECTS for word in words[-details:]):
        return _from_details(" ".join(words[:-details]), " ".join(words[-details:]))
    return None


@lru_cache(maxsize=1024)
def _parts(text: str) -> _Parts:
    found = _split(" ".join(text.split())) if len(text) < 2 * MAX_NAME else None
    if not found:
        raise Refusal(
            f"{quoted(text)} is not a Germ: write Spines (Hearts, attack), or Crown (K, attack 13) for a Royal one."
        )
    name, key, effect, value = found
    if re.search(r'[,:"“\x00-\x1f\x7f-\x9f]', name) or len(name) > MAX_NAME:
        raise Refusal(f"A Germ's name has at most {MAX_NAME} letters, and no comma, colon or double quote.")
    effect = _OTHER_WORDS.get(effect.lower(), effect)
    if effect.lower() not in EFFECTS:
        raise Refusal(f"A Germ's effect is {listing(EFFECTS, 'or')}, not {quoted(effect)}.")
    suit, royal = _key(key)
    if suit and value:
        raise Refusal("An Active Germ has its card's value, and none of its own.")
    return _Parts(name, suit, royal, cast(Effect, effect.lower()), int(value or FACE_VALUE))


class Germ(Notation):
    """An Active Germ, "Spines:H:attack", or a Royal one with its value, "Crown:K:attack:13"."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        name, suit, royal, effect, value = _parts(text)
        return cls(f"{name}:{suit}:{effect}" if suit else f"{name}:{royal}:{effect}:{value}")

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("Spines:H:attack", "Crown:K:attack:13")

    def in_words(self) -> str:
        if self.royal:
            return f"{self.name} ({self.royal}, {self.effect} {self.value})"
        return f"{self.name} ({SUIT_NAMES[self.suit or '']}, {self.effect})"

    @property
    def name(self) -> str:
        return _parts(self).name

    @property
    def suit(self) -> Suit | None:
        """Of an Active Germ."""
        return _parts(self).suit

    @property
    def royal(self) -> Card | None:
        """The face card of a Royal Germ."""
        return _parts(self).royal

    @property
    def effect(self) -> Effect:
        return _parts(self).effect

    @property
    def value(self) -> int:
        """Of a Royal Germ."""
        return _parts(self).value

    @property
    def sign(self) -> str:
        """What it needs, as printed on a card."""
        return self.royal.face if self.royal else SUIT_SIGNS[self.suit or ""]

    @property
    def description(self) -> str:
        if self.royal:
            return f"Royal, {self.royal.face}: {self.effect} {self.value}"
        return f"Active, {SUIT_NAMES[self.suit or '']}: {self.effect}"
