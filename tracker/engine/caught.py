"""Amending how many a blast or a Germ was on."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import command_of
from tracker.engine.retargeting import could_be_targets
from tracker.model.fields import referring_fields
from tracker.model.recipe import Aim, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

_FIELD = "targets"


class Spread(NamedTuple):
    """One action on several."""

    by: Who | None
    """Whose it is, in a step that several share."""
    removable: list[Who]
    addable: list[Who]


def _targets_by_actor(command: Command, recipe: Recipe) -> dict[Who | None, tuple[Who, ...]]:
    """Of each action that can have several. The command's own is under None."""
    found: dict[Who | None, tuple[Who, ...]] = {}
    for aim in (each for each in recipe.aims if each.of_several):
        found[aim.by] = (*found.get(aim.by, ()), aim.target)
    if _FIELD in command.target_fields and any(each.name == _FIELD for each in referring_fields(type(command))):
        found[None] = command.aimed_at()
    return found


def spreads(fight: Fight, back: int = 0) -> list[Spread]:
    if why_never_amend(fight, back):
        return []
    target, rules = target_of(fight, back), fight.rules
    command = command_of(rules, target.recipe)
    if not (found := _targets_by_actor(command, target.recipe)):
        return []
    living = [each.id for each in could_be_targets(fight, Scene(rules, fight.encounter_before(target.first)))]
    own = target.recipe.own_actor if target.recipe.actors[1:] else None
    return [
        Spread(by or own, list(caught) if caught[1:] else [], [who for who in living if who not in caught])
        for by, caught in found.items()
    ]


def with_targets_amended(
    rules: AnyRuleSet, recipe: Recipe, amend: Amend, then: AnyScene, present: AnyScene
) -> tuple[Recipe, list[str]]:
    """With the changes in words. Raises `Refusal`."""
    if not (amend.also or amend.without):
        return recipe, []
    command = command_of(rules, recipe)
    by, caught = _chosen(_targets_by_actor(command, recipe), amend, getattr(command, "who", None), present)
    targets = _changed(caught, amend, then, present)
    if by is None:
        command, aims = command.with_targets(targets), recipe.aims
    else:
        new = (Aim(by, who, amended=True, or_self=True, of_several=True) for who in targets)
        aims = (*(each for each in recipe.aims if each.by != by), *new)
    # Where another action is on them too, the hits do not say which was this one's.
    spared = set(amend.without) - {*command.aimed_at(), *(each.target for each in aims)}
    hits = tuple(each for each in recipe.hits if each.who not in spared)
    changes = (("also", amend.also), ("without", amend.without))
    told = [f"{word} {listing(map(present.name, ids), most=3)}" for word, ids in changes if ids]
    return replace(recipe, arguments=arguments_of(command), aims=aims, hits=hits), told


def _chosen(
    found: dict[Who | None, tuple[Who, ...]], amend: Amend, own: Who | None, scene: AnyScene
) -> tuple[Who | None, tuple[Who, ...]]:
    meant = [(by, caught) for by, caught in found.items() if amend.by in (None, by or own)]
    if not meant:
        raise Refusal("Only an action with several possible targets, such as a blast, can gain or lose one.", "also")
    if meant[1:]:
        names = listing(scene.name(who) for by, _ in meant if (who := by or own))
        raise Refusal(f"Say whose targets they are, with by=: {names}.", "by")
    return meant[0]


def _changed(caught: tuple[Who, ...], amend: Amend, then: AnyScene, present: AnyScene) -> tuple[Who, ...]:
    for who in amend.also:
        if who in caught or who not in then:
            why = "is among its targets already" if who in caught else "joined only after that result"
            raise Refusal(f"{present.name(who)} {why}.", "also")
    if stranger := next((who for who in amend.without if who not in caught), None):
        raise Refusal(f"{present.name(stranger)} is not among its targets.", "without")
    if not (targets := tuple(dict.fromkeys(who for who in (*caught, *amend.also) if who not in amend.without))):
        raise Refusal("That would leave it no target. Strike it out instead.", "without")
    return targets
