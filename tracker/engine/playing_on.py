"""Playing a stretch of the history again, with each result in its latest version.

A step is played with its own dice. One that the rules no longer allow, such as the blow of a foe who should have fallen
sooner, stays as it was played. The outcome depends on the history alone, so amending back restores the fight.
"""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from msgspec.structs import replace

from tracker.engine.amendable import LATER, own_title
from tracker.engine.carrying_over import Log, carried_over
from tracker.engine.fight import Fight
from tracker.engine.merging import Clash, merged, with_fields_of
from tracker.engine.recording import arguments_of
from tracker.engine.replaying import Replay, command_of
from tracker.model.encounter import AnyEncounter
from tracker.model.history import History, Step
from tracker.model.log import LogLine
from tracker.model.questions import Answer, ScriptedOracle, Unanswered
from tracker.model.recipe import Draw, Recipe
from tracker.model.records import Who
from tracker.scene.scene import Scene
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


def stretch_start(history: History, place: int) -> int:
    """Where to begin, so that all results before `place` count as amended, also those amended only after it."""
    later = history.done
    while (later := later - 1) >= place:
        place = min(place, history.earliest_changed(later))
    return place


def later_step_of(key: str, amendment: int) -> tuple[int, str] | None:
    """The place of the later step that asks under `key`, and its own key. `amendment` is the place to count from."""
    own, mark, back = key.rpartition(LATER)
    return (amendment - int(back), own) if mark and back.isascii() and back.isdigit() else None


def counted_from(key: str, old: int, new: int) -> str:
    """A later step's key as the amendment at `old` has it, for one at `new`."""
    found = later_step_of(key, old)
    return f"{found[1]}{LATER}{new - found[0]}" if found else key


