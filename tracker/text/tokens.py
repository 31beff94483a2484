"""Cutting a line into words. Double quotes group them, and "" within quotes is one quote."""

import re
from collections.abc import Iterator

from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal

# Some keyboards and editors turn straight quotes into curly ones.
_QUOTED = r'"(?:[^"]|"")*+"|“[^”]*+”'
_WORD = pattern(rf'(?:{_QUOTED}|[^\s"“])++')
_ITEM = pattern(rf"(?:{_QUOTED}|[^,])*+")
_PAIR = pattern(r"([^\W\d][\w-]*)=(.*)", re.DOTALL)


def split_words(line: str) -> list[str]:
    """The words of a line, with their quotes still on. A space after a list's comma does not end it."""
    if re.search(r"[\ud800-\udfff]", line):
        raise Refusal("The line has bytes that are not text in this system's encoding.")
    if _WORD.sub("", line).strip():
        raise Refusal("A quote is not closed.")
    words: list[str] = []
    for word in _WORD.findall(line):
        if words and words[-1].endswith(",") and not split_pair(word):
            words[-1] += f" {word}"
        else:
            words.append(word)
    return words


def split_pair(word: str) -> tuple[str, str] | None:
    """The two halves of `key=value`."""
    found = _PAIR.fullmatch(word)
    return (found[1], found[2]) if found else None


def split_items(word: str) -> Iterator[str]:
    """The items of a list, with their quotes still on."""
    at = 0
    while at <= len(word) and (found := _ITEM.match(word, at)):
        yield found[0].strip()
        at = found.end() + 1


def unquote(word: str) -> str:
    return re.sub(_QUOTED, lambda found: found[0][1:-1].replace('""', '"'), word)


def quote(text: str) -> str:
    """`text` as one word of a line, quoted only if it has to be."""
    plain = re.fullmatch(r'[^\s"“,=]+', text) and text.casefold() != "none"
    return text if plain else '"{}"'.format(text.replace('"', '""'))
