"""A creature's challenge, and the counters on its sheet."""

import re
from typing import Self

from tracker.model.records import MAX_NAME, Notation
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

_FRACTIONS = {"0.125": "1/8", "⅛": "1/8", "0.25": "1/4", "¼": "1/4", "0.5": "1/2", "½": "1/2"}
_WHOLE_XP = (
    *(200, 450, 700, 1_100, 1_800, 2_300, 2_900, 3_900, 5_000, 5_900, 7_200, 8_400, 10_000, 11_500, 13_000),
    *(15_000, 18_000, 20_000, 22_000, 25_000, 33_000, 41_000, 50_000, 62_000, 75_000, 90_000, 105_000, 120_000),
    *(135_000, 155_000),
)
_XP = {"0": 10, "1/8": 25, "1/4": 50, "1/2": 100} | {str(n): xp for n, xp in enumerate(_WHOLE_XP, 1)}


class Challenge(Notation):
    """A challenge rating: 0, 1/8, 1/4, 1/2, or 1 to 30."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        word = re.sub(r"^cr|\(.*\)$", "", "".join(text[:40].lower().split())).replace(",", ".")
        word = re.sub(r"^\.", "0.", word.rstrip("0").rstrip(".") if "." in word else word)
        if _FRACTIONS.get(word, word) not in _XP:
            raise Refusal(f"A challenge is 0, 1/8, 1/4, 1/2 or a whole number up to 30, not {quoted(text)}.")
        return cls(_FRACTIONS.get(word, word))

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("1/4", "1/2", "1", "5")

    @property
    def xp(self) -> int:
        return _XP[self]


class Counter(Notation):
    """Something that is spent and comes back with a rest: "Legendary Resistance 2/3"."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        tidy = " ".join(text[: 2 * MAX_NAME].split())
        found = re.fullmatch(r"(.*?[^\s:(])(?::? \(?|:)([0-9]{1,4})(?: ?/ ?(?:([0-9]{1,4})|(?i:day)))?\)?", tidy)
        if not (found and found[1].isprintable()) or len(found[1]) > MAX_NAME or len(text) > 2 * MAX_NAME:
            raise Refusal(f"A counter is written as Spell slots 4, or Spell slots 1/4, not {quoted(text)}.")
        left, most = int(found[2]), int(found[3] or found[2])
        if left > most:
            raise Refusal(f"{found[1]} cannot have {left} left out of {most}.")
        return cls(f"{found[1]} {left}/{most}")

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("Legendary Resistance 3/3",)

    @property
    def name(self) -> str:
        return self.rpartition(" ")[0]

    @property
    def left(self) -> int:
        return int(self.rpartition(" ")[2].partition("/")[0])

    @property
    def most(self) -> int:
        return int(self.rpartition("/")[2])

    def with_left(self, left: int) -> "Counter":
        return Counter(f"{self.name} {max(0, min(left, self.most))}/{self.most}")
