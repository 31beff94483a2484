"""Finding items by what the GM types, such as "8 thug"."""

import re
import unicodedata
from collections.abc import Sequence

from tracker.library.entries import Entry, Item
from tracker.text.sentences import fold

_KINDS = ("party", "group", "combatant", "weapon", "armor")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×] |×)?(?P<rest>.*)")
_COUNT_LAST = re.compile(r"(?P<rest>.*) [x×] ?(?P<count>[0-9]{1,9})")


def _plain(text: str) -> str:
    """Without accents, so that "zoe" finds Zoë."""
    return "".join(each for each in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(each))


def _rank(item: Item, wanted: str) -> int | None:
    """Lower is better. None if it does not fit."""
    name = _plain(item.name)
    if not wanted or name == wanted:
        return 0
    if name.startswith(wanted):
        return 1
    if f" {wanted}" in name:
        return 2
    if wanted.removesuffix("s") == name or wanted in name:
        return 3
    inside = [item.kind, "example" * item.example]
    if isinstance(item, Entry):
        inside += [f"{member.name} {member.fields.get('notes') or ''}" for member in item.members]
    else:
        inside.append(item.text)
    everything = _plain(" ".join([item.name, *inside]))
    return 4 if all(word in everything for word in wanted.split()) else None


def search(items: Sequence[Item], text: str) -> tuple[int | None, list[Item]]:
    """How many are asked for, and the items that fit, best first. The GM's own go before the examples."""
    wanted, count = _plain(text), None
    asked = _COUNT_FIRST.fullmatch(wanted) or _COUNT_LAST.fullmatch(wanted)
    # "9mm" and "3 Musketeers" are names, where there is such an item.
    if asked and not (asked["rest"] and any(_plain(item.name).startswith(wanted) for item in items)):
        wanted, count = asked["rest"].strip(), int(asked["count"])
        items = [item for item in items if item.kind in ("combatant", "group")]
    kinds = _KINDS[::-1] if count else _KINDS
    ranked = [(rank, item) for item in items if (rank := _rank(item, wanted)) is not None]
    ranked.sort(key=lambda each: (each[0], each[1].example, kinds.index(each[1].kind), fold(each[1].name)))
    return count, [item for _, item in ranked]
