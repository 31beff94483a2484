"""A sheet that was corrected after a result, such as for forgotten armor, counted as if it had been right all along."""

from collections.abc import Collection
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import Target
from tracker.engine.fight import Fight
from tracker.engine.recording import as_stored
from tracker.engine.replaying import Replay, placed_hits
from tracker.model.questions import Unanswered
from tracker.model.recipe import Hindsight, Recipe
from tracker.model.records import Who
from tracker.ruleset.field_order import health_field
from tracker.scene.field_text import spell_value
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


def amounts_by_the_rules(fight: Fight, target: Target, recipe: Recipe) -> list[int] | None:
    """For each hit, without the GM's own amounts. None if more than the damage would change."""
    try:
        fresh = Replay(fight.rules, fight.encounter_before(target.first), replace(recipe, hits=()), Random(0)).run()
    except (Refusal, Unanswered):
        return None
    places = [place for place, _ in placed_hits(recipe.hits)]
    amounts = {place: hit.amount for place, hit in placed_hits(fresh.hits)}
    known = (*recipe.draws, *recipe.unused)
    # The roll against death follows the damage, and so does not change it.
    is_rolled_anew = any(each not in known and not each.is_against_death for each in fresh.draws)
    return None if is_rolled_anew or amounts.keys() - places else [amounts.get(place, 0) for place in places]


def knowing(recipe: Recipe, more: Collection[Hindsight]) -> Recipe:
    latest = {(each.who, each.field): each for each in (*recipe.hindsight, *more)}
    return replace(recipe, hindsight=tuple(latest.values()))


def corrections_since(fight: Fight, target: Target, ids: Collection[Who]) -> list[Hindsight]:
    """What has been edited on their sheets since the result, and would change its damage."""
    recipe, found = target.recipe, list[Hindsight]()
    edited = [each for each in _edits_since(fight, target, ids) if each not in recipe.hindsight]
    if not (edited and (without := amounts_by_the_rules(fight, target, recipe))):
        return found
    victims = {hit.who for hit in recipe.hits}
    # Field by field and not sheet by sheet, since a blast can have hundreds of victims.
    for field in dict.fromkeys(each.field for each in edited):
        alike = [each for each in edited if each.field == field]
        amounts = amounts_by_the_rules(fight, target, knowing(recipe, alike)) or without
        if touched := {hit.who for hit, old, new in zip(recipe.hits, without, amounts, strict=True) if old != new}:
            found += (each for each in alike if each.who in touched or each.who not in victims)
    return found


def _edits_since(fight: Fight, target: Target, ids: Collection[Who]) -> list[Hindsight]:
    """Without health, whose correction is about the present."""
    rules, values = fight.rules, {}
    for step in (step for step in fight.history.past[target.first + 1 :] if step.kind == "edit" and not step.amends):
        olds = {each.id: each.sheet for each in step.before.combatants if each.id in ids}
        for each in (each for each in step.after.combatants if each.id in olds):
            for name in each.sheet.__struct_fields__:
                is_free = name in rules.fields and rules.fields[name].settable and name != health_field(rules)
                if is_free and (new := getattr(each.sheet, name)) != getattr(olds[each.id], name):
                    values[each.id, name] = new
    then = fight.encounter_before(target.first + 1).cast if values else {}
    return [
        Hindsight(who, name, as_stored(new), as_stored(getattr(then[who].sheet, name)))
        for (who, name), new in values.items()
        if who in then
    ]


def with_hindsight(fight: Fight, target: Target, recipe: Recipe, amend: Amend) -> tuple[Recipe, list[str]]:
    """With the changes in words. The rules decide their damage again. Raises `Refusal`."""
    if not amend.as_now:
        return recipe, []
    scene, found = fight.scene(), corrections_since(fight, target, amend.as_now)
    if not found:
        names = listing(map(scene.name, amend.as_now), "or", most=3)
        raise Refusal(f"Nothing that has been changed on the sheet of {names} would change that damage.", "as_now")
    released = () if amend.damage else amend.as_now
    hits = tuple(replace(hit, ruled=False) if hit.who in released else hit for hit in recipe.hits)
    return replace(knowing(recipe, found), hits=hits), [_in_words(each, scene) for each in found]


def _in_words(correction: Hindsight, scene: AnyScene) -> str:
    field = scene.rules.fields[correction.field]
    value = spell_value(field, field.load(correction.value), scene) or "none"
    return f"{scene.name(correction.who)}'s {field.label} counts as {value}"
