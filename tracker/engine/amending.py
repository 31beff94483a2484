"""Amending a result: its command runs again with what the GM changed, and the new outcome replaces the old."""

from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.commands.history import Amend
from tracker.engine.amendable import AMEND_TITLE, LATER, REMOVED, STRIKE_TITLE, can_be_struck, target_of, why_not_amend
from tracker.engine.amended_values import (
    cards_given,
    dice_given,
    die_to_reroll,
    differences,
    hits_given,
    later_dice_changed,
    paid_offer,
    require_all_used,
    taken_up,
    with_restored,
    with_struck_out,
)
from tracker.engine.carrying_over import Log
from tracker.engine.caught import with_targets_amended
from tracker.engine.circumstances import answers_changed, require_question, with_arguments_amended, with_flags_amended
from tracker.engine.consequences import (
    as_a_correction,
    comes_out_differently,
    differs_in_public,
    tell_health_now,
)
from tracker.engine.correction import Correction
from tracker.engine.fight import Fight, Pending
from tracker.engine.hindsight import with_hindsight
from tracker.engine.later_answers import counted_from, later_step_of
from tracker.engine.merging import Clash
from tracker.engine.playing_on import PlayingOn, stretch_start
from tracker.engine.recording import RecordingScene
from tracker.engine.replaying import Replay, command_of, stand_in_for
from tracker.engine.rerolls import last_bought, pay_back, with_purchases
from tracker.engine.retargeting import with_command_amended
from tracker.engine.supporters import with_supporter_amended
from tracker.model.encounter import AnyEncounter
from tracker.model.fields import references
from tracker.model.log import LogLine
from tracker.model.questions import Answer, Question, Unanswered, ask_the_gm
from tracker.model.recipe import Recipe
from tracker.scene.command import objection, perform, tell_ruling
from tracker.scene.public_lines import without_secret_texts
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted, shortened

