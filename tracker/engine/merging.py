"""Putting an amended outcome in place of the old one, and keeping the edits that were made since."""

from typing import Any

from msgspec.structs import replace

from tracker.model.encounter import AnyEncounter
from tracker.model.fields import fields_of
from tracker.model.records import Record
from tracker.text.refusal import Refusal


def merged(old: AnyEncounter, new: AnyEncounter, present: AnyEncounter) -> AnyEncounter:
    """`present` with what differs between `old` and `new`. Raises `Refusal` if it has changed the same field."""
    olds, news, cast = old.cast, new.cast, present.cast
    order = _merged(tuple(olds), tuple(news), tuple(cast), "The roster")
    for who, each in news.items():
        if olds.get(who) == each:
            continue
        if who in olds and who not in cast:
            raise _changed_since(f"{each.name} has been removed")
        cast[who] = _merged(olds.get(who), each, cast.get(who), each.name)
    frames = (replace(each, combatants=()) for each in (old, new, present))
    frame: AnyEncounter = _merged(next(frames), next(frames), next(frames), "The encounter")
    return replace(frame, combatants=tuple(cast[who] for who in order))


def _merged(old: Any, new: Any, present: Any, owner: str, label: str = "") -> Any:
    if new == old:
        return present
    if present == old:
        return new
    if isinstance(old, Record) and type(old) is type(new) is type(present):
        values = {
            name: _merged(getattr(old, name), getattr(new, name), getattr(present, name), owner, field.label)
            for name, field in fields_of(type(old)).items()
        }
        return replace(present, **values)
    if present == new:
        return new
    raise _changed_since(f"{owner} has been edited ({label})" if label else f"{owner} has changed")


def _changed_since(what: str) -> Refusal:
    return Refusal(f"{what} since that result, and amending it would overwrite this. Undo the later change first.")
