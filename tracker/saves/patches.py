"""The difference between two records, as JSON: only the fields that changed, as they were afterwards."""

from functools import cache
from typing import Any, TypeVar, cast

import msgspec
from msgspec.structs import replace

from tracker.model.fields import fields_of, references
from tracker.model.records import Record, Who, from_plain

R = TypeVar("R", bound=Record)
Plain = dict[str, Any]

_SHORT = 8


class Splice(Record, frozen=True):
    """A change to a long list: from place `at`, `drop` items give way to those in `put`."""

    at: int
    drop: int
    put: tuple[Any, ...]

    def onto(self, old: tuple[Any, ...], put: tuple[Any, ...]) -> tuple[Any, ...]:
        if not (self.at >= 0 and self.drop >= 0 and self.at + self.drop <= len(old)):
            raise ValueError("A change does not fit its list")
        return old[: self.at] + put + old[self.at + self.drop :]


def list_change(old: tuple[Any, ...], new: tuple[Any, ...]) -> Splice | tuple[Any, ...]:
    """A short list whole, and of a long one the stretch that differs."""
    if len(new) <= _SHORT:
        return new
    most = min(len(old), len(new))
    head = next((at for at in range(most) if old[at] != new[at]), most)
    tail = next((at for at in range(most - head) if old[~at] != new[~at]), most - head)
    return Splice(head, len(old) - head - tail, new[head : len(new) - tail]) if head or tail else new


def difference(old: Record, new: Record) -> Plain:
    patch: Plain = {}
    for name in new.__struct_fields__:
        was, now = getattr(old, name), getattr(new, name)
        if was is now or was == now:
            continue
        if _reader(type(new), name) is None:
            patch[name] = difference(was, now)
        else:
            patch[name] = list_change(was, now) if isinstance(was, tuple) and isinstance(now, tuple) else now
    return patch


@cache
def _reader(record: type[Record], name: str) -> type[Record] | None:
    """A record of just that field, or None for a sheet, table or house rules, which are patched in turn."""
    field = fields_of(record).get(name)
    if field is None or name == "combatants":
        raise ValueError("A change names an unknown field")
    if isinstance(field.base, TypeVar):
        return None
    # msgspec works out a record's checks once, but a bare annotation's at every call.
    kind = msgspec.defstruct(record.__name__, [(name, field.annotation)], bases=(Record,))
    return cast(type[Record], kind)


class Patcher:
    """The reverse of `difference`, checked. A value that comes again, as most do, is checked and held only once."""

    def __init__(self) -> None:
        self.named: set[Who] = set()
        """Gathers the ids in the new values."""
        self._known: dict[tuple[type[Record], str, bytes], tuple[Any, tuple[Who, ...]]] = {}

    def patched(self, old: R, patch: Any) -> R:
        """Raises `ValueError`."""
        if type(patch) is not dict:
            raise ValueError("A change must be an object")
        record, values = type(old), {}
        for name, plain in patch.items():
            if type(plain) is dict and _reader(record, name) is None:
                values[name] = self.patched(getattr(old, name), plain)
            elif type(plain) is dict and type(was := getattr(old, name)) is tuple:
                splice = msgspec.convert(plain, Splice)
                values[name] = splice.onto(was, self._value(record, name, splice.put))
            else:
                values[name] = self._value(record, name, plain)
        return replace(old, **values)

    def _value(self, record: type[Record], name: str, plain: Any) -> Any:
        key = (record, name, msgspec.json.encode(plain))
        found = self._known.get(key)
        if found is None:
            kind = _reader(record, name)
            if kind is None:
                raise ValueError("A change must be an object")
            given = from_plain({name: plain}, kind)
            found = self._known[key] = getattr(given, name), tuple(references(given))
        self.named.update(found[1])
        return found[0]
