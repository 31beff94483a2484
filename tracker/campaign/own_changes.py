"""What one encounter has changed of a hero, so that it can be joined with what the party has changed meanwhile."""

from collections.abc import Collection
from contextlib import suppress
from typing import Any

from msgspec.structs import replace

from tracker.commands.carry import PLACE_FIELDS, WITH_WOUNDS
from tracker.commands.enlist import Recruit, combatant_of, recruit_of
from tracker.engine.fight import Fight
from tracker.library.ancestry import state_marks
from tracker.library.carrying import CAPTION
from tracker.model.encounter import AnyCombatant
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.ruleset.field_order import counts_of, health_field
from tracker.scene.scene import AnyBaseRules
from tracker.text.refusal import Refusal

Changes = dict[str, tuple[Any, Any]]
"""For each lasting field, its plain value before and after."""
ARRIVAL = "Bring the party in"
"""The title of the step in which a prepared encounter takes its campaign's party."""


def own_changes(
    fight: Fight, who: Who, at_home: Collection[str], also: Collection[str], since: str | None = None
) -> Changes | None:
    """Less what the party has brought. None if it cannot be told where they begin.

    They begin at the mark `since`, or else at the first state that the party has had, of which `at_home` has the marks.
    """
    known = [since] if since else at_home
    steps = [(step.title, each) for step in fight.history.past for each in step.before.combatants if each.id == who]
    records = [*(each for _, each in steps), fight.encounter.cast[who]]
    marks = state_marks(fight.rules, records, also)
    joining = next((step.title for step in fight.history.past if _joins(step, who)), "")
    # The party's history has no trace of a state that it has undone, such as a rest.
    arrived = [not since and title == ARRIVAL for title in (joining, *(title for title, _ in steps))]
    first = next((place for place, mark in enumerate(marks) if mark in known or arrived[place]), None)
    if first is None:
        return _since_an_undone_state(fight, who, known, also)
    states = [recruit_of(fight.rules, each, also).fields for each in records[first:]]
    changes: Changes = {}
    for (title, _), was, now, mark in zip(steps[first:], states, states[1:], marks[first + 1 :], strict=False):
        brought = title in (ARRIVAL, WITH_WOUNDS) or (title == CAPTION and (bool(changes) or mark in known))
        counted_on = changes.keys() & counts_of(fight.rules) if title == WITH_WOUNDS else ()
        for name in (was.keys() | now.keys()) - PLACE_FIELDS:
            if name in counted_on:
                changes[name] = (changes[name][0] + now[name] - was[name], now[name])
            elif name == "notes" and brought and name in changes and was.get(name) != now.get(name):
                # The lines that were written here have been put after the party's, and are still the fight's own.
                own = _lines_added(*changes.pop(name))
                theirs = "\n".join(line for line in _lines(now.get(name)) if line not in own) or None
                changes |= {name: (theirs, now.get(name))} if theirs != now.get(name) else {}
            elif was.get(name) != now.get(name):
                original = changes.pop(name)[0] if name in changes else was.get(name)
                # A status that follows from the summed health is the fight's own.
                is_own = not brought or (name == "status" and health_field(fight.rules) in counted_on)
                if is_own and original != now.get(name):
                    changes[name] = (original, now.get(name))
    return changes


def _lines(notes: str | None) -> list[str]:
    return (notes or "").splitlines()


def _lines_added(before: str | None, after: str | None) -> list[str]:
    old = set(_lines(before))
    return [line for line in _lines(after) if line.strip() and line not in old]


def _joins(step: Step, who: Who) -> bool:
    was, now = (any(each.id == who for each in side.combatants) for side in (step.before, step.after))
    return now and not was


def _since_an_undone_state(fight: Fight, who: Who, known: Collection[str], also: Collection[str]) -> Changes | None:
    steps = fight.history.steps[fight.history.done :]
    undone = [each for step in steps for each in step.after.combatants if each.id == who]
    for each, mark in zip(undone, state_marks(fight.rules, undone, also), strict=True):
        if mark in known:
            return changes_between(fight.rules, each, fight.encounter.cast[who], also, but=PLACE_FIELDS)
    return None


def changes_between(
    rules: AnyBaseRules, before: AnyCombatant, after: AnyCombatant, also: Collection[str], but: Collection[str | None]
) -> Changes:
    was, now = (recruit_of(rules, each, also).fields for each in (before, after))
    names = (name for name in was.keys() | now.keys() if name not in but)
    return {name: (was.get(name), now.get(name)) for name in names if was.get(name) != now.get(name)}


def clashes(member: Recruit, changes: Changes) -> set[str]:
    """The fields that the party has changed too, in another way."""
    return {name for name, values in changes.items() if member.fields.get(name) not in values}


def would_lose(member: Recruit, changes: Changes) -> bool:
    """Whether `with_changes` has to drop any. Lines that were only added to the notes are all kept."""
    lost = clashes(member, changes)
    return bool(lost - {"notes"} or (lost and _lines_added(*reversed(changes["notes"]))))


def with_changes(rules: AnyBaseRules, member: Recruit, changes: Changes) -> Recruit | None:
    """The party's member with every change that does not clash, and both notes. None if that is no sound sheet."""
    lost = clashes(member, changes)
    if "secret_texts" in lost:
        # A text would come without the mark that keeps it secret.
        return None
    if health_field(rules) in lost:
        lost.add("status")
    fields = member.fields | {name: now for name, (_, now) in changes.items() if name not in lost}
    if "notes" in lost:
        own = _lines_added(fields.get("notes"), "\n".join(_lines_added(*changes["notes"])))
        fields["notes"] = "\n".join((*_lines(fields.get("notes")), *own)) or None
    joined = replace(member, fields={name: each for name, each in fields.items() if each or name in member.fields})
    with suppress(Refusal):
        combatant_of(rules, joined)
        return joined
    return None
