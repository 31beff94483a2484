"""Playing the steps after an earlier result again. They stand only if they come out the same after its amendment."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.commands.roster import Heal
from tracker.engine.amendable import Target, cast_of
from tracker.engine.fight import Fight
from tracker.engine.merging import merged
from tracker.engine.replaying import Replay
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.log import LogLine
from tracker.model.questions import Unanswered
from tracker.model.recipe import Recipe
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

Log = tuple[LogLine, ...]

MOST_STEPS = 300
_INSTEAD = "Undo back to it, or correct the roster."


def state_before(fight: Fight, target: Target) -> AnyEncounter:
    """With the results before it as they now stand, although some were amended only after it."""
    history, start = fight.history, target.first
    if target.later:
        place = history.done
        while (place := place - 1) > start:
            start = min(start, history.first_version(place))
        if history.done - start > MOST_STEPS:
            raise Refusal(f"Amending reaches back at most {MOST_STEPS} steps. Correct the roster instead.")
    return played_as_amended(fight, start, target.first)[0]


def played_on(fight: Fight, target: Target, old: AnyEncounter, new: AnyEncounter) -> tuple[AnyEncounter, AnyEncounter]:
    """The `old` outcome and the `new`, each after the later steps, if any of those touch what differs."""
    if not target.later:
        return old, new
    if replace(old, combatants=()) != replace(new, combatants=()):
        raise Refusal("That would change what later results were played on. Undo back to it instead.")
    olds = old.cast
    differing = {each.id for each in new.combatants if olds.get(each.id) != each}
    touched = {each.id for step in target.later for each in step.after.combatants}
    if differing.isdisjoint(touched.union(*(cast_of(fight, step.recipe) for step in target.later if step.recipe))):
        return old, new
    for _, step, before, after in _steps(fight, target.first + 1, fight.history.done):
        if step.recipe:
            (old, told), (new, retold) = (_played_again(fight, step, step.recipe, each) for each in (old, new))
            if _without_arithmetic(told) != _without_arithmetic(retold):
                raise _differs(step)
        elif any(fact.who in differing for line in step.log for fact in line.facts):
            raise Refusal(f"The later {quoted(step.title, 60)} cannot be worked out again. {_INSTEAD}")
        else:
            old, new = merged(before, after, old), merged(before, after, new)
    return old, new


def played_as_amended(fight: Fight, start: int, end: int) -> tuple[AnyEncounter, dict[int, Log]]:
    """The state after these steps as they now stand, and each result's log by its place. Raises `Refusal`."""
    state, logs = fight.encounter_before(start), {}
    for place, step, before, after in _steps(fight, start, end):
        if step.recipe:
            state, logs[place] = _played_again(fight, step, step.recipe, state)
        else:
            state = merged(before, after, state)
    return state, logs


def _steps(fight: Fight, start: int, end: int) -> Iterator[tuple[int, Step, AnyEncounter, AnyEncounter]]:
    """Each in its latest version, with the place at which and the states between which it was first played."""
    if start == end:
        return
    history, after = fight.history, fight.encounter_before(start)
    latest = {history.first_version(place): history.steps[place] for place in range(start, history.done)}
    for place in range(start, end):
        before, after = after, history.steps[place].after.onto(after)
        if not history.steps[place].amends:
            yield place, _healing_with_recipe(fight, latest[place], before, after), before, after


def _healing_with_recipe(fight: Fight, step: Step, before: AnyEncounter, after: AnyEncounter) -> Step:
    """Healing without dice keeps no recipe. Its log gives one, unless full health has cut the amount short."""
    healed = [fact for line in step.log for fact in line.facts if fact.kind == "heal"]
    if step.recipe or not healed:
        return step
    scene = Scene(fight.rules, after)
    if any((health := fight.rules.glance(scene, fact.who).health) and health[0] >= health[1] for fact in healed):
        return step
    recipe = Recipe(Heal.verb, {"who": [fact.who for fact in healed], "amount": healed[0].amount})
    with suppress(Refusal):
        if _played_again(fight, step, recipe, before) == (after, step.log):
            return replace(step, recipe=recipe)
    return step


def _played_again(fight: Fight, step: Step, recipe: Recipe, state: AnyEncounter) -> tuple[AnyEncounter, Log]:
    replay = Replay(fight.rules, state, recipe, Random(0))
    try:
        replay.run()
    except (Unanswered, Refusal):
        raise _differs(step) from None
    return replay.scene.freeze(), tuple(replay.scene.log)


def _without_arithmetic(log: Log) -> object:
    return [(line.text, line.facts) for line in log]


def _differs(step: Step) -> Refusal:
    return Refusal(f"The later {quoted(step.title, 60)} would come out differently. {_INSTEAD}")
