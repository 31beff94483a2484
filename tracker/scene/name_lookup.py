"""Finding combatants by what someone typed: a whole name, then a group's name, then a shortening, then an alias.

Last of all, accents are overlooked.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import cached_property

from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, fold, listing, quoted, unaccented

# Comparing spellings is slow, and a refusal must not stall the window.
_MOST_COMPARED = 200


def shortens(text: str, name: str) -> bool:
    """Whether `text` is the start of any word of `name`."""
    return re.search(rf"(?:^| )[^\w\s]*?{re.escape(fold(text))}", fold(name)) is not None


def spells(typed: str, name: str) -> bool:
    """Whether each word or number of `typed` shortens `name`, as in "g2" for Goon 2."""
    return all(shortens(word, name) for word in re.findall(r"\d+|[^\d\s]+", typed))


def _tails(name: str) -> Iterator[str]:
    """A name from each place at which a shortening may start."""
    folded = fold(name)
    for start in re.finditer(r"(?:^| )([^\w\s]*)", folded):
        yield from (folded[at:] for at in range(start.start(1), start.end(1) + 1))


class NameIndex:
    """The names of a scene as it stands, so that a long list of them is read in one pass over the roster."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene

    def _by(self, attribute: str) -> dict[str, list[Who]]:
        found: dict[str, list[Who]] = {}
        for each in self._scene:
            if name := getattr(each, attribute):
                found.setdefault(fold(name), []).append(each.id)
        return found

    @cached_property
    def _names(self) -> dict[str, list[Who]]:
        return self._by("name")

    @cached_property
    def _aliases(self) -> dict[str, list[Who]]:
        return self._by("alias")

    @cached_property
    def _groups(self) -> dict[str, list[Who]]:
        return self._by("group")

    @cached_property
    def _teams(self) -> dict[str, list[Who]]:
        return self._by("team")

    @cached_property
    def _sorted_tails(self) -> list[tuple[str, int, Who]]:
        return sorted((tail, row, each.id) for row, each in enumerate(self._scene) for tail in _tails(each.name))

    def _shortened_to(self, wanted: str) -> list[Who]:
        tails, found = self._sorted_tails, set()
        at = bisect_left(tails, (wanted,))
        while at < len(tails) and tails[at][0].startswith(wanted):
            found.add(tails[at][1:])
            at += 1
        return [who for _, who in sorted(found)]

    def _without_accents(self, wanted: str) -> list[Who]:
        plain = {each.id: unaccented(each.name) for each in self._scene if not each.name.isascii()}
        whole = [who for who, name in plain.items() if name == wanted]
        return whole or [who for who, name in plain.items() if wanted and shortens(wanted, name)]

    def _misspelt_as(self, wanted: str) -> Who | None:
        if len(self._names) > _MOST_COMPARED:
            return None
        if close := closest(wanted, self._names):
            return self._names[close][0]
        by_word = {word: ids[0] for name, ids in reversed(self._names.items()) for word in name.split()[-3:]}
        return by_word[close] if (close := closest(wanted, by_word, 0.75)) else None

    def find(self, text: str, groups: bool = True) -> list[Who]:
        """Whom `text` names. With `groups`, a group or a team stands for its members."""
        wanted = fold(text)
        if not wanted:
            raise Refusal("A name is missing.")
        if found := self._names.get(wanted):
            return found
        members = self._groups.get(wanted)
        if members and groups:
            return members
        found = members or self._shortened_to(wanted)
        if len(found) != 1 and not (members or (groups and not found and wanted in self._teams)):
            # Players call out the name that they see.
            found = self._aliases.get(wanted) or found
        if not found and wanted not in self._teams:
            found = [who for alias, ids in self._aliases.items() if shortens(wanted, alias) for who in ids]
        if not found and wanted not in self._teams:
            found = self._without_accents(unaccented(wanted))
        if len(found) > 1:
            raise Refusal(f"{quoted(text)} could be {listing(map(self._scene.name, found), 'or', most=20)}.")
        if not found and groups:
            found = self._teams.get(wanted)
        if not found and wanted in self._teams:
            raise Refusal(f"{quoted(text)} is a team; name one of its members here.")
        if not found:
            meant = self._misspelt_as(wanted)
            hint = "" if meant is None else f" Did you mean {quoted(self._scene.name(meant))}?"
            raise Refusal(f"Nobody is called {quoted(text)}.{hint}")
        return found


def find_all(scene: AnyScene, text: str, groups: bool = True) -> list[Who]:
    """Whom `text` names. With `groups`, a group or a team stands for its members."""
    return NameIndex(scene).find(text, groups)
