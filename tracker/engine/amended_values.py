"""The dice, cards and damage that an amendment gives a result, and what they change, in words."""

from collections.abc import Iterator

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import STRUCK_OUT, reroll_offer
from tracker.engine.fight import Fight
from tracker.model.cards import Card
from tracker.model.questions import Question
from tracker.model.recipe import Afterthought, Draw, Hit, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import RerollOffer
from tracker.scene.command import objection
from tracker.scene.name_lookup import find_all
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted

_KEEP = ("?", "")


def dice_given(recipe: Recipe, amend: Amend) -> Iterator[Draw]:
    pairs = zip(recipe.dice, amend.rolls, strict=False)
    return (replace(die, value=value) for die, value in pairs if value is not None)


def cards_given(recipe: Recipe, amend: Amend) -> Iterator[Draw]:
    if len(amend.cards) > len(recipe.cards):
        raise Refusal(f"That result has {_count(len(recipe.cards), 'card', 'cards')}.", "cards")
    for card, text in zip(recipe.cards, amend.cards, strict=False):
        if text not in _KEEP:
            yield replace(card, value=str(Card.parse(text)))


def hits_given(recipe: Recipe, amend: Amend) -> Iterator[Hit]:
    if len(amend.damage) > len(recipe.hits):
        raise Refusal(f"That result has {_count(len(recipe.hits), 'hit', 'hits')} to change.", "damage")
    for hit, amount in zip(recipe.hits, (*amend.damage, *[None] * len(recipe.hits)), strict=False):
        yield hit if amount is None else Hit(hit.who, amount, ruled=True)


def with_struck_out(recipe: Recipe, amend: Amend, scene: AnyScene) -> Recipe:
    """Of a step that holds declared actions, only those are struck out: that of `by`, or else all."""
    if amend.by is not None and amend.by not in recipe.still_acting:
        raise Refusal(f"{scene.name(amend.by)} has no action to strike out in that result.", "by")
    if not recipe.actors:
        return replace(recipe, struck=True)
    if not recipe.still_acting:
        raise Refusal(STRUCK_OUT, "strike")
    more = recipe.still_acting if amend.by is None else (amend.by,)
    return replace(recipe, struck_actors=(*recipe.struck_actors, *more))


def with_restored(recipe: Recipe, amend: Amend) -> Recipe:
    """The action of `by`, or else all that are struck out."""
    left = tuple(who for who in recipe.struck_actors if amend.by not in (None, who))
    if left == recipe.struck_actors:
        raise Refusal("No such action is struck out in that result.", "restore")
    return replace(recipe, struck_actors=left)


def later_dice_changed(recipe: Recipe, amend: Amend) -> Iterator[tuple[Draw, int]]:
    """In `rolls=` they follow the result's own."""
    for die, value in zip(recipe.later_dice, amend.rolls[len(recipe.dice) :], strict=False):
        if value is not None and value != die.value:
            Question("rolls", "die", "", sides=die.sides).check(value)
            yield die, value


def taken_up(recipe: Recipe, name: str, scene: AnyScene) -> tuple[Afterthought, ...]:
    who = find_all(scene, name, groups=False)[0]
    first = next((each for each in recipe.still_offered if each.who == who), None)
    if first is None:
        raise Refusal(f"That result offers {scene.name(who)} nothing to use.", "use")
    return tuple(replace(each, taken=True) if each is first else each for each in recipe.afterthoughts)


def require_all_used(old: Recipe, new: Recipe, extra: tuple[int | None, ...]) -> None:
    """Dice beyond those of the result are for rolls that the amendment brings about, such as a death save."""
    had = {each.key for each in (*old.draws, *old.unused)}
    added = sum(each.key not in had for each in new.dice)
    if any(each is not None for each in extra[added:]):
        raise Refusal(f"That result has {_count(len(old.dice) + len(old.later_dice) + added, 'die', 'dice')}.", "rolls")


def _count(count: int, one: str, many: str) -> str:
    return f"no {many}" if not count else f"only {counted(count, one)}" if count == 1 else f"only {count:,} {many}"


def die_to_reroll(recipe: Recipe, which: str, scene: AnyScene) -> Draw:
    dice = recipe.dice
    if which.isascii() and which.isdigit():
        if not 1 <= int(which) <= len(dice):
            raise Refusal(f"That result has {_count(len(dice), 'die', 'dice')}, counted from 1.", "reroll")
        return dice[int(which) - 1]
    who = find_all(scene, which, groups=False)[0]
    if found := next((each for each in dice if each.who == who), None):
        return found
    raise Refusal(f"{scene.name(who)} rolled no die in that result.", "reroll")


def paid_offer(fight: Fight, die: Draw, force: bool) -> RerollOffer:
    offer = reroll_offer(fight, die)
    if offer is None:
        raise Refusal(f"{fight.rules.title} offers no reroll of that die. Change it with rolls= instead.", "reroll")
    refusal = objection(offer.cost, fight.scene())
    if refusal and not (force and isinstance(refusal, Forbidden)):
        raise refusal
    return offer


def differences(old: Recipe, new: Recipe, again: Draw | None, scene: AnyScene) -> Iterator[str]:
    def name(who: Who | None) -> str:
        return scene.name(who) if who is not None and who in scene else "the GM"

    draws = {each.key: each for each in old.draws}
    for each in new.draws:
        was = draws.get(each.key)
        if was and was.who == each.who and (was is again or was.value != each.value):
            yield f"{name(each.who)}'s {each.name}{' rerolled' * (was is again)}: {was.face} → {each.face}"
    yield from (f"{name(e.who)} uses {e.what}" for e in new.afterthoughts if e.taken and e not in old.afterthoughts)
    before, after = _damage_taken(old), _damage_taken(new)
    for who in before | after:
        if before.get(who, 0) != after.get(who, 0):
            yield f"damage to {name(who)}: {before.get(who, 0)} → {after.get(who, 0)}"


def _damage_taken(recipe: Recipe) -> dict[Who, int]:
    taken: dict[Who, int] = {}
    for hit in recipe.hits:
        taken[hit.who] = taken.get(hit.who, 0) + hit.amount
    return taken
