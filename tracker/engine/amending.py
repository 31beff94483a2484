"""Amending a result: its command runs again with what the GM changed, and the new outcome replaces the old."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import REMOVED, Target, target_of, why_not_amend
from tracker.engine.fight import Fight, Pending
from tracker.engine.merging import merged
from tracker.engine.playing_on import played_on, state_before
from tracker.engine.replaying import Replay
from tracker.model.cards import Card
from tracker.model.encounter import AnyEncounter
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Unanswered
from tracker.model.recipe import Afterthought, Draw, Hit, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import RerollOffer
from tracker.scene.command import objection, perform
from tracker.scene.name_lookup import find_all
from tracker.scene.public_lines import without_secret_texts
from tracker.scene.scene import AnyScene, Scene
from tracker.scene.secret_review import review_secrets
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted

HEALTH_NOW = "With the later results, "
_KEEP = ("?", "")


def reroll_offer(fight: Fight, die: Draw) -> RerollOffer | None:
    """What the game lets the owner of a die pay to roll it again."""
    scene = fight.scene()
    return fight.rules.reroll_offer(scene, die.who) if die.is_die and die.who is not None and die.who in scene else None


def likely_reroll(fight: Fight, recipe: Recipe) -> Draw | None:
    """The die to offer a reroll of: a player's before another's, and one that can be paid for before one that cannot.

    Of someone's dice it is the latest, such as their roll against death.
    """
    scene = fight.scene()
    latest = {die.who: die for die in recipe.dice}
    ranked: list[tuple[bool, bool, int, Draw]] = []
    for who, die in latest.items():
        if who is not None and who in scene and (offer := fight.rules.reroll_offer(scene, who)):
            ranked.append((objection(offer.cost, scene) is not None, not scene.team_of(who).players, len(ranked), die))
    return min(ranked)[-1] if ranked else None


def amended(fight: Fight, amend: Amend, known: tuple[Answer, ...], random: Random) -> Fight:
    """The fight with the amendment as one more step, or with the question that it must ask first."""
    refusal = why_not_amend(fight, amend.back)
    if refusal and not isinstance(refusal, Forbidden):
        raise refusal
    if refusal and not amend.force:
        if not amend.reroll:
            # What no ruling would mend is said first. These dice are not the fight's, which must stay unrolled.
            _amended(fight, amend, known, Random(0), refusal)
        raise refusal
    return _amended(fight, amend, known, random, refusal)


def _amended(fight: Fight, amend: Amend, known: tuple[Answer, ...], random: Random, overruled: Refusal | None) -> Fight:
    target, present = target_of(fight, amend.back), fight.scene()
    if not (amend.rolls or amend.cards or amend.damage or amend.reroll or amend.use):
        raise Refusal("Say what to change, as in: amend rolls=10,? where ? keeps a die.")
    old = target.recipe
    given = {each.key: each for each in (*_dice_given(old, amend), *_cards_given(old, amend))}
    again = _die_to_reroll(old, amend.reroll, present) if amend.reroll else None
    offer = _paid_offer(fight, again, amend.force) if again else None
    draws = (given.get(each.key, each) for each in old.draws if each is not again or each.key in given)
    wanted = replace(old, draws=tuple(draws), hits=tuple(_hits_given(old, amend)))
    if amend.use:
        wanted = replace(wanted, afterthoughts=_taken_up(old, amend.use, present))
    before, extra = state_before(fight, target), amend.rolls[len(old.dice) :]
    replay = Replay(fight.rules, before, wanted, random, given, extra, known)
    try:
        recipe = replay.run()
    except Unanswered as stop:
        if any(who not in present for who in (stop.question.who, *stop.question.candidates) if who is not None):
            raise Refusal(REMOVED) from None
        return replace(fight, pending=Pending(amend, replay.script.answers, stop.question, tuple(replay.scene.log)))
    _require_all_used(old, recipe, extra)
    was, now = played_on(fight, target, _outcome(fight, target, before), replay.scene.freeze())
    scene = Scene(fight.rules, merged(was, now, fight.encounter))
    merged_only = scene.freeze()
    fight.rules.follow_amendment(scene, fight.encounter)
    if scene.freeze() != merged_only:
        review_secrets(scene, merged_only)
    if target.later:
        _tell_health_now(scene, present, replay.scene)
    forced = perform(replace(offer.cost, force=amend.force), scene) if offer else False
    if overruled:
        scene.say("The GM's ruling", detail=f"overruled: {overruled.message}")
    heading = LogLine(f"Amended: {target.step.title}", "; ".join(_differences(old, recipe, again, present)))
    return fight.then(
        scene.freeze(),
        f"Amend: {target.step.title}",
        (heading, *without_secret_texts(replay.scene.log, fight.encounter), *scene.log),
        target.step.kind,
        replay.forced or forced or overruled is not None,
        replace(recipe, amends=fight.history.done - target.first),
    )


def _tell_health_now(scene: AnyScene, until_now: AnyScene, outcome: AnyScene) -> None:
    """The result's own lines end at the health of that moment, which later results may have changed."""
    for who in (each.id for each in scene if each.id in outcome and each.id in until_now):
        now, was, told = (scene.rules.glance(each, who).health for each in (scene, until_now, outcome))
        if now and was and now not in (was, told):
            scene.say(HEALTH_NOW, who, f" has {now[0]}", detail=f"{was[0]} → {now[0]}")