MOST_STEPS = 300
_LONGEST_TITLE = 80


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
        if amend.strike and not (self._target.recipe.actors or can_be_struck(fight.rules, self._target.step)):
            raise Refusal("That step moved the fight on, and cannot be struck out. Undo back to it instead.", "strike")
        if replace(amend, back=0, force=False) == Amend():
            raise Refusal("Say what to change, as in: amend rolls=10,? where ? keeps a die.")
        if any(who not in self._present for who in references(amend)):
            raise Refusal("That combatant is no longer in the encounter.")
        self._start = stretch_start(fight.history, self._target.first)
        if self._target.later and fight.history.done - self._start > MOST_STEPS:
            raise Refusal(f"Amending reaches back at most {MOST_STEPS} steps. Correct the roster instead.")
        self._again = die_to_reroll(self._target.recipe, amend.reroll, self._present) if amend.reroll else None
        self._offer = paid_offer(fight, self._again, amend.force) if self._again else None
        if amend.reroll and amend.refund is not None:
            raise Refusal("Take the reroll back first, and then buy another.", "refund")
        self._taken_back = last_bought(self._target.recipe, amend.refund, self._present) if amend.refund else None
        self._asked_again: Question | None = None
        self._changed_later = list(later_dice_changed(self._target.recipe, amend))
        last, done = self._target.last, fight.history.done
        given = (Answer(counted_from(die.key, last, done), value) for die, value in self._changed_later)
        self._playing = PlayingOn(fight, random, (*given, *known))

    def made(self) -> Fight:
        fight, first = self._fight, self._target.first
        old = PlayingOn(fight).play(self._start, fight.history.done)
        try:
            recipe = self._played_anew(next(each.before for each in old if each.place == first))
            new = self._playing.play(self._start, fight.history.done, (first, recipe))
        except Unanswered as stop:
            return self._asking(stop.question)
        correction = Correction(fight, old, new, first)
        self._clashes[:0] = correction.clashes
        scene = correction.scene(self._clashes, self._amend.force)
        if self._target.later or self._clashes or fight.history.earliest_changed(first) != first:
            tell_health_now(scene, self._present, self._replay.scene)
        told = tuple(without_secret_texts(self._replay.scene.log, fight.encounter))
        if correction.own.blocked:
            holding = {line.text for line in correction.own.log}
            told = tuple(line for line in told if line.facts or line.text in holding)
        if any(differs_in_public(*pair, also_edits=self._amend.strike) for pair in correction.later):
            told = as_a_correction(told)
        return self._step(correction.noted_in(recipe, self._playing), told, scene)

    def _played_anew(self, before: AnyEncounter) -> Recipe:
        """A result that stands only by an earlier ruling is worked out as things stood when it was first played."""
        first = self._target.first
        may_differ = self._start < first == self._fight.history.earliest_changed(first)
        as_played = self._fight.encounter_before(first) if may_differ else before
        if as_played != before:
            for state in (before, as_played):
                with suppress(Refusal):
                    return self._played_on(state)
        return self._played_on(before, self._amend.force)

    def _played_on(self, before: AnyEncounter, overruling: bool = False) -> Recipe:
        rules, amend, old = self._fight.rules, self._amend, self._target.recipe
        restored = [self._taken_back] if self._taken_back else []
        given = {each.key: each for each in (*restored, *dice_given(old, amend), *cards_given(old, amend))}
        draws = (given.get(each.key, each) for each in old.draws if each is not self._again or each.key in given)
        wanted = replace(old, draws=tuple(draws), hits=tuple(hits_given(old, amend)))
        if amend.strike:
            wanted = with_struck_out(wanted, amend, self._present)
        if amend.restore:
            wanted = with_restored(wanted, amend)
        if amend.ask_again:
            self._asked_again = require_question(rules, wanted, before)
            wanted = replace(wanted, answers=())
        if amend.use:
            wanted = replace(wanted, afterthoughts=taken_up(old, amend.use, self._present))
        self._then, extra = Scene(rules, before), amend.rolls[len(old.dice) + len(old.later_dice) :]
        wanted, self._changes = with_command_amended(rules, wanted, amend, self._then, self._present)
        wanted, of_targets = with_targets_amended(rules, wanted, amend, self._then, self._present)
        wanted, of_supporters = with_supporter_amended(rules, wanted, amend, self._then, self._present)
        wanted, of_flags = with_flags_amended(rules, wanted, amend)
        wanted, of_arguments = with_arguments_amended(rules, wanted, amend, self._then)
        wanted, of_sheets = with_hindsight(self._fight, self._target, wanted, amend)
        self._changes += [*of_targets, *of_supporters, *of_flags, *of_arguments, *of_sheets]
        command = command_of(rules, wanted)
        if overruling and objection(command, self._then) and not stand_in_for(rules, command, wanted, before):
            wanted = wanted.forced()
        self._replay = Replay(rules, before, wanted, self._random, given, extra, self._known)
        require_all_used(old, recipe := self._replay.run(), extra)
        return recipe

    def _asking(self, question: Question) -> Fight:
        if any(who not in self._present for who in (question.who, *question.candidates) if who is not None):
            raise Refusal(REMOVED)
        later = later_step_of(question.key, self._fight.history.done)
        if later and (step := self._fight.history.steps[later[0]]).is_result:
            self._clashes.append(comes_out_differently(step))
        # Only with the new answer can the ruling say what would change.
        answer_first = self._amend.ask_again and not self._known
        if self._clashes and not (self._amend.force or answer_first):
            asked = (
                f"If you overrule, the later steps are played again, and you are asked {quoted(question.prompt, 80)}"
            )
            raise Clash(self._clashes[0], asked)
        answers = {
            each.key: each
            for each in (
                *self._replay.script.answers,
                *self._playing.answers.to_keep(range(self._start, self._fight.history.done)),
            )
        }
        so_far = () if LATER in question.key else tuple(self._replay.scene.log)
        pending = Pending(self._amend, tuple(answers.values()), question, so_far)
        return replace(self._fight, pending=pending)

    def _title(self, recipe: Recipe) -> str:
        amend, step, command = self._amend, self._target.step, self._replay.command
        if self._asked_again:
            return shortened(self._asked_again.prompt, _LONGEST_TITLE)
        if amend.by is not None and (amend.strike or len(recipe.actors) > 1):
            return f"{self._present.name(amend.by)}'s action"
        owners = [each.who for each in cards_given(self._target.recipe, amend)] if len(recipe.actors) > 1 else []
        if len(set(owners)) == 1 and owners[0] is not None and owners[0] in self._present:
            return f"{self._present.name(owners[0])}'s card"
        if own := command.title_as_amended(self._replay.scene):
            return own
        reaimed = any(each.amended for each in recipe.aims)
        if step.recipe and recipe.arguments == step.recipe.arguments and not reaimed:
            return step.title
        return command.title(RecordingScene(self._fight.rules, self._then.freeze(), ask_the_gm, aims=recipe.aims))

    def _step(self, recipe: Recipe, told: Log, scene: AnyScene) -> Fight:
        fight, target, replay = self._fight, self._target, self._replay
        forced = perform(replace(self._offer.cost, force=self._amend.force), scene) if self._offer else False
        recipe, void = with_purchases(target.recipe, recipe, self._again, self._taken_back)
        pay_back(fight.rules, scene, void)
        if self._clashes:
            tell_ruling(scene, "; ".join(self._clashes))
        title = self._title(recipe)
        if self._asked_again:
            self._changes += answers_changed(target.recipe, recipe, self._present)
        changes = (*self._changes, *differences(target.recipe, recipe, self._again, self._present))
        changes += tuple(f"the later {die.name}: {die.face} → {value}" for die, value in self._changed_later)
        number = fight.rules.round_of_step(fight.history.steps[target.first])
        if number not in (None, fight.rules.round(scene.table)):
            changes += (f"in round {number}",)
        return fight.then(
            scene.freeze(),
            f"{AMEND_TITLE}{STRIKE_TITLE * self._amend.strike}{title}",
            (LogLine(f"Amended: {title}", "; ".join(changes)), *told, *scene.log),
            target.step.kind,
            replay.forced or forced or bool(self._clashes),
            replace(recipe, amends=fight.history.done - target.first, reroll=self._again is not None),
        )
