"""What another tracker's file holds, in terms that belong to no one program."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import Any, Literal

from msgspec.structs import replace

from tracker.model.encounter import Condition
from tracker.model.records import Record
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, fold

MAX_CREATURES = 10_000

Allegiance = Literal["player", "ally", "foe"]


class Creature(Record, frozen=True):
    name: str
    stats: dict[str, Any]
    """Unchecked values under the names of the d20 sheet's fields. What the file lacks is absent or None."""
    side: Allegiance = "foe"
    count: int = 1
    number: int | None = None
    """Tells those of one name apart in a fight: the 2 of Goblin 2."""
    alias: str = ""
    hidden: bool = False
    conditions: tuple[Condition, ...] = ()
    notes: str = ""
    """The GM's own, which mean something in any game."""
    description: str = ""
    """The stat block's words."""
    by_name: bool = False
    """The program keeps its stat block elsewhere, so a bestiary may fill it in."""
    losses: tuple[str, ...] = ()
    """What was left out or guessed. Each is a sentence without its full stop, which the names will follow."""


class Pickable(Record, frozen=True):
    """One of the things in a file that the GM can take or leave."""

    name: str
    kind: Literal["creature", "character", "party", "encounter"]
    creatures: tuple[Creature, ...]
    remarks: tuple[str, ...] = ()

    @property
    def summary(self) -> str:
        if self.kind in ("creature", "character"):
            return self.kind
        return f"{self.kind} of {sum(each.count for each in self.creatures)}"


class TrackerFile(Record, frozen=True):
    program: str
    pickables: tuple[Pickable, ...]
    remarks: tuple[str, ...] = ()

    @property
    def is_one_list(self) -> bool:
        """Whether it imports whole, with nothing to choose."""
        kinds = {each.kind for each in self.pickables}
        return len(self.pickables) == 1 or kinds in ({"creature"}, {"character"})


def require_few(count: int) -> None:
    if count > MAX_CREATURES:
        raise Refusal(f"It holds more than the limit of {MAX_CREATURES:,} creatures.")


def singly(creatures: Iterable[Creature]) -> list[Pickable]:
    return [Pickable(each.name, "character" if each.side == "player" else "creature", (each,)) for each in creatures]


def numbered_where_needed(creatures: Sequence[Creature]) -> tuple[Creature, ...]:
    """Trackers give the only goblin a 1, which they do not show."""
    names = Counter(fold(each.name) for each in creatures)
    return tuple(
        replace(each, number=None) if names[fold(each.name)] == 1 and each.number == 1 else each for each in creatures
    )


def round_remarks(number: int | None, active: Creature | None) -> tuple[str, ...]:
    if active is None:
        return ()
    whose_turn = f"{active.name} {active.number or ''}".strip() or "someone"
    return (f"The fight was {f'in round {number}, ' if number else ''}at {whose_turn}'s turn. Turns start anew here.",)


def left_out(count: int, noun: str, why: str) -> tuple[str, ...]:
    return (f"Left out {why}: {counted(count, noun)}.",) if count else ()
