"""The letters that stand for someone who has no image."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache
from itertools import count

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,4})")


def _candidates(name: str) -> Iterator[str]:
    """Best first, and without end: "JV" for Juniper Vale, "Ma" for Marrow, "T3" for Thug 3."""
    name = unicodedata.normalize("NFC", name.strip())
    numbered = _NUMBERED.fullmatch(name)
    stem, number = numbered.groups() if numbered else (name, "")
    words = [letters for word in stem.split() if (letters := "".join(filter(str.isalnum, word)))]
    if not words:
        words = [stem[:1] or "?"]
    first = words[0][0].upper()[0]
    initials = [first + word[0].upper()[0] for word in reversed(words[1:])]
    if number:
        yield first + number
    for letters in (*initials, *(first + letter.lower()[0] for letter in "".join(words)[1:]), first):
        yield letters + number
    yield from (f"{first}{number}{'·' * bool(number)}{n}" for n in count(2))


@lru_cache(maxsize=16)
def monograms(names: tuple[str, ...]) -> tuple[str, ...]:
    """One for each name, and no two alike, even where two names are."""
    offers: dict[str, Iterator[str]] = {}
    taken: set[str] = set()
    marks = []
    for name in names:
        candidates = offers.setdefault(name, _candidates(name))
        marks.append(mark := next(each for each in candidates if each.casefold() not in taken))
        taken.add(mark.casefold())
    return tuple(marks)
