"""Taking in a version of the fight that someone else wrote, without losing ours."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.encounter import AnyEncounter
from tracker.model.history import History, Step
from tracker.model.log import LogLine
from tracker.text.sentences import listing


def outside_step(fight: Fight, present: AnyEncounter, title: str, sentence: str) -> Fight:
    """The fight with `present` as its state, by a step that can be undone."""
    before = fight.encounter
    # Ids are never given twice, or the log would speak of the wrong combatant.
    present = replace(present, next_id=max(present.next_id, before.next_id))
    old, new = before.cast, present.cast
    changes = {
        "added": [each.name for who, each in new.items() if who not in old],
        "changed": [each.name for who, each in new.items() if old.get(who, each) != each],
        "removed": [each.name for who, each in old.items() if who not in new],
    }
    detail = "; ".join(f"{what} {listing(names)}" for what, names in changes.items() if names)
    return fight.then(present, title, (LogLine(sentence, detail),), "outside")


def _contains_steps(history: History, start: AnyEncounter, steps: tuple[Step, ...]) -> bool:
    return not steps or (history.steps[: len(steps)] == steps and history.start == start)


def _drops_unsaved_move(ours: Fight, base: Fight, theirs: Fight) -> bool:
    """Whether we undid or redid something that never reached the file, and their version goes against that."""
    mine, saved, history = ours.history, base.history, theirs.history
    if mine.past != saved.steps[: mine.done]:
        return False
    if mine.done < saved.done:
        return history.done > mine.done and history.steps[mine.done] == saved.steps[mine.done]
    if mine.done > saved.done:
        return history.done < mine.done
    taken_back = base.pending is not None and ours.pending is None
    return taken_back and history.done > mine.done


def take_in(ours: Fight, base: Fight, theirs: Fight) -> tuple[Fight, bool]:
    """Their version as the present, and whether it conflicts with ours. `base` is what the file held before.

    If they went on from where we are, their steps become ours. Otherwise their state is one more step of ours.
    """
    mine, history = ours.history, theirs.history
    if (theirs.encounter, theirs.pending, history.done) == (base.encounter, base.pending, base.history.done) and (
        history.steps == base.history.steps
    ):
        return ours, False
    unsaved_answers = ours.pending not in (None, base.pending, theirs.pending)
    overridden = _drops_unsaved_move(ours, base, theirs)
    if not overridden and history.start == mine.start and _contains_steps(history, mine.start, mine.past):
        # Our own objects are kept, so that views see that only the end is new.
        shared = replace(history, start=mine.start, steps=mine.past + history.steps[mine.done :])
        return replace(theirs, history=shared), unsaved_answers
    if theirs.encounter != ours.encounter:
        taken = outside_step(ours, theirs.encounter, "Outside change", "The file was changed outside this window")
    else:
        taken = ours
    # A hand edit's step is in no file, so a second edit cannot be expected to have it.
    played = mine.past
    while played and played[-1].kind == "outside":
        played = played[:-1]
    lacks_ours = overridden or not _contains_steps(history, mine.start, played)
    conflict = unsaved_answers or (taken is not ours and lacks_ours)
    return replace(taken, pending=theirs.pending), conflict
