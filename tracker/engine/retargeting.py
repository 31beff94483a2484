"""Amending whom a result was against, and the numbers that were called out for it."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import command_of
from tracker.model.encounter import AnyCombatant
from tracker.model.fields import references
from tracker.model.recipe import Aim, Draw, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


class OtherTargets(NamedTuple):
    wrong: Who
    by: Who | None
    """Whose target `wrong` was, in a step that several share."""
    others: list[Who]
    """Who it could have been: their own team first, and nobody dead."""


def could_be_targets(fight: Fight, then: AnyScene) -> list[AnyCombatant]:
    """Those who were alive before a result, and are still in the encounter."""
    present = fight.encounter.cast
    return [each for each in then if each.id in present and fight.rules.glance(then, each.id).status != "dead"]


def other_targets(fight: Fight, back: int = 0) -> list[OtherTargets]:
    """For each one whom the result was against."""
    if why_never_amend(fight, back):
        return []
    target = target_of(fight, back)
    command, then = command_of(fight.rules, target.recipe), Scene(fight.rules, fight.encounter_before(target.first))
    living = could_be_targets(fight, then)
    own = getattr(command, "who", None) if target.recipe.aims else None
    aims: list[tuple[Who, Who | None, set[Who]]]
    aims = [(each.target, each.by, _taken_for(each, target.recipe)) for each in target.recipe.aims]
    aims += [(who, own, _taken(command)) for who in command.aimed_at()]
    found = []
    for wrong, by, named in aims:
        if wrong in then and (free := [each for each in living if each.id not in named]):
            mates = [each.id for each in free if each.team == then[wrong].team]
            found.append(OtherTargets(wrong, by, mates + [each.id for each in free if each.team != then[wrong].team]))
    return found


def _taken(command: Command) -> set[Who]:
    """Those who cannot become its target, since it names them already."""
    return set(command.aimed_at() if command.may_aim_at_self else references(command))


def _taken_for(aim: Aim, recipe: Recipe) -> set[Who]:
    return {each.target for each in recipe.aims if each.by == aim.by} | (set() if aim.or_self else {aim.by})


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
        if number is not None and number != was:
            command = command.with_called_number(title, number)
            changes.append(f"{title.lower()}: {was} → {number}")
    if amend.target is not None and amend.target not in then:
        raise Refusal(f"{present.name(amend.target)} joined only after that result.", "target")
    if amend.target is not None and (aim := _declared_aim(recipe, command, amend, present)):
        if amend.target == aim.by and not aim.or_self:
            raise Refusal(f"{present.name(aim.by)} cannot be their own target.", "target")
        if amend.target != aim.target and amend.target in _taken_for(aim, recipe):
            raise Refusal(f"{present.name(amend.target)} is among its targets already.", "target")
        aims = tuple(replace(aim, target=amend.target, amended=True) if each is aim else each for each in recipe.aims)
        # Of several blows on the old target, the hits do not say which is this one.
        alone = [*command.aimed_at(), *(each.target for each in recipe.aims)].count(aim.target) == 1
        hits = tuple(replace(e, who=amend.target) if alone and e.who == aim.target else e for e in recipe.hits)
        recipe = replace(recipe, aims=aims, hits=hits)
        changes.append(
            f"{present.name(amend.target)} instead of {present.name(aim.target)}, for {present.name(aim.by)}"
        )
    elif amend.target is not None:
        wrong, right = _replaced(command, amend, present), amend.target
        if right in _taken(command):
            raise Refusal(f"{present.name(right)} is in that result already.", "target")
        command, draws, unused = command.aimed_otherwise(then, wrong, right), recipe.draws, recipe.unused
        # Someone who still acts in it keeps their dice and cards.
        if wrong not in (*recipe.actors, *references(command)):
            draws, unused = (tuple(_handed_on(each, wrong, right, then)) for each in (draws, unused))
        hits = tuple(replace(each, who=right) if each.who == wrong else each for each in recipe.hits)
        recipe = replace(recipe, draws=draws, unused=unused, hits=hits)
        changes.append(f"{present.name(right)} instead of {present.name(wrong)}")
    return replace(recipe, arguments=arguments_of(command)), changes


def _declared_aim(recipe: Recipe, command: Command, amend: Amend, scene: AnyScene) -> Aim | None:
    """The one to change, unless the amendment is for the command's own target. Raises `Refusal`."""
    own = command.aimed_at()
    if amend.by is None and own and (amend.instead_of is None or amend.instead_of in own):
        return None
    found = [each for each in recipe.aims if amend.by in (None, each.by) and amend.instead_of in (None, each.target)]
    if found[1:] and len({each.by for each in found}) == 1:
        raise _which_of((each.target for each in found), scene)
    if found[1:]:
        raise Refusal(
            f"Say whose target it is, with by=: {listing(dict.fromkeys(scene.name(each.by) for each in found))}.", "by"
        )
    if not found and amend.by is not None and amend.by != getattr(command, "who", None):
        raise Refusal(f"{scene.name(amend.by)} has no such target in that result.", "by")
    return found[0] if found else None


def _replaced(command: Command, amend: Amend, scene: AnyScene) -> Who:
    aimed = command.aimed_at()
    if not aimed:
        raise Refusal("That result has no target to change.", "target")
    if amend.instead_of is not None and amend.instead_of in aimed:
        return amend.instead_of
    if amend.instead_of is None and amend.target is not None:
        # Of the two in a melee, it is the one on the same side.
        alike = [who for who in aimed if scene[who].team == scene[amend.target].team]
        if len(aimed) == 1 or len(alike) == 1:
            return (alike or aimed)[0]
        if (only := getattr(command, "target", None)) in aimed:
            return Who(only)
    raise _which_of(aimed, scene)


def _which_of(ids: Iterable[Who], scene: AnyScene) -> Refusal:
    return Refusal(f"Say whom they replace, with instead_of=: {listing(map(scene.name, ids), most=6)}.", "instead_of")


def _handed_on(draws: tuple[Draw, ...], wrong: Who, right: Who, scene: AnyScene) -> Iterator[Draw]:
    """The app's dice stay as they fell. A die that was typed, and any card, was that one's own."""
    by_app = not any(scene.team_of(who).types_dice for who in (wrong, right))
    for each in draws:
        if each.who != wrong:
            yield each
        elif each.is_die and by_app:
            yield replace(each, who=right, key=re.sub(rf"(?<=:){wrong}(?![0-9])", str(right), each.key))
