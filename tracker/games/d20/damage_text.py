"""Damage as it is written: "2d10+8 piercing + 2d6 fire"."""

import re
from collections.abc import Mapping
from functools import lru_cache
from typing import Self

from tracker.model.dice import MAX_LENGTH, Dice, require_few, require_short
from tracker.model.records import Notation
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

PHYSICAL = ("bludgeoning", "piercing", "slashing")
DAMAGE_TYPES = (
    *PHYSICAL,
    *("acid", "cold", "fire", "force", "lightning", "necrotic", "poison", "psychic", "radiant", "thunder"),
)
UNTYPED = ""
CALLED_DAMAGE = "Damage as called"

_LETTER = r"[^\W\d_]"
# Any word but those of dice notation itself.
_TYPE = re.compile(rf"(?<!{_LETTER})(?!(?:d|k[hl]?|[hl])(?!{_LETTER}))({_LETTER}+(?:[-']{_LETTER}{{2,}})*)")

Terms = tuple[tuple[Dice, str], ...]


@lru_cache(maxsize=1024)
def _read(text: str) -> Terms:
    tidy = re.sub(r"\s(?:plus|and)\s", " + ", re.sub(r"(?<=[^\W\d])\s+damage\b", "", text.lower()))
    pieces = _TYPE.split(tidy)
    pairs = list(zip(pieces[::2], [*pieces[1::2], UNTYPED], strict=True))
    if len(pairs) > 1 and not pairs[-1][0].strip():
        pairs.pop()
    for place, (dice, _) in enumerate(pairs):
        if not dice.strip() or (place and dice.strip()[0] not in "+-−–"):
            raise Refusal(f"{quoted(text)} is not damage: write it as in 7, 1d8+3 or 2d10+8 piercing + 2d6 fire.")
    return tuple((Dice.parse(dice), kind) for dice, kind in pairs)


def _written(terms: Terms) -> str:
    return " + ".join(f"{dice} {kind}".strip() for dice, kind in terms).replace("+ -", "- ")


class DamageRoll(Notation):
    """Terms with types. A type covers everything since the last one."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        require_short(text)
        terms = _read(text)
        require_few(sum(pool.count for dice, _ in terms for _, pool in dice.pools))
        standard = _written(terms)
        return cls(standard if len(standard) <= MAX_LENGTH else " ".join(text.split()))

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("1d8+3 slashing", "8d6 fire", "7")

    @property
    def terms(self) -> Terms:
        """Each roll with its type, from left to right."""
        return _read(self)

    def called_numbers(self) -> dict[str, int]:
        """As `Command.called_numbers`, if it is one plain number."""
        (dice, _), *more = self.terms
        return {CALLED_DAMAGE: int(dice)} if not more and dice.isdigit() else {}

    def with_types(self, others: Mapping[str, str]) -> Self:
        """Each of its types that is in `others` is replaced."""
        terms = tuple((dice, others.get(kind, kind)) for dice, kind in self.terms)
        return self if terms == self.terms else self.parse(_written(terms))

    def with_number(self, number: int) -> Self:
        return self.parse(f"{number} {self.terms[0][1]}")
