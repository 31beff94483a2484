"""Reading JSON that anyone may have written: bounded in size, easy about its spelling, exact about its faults."""

import json
import re
from pathlib import Path
from typing import Any

from tracker.disk.read_bytes import MAX_BYTES, NO_MEMORY, read_bytes, unreadable
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

MAX_VALUES = 3_000_000
"""Parsed, a value takes up to a hundred times the room that it takes in the file."""
MAX_DEPTH = 32
MAX_DIGITS = 18

_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
_CHUNK = 2**20
_SHAPES = bytes.maketrans(b"{}123456789", b"[]000000000")
_ALL_BUT_BRACKETS = bytes(range(256)).translate(None, b"[]")
_TOKEN = pattern(rb'("[^"]*")(\s*:)?|[{}]|NaN|Infinity|(?<![.\d])\d{%d}' % (MAX_DIGITS + 1))
_HALF_A_PAIR = pattern(rb"(?i)\\u(?:d[89ab]..(?!\\ud[c-f])|(?<!\\ud[89ab]..\\u)d[c-f]..)")
_MISTAKES = {
    "Expecting ','": "a comma or a closing bracket is missing before {}",
    "Expecting ':'": "a colon is missing before {}",
    "Expecting property": "a name in double quotes should stand before {}, or a comma is one too many",
    "Expecting value": "a value should stand before {}, and text needs double quotes",
    "Illegal trailing": "a comma is one too many at {}",
    "Invalid control": "a closing quote is missing, or the text holds a control character",
    "Invalid \\": "a backslash in text must be doubled",
}


class Garbled(Refusal):
    """A mistake at one place in the text, which leaves what stands before it readable."""


class CutShort(Refusal):
    """The text ends too early."""


class _UnplacedFault(Exception):
    """The parser met something that only a search of the text can place."""


def read_json(path: Path | str) -> Any:
    """A JSON file's plain contents. Raises `Refusal`."""
    data = read_bytes(path)
    try:
        return parse_json(data)
    except Refusal as refusal:
        raise unreadable(path, refusal) from None


def as_utf8(data: bytes) -> bytes:
    """Without a byte-order mark, and out of UTF-16 or UTF-32."""
    encoding = json.detect_encoding(data)
    if encoding.startswith("utf-8"):
        return data.removeprefix(b"\xef\xbb\xbf")
    try:
        return data.decode(encoding).encode()
    except UnicodeError:
        raise Refusal("It is not text, or its text is damaged.") from None


def parse_json(data: bytes) -> Any:
    """`12.0` is read as 12. A `Refusal` names the line."""
    try:
        return _parse(as_utf8(data))
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except MemoryError:
        pass
    # Raised out here, where all that was half built has been let go.
    raise Refusal(NO_MEMORY)


def within_limits(data: bytes) -> bool:
    """Whether JSON of the app's own making is small enough to be read again."""
    if len(data) > MAX_BYTES:
        return False
    if len(data) <= 2 * MAX_VALUES or sum(map(data.count, b",[{")) <= MAX_VALUES:
        return True
    return _shape(_masked(data)) is not None


def _parse(data: bytes) -> Any:
    if not data or data.isspace():
        raise Refusal("It is empty.")
    masked = _masked(data)
    shape = _shape(masked)
    if shape is None:
        raise Refusal(f"It holds more than the limit of {MAX_VALUES:,} values.")
    if b"0" * (MAX_DIGITS + 1) in shape:
        _place_fault(data, masked)
    brackets = shape.translate(None, _ALL_BUT_BRACKETS)
    del shape
    plain = _loads(data, masked)
    for _ in range(MAX_DEPTH):
        brackets = brackets.replace(b"[]", b"")
    if brackets:
        raise Refusal(_TOO_DEEP)
    return plain