def _outcome(fight: Fight, target: Target, before: AnyEncounter) -> AnyEncounter:
    """What the result in force made of `before`, without later edits and without the cost of any reroll."""
    if target.first == target.last and not target.later:
        return target.step.after.onto(before)
    replay = Replay(fight.rules, before, target.recipe, Random(0))
    try:
        replay.run()
    except Unanswered:
        raise Refusal("That result cannot be amended again, since it no longer fits the rules.") from None
    return replay.scene.freeze()


def _dice_given(recipe: Recipe, amend: Amend) -> Iterator[Draw]:
    pairs = zip(recipe.dice, amend.rolls, strict=False)
    return (replace(die, value=value) for die, value in pairs if value is not None)


def _cards_given(recipe: Recipe, amend: Amend) -> Iterator[Draw]:
    if len(amend.cards) > len(recipe.cards):
        raise Refusal(f"That result has {_count(len(recipe.cards), 'card', 'cards')}.", "cards")
    for card, text in zip(recipe.cards, amend.cards, strict=False):
        if text not in _KEEP:
            yield replace(card, value=str(Card.parse(text)))


def _hits_given(recipe: Recipe, amend: Amend) -> Iterator[Hit]:
    if len(amend.damage) > len(recipe.hits):
        raise Refusal(f"That result has {_count(len(recipe.hits), 'hit', 'hits')} to change.", "damage")
    for hit, amount in zip(recipe.hits, (*amend.damage, *[None] * len(recipe.hits)), strict=False):
        yield hit if amount is None else Hit(hit.who, amount, ruled=True)


def _taken_up(recipe: Recipe, name: str, scene: AnyScene) -> tuple[Afterthought, ...]:
    who = find_all(scene, name, groups=False)[0]
    first = next((each for each in recipe.still_offered if each.who == who), None)
    if first is None:
        raise Refusal(f"That result offers {scene.name(who)} nothing to use.", "use")
    return tuple(replace(each, taken=True) if each is first else each for each in recipe.afterthoughts)


def _require_all_used(old: Recipe, new: Recipe, extra: tuple[int | None, ...]) -> None:
    """Dice beyond those of the result are for rolls that the amendment brings about, such as a death save."""
    had = {each.key for each in (*old.draws, *old.unused)}
    added = sum(each.key not in had for each in new.dice)
    if any(each is not None for each in extra[added:]):
        raise Refusal(f"That result has {_count(len(old.dice) + added, 'die', 'dice')}.", "rolls")


def _count(count: int, one: str, many: str) -> str:
    return f"no {many}" if not count else f"only {counted(count, one)}" if count == 1 else f"only {count:,} {many}"


def _die_to_reroll(recipe: Recipe, which: str, scene: AnyScene) -> Draw:
    dice = recipe.dice
    if which.isascii() and which.isdigit():
        if not 1 <= int(which) <= len(dice):
            raise Refusal(f"That result has {_count(len(dice), 'die', 'dice')}, counted from 1.", "reroll")
        return dice[int(which) - 1]
    who = find_all(scene, which, groups=False)[0]
    if found := next((each for each in dice if each.who == who), None):
        return found
    raise Refusal(f"{scene.name(who)} rolled no die in that result.", "reroll")


def _paid_offer(fight: Fight, die: Draw, force: bool) -> RerollOffer:
    offer = reroll_offer(fight, die)
    if offer is None:
        raise Refusal(f"{fight.rules.title} offers no reroll of that die. Change it with rolls= instead.", "reroll")
    refusal = objection(offer.cost, fight.scene())
    if refusal and not (force and isinstance(refusal, Forbidden)):
        raise refusal
    return offer


def _differences(old: Recipe, new: Recipe, again: Draw | None, scene: AnyScene) -> Iterator[str]:
    def name(who: Who | None) -> str:
        return scene.name(who) if who is not None and who in scene else "the GM"

    draws = {each.key: each for each in old.draws}
    for each in new.draws:
        was = draws.get(each.key)
        if was and (was is again or was.value != each.value):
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
