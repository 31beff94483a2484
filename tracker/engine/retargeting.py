"""Amending whom a result was against, and the numbers that were called out for it."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import target_of, why_not_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import command_of
from tracker.model.fields import references
from tracker.model.recipe import Draw, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command, objection
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import listing


def other_targets(fight: Fight, back: int = 0) -> dict[Who, list[Who]]:
    """For each one whom the result was against, who it could have been: their own team first, and nobody dead."""
    refusal = why_not_amend(fight, back)
    if refusal and not isinstance(refusal, Forbidden):
        return {}
    target = target_of(fight, back)
    command, then = command_of(fight.rules, target.recipe), Scene(fight.rules, fight.encounter_before(target.first))
    named, present = set(references(command)), fight.scene()
    free = [each for each in then if each.id in present and each.id not in named]
    free = [each for each in free if fight.rules.glance(then, each.id).status != "dead"]
    return {
        who: [each.id for each in sorted(free, key=lambda each: each.team != then[who].team)]
        for who in command.aimed_at()
        if free and who in then
    }


def has_target(rules: AnyRuleSet, recipe: Recipe) -> bool:
    kind = rules.verbs.get(recipe.verb)
    return kind is not None and any(name in recipe.arguments for name in kind.target_fields)


def called_in(rules: AnyRuleSet, recipe: Recipe) -> dict[str, int]:
    """The numbers that were called out for a result, by their titles."""
    kind = rules.verbs.get(recipe.verb)
    # Most verbs have none, and reading their command would slow every step.
    if kind is None or kind.called_numbers is Command.called_numbers:
        return {}
    try:
        return command_of(rules, recipe).called_numbers()
    except Refusal:
        return {}


def with_command_amended(
    rules: AnyRuleSet, recipe: Recipe, amend: Amend, then: AnyScene, present: AnyScene
) -> tuple[Recipe, list[str]]:
    """The recipe with another target or other called numbers, and the changes in words. Raises `Refusal`."""
    if amend.target is None and amend.instead_of is not None:
        raise Refusal(f"Say who it was instead of {present.name(amend.instead_of)}, with target=.", "target")
    if amend.target is None and not amend.called:
        return recipe, []
    command, changes = command_of(rules, recipe), []
    called = command.called_numbers()
    if len(amend.called) > len(called):
        raise Refusal(f"Called out for that result: {listing(called).lower() or 'nothing'}.", "called")
    for (title, was), number in zip(called.items(), amend.called, strict=False):
        if number not in (None, was):
            assert number is not None
            command = command.with_called_number(title, number)
            changes.append(f"{title.lower()}: {was} → {number}")
    if amend.target is not None:
        wrong, right = _replaced(command, amend, present), amend.target
        if right not in then:
            raise Refusal(f"{present.name(right)} joined only after that result.", "target")
        if right in references(command):
            raise Refusal(f"{present.name(right)} is in that result already.", "target")
        command = command.aimed_otherwise(then, wrong, right)
        if amend.force and objection(command, then):
            command = replace(command, force=True)
        draws, unused = (tuple(_handed_on(each, wrong, right, then)) for each in (recipe.draws, recipe.unused))
        recipe = replace(recipe, draws=draws, unused=unused, hits=tuple(h for h in recipe.hits if h.who != wrong))
        changes.append(f"{present.name(right)} instead of {present.name(wrong)}")
    return replace(recipe, arguments=arguments_of(command)), changes


def _replaced(command: Command, amend: Amend, scene: AnyScene) -> Who:
    aimed = command.aimed_at()
    if not aimed:
        raise Refusal("That result has no target to change.", "target")
    if amend.instead_of in aimed:
        assert amend.instead_of is not None
        return amend.instead_of
    if amend.instead_of is None and amend.target is not None:
        # Of the two in a melee, it is the one on the same side.
        alike = [who for who in aimed if scene[who].team == scene[amend.target].team]
        if len(aimed) == 1 or len(alike) == 1:
            return (alike or aimed)[0]
        if (only := getattr(command, "target", None)) in aimed:
            return Who(only)
    raise Refusal(f"Say whom they replace, with instead_of=: {listing(map(scene.name, aimed), most=6)}.", "instead_of")


def _handed_on(draws: tuple[Draw, ...], wrong: Who, right: Who, scene: AnyScene) -> Iterator[Draw]:
    """The app's dice stay as they fell. A die that was typed, and any card, was that one's own."""
    by_app = not any(scene.team_of(who).types_dice for who in (wrong, right))
    for each in draws:
        if each.who != wrong:
            yield each
        elif each.is_die and by_app:
            yield replace(each, who=right, key=re.sub(rf"(?<=:){wrong}(?![0-9])", str(right), each.key))
