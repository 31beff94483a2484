"""Damage that the last result would no longer give: its victim's sheet was corrected, or its dice were."""

from collections.abc import Collection, Iterator
from itertools import takewhile
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import Target, target_of, why_not_amend
from tracker.engine.fight import Fight
from tracker.engine.replaying import Replay, placed_hits
from tracker.model.history import History, Step
from tracker.model.questions import Unanswered
from tracker.model.records import Who
from tracker.scene.command import Mend
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, shortened


def damage_mend_to_offer(fight: Fight) -> Mend | None:
    """Right after the step that outdated it. It is only offered, since armor can also be put on after a blow."""
    history, last = fight.history, fight.history.to_undo
    if last is None or (last.is_result and not last.amends) or fight.pending or why_not_amend(fight):
        return None
    target = target_of(fight)
    hits = target.recipe.hits
    victims = {hit.who for hit in hits}
    edits = list(_edits_since(history, target.first, victims))
    if last.amends:
        is_outdated = _has_new_dice(history, target) and (edits or any(hit.ruled for hit in hits))
    else:
        is_outdated = edits and edits[-1] is last
    amounts = _amounts_now(fight, target, edits, victims) if is_outdated else None
    if not amounts or not (changed := [pair for pair in zip(hits, amounts, strict=True) if pair[0].amount != pair[1]]):
        return None
    cast = fight.encounter.cast
    told = listing(
        (f"{new} to {shortened(cast[hit.who].name, 20)} instead of {hit.amount}" for hit, new in changed), most=3
    )
    why = "By the new dice" if last.amends else "With that change"
    words = f"Make it {changed[0][1]}" if len(changed) == 1 else "Change the damage"
    damage = tuple(None if hit.amount == new else new for hit, new in zip(hits, amounts, strict=True))
    return Mend(f"{why}, the last result would deal {told}.", words, Amend(damage=damage))


def _edits_since(history: History, first: int, victims: Collection[Who]) -> Iterator[Step]:
    """Of the victims, until the next result."""
    steps = takewhile(lambda step: step.amends or not step.is_result, history.past[first + 1 :])
    edits = (step for step in steps if step.kind == "edit" and not step.amends)
    return (step for step in edits if any(each.id in victims for each in step.after.combatants))


def _has_new_dice(history: History, target: Target) -> bool:
    versions = (place for place in range(target.first, target.last) if history.first_version(place) == target.first)
    earlier = history.steps[max(versions, default=target.last)].recipe
    return earlier is not None and earlier.draws != target.recipe.draws


def _amounts_now(fight: Fight, target: Target, edits: list[Step], victims: Collection[Who]) -> list[int] | None:
    """For each hit. None if more than the damage would change."""
    rules, recipe = fight.rules, target.recipe
    then = Scene(rules, fight.encounter_before(target.first))
    for step in edits:
        old = {each.id: each.sheet for each in step.before.combatants if each.id in victims and each.id in then}
        for each in (each for each in step.after.combatants if each.id in old):
            own = (
                name for name in each.sheet.__struct_fields__ if name in rules.fields and rules.fields[name].settable
            )
            values = {name: getattr(each.sheet, name) for name in own}
            then.update(each.id, **{name: new for name, new in values.items() if new != getattr(old[each.id], name)})
    try:
        fresh = Replay(rules, then.freeze(), replace(recipe, hits=()), Random(0)).run()
    except (Refusal, Unanswered):
        return None
    places = [place for place, _ in placed_hits(recipe.hits)]
    amounts = {place: hit.amount for place, hit in placed_hits(fresh.hits)}
    known = (*recipe.draws, *recipe.unused)
    # The roll against death follows the damage, and so does not change it.
    is_rolled_anew = any(each not in known and not each.is_against_death for each in fresh.draws)
    return None if is_rolled_anew or amounts.keys() - places else [amounts.get(place, 0) for place in places]
