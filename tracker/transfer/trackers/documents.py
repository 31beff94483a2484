"""JSON and YAML from other programs: parsed within limits, and read without trusting any key or type."""

import json
import re
from collections.abc import Iterator
from functools import partial
from typing import Any

from tracker.text.refusal import Refusal

MAX_BYTES = 50 * 2**20
MAX_DEPTH = 100
_MAX_JSON_VALUES = 3_000_000
_MAX_LIST = 100_000
MAX_YAML_VALUES = 200_000
_TOO_DEEP = f"It is nested more than {MAX_DEPTH} levels deep."
_HAND_EDITS = re.compile(r'("(?:[^"\\]++|\\.)*+"?)|(?://|#)[^\n]*|,(?=\s*+[\]}])', re.DOTALL)
_FIRST_NUMBER = re.compile(r"\s*([+-]?) ?([0-9]{1,3}(?:,[0-9]{3})+|[0-9]{1,9})(?:\.0+)?(?![0-9d/]|\.[0-9])", re.I)
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff\u00ad\u200b\ufeff]")


def _loads(text: str) -> Any:
    """Hand edits leave lines of comment, and a comma before a closing bracket."""
    # At each call of the hook another thread can have its turn. Without one, the parser holds them all up.
    loads = partial(json.loads, strict=False, object_hook=lambda found: found)
    try:
        return loads(text)
    except json.JSONDecodeError:
        return loads(_HAND_EDITS.sub(r"\1", text))


def load_json(text: str) -> Any:
    """Raises `Refusal`."""
    if text.count("[") + text.count("{") > _MAX_JSON_VALUES:
        raise Refusal(f"It holds more than the limit of {_MAX_JSON_VALUES:,} lists and objects.")
    try:
        document = _loads(text)
    except json.JSONDecodeError as error:
        cut = error.pos >= len(text.rstrip()) or error.msg.startswith("Unterminated")
        fault = "the JSON is cut short" if cut else f"the JSON is damaged at column {error.colno}"
        raise Refusal(f"Line {error.lineno}: {fault}. Export it again.") from None
    except RecursionError:
        raise Refusal(_TOO_DEEP) from None
    except ValueError:
        raise Refusal("A number in it is far too large.") from None
    level = [document] if isinstance(document, dict | list) else []
    for _ in range(MAX_DEPTH):
        if max(map(len, level), default=0) > _MAX_LIST:
            raise Refusal(f"A list in it has more than the limit of {_MAX_LIST:,} items.")
        level = [
            item
            for each in level
            for item in (each.values() if type(each) is dict else each)
            if type(item) is dict or type(item) is list
        ]
        if not level:
            return document
    raise Refusal(_TOO_DEEP)


def load_yaml(text: str, first_line: int = 1, kind: str = "encounter") -> list[Any]:
    """Each document, with every scalar as text, so that a creature called No stays one. Raises `Refusal`."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for count, event in enumerate(yaml.parse(text, loader)):
            depth += isinstance(event, yaml.CollectionStartEvent) - isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise Refusal(_TOO_DEEP)
            if isinstance(event, yaml.AliasEvent):
                raise Refusal("It uses a YAML alias (*name), which is not read; write the value out.")
            if count > MAX_YAML_VALUES:
                raise Refusal(f"One {kind} block can hold at most {MAX_YAML_VALUES:,} values.")
        return list(yaml.load_all(text, loader))
    except (yaml.YAMLError, UnicodeError) as error:
        mark, problem = getattr(error, "problem_mark", None), getattr(error, "problem", None)
        if "nesting" in str(problem):
            # The parser reads ahead, and may reach its own limit before we count ours.
            raise Refusal(_TOO_DEEP) from None
        line = first_line + (mark.line if mark else 0)
        raise Refusal(f"Line {line}: the {kind} block is not valid YAML{f' ({problem})' * bool(problem)}.") from None


class Loose:
    """Any value of a document. Asking it for what it lacks gives an empty one, never an error."""

    __slots__ = ("value",)

    def __init__(self, value: Any = None) -> None:
        self.value = value

    def __bool__(self) -> bool:
        """Whether there is anything. 0 and false are something."""
        return bool(self.value) or self.value == 0

    def __getitem__(self, keys: str | tuple[str, ...]) -> "Loose":
        """The value of the first of these keys that has one."""
        if type(self.value) is dict:
            for key in (keys,) if isinstance(keys, str) else keys:
                if (found := self.value.get(key)) or found == 0:
                    return Loose(found)
        return _NOTHING

    def at(self, path: str) -> "Loose":
        """Follow keys that are joined by dots."""
        found = self
        for key in path.split("."):
            found = found[key]
        return found

    def __iter__(self) -> Iterator["Loose"]:
        """A list's items. Anything else counts as a list of itself."""
        return map(Loose, self.value if type(self.value) is list else [self.value] * bool(self))

    @property
    def is_object(self) -> bool:
        return type(self.value) is dict

    def pairs(self) -> list[tuple[str, "Loose"]]:
        return [(str(key), Loose(item)) for key, item in self.value.items()] if self.is_object else []

    @property
    def text(self) -> str:
        if type(self.value) is str:
            clean = self.value.isascii() and self.value.isprintable()
            return (self.value if clean else _UNWRITABLE.sub("", self.value.replace("\r\n", "\n"))).strip()
        return str(self.value).removesuffix(".0") if type(self.value) in (int, float) else ""

    @property
    def line(self) -> str:
        return " ".join(self.text.split())

    @property
    def keyword(self) -> str:
        return self.line.casefold()

    @property
    def number(self) -> int | None:
        """Also from "15 (natural armor)", the first of a list, or an object's value."""
        if self.value is None or (type(self.value) is int and abs(self.value) < 10**9):
            return self.value
        if type(self.value) is list:
            return Loose(self.value[0]).number if self.value else None
        if type(self.value) is dict:
            return self["Value", "value", "average", "ac"].number
        if type(self.value) is float and abs(self.value) < 1e9:
            # Initiative totals carry a fraction that breaks ties.
            return int(self.value)
        found = _FIRST_NUMBER.match(self.text.replace("−", "-").replace("–", "-"))
        return int(found[1] + found[2].replace(",", "")) if found else None

    @property
    def flag(self) -> bool:
        return self.value is True or self.text.casefold() in ("true", "yes", "1")

    @property
    def joined(self) -> str:
        """A list of words, or of objects with names, as one line."""
        return ", ".join(filter(None, (each.line or each["name", "index", "Name"].line for each in self)))


_NOTHING = Loose()
