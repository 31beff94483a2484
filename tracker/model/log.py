"""What a step tells: a sentence, its arithmetic, and its facts as data."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal

from tracker.model.records import Record, Who


class Figure(Record, frozen=True):
    """Words with a number in them, such as " for 7". Players read them only if they see `who`'s health as numbers."""

    who: Who
    text: str


Part = str | Who | Figure
"""A piece of a sentence. A combatant stands as their id, so that players can be given the alias."""


RECOUNT = "recount"
"""The cause of wins, losses and draws that take the place of the latest ones."""


class Fact(Record, frozen=True, omit_defaults=True):
    """Something that happened to `who`, for charts and reports. Damage is counted after armor, uncapped by HP."""

    kind: Literal["damage", "heal", "fall", "win", "loss", "draw"]
    who: Who
    amount: int = 0
    by: Who | None = None
    cause: str = ""
    """Such as "burning", "hazard" or "poison". Empty for an ordinary attack."""


def health_gained(facts: Iterable[Fact]) -> Counter[Who]:
    """Healing less damage, for everyone who had either."""
    gained = Counter[Who]()
    for fact in facts:
        if fact.kind in ("damage", "heal"):
            gained[fact.who] += fact.amount if fact.kind == "heal" else -fact.amount
    return gained


class LogLine(Record, frozen=True, omit_defaults=True):
    """One entry. `text` and `detail` are the GM's alone; players get `public`, if the rule gave one."""

    text: str
    detail: str = ""
    public: tuple[Part, ...] = ()
    facts: tuple[Fact, ...] = ()
    retracts: str = ""
    """Text that the GM has made secret. Players stop reading the earlier lines that hold it."""

    @property
    def fallen(self) -> list[Who]:
        return [fact.who for fact in self.facts if fact.kind == "fall"]

    def __str__(self) -> str:
        return f"{self.text} ({self.detail})" if self.detail else self.text
