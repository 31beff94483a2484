"""Leaving the rest that followed a fight out of its report."""

from msgspec.structs import replace

from tracker.engine.amendable import aftermath
from tracker.engine.fight import Fight
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step, step_between
from tracker.reports.timeline import standing
from tracker.scene.scene import Scene


def without_the_rest(fight: Fight) -> Fight:
    """The fight with the sheets as they were before any rest or healing after its finish.

    Names, settings and secrets stay as they are now, so that what the GM has hidden since stays hidden.
    """
    history, encounter = fight.history, fight.encounter
    rest: tuple[int, AnyEncounter] | None = None
    for back, step in enumerate(aftermath(fight), 1):
        before = step.before.onto(encounter)
        if _gives_health(fight, step, before, encounter):
            rest = history.done - back, before
        encounter = before
    if rest is None:
        return fight
    place, then = rest
    old = then.cast
    unrested = tuple(
        replace(each, sheet=was.sheet, secret_texts=tuple(dict.fromkeys((*each.secret_texts, *was.secret_texts))))
        if (was := old.get(each.id))
        else each
        for each in fight.encounter.combatants
    )
    now = replace(fight.encounter, combatants=unrested)
    retractions = tuple(line for step in history.past[place:] for line in step.log if line.retracts)
    since = step_between(then, now, "After the fight", retractions, round=history.steps[place].round)
    return Fight(fight.rules, now, replace(history, done=place).then(since))


def _gives_health(fight: Fight, step: Step, before: AnyEncounter, after: AnyEncounter) -> bool:
    old, new = Scene(fight.rules, before), Scene(fight.rules, after)
    pairs = ((standing(old, each.id), standing(new, each.id)) for each in step.after.combatants)
    return any(was and now and (now.health or 0) > (was.health or 0) for was, now in pairs)
