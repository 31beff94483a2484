"""A finished fight without what followed it, such as a rest. A later correction belongs to the fight, and stays."""

from msgspec.structs import replace

from tracker.commands.ending import is_rest
from tracker.engine.amendable import aftermath, corrects_the_fight, is_reroll
from tracker.engine.carrying_over import carried_over
from tracker.engine.fight import Fight
from tracker.engine.playing_on import PlayingOn, stretch_start
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step, step_between
from tracker.model.questions import ask_the_gm
from tracker.reports.step_summary import standing
from tracker.scene.scene import Scene

_TITLE = "After the fight"


def before_the_rest(fight: Fight) -> Fight:
    """A finished fight as it stood when it was finished, though in its last words. Any other is returned as it is."""
    if not (places := aftermath(fight)):
        return fight
    then = _only_corrected_from(fight, places[0])
    return replace(then, encounter=replace(then.encounter, ending=fight.encounter.ending))


def without_the_rest(fight: Fight) -> Fight:
    """The fight with the sheets as they were before any rest or healing after its finish.

    Names, settings and secrets stay as they are now, so that what the GM has hidden since stays hidden.
    """
    history, place = fight.history, _first_rest(fight)
    if place is None:
        return fight
    then = _only_corrected_from(fight, place)
    old = then.encounter.cast
    unrested = tuple(
        replace(each, sheet=was.sheet, secret_texts=tuple(dict.fromkeys((*each.secret_texts, *was.secret_texts))))
        if (was := old.get(each.id))
        else each
        for each in fight.encounter.combatants
    )
    now = replace(fight.encounter, combatants=unrested)
    retractions = tuple(line for step in history.past[place:] for line in step.log if line.retracts)
    since = step_between(then.encounter, now, _TITLE, retractions, round=history.steps[place].round)
    return Fight(fight.rules, now, then.history.then(since))


def _first_rest(fight: Fight) -> int | None:
    places = set(aftermath(fight))
    first = min(places, default=fight.history.done)
    before = fight.encounter_before(first)
    for place, step in enumerate(fight.history.past[first:], first):
        after = step.after.onto(before)
        if place in places and (is_rest(step) or _gives_health(fight, step, before, after)):
            return place
        before = after
    return None


def _gives_health(fight: Fight, step: Step, before: AnyEncounter, after: AnyEncounter) -> bool:
    old, new = Scene(fight.rules, before), Scene(fight.rules, after)
    pairs = ((standing(old, each.id), standing(new, each.id)) for each in step.after.combatants)
    return any(was and now and (now.health or 0) > (was.health or 0) for was, now in pairs)


def _only_corrected_from(fight: Fight, start: int) -> Fight:
    history = fight.history
    then = Fight(fight.rules, fight.encounter_before(start), replace(history, steps=history.steps[:start], done=start))
    for place in (at for at in range(start, history.done) if corrects_the_fight(history, at)):
        # A correction counts the steps back to its result, so those that are left out keep their places.
        while then.history.done < place:
            then = then.then(then.encounter, _TITLE, ())
        step = history.steps[place]
        after = _corrected(then, step)
        then = replace(then, encounter=after, history=then.history.then(_leading(step, then.encounter, after)))
    return then


def _leading(step: Step, before: AnyEncounter, after: AnyEncounter) -> Step:
    return step_between(before, after, step.title, step.log, step.kind, step.round, step.forced, step.recipe)


def _corrected(fight: Fight, correction: Step) -> AnyEncounter:
    rules, present, end = fight.rules, fight.encounter, fight.history.done
    noted = replace(fight, history=fight.history.then(_leading(correction, present, present)))
    start = stretch_start(noted.history, end)
    old, new = (PlayingOn(each).play(start, each.history.done)[-1].after for each in (fight, noted))
    scene = Scene(rules, carried_over(rules, old, present, (), new, ask_the_gm)[0])
    if is_reroll(correction):
        # Only the correction itself has paid for its reroll.
        for was, now in zip(correction.before.combatants, correction.after.combatants, strict=True):
            for name in rules.reserve_fields if now.id in present.cast else ():
                cost = getattr(was.sheet, name) - getattr(now.sheet, name)
                scene.update(now.id, **{name: max(0, getattr(present.cast[now.id].sheet, name) - cost)})
    return scene.freeze()
