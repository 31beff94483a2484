"""Keeps true and hidden names out of free text, such as a condition, an order or a team's name."""

import re
import unicodedata
from collections.abc import Iterable
from functools import cache, lru_cache
from typing import Any, TypeVar

from msgspec import Struct, inspect
from msgspec.structs import replace

# Words that are often part of a name, but do not tell whose.
_GRAMMAR = "the and for with from who that his her its one two three von van del all not out there none"
_QUALITIES = """
    big little small great giant huge tall fat thin old young elder first second third last high low long short fast
    quick slow mad wild dark light black white grey gray red blue green yellow brown gold golden silver good bad evil
    lost hidden secret silent sleeping flying burning frozen blind hungry angry heavy simple lucky true false new
"""
_THINGS = """
    fire flame smoke ice frost water air wind storm earth stone rock iron steel wood sand mud acid poison blood bone
    shadow night day sun moon star spore sword blade knife axe bow gun shield armor hand eye head heart
"""
_PLACES = """
    sea river swamp forest tree hill mountain cave city town street road dock ship deck house home door gate wall
    tower bridge castle room north south east west left right front back
"""
_PEOPLE = "man men woman women boy girl gang crew guard watch boss chief leader captain sir lord lady master doctor"
_THE_GAMES = "round turn step card count fight combat attack defense hazard test arbitration up down dead hurt dying"

ORDINARY_WORDS = frozenset(" ".join((_GRAMMAR, _QUALITIES, _THINGS, _PLACES, _PEOPLE, _THE_GAMES)).split())

# Never the alias: "Find the vampire" must not become "Find the Guest".
BLANK = "…"

_WORD = re.compile(r"[^\W\d_]+")
_QUOTED = re.compile(r"(“.*”|“.*)", re.DOTALL)
_TRIMMINGS = re.compile(r"^the | \d+$")
_SHORTEST_WORD = 3

V = TypeVar("V")


def _tidy(text: str) -> str:
    return unicodedata.normalize("NFC", " ".join(text.split()))


def _lower(text: str) -> str:
    """Letter for letter, so that a place in the result is the same place in `text`."""
    lowered = text.lower()
    return (lowered if len(lowered) == len(text) else "".join(letter.lower()[0] for letter in text)).replace("’", "'")


@lru_cache(maxsize=8192)
def _parts(name: str) -> tuple[str, frozenset[str]]:
    """A name as it is compared, and its words."""
    whole = _lower(_tidy(name))
    return whole, frozenset(_WORD.findall(whole))


@lru_cache(maxsize=8192)
def _terms(name: str) -> frozenset[str]:
    """What would give a name away: all of it, it without its number or "the", and each unusual word of it."""
    whole, words = _parts(name)
    unusual = (word for word in words - ORDINARY_WORDS if len(word) >= _SHORTEST_WORD)
    return frozenset((whole, _TRIMMINGS.sub("", whole), *unusual))


def _has_edges(letter: str) -> bool:
    """Scripts without capitals may run their words together, so a name in one is found anywhere."""
    return letter.isdigit() or letter.lower() != letter.upper()


def _pattern(term: str) -> str:
    before = r"(?<![^\W_])" if _has_edges(term[0]) else ""
    after = r"(?!\d)" if term[-1].isdigit() else r"(?:e?s)?(?![^\W\d_])" if _has_edges(term[-1]) else ""
    return before + re.escape(term) + after


def _blank_out(text: str, searched: str, terms: Iterable[str]) -> str:
    """`text` without whatever stands where `searched`, which is as long, has one of the terms."""
    found = sorted((term for term in terms if term in searched), key=lambda term: (-len(term), term))
    if not found:
        return text
    # A run of secret words is one blank, so that it does not count them.
    one = "|".join(map(_pattern, found))
    for match in reversed(list(re.finditer(f"(?:{one})(?: (?:{one}))*", searched))):
        text = text[: match.start()] + BLANK + text[match.end() :]
    return text


class NameBlanker:
    """Blanks each secret name, and each unusual word of one, unless a name that players see says as much."""

    def __init__(self, secret: Iterable[str] = (), public: Iterable[str] = ()) -> None:
        self._names: set[str] = set()
        self._terms: set[str] = set()
        self._known: dict[str, str] = {}
        self._changed: dict[str, str] = {}
        secret = set(secret)
        seen = {text for name in public for text in (*_terms(name), *_parts(name)[1])} if secret else set()
        for name in secret:
            if (whole := _parts(name)[0]) not in seen:
                self._terms |= _terms(name) - seen
                if whole not in ORDINARY_WORDS:
                    self._names.add(_tidy(name))

    def text(self, text: str) -> str:
        """Something that the GM typed."""
        if text not in self._known:
            tidy = _tidy(text)
            veiled = _blank_out(tidy, _lower(tidy), self._terms)
            self._known[text] = text if veiled == tidy else self._changed.setdefault(text, veiled)
        return self._known[text]

    def rename(self, old: str, new: str) -> None:
        """Have `wording` say `new` for `old`."""
        self._changed[old] = new

    def wording(self, words: str) -> str:
        """Part of a rule's sentence. The rule's own words stay, or a hidden Flinch would blank "Flinches"."""
        if not self._terms:
            return words
        pieces = _QUOTED.split(words)
        for place, piece in enumerate(pieces):
            if place % 2:
                pieces[place] = self.text(piece)
                continue
            for old in sorted((old for old in self._changed if old in piece), key=len, reverse=True):
                piece = self._changed[old].join(re.split(_pattern(old), piece))
            pieces[place] = _blank_out(piece, piece, self._names)
        return "".join(pieces)

    def record(self, value: V) -> V:
        """A record, with all the free text in it veiled."""
        veiled: Any = value
        if not self._terms or not value:
            return value
        if type(value) is str:
            veiled = self.text(str(value))
        elif isinstance(value, tuple):
            veiled = tuple(map(self.record, value))
        elif isinstance(value, dict):
            veiled = {self.record(key): self.record(item) for key, item in value.items()}
        elif isinstance(value, Struct):
            olds = ((name, getattr(value, name)) for name in _fields_with_text(type(value)))
            changes = {name: new for name, old in olds if old and (new := self.record(old)) != old}
            veiled = replace(value, **changes) if changes else value
        return veiled  # type: ignore[no-any-return]


@cache
def _fields_with_text(record: type[Struct]) -> tuple[str, ...]:
    """Choices such as a status are strings too, but not the GM's words."""
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return tuple(field.name for field in info.fields if _may_hold_text(field.type))


def _may_hold_text(kind: object) -> bool:
    if isinstance(kind, inspect.StrType | inspect.StructType):
        return True
    if isinstance(kind, inspect.Type | inspect.Metadata):
        return any(_may_hold_text(getattr(kind, name)) for name in kind.__struct_fields__)
    return isinstance(kind, tuple) and any(map(_may_hold_text, kind))
