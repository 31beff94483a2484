"""Putting an amended outcome in place of the old one, and keeping the changes that were made since."""

from typing import Any

from msgspec.structs import replace

from tracker.model.encounter import AnyEncounter
from tracker.model.fields import fields_of
from tracker.model.records import Record
from tracker.text.refusal import Forbidden


class Clash(Forbidden):
    """An amendment changes what has happened since, which takes the GM's ruling."""

    def __init__(self, what: str, outcome: str = "") -> None:
        super().__init__(f"{what}. {outcome or 'If you overrule, the later steps are played again'}.")
        self.what = what


def merged(old: AnyEncounter, new: AnyEncounter, present: AnyEncounter, yielding: bool = False) -> AnyEncounter:
    """`present` with what differs between `old` and `new`.

    A field that `present` has changed too raises `Clash`, or stays as it is if the amendment is `yielding`.
    """
    olds, news, cast = old.cast, new.cast, present.cast
    order = _merged(tuple(olds), tuple(news), tuple(cast), yielding, "The roster")
    for who, each in news.items():
        if olds.get(who) == each:
            continue
        if who in olds and who not in cast:
            if yielding:
                continue
            raise Clash(f"{each.name} has been removed since that result")
        cast[who] = _merged(olds.get(who), each, cast.get(who), yielding, each.name)
    frames = (replace(each, combatants=()) for each in (old, new, present))
    frame: AnyEncounter = _merged(next(frames), next(frames), next(frames), yielding, "The encounter")
    return replace(frame, combatants=tuple(cast[who] for who in order))


def _merged(old: Any, new: Any, present: Any, yielding: bool, owner: str, label: str = "") -> Any:
    if new == old:
        return present
    if present == old:
        return new
    if isinstance(old, Record) and type(old) is type(new) is type(present):
        values = {
            name: _merged(getattr(old, name), getattr(new, name), getattr(present, name), yielding, owner, field.label)
            for name, field in fields_of(type(old)).items()
        }
        return replace(present, **values)
    if present == new or yielding:
        return present
    raise Clash(f"{owner} has changed since that result" + f" ({label})" * bool(label))


def with_fields_of(source: AnyEncounter, encounter: AnyEncounter, names: tuple[str, ...]) -> AnyEncounter:
    """`encounter`, in which each sheet has these fields as they are in `source`."""
    theirs = source.cast
    everyone = (
        replace(each, sheet=replace(each.sheet, **{name: getattr(twin.sheet, name) for name in names}))
        if (twin := theirs.get(each.id, each)) is not each
        else each
        for each in encounter.combatants
    )
    return replace(encounter, combatants=tuple(everyone)) if names else encounter
