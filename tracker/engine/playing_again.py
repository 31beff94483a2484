"""Playing one step again, with its own dice, on the state that an amendment has left.

One that the rules no longer allow, such as the blow of a foe who should have fallen sooner, stays as it was played.
"""

from collections.abc import Sequence
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.carry import WITH_WOUNDS
from tracker.commands.ending import OVER, WITHOUT_THE_REST, Reopen, Rest, ending_line, health_change, is_rest, resters
from tracker.commands.roster import EDITS
from tracker.engine.carrying_over import Log, carried_over, with_health_moved, with_health_retold
from tracker.engine.fight import Fight
from tracker.engine.later_answers import LaterAnswers
from tracker.engine.merging import Clash, merged, with_fields_of
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import Replay
from tracker.model.encounter import AnyEncounter
from tracker.model.history import Step
from tracker.model.log import LogLine
from tracker.model.questions import ScriptedOracle, Unanswered
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene, Scene
from tracker.scene.secret_review import review_secrets
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import quoted


class Played(NamedTuple):
    """One step, as it now comes out."""

    place: int
    step: Step
    """Its latest version."""
    before: AnyEncounter
    after: AnyEncounter
    log: Log
    blocked: str = ""
    """Why it could not be played again."""
    clash: str = ""
    """A field that both it and an amendment have changed."""
    follows: Log = ()
    """What the game says of what it built on an amended result."""
    moot: bool = False
    """Its own action is struck out or a Pass, and the rules would refuse it anyway."""
    regained: frozenset[Who] = frozenset()
    """Those whose turn has come back in its round so far. Nobody, if it ends that round."""
    missed: tuple[Who, ...] = ()
    """Those whose turn came back just ahead of it, in a round that has ended."""

    @property
    def stays_with_effect(self) -> bool:
        """Against the rules, and worth striking out."""
        is_action = self.step.recipe and self.step.recipe.own_actor
        return bool(self.blocked and (is_action or any(line.facts for line in self.log)))


def reopen_unrested(rules: AnyRuleSet, state: AnyEncounter, rests: Sequence[Played]) -> AnyScene:
    """What has been edited since a rest stays."""
    unrested = state
    for rest in reversed(rests):
        unrested = merged(rest.after, rest.before, unrested, yielding=True)
    scene, rested = Scene(rules, unrested), Scene(rules, state)
    Reopen().run(scene)
    for who in (each.id for each in scene if each != rested[each.id]):
        was, now = (rules.glance(each, who).health for each in (rested, scene))
        scene.say(who, " has not rested", detail=health_change(was, now))
    return scene


