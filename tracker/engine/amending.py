"""Amending a result: its command runs again with what the GM changed, and the new outcome replaces the old."""

from collections.abc import Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import REMOVED, Target, target_of, why_not_amend
from tracker.engine.fight import Fight, Pending
from tracker.engine.merging import Clash, merged
from tracker.engine.overruling import despite_later_steps
from tracker.engine.playing_on import in_this_round, played_on, state_before
from tracker.engine.replaying import Replay
from tracker.engine.retargeting import with_command_amended
from tracker.model.cards import Card
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import references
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

AMEND_TITLE = "Amend: "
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
    if refusal is not None and not isinstance(refusal, Clash):
        raise refusal
    if refusal and not amend.force:
        if not amend.reroll:
            # Any other objection is said first. These dice are not the fight's, which must stay unrolled.
            with suppress(Clash):
                _Amendment(fight, amend, known, Random(0), refusal).made()
        raise refusal
    return _Amendment(fight, amend, known, random, refusal).made()


class _Amendment:
    def __init__(
        self, fight: Fight, amend: Amend, known: tuple[Answer, ...], random: Random, overruled: Clash | None
    ) -> None:
        self._fight, self._amend, self._present = fight, amend, fight.scene()
        self._target = target = target_of(fight, amend.back)
        self._overruled = [overruled] if overruled else []
        if not any((amend.rolls, amend.cards, amend.damage, amend.reroll, amend.use, amend.called, *references(amend))):
            raise Refusal("Say what to change, as in: amend rolls=10,? where ? keeps a die.")
        if any(who not in self._present for who in references(amend)):
            raise Refusal("That combatant is no longer in the encounter.")
        old = target.recipe
        self._given = given = {each.key: each for each in (*_dice_given(old, amend), *_cards_given(old, amend))}
        self._again = again = _die_to_reroll(old, amend.reroll, self._present) if amend.reroll else None
        self._offer = _paid_offer(fight, again, amend.force) if again else None
        draws = (given.get(each.key, each) for each in old.draws if each is not again or each.key in given)
        wanted = replace(old, draws=tuple(draws), hits=tuple(_hits_given(old, amend)))
        if amend.use:
            wanted = replace(wanted, afterthoughts=_taken_up(old, amend.use, self._present))
        try:
            self._before = state_before(fight, target)
        except Clash:
            # An earlier ruling has left the steps before it as they were played.
            self._before = fight.encounter_before(target.first)
        self._then = Scene(fight.rules, self._before)
        wanted, self._changes = with_command_amended(fight.rules, wanted, amend, self._then, self._present)
        self._extra = amend.rolls[len(old.dice) :]
        self._replay = Replay(fight.rules, self._before, wanted, random, given, self._extra, known)

    def made(self) -> Fight:
        fight, replay = self._fight, self._replay
        try:
            recipe = replay.run()
            _require_all_used(self._target.recipe, recipe, self._extra)
            scene = self._present_with_it()
        except Unanswered as stop:
            asked = (stop.question.who, *stop.question.candidates)
            if any(who not in self._present for who in asked if who is not None):
                raise Refusal(REMOVED) from None
            pending = Pending(self._amend, replay.script.answers, stop.question, tuple(replay.scene.log))
            return replace(fight, pending=pending)
        return self._step(recipe, scene)

    def _present_with_it(self) -> AnyScene:
        """Its log tells of what follows from the amendment, beyond the result itself."""
        fight, target = self._fight, self._target
        old, new = _outcome(fight, target, self._before), self._replay.scene.freeze()
        try:
            was, now, told = played_on(fight, target, old, new, self._given)
            scene = Scene(fight.rules, merged(was, in_this_round(fight, target, was, now), fight.encounter))
            scene.log.extend(told)
        except Clash as clash:
            if not self._amend.force:
                raise
            self._overruled.append(clash)
            scene = despite_later_steps(fight, target, old, in_this_round(fight, target, old, new), self._replay.script)
        merged_only = scene.freeze()
        fight.rules.follow_amendment(scene, fight.encounter)
        if scene.freeze() != merged_only:
            review_secrets(scene, merged_only)
        if target.later or self._overruled:
            _tell_health_now(scene, self._present, self._replay.scene)
        return scene

    def _step(self, recipe: Recipe, scene: AnyScene) -> Fight:
        fight, target, replay = self._fight, self._target, self._replay
        forced = perform(replace(self._offer.cost, force=self._amend.force), scene) if self._offer else False
        if self._overruled:
            scene.say("The GM's ruling", detail="overruled: " + "; ".join(each.what for each in self._overruled))
        title = target.step.title if recipe.arguments == _first_arguments(target) else replay.command.title(self._then)
        changes = (*self._changes, *_differences(target.recipe, recipe, self._again, self._present))
        heading = LogLine(f"Amended: {title}", "; ".join(changes))
        return fight.then(
            scene.freeze(),
            f"{AMEND_TITLE}{title}",
            (heading, *without_secret_texts(replay.scene.log, fight.encounter), *scene.log),
            target.step.kind,
            replay.forced or forced or bool(self._overruled),
            replace(recipe, amends=fight.history.done - target.first),
        )


def _first_arguments(target: Target) -> object:
    return target.step.recipe and target.step.recipe.arguments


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
