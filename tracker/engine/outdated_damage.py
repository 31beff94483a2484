"""Damage that a result would no longer give: its victim's sheet was corrected, or its dice were."""

from collections.abc import Collection, Iterator
from itertools import islice

from tracker.commands.history import Amend
from tracker.engine.amendable import headline, latest_version, target_of, why_not_amend
from tracker.engine.fight import Fight
from tracker.engine.hindsight import amounts_by_the_rules, corrections_since, knowing
from tracker.model.history import History
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.scene.command import Mend
from tracker.text.sentences import listing, quoted, shortened

_MOST_BLOWS = 10
"""Each is played again after an edit, which must stay quick."""


def damage_mend_to_offer(fight: Fight) -> Mend | None:
    """Right after the step that outdated it. It is only offered, since armor can also be put on after a blow."""
    history, last = fight.history, fight.history.to_undo
    if last is None or fight.pending or (last.is_result and not last.amends):
        return None
    if not last.amends:
        return _for_a_blow_on(fight, {each.id for each in last.after.combatants}) if last.kind == "edit" else None
    first = history.first_version(history.done - 1)
    back, earlier = (latest_version(history, first) or (0, None))[0], _version_before_the_last(history, first)
    if last.recipe is None or earlier is None:
        return None
    if earlier.draws != last.recipe.draws:
        return _mend(fight, back, {hit.who for hit in last.recipe.hits}, has_new_dice=True)
    # The same armor may have been missing from other blows.
    return _for_a_blow_on(fight, {each.who for each in last.recipe.hindsight if each not in earlier.hindsight})


def _version_before_the_last(history: History, first: int) -> Recipe | None:
    versions = [place for place in range(first, history.done - 1) if history.first_version(place) == first]
    return history.steps[versions[-1]].recipe if versions else None


def _for_a_blow_on(fight: Fight, victims: Collection[Who]) -> Mend | None:
    mends = (_mend(fight, back, victims) for back in islice(_blows_on(fight, victims), _MOST_BLOWS))
    return next(filter(None, mends), None) if victims else None


def _blows_on(fight: Fight, victims: Collection[Who]) -> Iterator[int]:
    """For each of this round, the latest first: how many results follow it. Without rounds, only the last counts."""
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    for back, place in enumerate(history.results()):
        if back and (number is None or history.steps[history.first_version(place)].round != number):
            return
        if (recipe := history.steps[place].recipe) and any(hit.who in victims for hit in recipe.hits):
            yield back


def _mend(fight: Fight, back: int, victims: Collection[Who], has_new_dice: bool = False) -> Mend | None:
    if why_not_amend(fight, back):
        return None
    target = target_of(fight, back)
    hits = target.recipe.hits
    corrections = corrections_since(fight, target, {hit.who for hit in hits if hit.who in victims})
    if not (corrections or (has_new_dice and any(hit.ruled for hit in hits))):
        return None
    if not (amounts := amounts_by_the_rules(fight, target, knowing(target.recipe, corrections))):
        return None
    corrected = tuple(dict.fromkeys(each.who for each in corrections))
    damage = tuple(
        new if new != hit.amount and (hit.who in corrected or not corrected) else None
        for hit, new in zip(hits, amounts, strict=True)
    )
    if not (changed := [(hit, new) for hit, new in zip(hits, damage, strict=True) if new is not None]):
        return None
    cast = fight.encounter.cast
    told = listing(
        (f"{new} to {shortened(cast[hit.who].name, 20)} instead of {hit.amount}" for hit, new in changed), most=3
    )
    why = "By the new dice" if has_new_dice else "With that change"
    words = f"Make it {changed[0][1]}" if len(changed) == 1 else "Change the damage"
    amend = Amend(as_now=corrected, back=back) if corrected else Amend(damage=damage, back=back)
    result = quoted(headline(fight.history.steps[target.last]), 50) if back else "the last result"
    return Mend(f"{why}, {result} would deal {told}.", words, amend)
