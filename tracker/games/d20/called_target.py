"""A name that is typed before or after a total, as in "goblin 2 18 9" or "9 fire to ogre"."""

from collections.abc import Collection, Iterator

from tracker.games.d20.called import CALL_WORDS, is_a_word_of_calls
from tracker.games.d20.misspellings import closest_type
from tracker.games.d20.state import D20Scene
from tracker.model.dice import require_short
from tracker.model.records import Who
from tracker.scene.name_lookup import shortens
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted, respelling

_MOST_WORDS = 5
_LEADS = ("to", "on", "at", "vs", "against")


def _words(text: str) -> list[str]:
    require_short(text)
    return text.replace(",", " ").split()


def _without_a_last(words: list[str], leads: Collection[str]) -> list[str]:
    return words[:-1] if words and words[-1].lower() in leads else words


def _readings(words: list[str]) -> Iterator[tuple[list[str], list[str]]]:
    """Each way to part a name from the rest, the longest names first."""
    for size in range(min(len(words), _MOST_WORDS), 0, -1):
        # The "ice" of "ice storm 2d8" is no Ice Mephit.
        if not words[size:] or not words[size][0].isalpha() or is_a_word_of_calls(words[size]):
            yield words[:size], words[size:]
        if (rest := words[:-size]) and any(map(str.isdigit, "".join(rest))):
            yield words[-size:], _without_a_last(rest, _LEADS)


def _fits(words: list[str], name: str) -> bool:
    return all(word in name.split() if word.isdecimal() else shortens(word, name) for word in words)


def _bearers(scene: D20Scene, words: list[str]) -> list[Who]:
    if not words[0][0].isalpha() or all(word.isdecimal() or word.lower() in CALL_WORDS for word in words):
        return []
    names = [(each.id, name) for each in scene for name in (each.name, each.alias) if name]
    exact = [who for who, name in names if fold(name) == fold(" ".join(words))]
    # Hal is himself, but "fi" is fire.
    if not exact and all(word.isdecimal() or is_a_word_of_calls(word) for word in words):
        return []
    found = list(dict.fromkeys(exact or (who for who, name in names if _fits(words, name))))
    return [who for who in found if scene.sheet(who).status != "dead"] or found


def named_target(scene: D20Scene, text: str, chosen: Collection[Who]) -> tuple[tuple[Who, ...], str]:
    """Whom the text is for, and the text without the name. That is `chosen` if it has none. Raises `Refusal`."""
    for words, rest in _readings(_words(text)):
        if found := _bearers(scene, words):
            meant = [who for who in found if who in chosen] if found[1:] else found
            if not meant:
                names = listing(map(scene.name, found), "or", most=4)
                raise Refusal(f"{quoted(' '.join(words))} could be {names}.")
            return tuple(meant), " ".join(rest)
    _refuse_a_misspelt_name(scene, text)
    return tuple(chosen), text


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
            yield found, _without_a_last(rest, (*_LEADS, "and"))


def _refuse_a_misspelt_name(scene: D20Scene, text: str) -> None:
    """It would pass for a type of damage, and the blow would go to whoever is selected."""
    words = [word for word in map(fold, _words(text)) if word.isalpha() and not is_a_word_of_calls(word)]
    parts = {fold(part): part for each in scene for part in each.name.split()} if words else {}
    for word in (word for word in words if word not in parts and not closest_type(word)):
        if meant := respelling(word, parts):
            raise Refusal(f"Nobody is called {quoted(word)}. Did you mean {parts[meant]}?")