def _loads(data: bytes, masked: bytes) -> Any:
    try:
        plain = json.loads(data.decode(), object_pairs_hook=_object, parse_float=_number, parse_constant=_constant)
    except UnicodeDecodeError as error:
        raise Garbled(f"{_line(data, error.start)}: the text is damaged, or was not saved as UTF-8.") from None
    except json.JSONDecodeError as error:
        raise _mistake(error) from None
    except _UnplacedFault:
        _place_fault(data, masked)
        raise Garbled("It has a name twice, or something that is not a number.") from None
    if b"\\u" in masked and (half := _HALF_A_PAIR.search(masked)):
        raise Garbled(f"{_line(data, half.start())}: {half[0].decode()} is only half a character.")
    return plain


def _masked(data: bytes) -> bytes:
    """Of the same length, but every quote that is left begins or ends a string."""
    return data.replace(b"\\\\", b"__").replace(b'\\"', b"__") if b"\\" in data else data


def _shape(masked: bytes) -> bytes | None:
    """What stands outside the strings, with every bracket square and every digit 0. None if there is too much."""
    parts, values, in_string = [], 0, 0
    for at in range(0, len(masked), _CHUNK):
        pieces = masked[at : at + _CHUNK].split(b'"')
        parts.append(part := b"".join(pieces[in_string::2]).translate(_SHAPES, b" \t\r\n"))
        in_string = (in_string + len(pieces) - 1) % 2
        values += part.count(b",") + part.count(b"[")
        if values > MAX_VALUES:
            return None
    return b"".join(parts)


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found = dict(pairs)
    if len(found) < len(pairs):
        raise _UnplacedFault
    return found


def _number(text: str) -> int | float:
    number = float(text)
    return int(number) if number.is_integer() and abs(number) < 2**53 else number


def _constant(text: str) -> None:
    raise _UnplacedFault


def _line(data: bytes, at: int) -> str:
    return "Line " + str(max(data.count(b"\n", 0, at), data.count(b"\r", 0, at)) + 1)


def _place_fault(data: bytes, masked: bytes) -> None:
    """Refuse the first repeated name or impossible number, if there is one."""
    objects: list[set[str]] = []
    for token in _TOKEN.finditer(masked):
        if token[0] == b"{":
            objects.append(set())
            if len(objects) > MAX_DEPTH:
                raise Refusal(_TOO_DEEP)
        elif token[0] == b"}":
            del objects[-1:]
        elif not token[1]:
            fault = "a number is far too large" if token[0].isdigit() else f"{token[0].decode()} is not a number"
            raise Garbled(f"{_line(data, token.start())}: {fault}.")
        elif token[2] and objects:
            name = data[token.start() + 1 : token.end(1) - 1].decode(errors="replace")
            if name in objects[-1]:
                raise Garbled(f"{_line(data, token.start())}: {quoted(name)} is given twice.")
            objects[-1].add(name)


def _mistake(error: json.JSONDecodeError) -> Refusal:
    text, at = error.doc, error.pos
    line = max(error.lineno, text.count("\r", 0, at) + 1)
    # A disk that loses a block leaves zeros, and the file may go on after them.
    more = re.compile(r"[^\0 \t\r\n]").search(text, at)
    rest = text[more.start() : more.start() + 80] if more else ""
    if not text[: min(at, 80)].strip() and at < 80:
        return Refusal(f"It is not JSON: it starts with {_excerpt(text[:80].strip())}.")
    if error.msg == "Extra data":
        return Refusal(f"Line {line}: there is more after the last closing bracket.")
    if not rest or error.msg.startswith("Unterminated"):
        return CutShort(f"Line {line}: the file is cut short, or a closing bracket or quote is missing.")
    words = next((words for start, words in _MISTAKES.items() if error.msg.startswith(start)), "it is not JSON at {}")
    return Garbled(f"Line {line}: {words.format(_excerpt(rest))}.")


def _excerpt(text: str) -> str:
    """In curly quotes, since JSON is full of straight ones."""
    first_line = "".join(text.splitlines()[:1])
    return f"“{quoted(first_line, 24)[1:-1]}”"
