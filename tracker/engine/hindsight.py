"""A sheet that was corrected after a result, such as for forgotten armor, counted as if it had been right all along."""

from collections.abc import Collection, Iterator
from contextlib import suppress
from functools import partial
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import Target, cast_of, target_of, why_never_amend
from tracker.engine.fight import Fight
from tracker.engine.recording import as_stored
from tracker.engine.replaying import Replay, placed_hits
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.questions import Unanswered
from tracker.model.recipe import Hindsight, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field
from tracker.scene.field_text import spell_value
from tracker.scene.placement import require_field
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

Amounts = dict[tuple[Who, int], int]
"""Damage above 0, by who takes it and which of their hits it is."""


def amounts_of(recipe: Recipe) -> Amounts:
    return {place: hit.amount for place, hit in placed_hits(recipe.hits) if hit.amount}


def _amounts_by_the_rules(rules: AnyRuleSet, before: AnyEncounter, recipe: Recipe) -> Amounts | None:
    fresh = by_the_rules(rules, before, recipe)
    return None if fresh is None else amounts_of(fresh)


def by_the_rules(rules: AnyRuleSet, before: AnyEncounter, recipe: Recipe) -> Recipe | None:
    """Without the GM's own amounts. None if the result would be refused, or would need another die."""
    try:
        fresh = Replay(rules, before, replace(recipe, hits=()), Random(0)).run()
    except (Refusal, Unanswered):
        return None
    known = (*recipe.draws, *recipe.unused)
    # The roll against death follows the damage, and so does not change it.
    return None if any(each not in known and not each.is_against_death for each in fresh.draws) else fresh


def whose_differ(one: Amounts, other: Amounts) -> set[Who]:
    return {who for (who, _), _ in one.items() ^ other.items()}


def knowing(recipe: Recipe, more: Collection[Hindsight]) -> Recipe:
    latest = {(each.who, each.field): each for each in (*recipe.hindsight, *more)}
    return replace(recipe, hindsight=tuple(latest.values()))


def corrections_since(
    fight: Fight, target: Target, ids: Collection[Who], only: Collection[str] = ()
) -> list[Hindsight]:
    """What has been edited on their sheets since the result, and would change its damage.

    With `only`, just the latest change of these fields.
    """
    recipe, found = target.recipe, list[Hindsight]()
    edited = [each for each in _edits_since(fight, target, ids, only) if each not in recipe.hindsight]
    if not edited:
        return found
    amounts_for = partial(_amounts_by_the_rules, fight.rules, fight.encounter_before(target.first))
    if (without := amounts_for(recipe)) is None:
        return found
    victims = {who for who, _ in without}
    # Field by field and not sheet by sheet, since a blast can have hundreds of victims.
    for field in dict.fromkeys(each.field for each in edited):
        alike = [each for each in edited if each.field == field]
        amounts = amounts_for(knowing(recipe, alike))
        if amounts is not None and (touched := whose_differ(without, amounts)):
            found += (each for each in alike if each.who in touched or each.who not in victims)
    return found


def whose_sheets_could_count(fight: Fight, back: int) -> tuple[Who, ...]:
    """For `amend as-now=`."""
    if why_never_amend(fight, back):
        return ()
    target = target_of(fight, back)
    return tuple(dict.fromkeys(each.who for each in corrections_since(fight, target, cast_of(fight, target.recipe))))


class _Run(NamedTuple):
    """Edits of one field, with no result between them."""

    results_before: int
    counted: object
    """What the result counted until then."""
    old: object
    new: object

    @property
    def value(self) -> object:
        """Only this much was forgotten. An earlier change that the GM let pass was real, such as a shield picked up."""
        counted, old, new = self[1:]
        if counted != old and type(counted) is type(old) is type(new) is int:
            # A lower number more likely mends that change, as 3 does 33.
            return counted + max(0, new - old)
        if counted != old and isinstance(counted, tuple) and isinstance(old, tuple) and isinstance(new, tuple):
            kept = (each for each in counted if each in new or each not in old)
            return tuple(dict.fromkeys((*kept, *(each for each in new if each not in old))))
        return new


def _edits_since(fight: Fight, target: Target, ids: Collection[Who], only: Collection[str]) -> list[Hindsight]:
    """Without health and whatever else the result has changed, since their correction is about the present."""
    rules, history, results = fight.rules, fight.history, 0
    its_own = {(who, name) for who, name, *_ in changed_fields(target.step, ids)}
    names = {name for name in only or rules.fields if rules.fields[name].settable} - {health_field(rules)}
    counted: dict[tuple[Who, str], object] = {}
    runs: dict[tuple[Who, str], _Run] = {}
    for place, step in enumerate(history.past[target.first + 1 :], target.first + 1):
        if step.amends and step.recipe and history.first_version(place) == target.first:
            for each in step.recipe.hindsight:
                # A file that was edited by hand may hold anything there.
                with suppress(KeyError, Refusal):
                    counted[each.who, each.field] = rules.fields[each.field].load(each.value)
        elif not step.amends and step.kind == "exchange":
            results += 1
        elif not step.amends and step.kind == "edit":
            for who, name, old, new in changed_fields(step, ids):
                run = runs.get((who, name))
                if run is None or run.results_before != results:
                    run = _Run(results, counted.setdefault((who, name), old), old, new)
                runs[who, name] = run._replace(new=new)
    wanted = ((who, name, run) for (who, name), run in runs.items() if name in names and (who, name) not in its_own)
    return [Hindsight(who, name, as_stored(run.value if only else run.new)) for who, name, run in wanted]


def changed_fields(step: Step, ids: Collection[Who]) -> Iterator[tuple[Who, str, object, object]]:
    """Each with its old value and its new."""
    olds = {each.id: each.sheet for each in step.before.combatants if each.id in ids}
    for each in (each for each in step.after.combatants if each.id in olds):
        for name in each.sheet.__struct_fields__:
            if (new := getattr(each.sheet, name)) != (old := getattr(olds[each.id], name)):
                yield each.id, name, old, new


def with_hindsight(fight: Fight, target: Target, recipe: Recipe, amend: Amend) -> tuple[Recipe, list[str]]:
    """With the changes in words. The rules decide their damage again. Raises `Refusal`."""
    if amend.only and not amend.as_now:
        raise Refusal("Say whose sheet it is, as in: amend as-now=Ann only=armor", "as_now")
    if not amend.as_now:
        return recipe, []
    only = [require_field(fight.rules, each, "only").name for each in amend.only]
    scene, found = fight.scene(), corrections_since(fight, target, amend.as_now, only)
    if not found:
        names = listing(map(scene.name, amend.as_now), "or", most=3)
        raise Refusal(f"Nothing that has been changed on the sheet of {names} would change that damage.", "as_now")
    released = () if amend.damage else amend.as_now
    hits = tuple(replace(hit, ruled=False) if hit.who in released else hit for hit in recipe.hits)
    return replace(knowing(recipe, found), hits=hits), [" counts as ".join(in_words(each, scene)) for each in found]


def in_words(correction: Hindsight, scene: AnyScene) -> tuple[str, str]:
    """Such as "Ann's Armor" and "2"."""
    field = scene.rules.fields[correction.field]
    value = spell_value(field, field.load(correction.value), scene) or "none"
    return f"{scene.name(correction.who)}'s {field.label}", value
