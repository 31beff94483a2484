"""Damage that a result would no longer give: its victim's sheet was corrected, or its dice were."""

from collections.abc import Collection, Iterator, Sequence
from itertools import takewhile

from tracker.commands.history import Amend
from tracker.engine.amendable import Target, headline, latest_version, target_of, why_never_amend, why_not_amend
from tracker.engine.fight import Fight
from tracker.engine.hindsight import (
    amounts_of,
    by_the_rules,
    changed_fields,
    corrections_since,
    in_words,
    knowing,
    whose_differ,
)
from tracker.engine.replaying import command_of, placed_hits
from tracker.model.history import History, Step
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.scene.command import Mend
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, listing, quoted, shortened

_MOST_BLOWS = 10
"""Each is played again after an edit, which must stay quick."""
_FURTHEST = 50
"""How many results back those of earlier rounds are looked for."""


def damage_mend_to_offer(fight: Fight) -> Mend | None:
    """Right after the step that outdated it. It is only offered, since armor can also be put on after a blow."""
    history, last = fight.history, fight.history.to_undo
    if last is None or fight.pending or (last.is_result and not last.amends):
        return None
    if not last.amends:
        return _after_edits(fight, [last]) if last.kind == "edit" else None
    first = history.first_version(history.done - 1)
    back, earlier = (latest_version(history, first) or (0, None))[0], _version_before_the_last(history)
    if last.recipe is None or earlier is None or why_not_amend(fight, back):
        return None
    if earlier.hindsight != last.recipe.hindsight:
        # Other blows may lack that correction too.
        fields = {each.field for each in last.recipe.hindsight if each not in earlier.hindsight}
        return _after_edits(fight, _edits_of_this_round(history), fields)
    has_new_dice = earlier.draws != last.recipe.draws
    if not (has_new_dice or earlier.arguments != last.recipe.arguments):
        return None
    return _by_the_sheets(fight, back, None) or (_by_the_dice(fight, back) if has_new_dice else None)


def _version_before_the_last(history: History) -> Recipe | None:
    versions = history.versions_before(history.done - 1)
    return history.steps[versions[-1]].recipe if versions else None


def _edits_of_this_round(history: History) -> list[Step]:
    past = history.past
    steps = takewhile(lambda step: step.round == past[-1].round, reversed(past))
    return [step for step in steps if step.kind == "edit"]


def _victims(fight: Fight, recipe: Recipe) -> set[Who]:
    """With those whom it missed."""
    try:
        return {*(hit.who for hit in recipe.hits), *command_of(fight.rules, recipe).aimed_at()}
    except Refusal:
        return set()


def _after_edits(fight: Fight, edits: Sequence[Step], only: Collection[str] = ()) -> Mend | None:
    """Not for any other field, whose own offer the GM has let pass."""
    ids = {each.id for step in edits for each in step.after.combatants}
    changes = [change[:2] for step in edits for change in changed_fields(step, ids) if not only or change[1] in only]
    edited, names = {who for who, _ in changes}, {name for _, name in changes if name in fight.rules.fields}
    forgot = {who for who, name in changes if name in fight.rules.lasting_guards and not fight.encounter.ending}
    # The latest blow first, whenever it was amended, so that the GM can stop where the change was real.
    blows = sorted(_blows_on(fight, edited, forgot), reverse=True)[:_MOST_BLOWS] if names else ()
    mends = [mend for _, back, ids in blows if (mend := _by_the_sheets(fight, back, ids, names))]
    if mends[1:]:
        return mends[0]._replace(message=f"{mends[0].message} {counted(len(mends) - 1, 'earlier blow')} to go.")
    return next(iter(mends), None)


def _blows_on(
    fight: Fight, ids: Collection[Who], earlier: Collection[Who]
) -> Iterator[tuple[int, int, Collection[Who]]]:
    """Each with its place, how many results follow it, and whose sheets count. Of `earlier` rounds, those on these.

    Without rounds, only the last counts.
    """
    history, number = fight.history, fight.rules.round(fight.encounter.table)
    for back, place in enumerate(history.results()):
        step = history.steps[place]
        is_earlier = history.steps[history.first_version(place)].round != number
        if (
            step.starts_anew
            or (back and number is None)
            or (step.round != number and (not earlier or back > _FURTHEST))
        ):
            return
        wanted, why_not = (earlier, why_never_amend) if is_earlier else (ids, why_not_amend)
        if step.recipe and not _victims(fight, step.recipe).isdisjoint(wanted) and not why_not(fight, back):
            yield history.first_version(place), back, wanted


def _by_the_sheets(fight: Fight, back: int, edited: Collection[Who] | None, only: Collection[str] = ()) -> Mend | None:
    """For all of its victims, as long as one of those who were just `edited` is among them."""
    target = target_of(fight, back)
    corrections = corrections_since(fight, target, _victims(fight, target.recipe), only)
    if not corrections:
        return None
    before = fight.encounter_before(target.first)
    if (fresh := by_the_rules(fight.rules, before, knowing(target.recipe, corrections))) is None:
        return None
    touched = whose_differ(amounts_of(target.recipe), amounts_of(fresh))
    corrected = tuple(dict.fromkeys(each.who for each in corrections if each.who in touched))
    if not any(edited is None or who in edited for who in corrected):
        return None
    why = "By the corrected sheet" + "s" * (len(corrected) > 1)
    if len(theirs := [each for each in corrections if each.who in corrected]) == 1:
        why = "Had {} been {}".format(*(shortened(each, 36) for each in in_words(theirs[0], fight.scene())))
    fields = tuple(dict.fromkeys(each.field for each in corrections if only))
    return _mend(fight, target, why, fresh, corrected, Amend(as_now=corrected, only=fields, back=back))


def _by_the_dice(fight: Fight, back: int) -> Mend | None:
    """For damage that the GM had set by hand."""
    target = target_of(fight, back)
    hits = target.recipe.hits
    if not any(hit.ruled for hit in hits):
        return None
    if (fresh := by_the_rules(fight.rules, fight.encounter_before(target.first), target.recipe)) is None:
        return None
    amounts = amounts_of(fresh)
    damage = tuple(None if (new := amounts.get(place, 0)) == hit.amount else new for place, hit in placed_hits(hits))
    victims = [hit.who for hit, new in zip(hits, damage, strict=True) if new is not None]
    return _mend(fight, target, "By the new dice", fresh, victims, Amend(damage=damage, back=back)) if victims else None


def _mend(fight: Fight, target: Target, why: str, fresh: Recipe, victims: Collection[Who], amend: Amend) -> Mend:
    cast, were, amounts = fight.encounter.cast, amounts_of(target.recipe), amounts_of(fresh)
    changes = [(place[0], amounts.get(place, 0), were.get(place, 0)) for place in were | amounts if place[0] in victims]
    changes = [(who, new, old) for who, new, old in changes if new != old]
    told = listing((f"{new} to {shortened(cast[who].name, 20)} instead of {old}" for who, new, old in changes), most=3)
    is_earlier = amend.back or target.later
    result = quoted(headline(fight.history.steps[target.last]), 50) if is_earlier else "the last result"
    if (number := fight.history.steps[target.first].round) != fight.rules.round(fight.encounter.table):
        result += f" of round {number}"
    if len(changes) == 1 and not fresh.hits:
        return Mend(f"{why}, {result} would miss {shortened(cast[changes[0][0]].name, 20)}.", "Make it a miss", amend)
    words = f"Make it {changes[0][1]}" if len(changes) == 1 else "Change the damage"
    return Mend(f"{why}, {result} would deal {told}.", words, amend)
