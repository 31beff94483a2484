"""Playing a stretch of the history again, with each result in its latest version and each regained turn in its place.

The outcome depends on the history alone, so amending back restores the fight.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import suppress
from random import Random

from msgspec.structs import replace

from tracker.engine.amendable import LATER, own_title
from tracker.engine.fight import Fight
from tracker.engine.later_answers import LaterAnswers
from tracker.engine.playing_again import Played, PlayingAgain
from tracker.engine.rebasing import updates_ahead
from tracker.engine.replaying import command_of
from tracker.model.encounter import AnyEncounter
from tracker.model.history import History, Step
from tracker.model.log import LogLine
from tracker.model.questions import Answer
from tracker.model.recipe import Recipe
from tracker.model.records import Who
from tracker.model.reuse import Kept
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal


def stretch_start(history: History, place: int) -> int:
    """Where to begin, so that all results before `place` count as amended, also those amended only after it."""
    later = history.done
    while (later := later - 1) >= place:
        place = min(place, history.earliest_changed(later))
    return place


_stretches = Kept[dict[tuple[int, int], list[Played]]]()


def as_amended(fight: Fight, start: int, end: int) -> list[Played]:
    """The stretch as it now stands. The log and a game's tallies both ask for it, so it is played once."""
    known = _stretches.of((fight.rules.id, fight.encounter, fight.history), dict)
    if (start, end) not in known:
        known[start, end] = PlayingOn(fight).play(start, end)
    return known[start, end]


class PlayingOn:
    """`random` is as for `PlayingAgain`, and `known` are the answers that the GM has given so far."""

    def __init__(self, fight: Fight, random: Random | None = None, known: Iterable[Answer] = ()) -> None:
        self._fight, self._rules, self._given = fight, fight.rules, list(known)
        self.answers = LaterAnswers(fight.history.done)
        self._again = PlayingAgain(fight, random, self.answers)
        self._turns: dict[tuple[int | None, Who | None], tuple[int, Step]] = {}
        """By round and actor, the steps that play a turn that came back."""
        self._regained_in: defaultdict[int | None, set[Who]] = defaultdict(set)
        self._refused: dict[int, str] = {}
        self.unplayed: dict[Who, AnyEncounter] = {}
        """Those whose turn in the present round came back and was passed, each with the state just then."""

    @property
    def inserted(self) -> Recipe | None:
        """That of the step that `play` was given to insert. None if it could not be played."""
        return self._again.inserted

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
            self.answers.hand_out(answers, at)
        turns = {at: step for at, step in latest.items() if history.earliest_changed(at) != at}
        if inserted:
            turns[history.done] = inserted
            self.answers.tell(history.done, (each for each in self._given if LATER not in each.key))
        self._turns = {self._turn_in(at, step): (at, step) for at, step in turns.items()}
        state = after = self._fight.encounter_before(start)
        played += updates_ahead(self._fight, start, end, state)
        ahead, state = {each.place for each in played}, played[-1].after if played else state
        for place, first in enumerate(history.steps[start:end], start):
            before, after = after, first.after.onto(after)
            if place in turns:
                played += self._lapsed(place, turns[place], state, played)
            elif history.first_version(place) == place and place not in ahead:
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
        missed: list[Who] = []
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
            else:
                missed.append(who)
            rules.pass_regained_turn(scene := Scene(rules, state), before, who)
            why = ", since its round has ended" if who in missed else ", unless it is played while its round lasts"
            scene.say(who, " would have had a turn", detail=f"it counts as a Pass{why}")
            if (number, who) in self._turns:
                rules.settle(scene)
            state, passes = scene.freeze(), passes + scene.log
        self._regained_in[number] |= seen
        regained = frozenset(self._regained_in[number] if rules.round(after.table) == number else ())
        played = self._again.step(place, step, before, after, state)
        yield played._replace(follows=(*passes, *played.follows), regained=regained, missed=tuple(missed))

    def _regained(self, number: int | None, who: Who, state: AnyEncounter) -> Played | None:
        """None if nothing was played in that turn, or if the rules no longer allow that."""
        place, step = self._turns.get((number, who), (0, None))
        if step is None or step.recipe is None or step.recipe.struck:
            return None
        try:
            return self._again.run(place, step, step.recipe, state)._replace(moot=False)
        except Refusal as refusal:
            self._refused[place] = refusal.message
            return None
