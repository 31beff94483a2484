"""The steps between a result and its amendment, as they would have been had it come out that way at first."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.engine.amendable import own_remarks, own_title
from tracker.engine.fight import Fight
from tracker.engine.playing_on import as_amended
from tracker.model.encounter import AnyEncounter
from tracker.model.history import History, Step, step_between


def overtaken(history: History, first_step: int) -> list[tuple[int, int]]:
    """The stretches from a result to its amendment, or to a turn that it gave back, that hold another step.

    Those that overlap are one.
    """
    stretches: list[tuple[int, int]] = []
    for end in range(first_step, history.done):
        start = history.earliest_changed(end)
        if start >= first_step and any(history.first_version(place) != start for place in range(start, end)):
            while stretches and stretches[-1][1] > start:
                start = min(start, stretches.pop()[0])
            stretches.append((start, end))
    return stretches


def steps_as_amended(fight: Fight, start: int, end: int) -> Iterator[tuple[int, Step, AnyEncounter, AnyEncounter]]:
    """Each with its place, and the states between which it now lies."""
    for each in as_amended(fight, start, end + 1):
        was, log = fight.history.steps[each.place], (*each.log, *each.follows)
        log += tuple(line for line in own_remarks(each.step) if line not in log)
        title, recipe = (
            own_title(each.step),
            each.step.recipe and replace(each.step.recipe, amends=0),
        )
        step = step_between(each.before, each.after, title, log, was.kind, was.round, each.step.forced, recipe)
        yield each.place, step, each.before, each.after
