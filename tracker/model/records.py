"""What all state is made of: frozen records, bounded values, and their plain JSON form."""

from collections.abc import Callable, Iterable
from copy import copy
from functools import lru_cache
from typing import Annotated, Any, NewType, Self, TypeVar

import msgspec
from msgspec import Meta

from tracker.text.refusal import Refusal

MAX_NUMBER = 9_999
MAX_NAME = 200
MAX_TEXT = 20_000
MAX_COMBATANTS = 2_000

Who = NewType("Who", int)
"""A combatant's stable id."""

Number = Annotated[int, Meta(ge=-MAX_NUMBER, le=MAX_NUMBER)]
Count = Annotated[int, Meta(ge=0, le=MAX_NUMBER)]
Positive = Annotated[int, Meta(ge=1, le=MAX_NUMBER)]
# Halves of a character cannot be saved, and neither they nor control characters can stand in a workbook.
_UNWRITABLE = r"\x00-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff"
Name = Annotated[str, Meta(max_length=MAX_NAME, pattern=rf"\A(?=.*\S)[^{_UNWRITABLE}\t\n\r\x7f-\x9f\u2028\u2029]+\Z")]
Text = Annotated[str, Meta(max_length=MAX_TEXT, pattern=rf"\A[^{_UNWRITABLE}]+\Z")]

T = TypeVar("T")


class Record(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """Base of all state. Constructors do not validate; the engine does, before it keeps a step."""


def always_written(default: Any) -> Any:
    """A default that files spell out, as the first release did. `omit_defaults` leaves out every plain one."""
    return msgspec.field(default_factory=lambda: copy(default))


class About(msgspec.Struct, frozen=True):
    """Describes a field, in `Annotated`, for help, forms, the line parser and spreadsheets."""

    help: str
    label: str = ""
    synonyms: tuple[str, ...] = ()
    """Other headers that a spreadsheet may give it."""
    read_only: bool = False
    """Shown in the state, but not for `add` or `set`."""
    internal: bool = False
    """The rules' own bookkeeping: neither shown nor set."""
    fleeting: bool = False
    """Belongs to this fight, and does not follow a combatant into the library."""
    positional: bool = False
    """An optional argument that needs no `key=`."""
    keyed: bool = False
    """A required argument that help writes as `key=`."""
    groups: bool = True
    """Whether a group's name alone stands for its members. In a list with a comma it always does."""
    example: str = ""
    """What an empty box shows, such as "Pirate 14"."""
    short_key: str = ""
    """Another key that a line may give it, such as "dex"."""
    yields_to_text: bool = False
    """A flag whose word may also be part of the command's text, or a name."""
    form_label: str = ""
    """What a form calls it, where `label` is only a letter in a line's usage."""
    among: Callable[[Any], Iterable[str]] | None = None
    """For a name of something that a combatant has: all such names of theirs, which a form offers."""
    needs_its_none: bool = False
    """A form's blank box is refused rather than taken for `none`, which would give something away."""


class Notation(str):
    """A value that is kept as the text that a player would write, such as a card or a weapon."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        """The value in its standard spelling. Raises `Refusal`."""
        raise NotImplementedError

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        """Spellings to offer in completion and forms."""
        return ()

    @classmethod
    def number_question(cls, text: str) -> str | None:
        """For refused text that only lacks a number after it, such as an unknown weapon: how to ask for that."""
        return None

    def in_words(self) -> str:
        """The value as a box in the window shows it. `parse` must read it back."""
        return str(self)


def plain_notation(value: Any) -> str | int:
    """msgspec's encoding hook. A plain number becomes a JSON number."""
    if not isinstance(value, Notation):
        raise NotImplementedError(f"{type(value).__name__} has no JSON form")
    text = str(value)
    return int(text) if text.isascii() and text.removeprefix("-").isdigit() and str(int(text)) == text else text


def _read_notation(kind: type, value: Any) -> Notation:
    if not issubclass(kind, Notation):
        raise NotImplementedError
    if isinstance(value, bool) or not isinstance(value, str | int):
        raise TypeError("Expected text or a whole number")
    try:
        return _parsed(kind, str(value))
    except Refusal as refusal:
        raise ValueError(refusal.message) from None


@lru_cache(maxsize=512)
def _parsed(kind: type[Notation], text: str) -> Notation:
    """The end of a round checks every sheet, and most share their Words and weapons."""
    return kind.parse(text)


def to_plain(value: Any) -> Any:
    """A record as dicts, tuples, numbers and text."""
    return msgspec.to_builtins(value, enc_hook=plain_notation)


def from_plain(plain: Any, kind: type[T]) -> T:
    """The reverse of `to_plain`, checked. Raises `msgspec.ValidationError`."""
    return msgspec.convert(plain, kind, dec_hook=_read_notation)
