"""Undo, redo and restart."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.encounter import AnyEncounter
from tracker.model.log import LogLine
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, listing

Result = tuple[Fight, tuple[LogLine, ...]]
"""The fight after a command, and what to tell of it."""


def undo(fight: Fight, count: int) -> Result:
    """Take back `count` steps, and with them any command that waits for an answer."""
    history = fight.history
    _require("undo", count, history.done)
    first = history.done - count
    later = f", and {counted(count - 1, 'later step')}" if count > 1 else ""
    after = replace(fight, encounter=fight.encounter_before(first), history=replace(history, done=first), pending=None)
    return after, (LogLine(f"Undone: {history.steps[first].title}{later}"),)


def redo(fight: Fight, count: int) -> Result:
    history, encounter = fight.history, fight.encounter
    _require("redo", count, len(history.steps) - history.done)
    log: list[LogLine] = []
    for step in history.steps[history.done : history.done + count]:
        encounter = step.after.onto(encounter)
        log += (LogLine(f"Redone: {step.title}"), *step.log)
    return replace(fight, encounter=encounter, history=replace(history, done=history.done + count)), tuple(log)


def all_redone(fight: Fight) -> Fight:
    """With every undone step, and without an open question. Raises `Refusal` if there is none to redo."""
    return redo(replace(fight, pending=None), len(fight.history.steps) - fight.history.done)[0]


def _require(verb: str, count: int, available: int) -> None:
    if not available:
        raise Refusal(f"There is nothing to {verb}.")
    if count > available:
        raise Refusal(f"You can {verb} {counted(available, 'step')} at most, not {count:,}.", "steps")


def restart(fight: Fight) -> Result:
    opening = fight.history.before_the_fight(fight.encounter)
    if opening is None:
        raise Refusal("There has been no exchange to go back before.")
    # Ids are never given twice, or the log would speak of the wrong combatant.
    opening = replace(opening, next_id=max(opening.next_id, fight.encounter.next_id))
    log = (LogLine("The fight starts over", "; ".join(_set_up_lost(fight.encounter, opening))),)
    return fight.then(opening, "Restart", log, "restart"), log


def _set_up_lost(present: AnyEncounter, opening: AnyEncounter) -> Iterator[str]:
    """What a GM would not think of as part of the fight."""
    cast = opening.cast
    if late := [each.name for each in present.combatants if each.id not in cast]:
        yield f"without {listing(late, most=5)}, who joined later"
    twins = [(each, cast[each.id]) for each in present.combatants if each.id in cast]
    if renamed := [f"{now.name} is {was.name}" for now, was in twins if now.name != was.name]:
        yield f"{listing(renamed, most=3)} again"
    for field, words in (("notes", "notes"), ("image_hash", "picture")):
        if changed := [was.name for now, was in twins if getattr(now, field) != getattr(was, field)]:
            yield f"with the earlier {words} of {listing(changed, most=3)}"
    for field, words in (("title", "title"), ("house_rules", "house rules")):
        if getattr(present, field) != getattr(opening, field):
            yield f"with the earlier {words}"
