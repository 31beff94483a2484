"""Amending who supported each side of a result. The sides are those of its cards, in order."""

from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import has_supporters, target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import command_of
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


class SupportedSide(NamedTuple):
    main: Who
    supporters: tuple[Who, ...]
    others: tuple[Who, ...]
    """Who could have supported it too."""


def _sides(rules: AnyRuleSet, recipe: Recipe, then: AnyScene) -> dict[Who, tuple[Who, ...]]:
    mains = [each.who for each in recipe.cards if each.who is not None]
    supporters = command_of(rules, recipe).supporters(then)
    return {main: tuple(who for who in ids if who not in mains) for main, ids in zip(mains, supporters, strict=False)}


def supported_sides(fight: Fight, back: int = 0) -> list[SupportedSide]:
    """Empty in a game without supporters."""
    if not has_supporters(fight.rules) or why_never_amend(fight, back):
        return []
    target = target_of(fight, back)
    then, present = Scene(fight.rules, fight.encounter_before(target.first)), fight.encounter.cast
    sides = _sides(fight.rules, target.recipe, then)
    free = [who for who in then.ids() if who in present and who not in sides] if sides else []
    return [SupportedSide(main, ids, tuple(who for who in free if who not in ids)) for main, ids in sides.items()]


def out_of_the_latest_fight(fight: Fight, who: Who) -> Amend | None:
    """For one of its supporters. It need not be the last result, since an earlier one may have been amended."""
    firsts = [fight.history.first_version(place) for place in fight.history.results()]
    back = firsts.index(max(firsts)) if firsts else 0
    supports = any(who in side.supporters for side in supported_sides(fight, back))
    return Amend(supporter=who, back=back) if supports else None


def with_supporter_amended(
    rules: AnyRuleSet, recipe: Recipe, amend: Amend, then: AnyScene, present: AnyScene
) -> tuple[Recipe, list[str]]:
    """The recipe with one supporter more, fewer or on the other side, and the change in words. Raises `Refusal`."""
    who, main = amend.supporter, amend.side
    if who is None and main is None:
        return recipe, []
    if not (sides := _sides(rules, recipe, then)):
        raise Refusal("That result has no supporters to change.", "supporter")
    if who is None:
        raise Refusal("Say who supported them, with supporter=.", "supporter")
    name, mains = present.name(who), listing(present.name(each) for each in sides)
    if who not in then:
        raise Refusal(f"{name} joined only after that result.", "supporter")
    if who in sides:
        raise Refusal(f"{name} is a main combatant, and cannot support.", "supporter")
    if main not in sides and (main is not None or not any(who in ids for ids in sides.values())):
        raise Refusal(f"Say whom {name} supported, with side=. The sides are {mains}.", "side")
    amended = [(*(each for each in ids if each != who), *[who] * (own == main)) for own, ids in sides.items()]
    command = command_of(rules, recipe).with_supporters(amended)
    change = f"{name} supports {'nobody' if main is None else present.name(main)}"
    return replace(recipe, arguments=arguments_of(command)), [change]
