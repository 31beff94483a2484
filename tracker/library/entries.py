"""What a library holds, and how it changes."""

from collections.abc import Iterable, Iterator
from itertools import count
from typing import Annotated, Literal

import msgspec
from msgspec import Meta
from msgspec.structs import replace

from tracker.commands.enlist import Recruit
from tracker.model.encounter import Team
from tracker.model.records import MAX_COMBATANTS, MAX_NAME, Name, Record, Text, to_plain
from tracker.text.sentences import fold

PresetKind = Literal["weapon", "armor"]
Key = tuple[str, str, str]


class Entry(Record, frozen=True, omit_defaults=True):
    """One combatant, a group or a party. Its members are plain values, so an absent plug-in's entries survive."""

    rules: Name
    kind: Literal["combatant", "group", "party"]
    name: Name
    members: Annotated[tuple[Recruit, ...], Meta(min_length=1, max_length=MAX_COMBATANTS)]
    team: Team | None = None
    """A party's team with its settings; for the others, the team that they join unless they are dropped on one."""
    example: bool = False
    earlier: tuple[Name, ...] = ()
    """Marks of the states that a party's members had before these, to tell an older state from a newer one."""


class Creature(Entry, frozen=True):
    """An entry of a bestiary. It is never stored in a library."""


class Preset(Record, frozen=True, omit_defaults=True):
    """A weapon or an armor of the GM's own. `text` is what a sheet's field takes."""

    rules: Name
    kind: PresetKind
    name: Name
    text: Text
    example: bool = False


Item = Entry | Preset


def key_of_item(item: Item) -> Key:
    """No two items of a library have the same, and a creature's differs from that of the GM's copy of it."""
    return item.rules, "bestiary" if isinstance(item, Creature) else item.kind, fold(item.name)


def _namesakes(item: Item) -> Iterator[Item]:
    yield item
    for number in count(2):
        yield replace(item, name=f"{item.name[: MAX_NAME - 8]} ({number})")


def _as_stored(item: Item) -> bytes:
    """A member's fields are tuples when they are new, and lists when they were read from the file."""
    return msgspec.json.encode(to_plain(item), order="sorted")


class Library(Record, frozen=True):
    entries: tuple[Entry, ...] = ()
    presets: tuple[Preset, ...] = ()

    @property
    def items(self) -> tuple[Item, ...]:
        return (*self.entries, *self.presets)

    def by_key(self) -> dict[Key, Item]:
        return {key_of_item(item): item for item in self.items}

    def changed(self, put: Iterable[Item] = (), remove: Iterable[Key] = ()) -> "Library":
        """Without `remove`, and with `put` in place of any of the same key."""
        items = self.by_key()
        for key in remove:
            items.pop(key, None)
        items |= {key_of_item(item): item for item in put}
        ordered = [items[key] for key in sorted(items)]
        return Library(
            tuple(item for item in ordered if isinstance(item, Entry)),
            tuple(item for item in ordered if isinstance(item, Preset)),
        )

    def undoing(self, before: "Library", after: "Library") -> "Library":
        """With the change from `before` to `after` taken back, and any other change left as it is."""
        old, new = before.by_key(), after.by_key()
        return self.changed((item for key, item in old.items() if new.get(key) != item), new.keys() - old.keys())

    def free_name(self, item: Item) -> str:
        """Its own, or else "Thug (2)"."""
        taken = self.by_key()
        return next(twin.name for twin in _namesakes(item) if key_of_item(twin) not in taken)

    def arrivals(self, other: "Library") -> list[Item]:
        """What importing `other` adds. Nothing is replaced: a namesake that differs arrives as "Thug (2)"."""
        items, new = self.by_key(), []
        for item in other.items:
            for twin in _namesakes(item):
                if (there := items.get(key_of_item(twin))) is None:
                    items[key_of_item(twin)] = twin
                    new.append(twin)
                if there is None or _as_stored(replace(there, name=item.name)) == _as_stored(item):
                    break
        return new
