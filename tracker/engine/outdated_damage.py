"""Damage that a result would no longer give: its victim's sheet was corrected, or its dice were."""

from collections.abc import Collection, Iterator
from itertools import islice, takewhile

from tracker.commands.history import Amend
from tracker.engine.amendable import Target, headline, latest_version, target_of, why_not_amend
from tracker.engine.fight import Fight
from tracker.engine.hindsight import Amounts, amounts_by_the_rules, amounts_of, corrections_since, knowing, whose_differ
from tracker.engine.replaying import command_of, placed_hits
from tracker.model.history import History
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.scene.command import Mend
from tracker.text.refusal import Refusal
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
    if last.recipe is None or earlier is None or why_not_amend(fight, back):
        return None
    if earlier.hindsight != last.recipe.hindsight:
        # Other blows may lack a correction too.
        return _for_a_blow_on(fight, _edited_in_this_round(history))
    has_new_dice = earlier.draws != last.recipe.draws
    if not (has_new_dice or earlier.arguments != last.recipe.arguments):
        return None
    return _by_the_sheets(fight, back, None) or (_by_the_dice(fight, back) if has_new_dice else None)


def _version_before_the_last(history: History, first: int) -> Recipe | None:
    versions = [place for place in range(first, history.done - 1) if history.first_version(place) == first]
    return history.steps[versions[-1]].recipe if versions else None


def _edited_in_this_round(history: History) -> set[Who]:
    past = history.past
    steps = takewhile(lambda step: step.round == past[-1].round, reversed(past))
    return {each.id for step in steps if step.kind == "edit" for each in step.after.combatants}


def _victims(fight: Fight, recipe: Recipe) -> set[Who]:
    """With those whom it missed."""
    try:
        return {*(hit.who for hit in recipe.hits), *command_of(fight.rules, recipe).aimed_at()}
    except Refusal:
        return set()


def _for_a_blow_on(fight: Fight, edited: Collection[Who]) -> Mend | None:
    blows = (back for back in islice(_blows_on(fight, edited), _MOST_BLOWS) if not why_not_amend(fight, back))
    return next(filter(None, (_by_the_sheets(fight, back, edited) for back in blows)), None) if edited else None


def _blows_on(fight: Fight, ids: Collection[Who]) -> Iterator[int]:
    """For each of this round, the latest first: how many results follow it. Without rounds, only the last counts."""
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    for back, place in enumerate(history.results()):
        if back and (number is None or history.steps[history.first_version(place)].round != number):
            return
        if (recipe := history.steps[place].recipe) and not _victims(fight, recipe).isdisjoint(ids):
            yield back


def _by_the_sheets(fight: Fight, back: int, edited: Collection[Who] | None) -> Mend | None:
    """For all of its victims, as long as one of those who were just `edited` is among them."""
    target = target_of(fight, back)
    corrections = corrections_since(fight, target, _victims(fight, target.recipe))
    if not corrections:
        return None
    before = fight.encounter_before(target.first)
    if (amounts := amounts_by_the_rules(fight.rules, before, knowing(target.recipe, corrections))) is None:
        return None
    touched = whose_differ(amounts_of(target.recipe), amounts)
    corrected = tuple(dict.fromkeys(each.who for each in corrections if each.who in touched))
    if not any(edited is None or who in edited for who in corrected):
        return None
    return _mend(fight, target, "By the corrected sheet", amounts, corrected, Amend(as_now=corrected, back=back))


def _by_the_dice(fight: Fight, back: int) -> Mend | None:
    """For damage that the GM had set by hand."""
    target = target_of(fight, back)
    hits = target.recipe.hits
    if not any(hit.ruled for hit in hits):
        return None
    if (amounts := amounts_by_the_rules(fight.rules, fight.encounter_before(target.first), target.recipe)) is None:
        return None
    damage = tuple(None if (new := amounts.get(place, 0)) == hit.amount else new for place, hit in placed_hits(hits))
    victims = [hit.who for hit, new in zip(hits, damage, strict=True) if new is not None]
    return (
        _mend(fight, target, "By the new dice", amounts, victims, Amend(damage=damage, back=back)) if victims else None
    )


def _mend(fight: Fight, target: Target, why: str, amounts: Amounts, victims: Collection[Who], amend: Amend) -> Mend:
    cast, were = fight.encounter.cast, amounts_of(target.recipe)
    changes = [(place[0], amounts.get(place, 0), were.get(place, 0)) for place in were | amounts if place[0] in victims]
    changes = [(who, new, old) for who, new, old in changes if new != old]
    told = listing((f"{new} to {shortened(cast[who].name, 20)} instead of {old}" for who, new, old in changes), most=3)
    result = quoted(headline(fight.history.steps[target.last]), 50) if amend.back else "the last result"
    words = f"Make it {changes[0][1]}" if len(changes) == 1 else "Change the damage"
    return Mend(f"{why}, {result} would deal {told}.", words, amend)
