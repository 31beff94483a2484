"""The history in a file: each step holds only the fields that it changed, as they were afterwards."""

from typing import Any

import msgspec
from msgspec.structs import replace

from tracker.encounter import AnyEncounter, Combatant
from tracker.history import Step, StepKind, step_between
from tracker.log import LogLine
from tracker.records import Record, Who, from_plain, to_plain
from tracker.ruleset import AnyRuleSet

Plain = dict[str, Any]
_NESTED = ("sheet", "table")


class StoredStep(Record, frozen=True, omit_defaults=True):
    title: str
    kind: StepKind = "edit"
    round: int | None = None
    forced: bool = False
    log: tuple[LogLine, ...] = ()
    encounter: Plain = {}  # noqa: RUF012 (msgspec copies it)
    combatants: tuple[Plain, ...] = ()
    order: tuple[Who, ...] | None = None


def _difference(before: Plain, after: Plain) -> Plain:
    return {
        key: _difference(before[key], value) if key in _NESTED and key in before else value
        for key, value in after.items()
        if key not in before or before[key] != value
    }


def _patched(before: Plain, patch: Plain) -> Plain:
    return before | patch | {key: before[key] | patch[key] for key in _NESTED if key in before and key in patch}


def encode_step(step: Step) -> bytes:
    """Encoded once, however often it is saved."""
    cache = vars(step)
    if "encoded" not in cache:
        old = {each.id: to_plain(each) for each in step.before.combatants}
        changed = (
            {"id": each.id} | _difference(old.get(each.id, {}), to_plain(each)) for each in step.after.combatants
        )
        frame = _difference(to_plain(step.before.frame), to_plain(step.after.frame))
        stored = StoredStep(
            step.title, step.kind, step.round, step.forced, step.log, frame, tuple(changed), step.after.order
        )
        cache["encoded"] = msgspec.json.encode(stored)
    return bytes(cache["encoded"])


def decode_step(rules: AnyRuleSet, plain: Any, before: AnyEncounter) -> tuple[Step, AnyEncounter]:
    """A step, and the encounter as it left it."""
    stored = from_plain(plain, StoredStep)
    generic: Any = Combatant
    cast = dict(before.cast)
    for patch in stored.combatants:
        cast[patch["id"]] = from_plain(_patched(to_plain(cast.get(patch["id"], {})), patch), generic[rules.sheet])
    frame = replace(before, combatants=())
    if stored.encounter:
        frame = from_plain(_patched(to_plain(frame), stored.encounter), rules.encounter_type)
    after = replace(frame, combatants=tuple(cast[who] for who in (cast if stored.order is None else stored.order)))
    return step_between(before, after, stored.title, stored.log, stored.kind, stored.round, stored.forced), after
