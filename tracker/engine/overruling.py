"""An amendment that clashes with later steps. By the GM's ruling those stand, and only its difference is applied."""

from collections.abc import Mapping, Sequence

from msgspec.structs import replace

from tracker.commands.roster import Heal, Set
from tracker.engine.amendable import Target
from tracker.engine.fight import Fight
from tracker.engine.merging import merged
from tracker.engine.playing_on import steps_as_amended
from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.history import Step
from tracker.model.log import health_gained
from tracker.model.questions import Oracle
from tracker.model.records import MAX_NUMBER, Who
from tracker.ruleset.field_order import health_field
from tracker.scene.scene import AnyScene, Scene

_Later = tuple[Step, Mapping[Who, AnyCombatant], Mapping[Who, AnyCombatant]]
"""A step, and everyone before and after it."""


def despite_later_steps(fight: Fight, target: Target, old: AnyEncounter, new: AnyEncounter, oracle: Oracle) -> AnyScene:
    """The present, with the `new` outcome in place of the `old`. Raises `Unanswered`, as for a roll against death."""
    rules, field = fight.rules, health_field(fight.rules)
    # A question of its own, although the result may have asked the same.
    scene = Scene(
        rules,
        merged(old, new, fight.encounter, yielding=True),
        lambda question: oracle(replace(question, key=f"{question.key}:now")),
    )
    if field is None:
        return scene
    olds, present = old.cast, fight.scene()
    steps = steps_as_amended(fight, target.first + 1, fight.history.done)
    later = [(step, before.cast, after.cast) for _, step, before, after in steps]
    for each in new.combatants:
        if each.id not in olds or each.id not in present:
            continue
        was, told, now = (getattr(one.sheet, field) for one in (olds[each.id], each, present[each.id]))
        if was == told:
            continue
        most = (rules.glance(present, each.id).health or (0, MAX_NUMBER))[1]
        as_played, as_meant = (_after_later_steps(one, most, each.id, field, later) for one in (was, told))
        wanted = max(0, min(now + as_meant - as_played, most))
        if (now, wanted) == (was, told):
            continue
        if wanted == told == 0 < now:
            scene.update(each.id, **{field: 0})
        else:
            # From the present sheet, so that the game's own edit says who falls or gets up.
            scene.update(each.id, **{name: getattr(present.sheet(each.id), name) for name in _standing(scene, field)})
            if wanted != now:
                rules.edit(scene, each.id, {field: wanted})
    rules.settle(scene)
    # The result's own lines have counted the damage.
    scene.log[:] = [replace(line, facts=tuple(f for f in line.facts if f.kind == "fall")) for line in scene.log]
    return scene


def _standing(scene: AnyScene, field: str) -> list[str]:
    return [field, *["status"] * ("status" in scene.rules.fields)]


def _after_later_steps(health: int, most: int, who: Who, field: str, later: Sequence[_Later]) -> int:
    """By their amounts, since a blow past 0 and healing past the maximum show in no sheet."""
    for step, before, after in later:
        verb, arguments = (step.recipe.verb, step.recipe.arguments) if step.recipe else ("", {})
        facts = [fact for line in step.log for fact in line.facts if fact.who == who and fact.kind != "fall"]
        if verb == Heal.verb and who in arguments["who"] and arguments["amount"]:
            health = min(most, health + arguments["amount"])
        elif facts and verb != Set.verb and not any(fact.kind == "heal" and fact.cause for fact in facts):
            health = max(0, min(most, health + health_gained(facts)[who]))
        elif (
            who in before
            and who in after
            and (now := getattr(after[who].sheet, field)) != getattr(before[who].sheet, field)
        ):
            # Health that was set outright, or by an Emergency Refresh, owes nothing to the result.
            health = now
    return health
