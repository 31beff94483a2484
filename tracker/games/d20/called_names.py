"""Telling the names in a typed call from its numbers, its types of damage, and the words of a weapon or a spell."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tracker.games.d20.called import CALL_WORDS, is_a_word_of_calls
from tracker.games.d20.state import D20Scene
from tracker.model.records import Who
from tracker.scene.name_lookup import spells
from tracker.text.plurals import is_plural_of
from tracker.text.sentences import fold

MOST_WORDS = 5
LEADS = ("to", "on", "at", "vs", "against")
_LINKS = (*LEADS, "the", "all", "and")
_ONESELF = ("me", "self", "myself", "herself", "himself", "itself", "themselves")
_WEAPON_ENDS = r"of .*|(?:short|long|great|hand|battle) (?:sword|axe)"
"""Two words of which the second is no name: "ray of frost" is not for the Frost Giant."""


class Named(NamedTuple):
    """The words from `start` up to `end`."""

    start: int
    end: int
    bearers: list[Who]
    is_plural: bool = False


def living_first(scene: D20Scene, ids: list[Who]) -> list[Who]:
    found = list(dict.fromkeys(ids))
    return [who for who in found if not scene.sheet(who).is_out] or found


def _names(scene: D20Scene) -> list[tuple[Who, str]]:
    return [(each.id, name) for each in scene for name in (each.name, each.alias) if name]


@lru_cache(maxsize=4096)
def _without_numbers(name: str) -> tuple[str, ...]:
    """Asked of every name for every few words, at each key."""
    return tuple(word for word in fold(name).split() if not word.isdecimal())


def _spells(word: str, name: str) -> bool:
    """Dice are not names: "g3" is Goblin 3, but "d6" is no Drow 6."""
    stem = word.rstrip("0123456789")
    numbered = stem != word and stem.lower() != "d" and word[len(stem) :] in name.split()
    return spells(word, name) and (stem == word or numbered or fold(word) in fold(name))


def _fits(words: list[str], name: str) -> bool:
    own = name.split()
    return len(words) <= len(own) and all(word in own if word.isdecimal() else _spells(word, name) for word in words)


def bearers_of(scene: D20Scene, words: list[str]) -> list[Who]:
    if not words[0][0].isalpha() or all(word.isdecimal() or word.lower() in CALL_WORDS for word in words):
        return []
    names, whole = _names(scene), fold(" ".join(words))
    exact = [who for who, name in names if fold(name) == whole]
    # Sister Ada is herself, although "ada" starts "adamantine". But "fi" is fire.
    if all(word.isdecimal() or is_a_word_of_calls(word) for word in words):
        names = [(who, name) for who, name in names if fold(words[0]) in fold(name).split()]
    return living_first(scene, exact or [who for who, name in names if _fits(words, name)])


def all_called(scene: D20Scene, words: list[str]) -> list[Who]:
    """Those whom a plural names, such as "wolves" or "giant rats", or else the members of a team or a group."""
    *first, last = map(fold, words)
    owns = ((who, _without_numbers(name)) for who, name in _names(scene))
    found = [who for who, own in owns if own and set(first) <= set(own[:-1]) and is_plural_of(last, own[-1])]
    if not found and (name := " ".join((*first, last)))[0].isalpha() and name not in CALL_WORDS:
        found = [each.id for each in scene if name in map(fold, filter(None, (each.team, each.group)))]
    return living_first(scene, found)


def _is_a_stranger(words: list[str], at: int) -> bool:
    """Whether the word there is neither a number nor one of a call, as those of a spell's name are."""
    word = words[at].lower() if 0 <= at < len(words) else ""
    return word.isalpha() and not is_a_word_of_calls(word) and word not in _LINKS


def _is_plainly_meant(scene: D20Scene, who: Who, words: list[str], leads_a_stranger: bool) -> bool:
    """Beside a spell's words, a name is whole. The "ice" of "ice storm" is no Ice Mephit, but heroes go by any word."""
    each, typed = scene[who], _without_numbers(" ".join(words))
    for own in map(_without_numbers, filter(None, (each.name, each.alias))):
        if own and set(typed) <= set(own) and (own[-1] in typed or not leads_a_stranger or scene.team_of(who).players):
            return True
    return words[-1][-1].isdecimal() and words[-1][-1] == each.name[-1]


def _name_at(scene: D20Scene, words: list[str], start: int, actor: Who | None) -> Named | None:
    """The longest that starts there."""
    if start and re.fullmatch(_WEAPON_ENDS, " ".join(words[start - 1 : start + 1]).lower()):
        return None
    if actor is not None and words[start].lower() in _ONESELF:
        return Named(start, start + 1, [actor])
    for end in range(min(len(words), start + MOST_WORDS), start, -1):
        name, leads = words[start:end], _is_a_stranger(words, end)
        bearers = [] if words[1:] and name[-1].lower() in _LINKS else bearers_of(scene, name)
        # A name that is still being typed stands last.
        if leads or (_is_a_stranger(words, start - 1) and words[end:]):
            bearers = [who for who in bearers if _is_plainly_meant(scene, who, name, leads)]
        if bearers:
            return Named(start, end, bearers)
        if several := all_called(scene, name):
            return Named(start, end, several, is_plural=True)
    return None


def names_in(scene: D20Scene, words: list[str], actor: Who | None) -> Iterator[Named]:
    """From left to right. The name of one of the actor's own actions holds none."""
    actions = [fold(each.parts.name).split() for each in scene.sheet(actor).actions] if actor is not None else []
    start, folded = 0, [fold(word) for word in words]
    while start < len(words):
        own = max((len(each) for each in actions if folded[start : start + len(each)] == each), default=0)
        if not own and (named := _name_at(scene, words, start, actor)):
            yield named
            start = named.end
        else:
            start += own or 1
