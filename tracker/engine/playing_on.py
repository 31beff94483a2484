"""Playing the steps after an earlier result again. They stand only if they come out the same after its amendment."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.engine.amendable import Target, cast_of
from tracker.engine.fight import Fight
from tracker.engine.merging import Clash, merged, with_fields_of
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


def played_on(
    fight: Fight, target: Target, old: AnyEncounter, new: AnyEncounter, amended: Collection[str]
) -> tuple[AnyEncounter, AnyEncounter, list[LogLine]]:
    """The `old` outcome and the `new`, each after the later steps if any of those touch what differs. Raises `Clash`.

    `amended` has the keys of the dice and cards that differ. The lines are what the game says of what follows.
    """
    rules, olds = fight.rules, old.cast
    differing = {each.id for each in new.combatants if olds.get(each.id) != each}
    touched = {each.id for step in target.later for each in step.after.combatants}
    touched = touched.union(*(cast_of(fight, step.recipe) for step in target.later if step.recipe))
    same_table = replace(old, combatants=()) == replace(new, combatants=())
    if not target.later or (same_table and differing.isdisjoint(touched)):
        return old, new, []
    lines: dict[LogLine, None] = {}
    for _, step, before, after in steps_as_amended(fight, target.first + 1, fight.history.done):
        if step.recipe:
            old, new = _both_played_again(fight, step, step.recipe, old, new, amended)
            continue
        if any(fact.who in differing for line in step.log for fact in line.facts):
            raise Clash(f"The later {quoted(step.title, 60)} cannot be worked out again")
        if rules.round(before.table) != rules.round(after.table):
            new = with_fields_of(old, new, rules.round_fields)
        if step.kind == "exchange":
            # It sets the table for what comes next, as a new call of combat does.
            new = replace(new, table=old.table)
        old, scene = merged(before, after, old), Scene(rules, merged(before, after, new))
        rules.follow_amendment(scene, old)
        new, lines = scene.freeze(), lines | dict.fromkeys(scene.log)
    return old, new, list(lines)


def in_this_round(fight: Fight, target: Target, old: AnyEncounter, new: AnyEncounter) -> AnyEncounter:
    """`new`, without those of its differences from `old` that lasted only for a round that has ended."""
    ended = fight.rules.round(target.step.after.frame.table) != fight.rules.round(fight.encounter.table)
    return with_fields_of(old, new, fight.rules.round_fields) if ended else new


def _both_played_again(
    fight: Fight, step: Step, recipe: Recipe, old: AnyEncounter, new: AnyEncounter, amended: Collection[str]
) -> tuple[AnyEncounter, AnyEncounter]:
    if not step.amends and any(each.key in amended for each in recipe.cards):
        # A card that came from the sheet follows its amendment.
        bare = replace(recipe, draws=tuple(each for each in recipe.draws if each.is_die or each.key not in amended))
        with suppress(Clash):
            _played_again(fight, step, bare, old)
            recipe = bare
    played, again = (_played_again(fight, step, recipe, each) for each in (old, new))
    if _without_arithmetic(played[1]) != _without_arithmetic(again[1]):
        raise _differs(step)
    return played[0], again[0]


def played_as_amended(fight: Fight, start: int, end: int) -> tuple[AnyEncounter, dict[int, Log]]:
    """The state after these steps as they now stand, and each result's log by its place. Raises `Clash`."""
    state, logs = fight.encounter_before(start), {}
    for place, step, before, after in steps_as_amended(fight, start, end):
        if step.recipe:
            state, logs[place] = _played_again(fight, step, step.recipe, state)
        else:
            state = merged(before, after, state)
    return state, logs


def steps_as_amended(fight: Fight, start: int, end: int) -> Iterator[tuple[int, Step, AnyEncounter, AnyEncounter]]:
    """Each in its latest version, with the place at which and the states between which it was first played."""
    if start == end:
        return
    history, after = fight.history, fight.encounter_before(start)
    latest = {history.first_version(place): history.steps[place] for place in range(start, history.done)}
    for place in range(start, end):
        before, after = after, history.steps[place].after.onto(after)
        if not history.steps[place].amends:
            yield place, latest[place], before, after


def _played_again(fight: Fight, step: Step, recipe: Recipe, state: AnyEncounter) -> tuple[AnyEncounter, Log]:
    replay = Replay(fight.rules, state, recipe, Random(0))
    try:
        replay.run()
    except (Unanswered, Refusal):
        raise _differs(step) from None
    return replay.scene.freeze(), tuple(replay.scene.log)


def _without_arithmetic(log: Log) -> object:
    return [(line.text, line.facts) for line in log]


def _differs(step: Step) -> Clash:
    return Clash(f"The later {quoted(step.title, 60)} would come out differently")
