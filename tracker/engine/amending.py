"""Amending a result: its command runs again with what the GM changed, and the new outcome replaces the old."""

from collections.abc import Iterator
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import LATER, REMOVED, can_be_struck, reroll_offer, target_of, why_not_amend
from tracker.engine.carrying_over import Log, carried_over
from tracker.engine.consequences import (
    as_a_correction,
    clash_of,
    comes_out_differently,
    health_if_overruled,
    is_outdated,
    retold,
    tell_health_now,
)
from tracker.engine.fight import Fight, Pending
from tracker.engine.merging import Clash
from tracker.engine.playing_on import PlayingOn, later_answers, stretch_start
from tracker.engine.replaying import Replay
from tracker.engine.retargeting import with_command_amended
from tracker.model.cards import Card
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import references
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Question, Unanswered, ask_the_gm
from tracker.model.recipe import Afterthought, Draw, Hit, Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import RerollOffer
from tracker.scene.command import objection, perform
from tracker.scene.name_lookup import find_all
from tracker.scene.public_lines import without_secret_texts
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted

AMEND_TITLE = "Amend: "
REROLLED = " rerolled"
MOST_STEPS = 300
RULING = "The GM's ruling"
_MOST_RETOLD = 8
_KEEP = ("?", "")


def amended(fight: Fight, amend: Amend, known: tuple[Answer, ...], random: Random) -> Fight:
    """The fight with the amendment as one more step, or with the question that it must ask first."""
    ended = why_not_amend(fight, amend.back)
    if ended is not None and not isinstance(ended, Clash):
        raise ended
    if ended and amend.reroll and not amend.force:
        raise ended
    # Where a ruling is sure to be needed, the fight's own dice stay unrolled.
    return _Amendment(fight, amend, known, Random(0) if ended and not amend.force else random, ended).made()


