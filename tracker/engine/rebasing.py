"""An update of the party in mid-fight tells with what they really came. So it is played before the blows, not after."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.commands.carry import WITH_WOUNDS
from tracker.engine.carrying_over import with_health_retold
from tracker.engine.fight import Fight
from tracker.engine.playing_again import Played
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import counts_of
from tracker.scene.scene import Scene


def updates_ahead(fight: Fight, start: int, end: int, state: AnyEncounter) -> Iterator[Played]:
    """Those of a stretch that change only health and reserves, each on the state that the one before has left."""
    for place, step in enumerate(fight.history.steps[start:end], start):
        if step.title == WITH_WOUNDS and (after := _counted_on(fight.rules, step, state)):
            yield Played(place, step, state, after, with_health_retold(fight.rules, step.log, state, after))
            state = after


def _counted_on(rules: AnyRuleSet, update: Step, state: AnyEncounter) -> AnyEncounter | None:
    if update.after.order is not None or update.before.frame != update.after.frame:
        return None
    scene = Scene(rules, state)
    for was, now in zip(update.before.combatants, update.after.combatants, strict=True):
        counts = {name: getattr(now.sheet, name) for name in counts_of(rules)}
        if now.id not in scene or replace(was, sheet=replace(was.sheet, **counts)) != now:
            return None
        sheet = scene.sheet(now.id)
        moved = {name: getattr(sheet, name) + count - getattr(was.sheet, name) for name, count in counts.items()}
        if not all(_may_move(rules, sheet, name, count) for name, count in moved.items()):
            return None
        scene.update(now.id, **moved)
    return scene.freeze()


def _may_move(rules: AnyRuleSet, sheet: object, name: str, count: int) -> bool:
    had: int = getattr(sheet, name)
    # Health that goes to or from 0 would be a fall or a recovery, at a moment when there was none.
    falls_or_recovers = name not in rules.reserve_fields and count != had and min(count, had) < 1
    return not falls_or_recovers and 0 <= count <= getattr(sheet, f"max_{name}", count)
