"""Whether a text names someone secret. It helps the GM while they write, and never decides what players see later."""

import re
from collections.abc import Iterable
from functools import lru_cache

from tracker.text.patterns import pattern
from tracker.text.plurals import irregular_plurals
from tracker.text.sentences import closest, fold, unaccented

_WORD = pattern(r"[^\W\d_]{3,}")
_JOINING = pattern(r"the|and|for|with|from|v[ao]n")
_ARTICLE_OR_NUMBER = pattern(r"^the | \d+$")
_SHORTEST_MISSPELT, _ALIKE = 5, 0.8


def _folded(text: str) -> str:
    return fold(text).replace("’", "'")


def _has_edges(letter: str) -> bool:
    """Scripts without capitals may run their words together, so a name in one is found anywhere."""
    return letter.isdigit() or letter.lower() != letter.upper()


@lru_cache(maxsize=4096)
def whole_words(term: str) -> re.Pattern[str]:
    """Finds the term or its plural, but not inside a longer word or number."""
    before = r"(?<![^\W_])" if _has_edges(term[0]) else ""
    after = r"(?!\d)" if term[-1].isdigit() else r"(?:e?s)?(?![^\W\d_])" if _has_edges(term[-1]) else ""
    return re.compile(before + re.escape(term) + after)


@lru_cache(maxsize=8192)
def _terms(name: str) -> dict[str, bool]:
    """The name, it without "the" or its number, and its words. True for a word that may only describe, as Dire does."""
    whole = _folded(name)
    stem = _ARTICLE_OR_NUMBER.sub("", whole)
    words = _WORD.findall(stem)
    own = [word for word in words if not _JOINING.fullmatch(word)]
    # In "Vlad the Impaler", the first word is a name too.
    plain = own == words and " of " not in stem
    terms = {word: plain and word != own[-1] for word in own} | {stem: False, whole: False}
    return {many: describes for term, describes in terms.items() for many in irregular_plurals(term)} | terms


def _is_made_from(word: str, name: str) -> bool:
    """Charmed is no misspelling of Charmer, and nor is shady of Shade."""
    stem = name.removesuffix("r").removesuffix("e")
    return word in (f"{stem}ed", f"{stem}y")


class NameMatcher:
    """Finds a secret name or a word of one, in any letter case, unless a name that players know says as much."""

    def __init__(self, secret: Iterable[str], known: Iterable[str] = (), any_word: bool = False) -> None:
        """Unless `any_word`, "Fire shield" does not name a Fire Imp: a describing word may start a text."""
        self._terms: dict[str, tuple[str, bool]] = {}
        self._found: dict[str, str | None] = {}
        secret = sorted(secret)
        self._seen = seen = {term for name in known for term in _terms(name)} if secret else set()
        for name in secret:
            for term, describes in _terms(name).items() if _folded(name) not in seen else ():
                if term not in seen and self._terms.get(term, (name, True))[1]:
                    self._terms[term] = name, describes and not any_word

    def named_in(self, text: str) -> str | None:
        """A secret name that the text gives away."""
        if text not in self._found:
            self._found[text] = self._search(_folded(text))
        return self._found[text]

    def misspelt_in(self, text: str) -> str | None:
        """A secret name from which a word differs only by its accents, or by about one letter after the first."""
        names = {unaccented(term): name for term, (name, describes) in self._terms.items() if not describes}
        for typed in _WORD.findall(_folded(text)):
            if typed in self._seen or typed in self._terms:
                continue
            if (word := unaccented(typed)) in names:
                return names[word]
            near = [term for term in names if term[:1] == word[:1] and abs(len(term) - len(word)) <= 1]
            term = closest(word, near, _ALIKE) if near and len(word) >= _SHORTEST_MISSPELT else None
            if term and not _is_made_from(word, term):
                return names[term]
        return None

    def _search(self, text: str) -> str | None:
        for term in sorted((term for term in self._terms if term in text), key=len, reverse=True):
            name, describes = self._terms[term]
            for found in whole_words(term).finditer(text):
                if not describes or found.start() or text.startswith("'s", found.end()):
                    return name
        return None
