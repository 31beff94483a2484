"""Finding items by what the GM types, such as "8 thug" or "undead cr 2"."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache
from typing import TypeVar

from tracker.library.entries import Creature, Entry, Item
from tracker.text.plurals import is_plural_of
from tracker.text.sentences import fold, respelling

_KINDS = ("party", "group", "combatant", "weapon", "armor")
_COUNT_FIRST = re.compile(r"(?P<count>[0-9]{1,9}) ?(?:[x×] |×)?(?P<rest>.*)")
_COUNT_LAST = re.compile(r"(?P<rest>.*) [x×] ?(?P<count>[0-9]{1,9})")
_CHALLENGE = re.compile(r"(?:^| )(?:(?:cr|challenge)[ :=]?([0-9.][0-9./]*)|(1/[248]|0?\.[0-9]+))(?= |$)")
_FRACTIONS = {".125": "1/8", ".25": "1/4", ".5": "1/2"}
_USUAL_FORM = re.compile(r"(.+?)(?:, (?:Hybrid|\1) Form| \(.+\))")
_SEARCHED_FIELDS = ("notes", "type", "size")
_MOST_RESPELT = 4
_BY_NAME = 3
"""The worst rank that comes from the name alone."""

Found = TypeVar("Found", bound=Item)


@lru_cache(maxsize=2048)
def _plain(text: str) -> str:
    """Without accents, so that "zoe" finds Zoë."""
    return "".join(each for each in unicodedata.normalize("NFD", fold(text)) if not unicodedata.combining(each))


def short_name(item: Item) -> str:
    """ "Wererat" for the bestiary's "Wererat, Hybrid Form", the form that has all its attacks. Else the whole name."""
    form = _USUAL_FORM.fullmatch(item.name) if isinstance(item, Creature) else None
    return form[1] if form else item.name


def is_called_in_the_plural(item: Item, text: str) -> bool:
    """Such as "wolves" for the Wolf."""
    wanted = _plain(text)
    names = (item.name, short_name(item)) if wanted[:1] == _plain(item.name)[:1] else ()
    return any(is_plural_of(wanted, _plain(name)) for name in names)


def _rank(item: Item, wanted: str) -> int | None:
    """Lower is better. None if it does not fit."""
    name = _plain(item.name)
    if not wanted or name == wanted:
        return 0
    if name.startswith(wanted) or is_called_in_the_plural(item, wanted):
        return 1
    if f" {wanted}" in name:
        return 2
    if wanted in name:
        return _BY_NAME
    inside = [item.kind, "example" * item.example]
    if isinstance(item, Entry):
        inside += [str(each.fields.get(key) or "") for each in item.members for key in ("name", *_SEARCHED_FIELDS)]
    else:
        inside.append(item.text)
    everything = _plain(" ".join([item.name, *inside]))
    return 4 if all(word in everything for word in wanted.split()) else None


def _ranked(items: Sequence[Item], wanted: str) -> list[tuple[int, Item]]:
    return [(rank, item) for item in items if (rank := _rank(item, wanted)) is not None]


def _respelt(items: Sequence[Item], wanted: str) -> str:
    """With each word put right by the words of the names, so that "gobiln" finds the Goblin."""
    if len(words := wanted.split()) > _MOST_RESPELT:
        return wanted
    known = dict.fromkeys(word for item in items for word in _plain(item.name).split())
    return " ".join(word if word in known else respelling(word, known) or word for word in words)


def _challenge_of(item: Item) -> str:
    challenge = item.members[0].fields.get("challenge") if isinstance(item, Entry) else None
    return "" if challenge is None else str(challenge)


def best_by_name(items: Sequence[Found], name: str) -> list[Found]:
    """Those whose names fit equally well, and better than any other: the whole name, its start, or a word's start."""
    wanted = _plain(name)
    ranked = [(rank, item) for item in items if wanted and (rank := _rank(item, wanted)) is not None]
    best = min((rank for rank, _ in ranked), default=_BY_NAME)
    fits = [item for rank, item in ranked if rank == best < _BY_NAME]
    if best != 1:
        return fits
    if usual := [item for item in fits if _plain(short_name(item)) == wanted]:
        return usual
    # "gob" is the Goblin even beside a Goblin boss, but "dragon" is the Dragon Turtle no more than any other dragon.
    near = [item for rank, item in ranked if rank < _BY_NAME]
    plainest = [item for item in fits if all(_plain(item.name) in _plain(other.name) for other in near)]
    return plainest or (near if all(wanted in _plain(item.name).split() for item in fits) else fits)


def search(items: Sequence[Item], text: str, forgiving: bool = False) -> tuple[int | None, list[Item]]:
    """How many are asked for, and the items that fit, best first. The GM's own go first.

    Where nothing fits, a `forgiving` search takes the text for a slip.
    """
    wanted, count = _plain(text), None
    if (rated := _CHALLENGE.search(wanted)) and any(_challenge_of(item) for item in items):
        challenge = rated[1] or rated[2]
        items = [item for item in items if _challenge_of(item) == _FRACTIONS.get(challenge.lstrip("0"), challenge)]
        wanted = (wanted[: rated.start()] + wanted[rated.end() :]).strip()
    asked = _COUNT_FIRST.fullmatch(wanted) or _COUNT_LAST.fullmatch(wanted)
    # "9mm" and "3 Musketeers" are names, where there is such an item.
    if asked and not (asked["rest"] and any(_plain(item.name).startswith(wanted) for item in items)):
        wanted, count = asked["rest"].strip(), int(asked["count"])
        items = [item for item in items if item.kind in ("combatant", "group")]
    kinds = _KINDS[::-1] if count else _KINDS
    ranked = _ranked(items, wanted)
    if forgiving and not ranked:
        ranked = _ranked(items, _respelt(items, wanted))

    def place(rank: int, item: Item) -> tuple[int, bool, bool, int, str]:
        return rank, isinstance(item, Creature), item.example, kinds.index(item.kind), fold(item.name)

    ranked.sort(key=lambda each: place(*each))
    return count, [item for _, item in ranked]
