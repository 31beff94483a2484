"""The line that a misspelt one has likely meant."""

from contextlib import suppress

from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.name_lookup import NameIndex
from tracker.scene.placement import split_number
from tracker.scene.scene import AnyScene
from tracker.syntax.arguments import likely_word, other_wording
from tracker.syntax.parser import parse
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, fold, key_of
from tracker.text.tokens import quote, split_pair, split_words, unquote

_MOST_WORDS = 20


def respelt(line: str, rules: AnyRuleSet, scene: AnyScene) -> str | None:
    """With its verb and as few of its names mended as make it a command. Failing that, with its verb alone, or None."""
    try:
        verb, *words = split_words(line)
    except (Refusal, ValueError):
        return None
    if _reads(line, rules, scene) or len(words) > _MOST_WORDS:
        return None
    other = None if key_of(verb) in rules.verbs else _likely_verb(verb, rules)
    verb, at_least = other or verb, other and " ".join((other, *words))
    for place in range(len(words) + 1):
        if _reads(mended := " ".join((verb, *words)), rules, scene):
            return mended
        if place < len(words):
            number = "".join(words[place + 1 : place + 2])
            words[place] = _as_a_name(words[place], number if number.isdigit() else "", scene)
    return at_least


def _likely_verb(word: str, rules: AnyRuleSet) -> str | None:
    """A word that means something else is no misspelling. Its verb serves if the rest of the line can stay."""
    likely = likely_word(rules, word)
    if likely is None or likely in rules.verbs:
        return likely
    verb, *rest = other_wording(rules, likely).split()
    if all(each.isupper() for each in rest):
        return verb
    return None if likely == key_of(word) else likely


def _reads(line: str, rules: AnyRuleSet, scene: AnyScene) -> bool:
    with suppress(Refusal):
        return parse(line, rules, scene) is not None
    return False


def _as_a_name(word: str, number: str, scene: AnyScene) -> str:
    """`number` follows it in the line, and may be part of the name, as in "gaurd 2"."""
    with suppress(Refusal):
        if split_pair(word) or word.isdigit() or NameIndex(scene).find(unquote(word)):
            return word
    names = {fold(each.name): each.name for each in scene}
    stems = {fold(stem): stem for each in scene for stem, own in [split_number(each.name)] if str(own) == number}
    if meant := closest(fold(unquote(word)), list(stems)):
        return stems[meant]
    meant = closest(fold(unquote(word)), list(names))
    return quote(names[meant]) if meant else word
