"""Names that are typed among a total's words, as in "goblin 2 18 9" or "longsword on the ogre 18 9"."""

from collections.abc import Collection, Iterator
from itertools import pairwise
from typing import NamedTuple

from tracker.games.d20.called import CALL_WORDS, is_a_word_of_calls, read_call
from tracker.games.d20.misspellings import closest_type
from tracker.games.d20.state import D20Scene
from tracker.model.dice import require_short
from tracker.model.records import Who
from tracker.scene.name_lookup import spells
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted, respelling

_MOST_WORDS = 5
_LEADS = ("to", "on", "at", "vs", "against")
_LINKS = (*_LEADS, "the", "and")
_WITHIN_A_WEAPONS_NAME = ("of", "short", "long", "great", "hand", "battle", "war")
"""What follows them is no name: "ray of frost" is not for the Frost Giant, nor "short sword" for the Flying Sword."""


class _Named(NamedTuple):
    start: int
    end: int
    bearers: list[Who]


def _words(text: str) -> list[str]:
    require_short(text)
    return text.replace(",", " ").split()


def _without_leads(words: list[str], leads: Collection[str] = _LEADS) -> list[str]:
    for last in (("the",), leads):
        words = words[:-1] if words and words[-1].lower() in last else words
    return words


def _fits(words: list[str], name: str) -> bool:
    own = name.split()
    return len(words) <= len(own) and all(word in own if word.isdecimal() else _spells(word, name) for word in words)


def _spells(word: str, name: str) -> bool:
    """Dice are not names: "g3" is Goblin 3, but "d6" is no Drow 6."""
    stem = word.rstrip("0123456789")
    numbered = stem != word and stem.lower() != "d" and word[len(stem) :] in name.split()
    return spells(word, name) and (stem == word or numbered or fold(word) in fold(name))


def _bearers(scene: D20Scene, words: list[str]) -> list[Who]:
    if not words[0][0].isalpha() or all(word.isdecimal() or word.lower() in CALL_WORDS for word in words):
        return []
    names = [(each.id, name) for each in scene for name in (each.name, each.alias) if name]
    exact = [who for who, name in names if fold(name) == fold(" ".join(words))]
    # Sister Ada is herself, although "ada" starts "adamantine". But "fi" is fire.
    if all(word.isdecimal() or is_a_word_of_calls(word) for word in words):
        names = [(who, name) for who, name in names if fold(words[0]) in fold(name).split()]
    return _living_first(scene, exact or [who for who, name in names if _fits(words, name)])


def _living_first(scene: D20Scene, ids: list[Who]) -> list[Who]:
    found = list(dict.fromkeys(ids))
    return [who for who in found if scene.sheet(who).status != "dead"] or found


def _is_a_stranger(words: list[str], at: int) -> bool:
    """Whether the word there is neither a number nor one of a call, as those of a spell's name are."""
    word = words[at].lower() if 0 <= at < len(words) else ""
    return word.isalpha() and not is_a_word_of_calls(word) and word not in _LINKS


def _is_plainly_meant(scene: D20Scene, who: Who, words: list[str], leads_a_stranger: bool) -> bool:
    """Beside a spell's words, a name is whole. The "ice" of "ice storm" is no Ice Mephit, but heroes go by any word."""
    each, typed = scene[who], [fold(word) for word in words if not word.isdecimal()]
    for name in filter(None, (each.name, each.alias)):
        own = [word for word in fold(name).split() if not word.isdecimal()]
        if own and set(typed) <= set(own) and (own[-1] in typed or not leads_a_stranger or scene.team_of(who).players):
            return True
    return words[-1][-1].isdecimal() and words[-1][-1] == each.name[-1]


def _name_at(scene: D20Scene, words: list[str], start: int) -> _Named | None:
    """The longest that starts there."""
    if start and words[start - 1].lower() in _WITHIN_A_WEAPONS_NAME:
        return None
    for end in range(min(len(words), start + _MOST_WORDS), start, -1):
        name, leads = words[start:end], _is_a_stranger(words, end)
        bearers = [] if words[1:] and name[-1].lower() in _LINKS else _bearers(scene, name)
        # A name that is still being typed stands last.
        if leads or (_is_a_stranger(words, start - 1) and words[end:]):
            bearers = [who for who in bearers if _is_plainly_meant(scene, who, name, leads)]
        if bearers:
            return _Named(start, end, bearers)
    return None