class PlayingAgain:
    """With `random`, a new question is asked, or rolled by the app. Without, its step stays as it was played."""

    def __init__(self, fight: Fight, random: Random | None, answers: LaterAnswers) -> None:
        self._fight, self._rules, self._random, self._answers = fight, fight.rules, random, answers
        self._amended_cards: set[str] = set()
        self._said: set[LogLine] = set()
        self._rests: list[Played] = []
        """Those since the finish."""
        self.inserted: Recipe | None = None
        """That of a step that is not in the history yet, with all that it has been told."""

    def step(self, place: int, step: Step, before: AnyEncounter, after: AnyEncounter, state: AnyEncounter) -> Played:
        """On `state`. As it was first played, it led from `before` to `after`."""
        first = self._fight.history.steps[place]
        if not state.ending:
            self._rests = []
        if is_rest(first) and (resting := resters(first, scene := Scene(self._rules, state))):
            Rest(resting).run(scene)
            self._rests.append(Played(place, step, state, scene.freeze(), tuple(scene.log)))
            return self._rests[-1]
        if first.title == WITHOUT_THE_REST and self._rests:
            scene = reopen_unrested(self._rules, state, self._rests)
            return Played(place, step, state, scene.freeze(), tuple(scene.log))
        if step is first and state == before:
            return Played(place, step, state, after, step.log)
        own = set[str]()
        if step is not first and step.recipe and first.recipe:
            own = {each.key for each in step.recipe.cards if each not in first.recipe.cards}
        followed, self._amended_cards = self._amended_cards - own, self._amended_cards | own
        log, blocked = first.log, ""
        # An amendment whose result has left the history holds only a difference, and must not be played in full.
        recipe = None if first.amends else step.recipe or self._plain_recipe(before, after)
        if recipe:
            try:
                return self._again(place, step, recipe, state, after, followed)
            except Refusal as refusal:
                # Only if it can be played as things then stood is the amendment the cause.
                with suppress(Refusal):
                    staying = self.run(place, step, recipe, before)
                    after, log, blocked = staying.after, staying.log, refusal.message
                    if (wounded := self._with_victims_of(state, recipe, before)) != before:
                        staying = self.run(place, step, recipe, wounded)
                        before, after, log = wounded, staying.after, staying.log
        return self._carried(Played(place, step, state, after, log, blocked), before)

    def _with_victims_of(self, state: AnyEncounter, recipe: Recipe, before: AnyEncounter) -> AnyEncounter:
        """So that a blow that stays costs an Anchor only if it still fells someone, and no card but its own."""
        scene, hit = Scene(self._rules, state), {*(each.who for each in recipe.hits), *recipe.actors}
        up = (each for each in scene if each.id in hit and self._rules.glance(scene, each.id).status == "up")
        return with_fields_of(replace(state, combatants=tuple(up)), before, self._rules.victim_fields)

    def _plain_recipe(self, before: AnyEncounter, after: AnyEncounter) -> Recipe | None:
        """A step without dice keeps none. The game's guess counts if it gives the very same result."""
        if command := self._rules.command_between(before, after):
            guess = Recipe(command.verb, arguments_of(command))
            for recipe in (guess, guess.forced()):
                with suppress(Refusal, Unanswered):
                    (replay := Replay(self._rules, before, recipe, Random(0))).run()
                    return recipe if replay.scene.freeze() == after else None
        return None

    def _again(
        self, place: int, step: Step, recipe: Recipe, state: AnyEncounter, as_played: AnyEncounter, followed: set[str]
    ) -> Played:
        rules = self._rules
        if any(each.key in followed for each in recipe.cards):
            # A card that came from the sheet follows its amendment.
            kept = tuple(each for each in recipe.draws if each.is_die or each.key not in followed)
            with suppress(Refusal, Unanswered):
                (replay := Replay(rules, state, replace(recipe, draws=kept), Random(0))).run()
                recipe = recipe if replay.script.answers else replace(recipe, draws=kept)
        try:
            played = self.run(place, step, recipe, state)
        except Forbidden:
            if rules.round(state.table) == rules.round(as_played.table):
                raise
            # The round did end, although someone may have got a turn back.
            played = self.run(place, step, recipe.forced(), state)
        if rules.moment(played.after.table) != rules.moment(as_played.table):
            raise Refusal(rules.why_another_moment(Scene(rules, played.after)))
        return played

    def run(self, place: int, step: Step, recipe: Recipe, state: AnyEncounter) -> Played:
        replay = Replay(self._rules, state, recipe, self._random or Random(0), answers=self._answers.of(place))
        try:
            told = replay.run()
        except Unanswered as stop:
            raise self._asking(place, stop) from None
        finally:
            self._answers.tell(place, replay.script.answers)
        if place == self._fight.history.done:
            self.inserted = told
        self._answers.note_dice(place, replay.scene.draws)
        return Played(place, step, state, replay.scene.freeze(), tuple(replay.scene.log), moot=bool(replay.stand_in))

    def _asking(self, place: int, stop: Unanswered) -> Exception:
        if self._random is None:
            return Refusal(stop.question.prompt)
        if place == self._fight.history.done:
            return stop
        key = self._answers.key(place, stop.question.key)
        prompt = f"In the later {quoted(self._fight.history.steps[place].title, 60)}: {stop.question.prompt}"
        return Unanswered(replace(stop.question, key=key, prompt=prompt))

    def _carried(self, played: Played, before: AnyEncounter) -> Played:
        """`played` goes from the amended state to the one that the step left when it began with `before`."""
        rules, place, state, after, clash = self._rules, played.place, played.before, played.after, ""
        if lapsed := rules.why_lapsed(Scene(rules, state), before, after):
            return played._replace(after=state, log=(), blocked="", follows=(lapsed,))
        if rules.round(before.table) != rules.round(after.table):
            state = with_fields_of(before, state, rules.round_fields)
        try:
            merged(before, state, after)
        except Clash as found:
            clash = found.what
        script = ScriptedOracle((), self._answers.of(place), self._random or Random(0))
        try:
            state, log = carried_over(rules, before, after, played.log, state, script)
        except Unanswered as stop:
            if self._random is not None:
                raise self._asking(place, stop) from None
            state, log = after, played.log
        finally:
            self._answers.tell(place, script.answers)
        if played.step.title == WITH_WOUNDS:
            state, clash = with_health_moved(rules, before, after, played.before, state), ""
        if played.step.title == WITH_WOUNDS or any(line.text.startswith(EDITS) for line in log):
            log = with_health_retold(rules, log, played.before, state)
        scene = Scene(rules, state)
        rules.follow_amendment(scene, after, played.before)
        if scene.freeze() != state:
            review_secrets(scene, state)
        if after.ending and not before.ending:
            # The amendment may have changed who won.
            log = tuple(replace(line, text=ending_line(scene)) if line.text.startswith(OVER) else line for line in log)
        follows = tuple(line for line in scene.log if line not in self._said)
        self._said.update(follows)
        return played._replace(
            after=scene.freeze(), log=rules.log_as_amended(scene, before, after, log), clash=clash, follows=follows
        )
