"""Which result an amendment is for, and whether what has happened since allows it."""

from itertools import islice, takewhile

from tracker.engine.fight import Fight
from tracker.engine.merging import Clash
from tracker.engine.replaying import command_of
from tracker.model.fields import references
from tracker.model.history import Step
from tracker.model.recipe import Recipe
from tracker.model.records import Record, Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

REMOVED = "Someone in that result has been removed since. Undo that first."
_NEW_STARTS = ("restart", "outside")


class Target(Record, frozen=True):
    """The result to amend. `first` is where its command was first carried out, and `last` where it was last amended."""

    first: int
    last: int
    step: Step
    recipe: Recipe
    later: tuple[Step, ...]
    """The other results since `first`, the latest first."""


def target_of(fight: Fight, back: int = 0) -> Target:
    """The result that has `back` others after it. Raises `Refusal`."""
    history = fight.history
    last = next(islice(history.results(), back, None), None)
    if last is None or history.steps[last].kind in _NEW_STARTS:
        raise Refusal(f"There is no result to amend{' that far back' * bool(back)}.")
    step, first = history.steps[last], history.first_version(last)
    if step.recipe is None:
        raise Refusal(
            f"{'That' if back else 'The last'} result, {quoted(step.title, 60)}, "
            "has no recorded dice, cards or damage to amend. Undo it and play it again."
        )
    original = history.steps[first].recipe
    if step.amends and (original is None or original.amends or original.verb != step.recipe.verb):
        raise Refusal("That result cannot be amended again, since its first version has left the history.")
    since = takewhile(first.__lt__, history.results()) if back or step.amends else ()
    later = tuple(history.steps[place] for place in since if place != last)
    if any(each.kind in _NEW_STARTS for each in later):
        raise Refusal("The fight was restarted or changed from outside since that result. Undo that first.")
    return Target(first, last, history.steps[first], step.recipe, later)


def cast_of(fight: Fight, recipe: Recipe) -> set[Who]:
    owners = (each.who for each in recipe.draws if each.who is not None)
    aimed = (who for each in recipe.aims for who in (each.by, each.target))
    return {*references(command_of(fight.rules, recipe)), *owners, *aimed, *(each.who for each in recipe.hits)}


def involved(fight: Fight, back: int = 0) -> set[Who]:
    """Those whom the result names, rolls for or hits. Raises `Refusal`."""
    return cast_of(fight, target_of(fight, back).recipe)


def why_not_amend(fight: Fight, back: int = 0) -> Refusal | None:
    """Why the result cannot be amended at all. A `Forbidden` can be overruled."""
    try:
        target = target_of(fight, back)
        everyone = cast_of(fight, target.recipe)
    except Refusal as refusal:
        return refusal
    if not everyone <= fight.encounter.cast.keys():
        return Refusal(REMOVED)
    if fight.encounter.ending is not None and target.step.after.frame.ending is None:
        return Refusal("The fight is finished. Reopen it first.")
    # An amendment that was made in a later round has had its ruling.
    played = fight.rules.round(fight.history.steps[target.last].after.frame.table)
    if played != fight.rules.round(fight.encounter.table):
        return Clash(f"Round {played} has ended since that result")
    return None