def _names_in(scene: D20Scene, words: list[str]) -> Iterator[_Named]:
    start = 0
    while start < len(words):
        if named := _name_at(scene, words, start):
            yield named
        start = named.end if named else start + 1


def _led_by_a_word_of_calls(scene: D20Scene, words: list[str]) -> list[_Named]:
    """The "fire" of "fire 18 9" is the Fire Giant, since it can be nothing else."""
    bearers = [each.id for each in scene if words and fold(words[0]) in fold(each.name).split()]
    if bearers and words[0].isalpha() and not _can_be_read(words) and _can_be_read(words[1:]):
        return [_Named(0, 1, _living_first(scene, bearers))]
    return []


def _can_be_read(words: list[str]) -> bool:
    try:
        read_call(" ".join(words))
    except Refusal:
        return False
    return True


def named_target(
    scene: D20Scene, text: str, chosen: Collection[Who], actor: Who | None = None
) -> tuple[tuple[Who, ...], str]:
    """Whom the text is for, and the text without the names. That is `chosen` if it has none. Raises `Refusal`."""
    words = _words(text)
    named = list(_names_in(scene, words)) or _led_by_a_word_of_calls(scene, words)
    if not named:
        _refuse_a_misspelt_name(scene, text)
        return tuple(chosen), text
    if named[1:] and named[0].start == 0 and actor in named[0].bearers and not _are_listed(text, *named[:2]):
        # Whoever acts, as in "edric hits the ogre".
        return named_target(scene, " ".join(words[named[0].end :]), chosen)
    if not all(_are_listed(text, *pair) for pair in pairwise(named)):
        several = listing((quoted(" ".join(words[each.start : each.end])) for each in named), "or", most=3)
        raise Refusal(f"Is it for {several}? Name only the target, or put commas between several.")
    meant = {who for each in named for who in _one_of(scene, words, each, chosen)}
    rest = [*_without_leads(words[: named[0].start]), *words[named[-1].end :]]
    return tuple(who for who in scene.ids() if who in meant), " ".join(rest)


def _are_listed(text: str, first: _Named, second: _Named) -> bool:
    """Whether a comma or "and" stands between them, and nothing else."""
    parts = text.replace(",", " , ").split()
    places = [at for at, part in enumerate(parts) if part != ","]
    between = {part.lower() for part in parts[places[first.end - 1] + 1 : places[second.start]]} - {"the"}
    return bool(between) and between <= {",", "and"}


def _one_of(scene: D20Scene, words: list[str], named: _Named, chosen: Collection[Who]) -> tuple[Who, ...]:
    found = named.bearers
    if meant := [who for who in found if who in chosen] if found[1:] else found:
        return tuple(meant)
    names = listing(map(scene.name, found), "or", most=4)
    raise Refusal(f"{quoted(' '.join(words[named.start : named.end]))} could be {names}.")


def named_for_an_area(scene: D20Scene, text: str, caught: Collection[Who]) -> tuple[tuple[Who, ...], str]:
    """Those `caught` and those listed at the end, where "goblins" are all of them. Raises `Refusal`."""
    words, named = _words(text), set[Who]()
    while cut := next(_last_names(scene, words), None):
        named.update(cut[0])
        words = cut[1]
    if not named:
        _refuse_a_misspelt_name(scene, text)
        return tuple(caught), text
    return tuple(who for who in scene.ids() if who in named or who in caught), " ".join(words)


def _last_names(scene: D20Scene, words: list[str]) -> Iterator[tuple[list[Who], list[str]]]:
    for size in range(min(len(words), _MOST_WORDS), 0, -1):
        name, rest = words[-size:], words[:-size]
        singular = [*name[:-1], name[-1].removesuffix("s")]
        if found := _bearers(scene, name) or (_bearers(scene, singular) if singular[-1][1:] else []):
            yield found, _without_leads(rest, (*_LEADS, "and"))


def _refuse_a_misspelt_name(scene: D20Scene, text: str) -> None:
    """It would pass for a type of damage, and the blow would go to whoever is selected."""
    words = [word for word in map(fold, _words(text)) if word.isalpha() and not is_a_word_of_calls(word)]
    parts = {fold(part): part for each in scene for part in each.name.split() if part[2:]} if words else {}
    for word in (word for word in words if word not in parts and not closest_type(word)):
        # The "ray" of a spell is no slip for Gray Ooze.
        if (meant := respelling(word, parts)) and (word[0] == meant[0] or word[5:]):
            raise Refusal(f"Nobody is called {quoted(word)}. Did you mean {parts[meant]}?")
