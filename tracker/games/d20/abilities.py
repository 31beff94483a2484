"""The six abilities."""

from typing import Self

from tracker.model.records import Notation
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted

ABILITIES = {name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")}
"""The sheet's field for each short name."""


class Ability(Notation):
    """An ability, kept as its first three letters."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        word = text.strip().casefold()
        if word[:3] not in ABILITIES or not ABILITIES[word[:3]].startswith(word):
            raise Refusal(f"{quoted(text)} is not an ability: give {listing(ABILITIES, 'or')}.")
        return cls(word[:3])

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return tuple(ABILITIES)

    @property
    def full_name(self) -> str:
        return ABILITIES[self].capitalize()


CONSTITUTION = Ability("con")


def modifier(score: int) -> int:
    return (score - 10) // 2
