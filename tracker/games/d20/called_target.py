"""Whom a typed call is for, as in "goblin 2 18 9" or "longsword on the ogre 18 9"."""

from collections.abc import Collection, Iterator
from itertools import pairwise

from tracker.games.d20.called import is_a_word_of_calls, read_call
from tracker.games.d20.called_names import LEADS, MOST_WORDS, Named, all_called, bearers_of, living_first, names_in
from tracker.games.d20.misspellings import closest_type
from tracker.games.d20.state import D20Scene
from tracker.model.dice import require_short
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted, respelling


def _words(text: str) -> list[str]:
    require_short(text)
    return text.replace(",", " ").split()


def _without_leads(words: list[str], leads: Collection[str] = LEADS) -> list[str]:
    for last in (("the",), ("all",), leads):
        words = words[:-1] if words and words[-1].lower() in last else words
    return words


def _led_by_a_word_of_calls(scene: D20Scene, words: list[str]) -> list[Named]:
    """The "fire" of "fire 18 9" is the Fire Giant, since it can be nothing else."""
    bearers = [each.id for each in scene if words and fold(words[0]) in fold(each.name).split()]
    if bearers and words[0].isalpha() and not _can_be_read(words) and _can_be_read(words[1:]):
        return [Named(0, 1, living_first(scene, bearers))]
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
    named = list(names_in(scene, words, actor)) or _led_by_a_word_of_calls(scene, words)
    if not named:
        _refuse_a_misspelt_name(scene, text)
        return tuple(chosen), text
    if named[1:] and named[0].start == 0 and actor in named[0].bearers and not _are_listed(text, *named[:2]):
        # Whoever acts, as in "edric hits the ogre".
        return named_target(scene, " ".join(words[named[0].end :]), chosen, actor)
    if not all(_are_listed(text, *pair) for pair in pairwise(named)):
        several = listing((quoted(" ".join(words[each.start : each.end])) for each in named), "or", most=3)
        raise Refusal(f"Is it for {several}? Name only the target, or put commas between several.")
    meant = {who for each in named for who in _one_of(scene, words, each, chosen)}
    rest = [*_without_leads(words[: named[0].start]), *words[named[-1].end :]]
    return tuple(who for who in scene.ids() if who in meant), " ".join(rest)


def _are_listed(text: str, first: Named, second: Named) -> bool:
    """Whether a comma or "and" stands between them, and nothing else."""
    parts = text.replace(",", " , ").split()
    places = [at for at, part in enumerate(parts) if part != ","]
    between = {part.lower() for part in parts[places[first.end - 1] + 1 : places[second.start]]} - {"the"}
    return bool(between) and between <= {",", "and"}


def _one_of(scene: D20Scene, words: list[str], named: Named, chosen: Collection[Who]) -> tuple[Who, ...]:
    found = named.bearers
    if meant := [who for who in found if who in chosen] if found[1:] and not named.is_plural else found:
        return tuple(meant)
    names = listing(map(scene.name, found), "or", most=4)
    raise Refusal(f"{quoted(' '.join(words[named.start : named.end]))} could be {names}.")


def named_for_an_area(scene: D20Scene, text: str, caught: Collection[Who]) -> tuple[tuple[Who, ...], str]:
    """Those `caught` and those named, where "goblins" are all of them. Raises `Refusal`."""
    words, named = _words(text), set[Who]()
    while cut := next(_last_names(scene, words), None):
        named.update(cut[0])
        words = cut[1]
    rest = " ".join(words)
    if not named:
        elsewhere, rest = named_target(scene, text, ())
        named.update(elsewhere)
    return tuple(who for who in scene.ids() if who in named or who in caught), rest


def _last_names(scene: D20Scene, words: list[str]) -> Iterator[tuple[list[Who], list[str]]]:
    for size in range(min(len(words), MOST_WORDS), 0, -1):
        name, rest = words[-size:], words[:-size]
        singular = [*name[:-1], name[-1].removesuffix("s")]
        if (
            found := bearers_of(scene, name)
            or all_called(scene, name)
            or (bearers_of(scene, singular) if singular[-1][1:] else [])
        ):
            yield found, _without_leads(rest, (*LEADS, "and"))


def _refuse_a_misspelt_name(scene: D20Scene, text: str) -> None:
    """It would pass for a type of damage, and the blow would go to whoever is selected."""
    words = [word for word in map(fold, _words(text)) if word.isalpha() and not is_a_word_of_calls(word)]
    parts = {fold(part): part for each in scene for part in each.name.split() if part[2:]} if words else {}
    for word in (word for word in words if word not in parts and not closest_type(word)):
        # The "ray" of a spell is no slip for Gray Ooze.
        if (meant := respelling(word, parts)) and (word[0] == meant[0] or word[5:]):
            raise Refusal(f"Nobody is called {quoted(word)}. Did you mean {parts[meant]}?")