class _Amendment:
    def __init__(
        self, fight: Fight, amend: Amend, known: tuple[Answer, ...], random: Random, ended: Clash | None
    ) -> None:
        self._fight, self._amend, self._known, self._random = fight, amend, known, random
        self._target, self._present = target_of(fight, amend.back), fight.scene()
        self._clashes = [ended.what] if ended else []
        if amend.strike and not can_be_struck(fight.rules, self._target.step):
            raise Refusal("That step moved the fight on, and cannot be struck out. Undo back to it instead.", "strike")
        if replace(amend, back=0, force=False) == Amend():
            raise Refusal("Say what to change, as in: amend rolls=10,? where ? keeps a die.")
        if any(who not in self._present for who in references(amend)):
            raise Refusal("That combatant is no longer in the encounter.")
        self._start = stretch_start(fight.history, self._target.first)
        if self._target.later and fight.history.done - self._start > MOST_STEPS:
            raise Refusal(f"Amending reaches back at most {MOST_STEPS} steps. Correct the roster instead.")
        self._again = _die_to_reroll(self._target.recipe, amend.reroll, self._present) if amend.reroll else None
        self._offer = _paid_offer(fight, self._again, amend.force) if self._again else None
        self._playing = PlayingOn(fight, random, known)

    def made(self) -> Fight:
        fight, first = self._fight, self._target.first
        old = PlayingOn(fight).play(self._start, fight.history.done)
        try:
            recipe = self._played_anew(next(each.before for each in old if each.place == first))
            new = self._playing.play(self._start, fight.history.done, (first, recipe))
        except Unanswered as stop:
            return self._asking(stop.question)
        later = [pair for pair in zip(old, new, strict=True) if pair[0].place > first]
        differences = list(filter(None, (clash_of(*pair) for pair in later)))
        self._clashes += differences[:1]
        state = carried_over(fight.rules, old[-1].after, fight.encounter, (), new[-1].after, ask_the_gm)[0]
        scene = Scene(fight.rules, state)
        if self._clashes and not self._amend.force:
            raise Clash(self._clashes[0], health_if_overruled(scene, self._present))
        scene.log += [line for was, now in later for line in now.follows if line not in was.follows]
        # Those that stay against the rules are the ones that the GM may want to strike out.
        by_weight = sorted(later, key=lambda pair: not pair[1].blocked)
        scene.log += list(filter(None, (retold(*pair) for pair in by_weight)))[:_MOST_RETOLD]
        if self._target.later or self._clashes:
            tell_health_now(scene, self._present, self._replay.scene)
        outdates = tuple(fight.history.done - now.place for _, now in later if is_outdated(now))
        told = tuple(without_secret_texts(self._replay.scene.log, fight.encounter))
        recipe = replace(recipe, later=self._playing.answers(first), outdates=outdates)
        return self._step(recipe, as_a_correction(told) if differences else told, scene)

    def _played_anew(self, before: AnyEncounter) -> Recipe:
        """A result that stands only by an earlier ruling is worked out as things stood when it was first played."""
        as_played = self._fight.encounter_before(self._target.first) if self._start < self._target.first else before
        try:
            return self._played_on(before)
        except Refusal:
            if as_played == before:
                raise
            return self._played_on(as_played)

    def _played_on(self, before: AnyEncounter) -> Recipe:
        rules, amend, old = self._fight.rules, self._amend, self._target.recipe
        given = {each.key: each for each in (*_dice_given(old, amend), *_cards_given(old, amend))}
        draws = (given.get(each.key, each) for each in old.draws if each is not self._again or each.key in given)
        wanted = replace(old, draws=tuple(draws), hits=tuple(_hits_given(old, amend)), struck=amend.strike)
        if amend.use:
            wanted = replace(wanted, afterthoughts=_taken_up(old, amend.use, self._present))
        self._then, extra = Scene(rules, before), amend.rolls[len(old.dice) :]
        wanted, self._changes = with_command_amended(rules, wanted, amend, self._then, self._present)
        self._replay = Replay(rules, before, wanted, self._random, given, extra, self._known)
        _require_all_used(old, recipe := self._replay.run(), extra)
        return recipe

    def _asking(self, question: Question) -> Fight:
        if any(who not in self._present for who in (question.who, *question.candidates) if who is not None):
            raise Refusal(REMOVED)
        for place, _ in later_answers([Answer(question.key, 0)], self._fight.history.done):
            if (step := self._fight.history.steps[place]).is_result:
                self._clashes.append(comes_out_differently(step))
        if self._clashes and not self._amend.force:
            raise Clash(self._clashes[0])
        answers = {
            each.key: each for each in (*self._replay.script.answers, *self._playing.answers(self._target.first))
        }
        so_far = () if LATER in question.key else tuple(self._replay.scene.log)
        pending = Pending(self._amend, tuple(answers.values()), question, so_far)
        return replace(self._fight, pending=pending)

    def _step(self, recipe: Recipe, told: Log, scene: AnyScene) -> Fight:
        fight, target, replay = self._fight, self._target, self._replay
        forced = perform(replace(self._offer.cost, force=self._amend.force), scene) if self._offer else False
        if self._clashes:
            scene.say(RULING, detail=f"overruled: {'; '.join(self._clashes)}")
        same = target.step.recipe and recipe.arguments == target.step.recipe.arguments
        title = target.step.title if same else replay.command.title(self._then)
        changes = (*self._changes, *_differences(target.recipe, recipe, self._again, self._present))
        return fight.then(
            scene.freeze(),
            f"{AMEND_TITLE}{title}",
            (LogLine(f"Amended: {title}", "; ".join(changes)), *told, *scene.log),
            target.step.kind,
            replay.forced or forced or bool(self._clashes),
            replace(recipe, amends=fight.history.done - target.first),
        )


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
            yield f"{name(each.who)}'s {each.name}{REROLLED * (was is again)}: {was.face} → {each.face}"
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