class PlayingOn:
    """With `random`, a new question is asked, or rolled by the app. Without, its step stays as it was played."""

    def __init__(self, fight: Fight, random: Random | None = None, known: Iterable[Answer] = ()) -> None:
        self._fight, self._rules, self._random = fight, fight.rules, random
        self._answers: defaultdict[int, dict[str, Answer]] = defaultdict(dict)
        self._given = list(known)
        self._new_dice: dict[int, list[Draw]] = {}
        self._amended_cards: set[str] = set()
        self._said: set[LogLine] = set()
        self._turns: dict[tuple[int | None, Who | None], tuple[int, Step]] = {}
        """By round and actor, the steps that play a turn that came back."""
        self._refused: dict[int, str] = {}
        self.unplayed: dict[Who, AnyEncounter] = {}
        """Those whose turn in the present round came back and was passed, each with the state just then."""
        self.inserted: Recipe | None = None
        """That of the step that `play` was given to insert, with all that it has been told."""

    def answers(self, places: Container[int]) -> tuple[Answer, ...]:
        """All that these steps have been told, for the amendment to keep."""
        done, asked = self._fight.history.done, self._answers.items()
        return tuple(
            replace(each, key=f"{key}{LATER}{done - place}")
            for place, answers in asked
            if place in places and place < done
            for key, each in answers.items()
        )

    def own_answers(self) -> Iterable[Answer]:
        """What the step to insert has been told."""
        return self._answers[self._fight.history.done].values()

    def new_dice(self, places: Container[int]) -> tuple[Draw, ...]:
        """The single dice that these steps now need, and did not when they were played."""
        done, needed = self._fight.history.done, self._new_dice.items()
        return tuple(
            replace(die, key=f"{die.key}{LATER}{done - at}") for at, dice in needed if at in places for die in dice
        )

    def play(
        self, start: int, end: int, amended: tuple[int, Recipe] | None = None, inserted: Step | None = None
    ) -> list[Played]:
        """In the order in which the steps take effect. Raises `Unanswered` only with `random`.

        `amended` is one more amendment, at its first version's place. `inserted` is one more turn that came back.
        """
        history, played = self._fight.history, list[Played]()
        latest = {history.first_version(place): history.steps[place] for place in range(start, history.done)}
        if amended:
            latest[amended[0]] = replace(history.steps[amended[0]], recipe=replace(amended[1], amends=1))
        kept = ((each.recipe.later, at) for at, each in enumerate(history.past[start:], start) if each.recipe)
        for answers, at in (*kept, (self._given, history.done)):
            for answer in answers:
                if found := later_step_of(answer.key, at):
                    place, key = found
                    self._answers[place][key] = replace(answer, key=key)
        turns = {at: step for at, step in latest.items() if history.earliest_changed(at) != at}
        if inserted:
            turns[history.done] = inserted
            self._answers[history.done] = {each.key: each for each in self._given if LATER not in each.key}
        self._turns = {self._turn_in(at, step): (at, step) for at, step in turns.items()}
        state = after = self._fight.encounter_before(start)
        for place, first in enumerate(history.steps[start:end], start):
            before, after = after, first.after.onto(after)
            if place in turns:
                played += self._lapsed(place, turns[place], state, played)
            elif history.first_version(place) == place:
                played += self._caught_up(place, latest[place], before, after, state)
                state = played[-1].after
        return played + (self._lapsed(history.done, inserted, state, played) if inserted else [])

    def _turn_in(self, place: int, step: Step) -> tuple[int | None, Who | None]:
        first = self._fight.history.steps[place] if place < self._fight.history.done else step
        with suppress(Refusal):
            if step.recipe:
                return first.round, self._rules.actor_of(command_of(self._rules, step.recipe))
        return None, None

    def _lapsed(self, place: int, step: Step, state: AnyEncounter, played: list[Played]) -> list[Played]:
        """Nothing, if that turn has been played in its place."""
        if any(each.place == place for each in played):
            return []
        line = LogLine(
            f"No longer counts: {own_title(step)}", self._refused.get(place, "That turn does not come back.")
        )
        return [Played(place, step, state, state, (), follows=(line,))]

    def _caught_up(
        self, place: int, step: Step, before: AnyEncounter, after: AnyEncounter, state: AnyEncounter
    ) -> Iterator[Played]:
        """The step, after the turns that have come back ahead of it."""
        rules, number = self._rules, self._rules.round(state.table)
        passes: list[LogLine] = []
        seen: set[Who] = set()
        while step.kind == "exchange" and state != before:
            if not (due := [who for who in rules.regained_turns(Scene(rules, state), before) if who not in seen]):
                break
            # Of those who act at once the passes go first, so that the last action finds nobody to wait for.
            seen.add(who := min(due, key=lambda who: (number, who) in self._turns))
            if turn := self._regained(number, who, state):
                state = turn.after
                yield turn
                continue
            if number == rules.round(self._fight.encounter.table):
                self.unplayed[who] = state
            rules.pass_regained_turn(scene := Scene(rules, state), before, who)
            if (number, who) in self._turns:
                rules.settle(scene)
            state, passes = scene.freeze(), passes + scene.log
        played = self._step(place, step, before, after, state)
        yield played._replace(follows=(*passes, *played.follows))

    def _regained(self, number: int | None, who: Who, state: AnyEncounter) -> Played | None:
        """None if nothing was played in that turn, or if the rules no longer allow that."""
        place, step = self._turns.get((number, who), (0, None))
        if step is None or step.recipe is None or step.recipe.struck:
            return None
        try:
            return Played(place, step, state, *self._run(place, step.recipe, state))
        except Refusal as refusal:
            self._refused[place] = refusal.message
            return None

    def _step(self, place: int, step: Step, before: AnyEncounter, after: AnyEncounter, state: AnyEncounter) -> Played:
        first = self._fight.history.steps[place]
        if step is first and state == before:
            return Played(place, step, state, after, step.log)
        if step is not first and step.recipe and first.recipe:
            self._amended_cards |= {each.key for each in step.recipe.cards if each not in first.recipe.cards}
        log, blocked = first.log, ""
        # An amendment whose result has left the history holds only a difference, and must not be played in full.
        recipe = None if first.amends else step.recipe or self._plain_recipe(before, after)
        if recipe:
            try:
                return Played(place, step, state, *self._again(place, recipe, state, after))
            except Refusal as refusal:
                # Only if it can be played as things then stood is the amendment the cause.
                with suppress(Refusal):
                    after, log = self._run(place, recipe, before)
                    blocked = refusal.message
                    if (wounded := self._with_victims_of(state, recipe, before)) != before:
                        (after, log), before = self._run(place, recipe, wounded), wounded
        return self._carried(Played(place, step, state, after, log, blocked), before)

    def _with_victims_of(self, state: AnyEncounter, recipe: Recipe, before: AnyEncounter) -> AnyEncounter:
        """So that a blow that stays costs an Anchor only if it still fells someone."""
        scene, hit = Scene(self._rules, state), {each.who for each in recipe.hits}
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
        self, place: int, recipe: Recipe, state: AnyEncounter, as_played: AnyEncounter
    ) -> tuple[AnyEncounter, Log]:
        rules = self._rules
        if not recipe.amends and any(each.key in self._amended_cards for each in recipe.cards):
            # A card that came from the sheet follows its amendment.
            kept = tuple(each for each in recipe.draws if each.is_die or each.key not in self._amended_cards)
            with suppress(Refusal, Unanswered):
                (replay := Replay(rules, state, replace(recipe, draws=kept), Random(0))).run()
                recipe = recipe if replay.script.answers else replace(recipe, draws=kept)
        try:
            after, log = self._run(place, recipe, state)
        except Forbidden:
            if rules.round(state.table) == rules.round(as_played.table):
                raise
            # The round did end, although someone may have got a turn back.
            after, log = self._run(place, recipe.forced(), state)
        if rules.moment(after.table) != rules.moment(as_played.table):
            raise Refusal("The turn would go to someone else.")
        return after, log

    def _run(self, place: int, recipe: Recipe, state: AnyEncounter) -> tuple[AnyEncounter, Log]:
        replay = Replay(self._rules, state, recipe, self._random or Random(0), answers=self._answers[place].values())
        try:
            told = replay.run()
        except Unanswered as stop:
            raise self._asking(place, stop) from None
        finally:
            self._answers[place] |= {each.key: each for each in replay.script.answers}
        if place == self._fight.history.done:
            self.inserted = told
        asked = (each for each in replay.scene.draws if each.key in self._answers[place])
        self._new_dice[place] = [each for each in asked if each.is_die and not each.total_of]
        return replay.scene.freeze(), tuple(replay.scene.log)

    def _asking(self, place: int, stop: Unanswered) -> Exception:
        if self._random is None:
            return Refusal(stop.question.prompt)
        if place == self._fight.history.done:
            return stop
        key = f"{stop.question.key}{LATER}{self._fight.history.done - place}"
        prompt = f"In the later {quoted(self._fight.history.steps[place].title, 60)}: {stop.question.prompt}"
        return Unanswered(replace(stop.question, key=key, prompt=prompt))

    def _carried(self, played: Played, before: AnyEncounter) -> Played:
        """`played` goes from the amended state to the one that the step left when it began with `before`."""
        rules, place, state, after, clash = self._rules, played.place, played.before, played.after, ""
        if lapsed := rules.why_lapsed(Scene(rules, state), before, after):
            return played._replace(after=state, log=(), follows=(lapsed,))
        if rules.round(before.table) != rules.round(after.table):
            state = with_fields_of(before, state, rules.round_fields)
        try:
            merged(before, state, after)
        except Clash as found:
            clash = found.what
        script = ScriptedOracle((), self._answers[place].values(), self._random or Random(0))
        try:
            state, log = carried_over(rules, before, after, played.log, state, script)
        except Unanswered as stop:
            if self._random is not None:
                raise self._asking(place, stop) from None
            state, log = after, played.log
        finally:
            self._answers[place] |= {each.key: each for each in script.answers}
        scene = Scene(rules, state)
        rules.follow_amendment(scene, after)
        if scene.freeze() != state:
            review_secrets(scene, state)
        follows = tuple(line for line in scene.log if line not in self._said)
        self._said.update(follows)
        return played._replace(
            after=scene.freeze(), log=rules.log_as_amended(scene, before, after, log), clash=clash, follows=follows
        )
