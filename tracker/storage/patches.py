"""The difference between two records, as JSON: only the fields that changed, as they were afterwards."""

from functools import cache
from typing import Any, TypeVar

import msgspec
from msgspec.structs import replace

from tracker.fields import fields_of, references
from tracker.records import Record, Who, from_plain

R = TypeVar("R", bound=Record)
Plain = dict[str, Any]

_NESTED = ("sheet", "table", "house_rules")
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
        if name in _NESTED and isinstance(now, Record) and type(was) is type(now):
            patch[name] = difference(was, now)
        else:
            patch[name] = list_change(was, now) if isinstance(was, tuple) and isinstance(now, tuple) else now
    return patch


@cache
def _patch_type(record: type[Record]) -> tuple[type[Record], bool]:
    """The same fields, all optional, and whether any of them can name a combatant."""
    fields = [field for name, field in fields_of(record).items() if name != "combatants"]
    kind: Any = msgspec.defstruct(
        record.__name__,
        [(field.name, Any if field.name in _NESTED else field.annotation, None) for field in fields],
        bases=(Record,),
    )
    return kind, any(field.kind in ("who", "record") and field.name not in _NESTED for field in fields)


def patched(old: R, patch: Any, named: set[Who]) -> R:
    """The reverse of `difference`, checked. Adds the ids in the new values to `named`. Raises `ValueError`."""
    if not isinstance(patch, dict):
        raise ValueError("A change must be an object")
    kind, can_refer = _patch_type(type(old))
    splices = {
        name: msgspec.convert(value, Splice)
        for name, value in patch.items()
        if type(value) is dict and isinstance(getattr(old, name, None), tuple)
    }
    given = from_plain(patch | {name: each.put for name, each in splices.items()} if splices else patch, kind)
    if can_refer:
        named.update(references(given))
    values = {}
    for name in patch:
        value = getattr(given, name)
        if name in splices:
            value = splices[name].onto(getattr(old, name), value)
        elif name in _NESTED:
            value = patched(getattr(old, name), value, named)
        values[name] = value
    return replace(old, **values)
