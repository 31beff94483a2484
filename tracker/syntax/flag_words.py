"""Telling a flag such as `secret` from the same word in a text without quotes."""

from tracker.model.fields import Field
from tracker.text.sentences import fold, respelling

# Each of these makes a phrase with "secret" or "public", and is no likely text by itself.
_PHRASE_STARTS = frozenset(
    """
    a an the this that no not one some any every my your his her its our their whose
    in into for to of with and or very most more semi too so
    be is it's stay stays remain keep keeps kept go goes going gone make makes made tell reveal
    top open big little dark deep dirty guilty deadly terrible old ancient last final lost best worst
    trade state family military general
    """.split()  # noqa: SIM905
)
_REAL_WORDS = frozenset({"secret", "secrets", "secrete", "secretes", "secreted", "secretly", "sect", "erects"})
"""They are close to "secret", but no slips."""
_HOW_HIDDEN = frozenset({"half", "well", "partly", "partially", "mostly", "fully", "still", "now", "lie", "lies"})


def is_word_of_text(flag: Field, word: str, text: list[str] | None, last: bool) -> bool:
    """Whether `word` is no flag, although it spells one. `text` is the free text before it, if there is any.

    It is the flag only in small letters, at the end of the line, and after a quoted text or a single word with
    which it makes no phrase: `condition Ann Cursed secret`, but not `title Top secret`.
    """
    if not flag.about.yields_to_text:
        return False
    if word != flag.name:
        return True
    if text is None:
        return False
    return not (last and is_before_a_flag(text))


def is_before_a_flag(text: list[str]) -> bool:
    """Whether these are one word, which makes no phrase with a "secret" or "public" after it."""
    return len(text) == 1 and fold(text[0]) not in _PHRASE_STARTS and not text[0].endswith(("'s", "’s"))


def without_a_meant_flag(text: str) -> str:
    """Such as "Cursed" for "Cursed secert", "Cursed hidden" and "Badly cursed (secrt)". Other text stays whole."""
    *start, last = text.split() or [""]
    word = last.strip("()[]")
    is_slip = word.islower() and word not in _REAL_WORDS and respelling(word, ("secret",))
    is_synonym = last == "hidden" and fold(" ".join(start)) not in _HOW_HIDDEN
    is_meant = (is_slip or is_synonym) and start and (is_before_a_flag(start) or word != last)
    return " ".join(start) if is_meant else text
