"""Amending how many a blast or a Germ was on."""

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import command_of
from tracker.model.fields import referring_fields
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

_FIELD = "targets"


def _takes_several(command: Command) -> bool:
    return _FIELD in command.target_fields and any(each.name == _FIELD for each in referring_fields(type(command)))


def caught_and_spared(fight: Fight, back: int = 0) -> tuple[list[Who], list[Who]]:
    """Who could be left out of the result's targets, and who could be added."""
    if why_never_amend(fight, back):
        return [], []
    target = target_of(fight, back)
    if not _takes_several(command := command_of(fight.rules, target.recipe)):
        return [], []
    then, caught = Scene(fight.rules, fight.encounter_before(target.first)), command.aimed_at()
    living = (
        who for who in then.ids() if who in fight.encounter.cast and fight.rules.glance(then, who).status != "dead"
    )
    return list(caught) if caught[1:] else [], [who for who in living if who not in caught]


def with_targets_amended(
    rules: AnyRuleSet, recipe: Recipe, amend: Amend, then: AnyScene, present: AnyScene
) -> tuple[Recipe, list[str]]:
    """With the changes in words. Raises `Refusal`."""
    if not (amend.also or amend.without):
        return recipe, []
    if not _takes_several(command := command_of(rules, recipe)):
        raise Refusal("Only a result with several possible targets, such as a blast, can gain or lose one.", "also")
    caught = command.aimed_at()
    for who in amend.also:
        if who in caught or who not in then:
            why = "is among its targets already" if who in caught else "joined only after that result"
            raise Refusal(f"{present.name(who)} {why}.", "also")
    if stranger := next((who for who in amend.without if who not in caught), None):
        raise Refusal(f"{present.name(stranger)} is not among its targets.", "without")
    if not (targets := tuple(dict.fromkeys(who for who in (*caught, *amend.also) if who not in amend.without))):
        raise Refusal("That would leave it no target. Strike it out instead.", "without")
    kept = replace(recipe, hits=tuple(each for each in recipe.hits if each.who not in amend.without))
    changes = (("also", amend.also), ("without", amend.without))
    told = [f"{word} {listing(map(present.name, ids), most=3)}" for word, ids in changes if ids]
    return replace(kept, arguments=arguments_of(command.with_targets(targets))), told
