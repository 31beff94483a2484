"""Trying a command out on copies of the present, and asking its rule set for the odds."""

from collections.abc import Iterable
from functools import cached_property
from importlib import import_module
from typing import cast

from msgspec.structs import replace

from tracker.commands.history import TIME_COMMANDS, Amend
from tracker.engine.fight import Fight
from tracker.model.dice import Dice, Pool
from tracker.model.dice_odds import Ways, pool_ways, ways_of
from tracker.model.encounter import AnyEncounter
from tracker.model.questions import ANSWER_FIRST, Answer, Oracle, Question, Value
from tracker.odds.branching import plain_answer
from tracker.odds.findings import Odds
from tracker.scene.command import Command, objection, perform
from tracker.scene.scene import AnyScene, Scene
from tracker.syntax import parser
from tracker.text.refusal import Forbidden, Refusal


class Trial:
    """A command that the rules allow, tried out on copies of the present. With None, it is the present alone."""

    def __init__(self, fight: Fight, command: Command | None, answers: Iterable[Answer] = ()) -> None:
        self.fight = fight
        self.command = command
        self.known: dict[str, Value] = {answer.key: answer.value for answer in answers}
        """The answers that are not left to chance, with the dice of `rolls=`, by their questions' keys."""
        self.dice: list[int | None] = []
        """The same for its dice alone, in the order of `rolls=`. None is a die that is left to chance."""
        self.before = self.scene()
        """For reading only."""
        self._choice: Question | None = None
        self.after = self._run_once()
        """One way in which the command can turn out: `known`, and else each question's `plain_answer`."""

    def _run_once(self) -> AnyScene:
        """A choice is changed for the next option if it leads to a refusal, since the line itself would only ask."""
        while True:
            self._rolls, self.dice = iter(self.command.rolls if self.command else ()), []
            scene = self.scene(self._answer)
            try:
                if self.command is not None:
                    perform(self.command, scene)
                return scene
            except Refusal:
                if self._choice is None or len(self._choice.options) < 2:
                    raise
                self._choice = replace(self._choice, options=self._choice.options[1:])
                self.known[self._choice.key] = self._choice.options[0]

    def scene(self, oracle: Oracle = plain_answer) -> AnyScene:
        """A fresh copy of the present."""
        scene = Scene(self.fight.rules, self.fight.encounter, oracle)
        scene.quiet = True
        return scene

    def ways(self, key: str, dice: Dice | str) -> Ways:
        """The distribution of the `Scene.roll` with this key, given those of its dice that are known."""
        pools: list[Ways] = []

        def note(question: Question) -> Value:
            pool, known = question.pool or Pool(1, question.sides), self.known.get(question.key)
            if isinstance(known, int):
                pools.append({known: 1})
            else:
                pools.append(pool_ways(pool, known if isinstance(known, tuple) else question.known_faces(self.known)))
            return pool.least

        dice = dice if isinstance(dice, Dice) else Dice.parse(dice)
        Scene(self.fight.rules, self._nobody, note).roll(key, "", None, dice)
        return ways_of(dice, pools)

    @cached_property
    def _nobody(self) -> AnyEncounter:
        return self.fight.rules.new_encounter()

    def _answer(self, question: Question) -> Value:
        if question.pool and question.key not in self.known:
            return question.pool.faces(lambda place: cast(int, self._answer(question.single_die(place))))
        if question.pool:
            self.dice += [next(self._rolls, None) for _ in range(question.pool.count)]
            return question.check(self.known[question.key])
        if question.kind == "die" and (die := next(self._rolls, None)) is not None:
            self.known[question.key] = die
        value = question.check(self.known[question.key]) if question.key in self.known else None
        if question.kind == "choice" and value is None:
            self._choice = question
        if question.kind == "die":
            self.dice.append(value if type(value) is int else None)
        return plain_answer(question) if value is None else value


def _ask_rule_set(trial: Trial) -> Odds | None:
    module = trial.fight.rules.odds_module
    found: Odds | None = import_module(module).odds(trial) if module else None
    return found


def _typed_answers(fight: Fight) -> list[Answer]:
    """The answers given to the command that waits. The app's own dice are not shown yet, so they are not given away."""
    return [each for each in fight.pending.answers if not each.by_app] if fight.pending else []


def odds_of(fight: Fight, line: Command | str) -> Odds:
    """The odds of a line, given the dice in its `rolls=`. Raises the `Refusal` that the line itself would meet.

    While a question is open, only the line that asked it has odds.
    """
    if fight.rules.odds_module is None:
        raise Refusal(f"{fight.rules.title} has no odds.")
    command = parser.parse(line, fight.rules, fight.scene()) if isinstance(line, str) else line
    found = None
    if not isinstance(command, (*TIME_COMMANDS, Amend)):
        if fight.pending and command != fight.pending.command:
            raise Refusal(f"{ANSWER_FIRST}{fight.pending.question.prompt}")
        found = _ask_rule_set(Trial(fight, command, _typed_answers(fight)))
    if found is None:
        raise Refusal(f"There are no odds to give for {command.verb}.")
    return found


def outlook(fight: Fight, proposal: Command | None) -> Odds | None:
    """What the GM should see now: the odds of the command that is waiting, or of the one being set up, before any die.

    A game rule against it is taken as overruled. Without a command it is what the present holds, such as a fire.
    There are none while a question deals with what came of the roll, such as a roll against death.
    """
    if fight.rules.odds_module is None or (fight.pending and isinstance(fight.pending.command, Amend)):
        return None
    if fight.pending:
        past_the_roll = bool(fight.pending.answers) and not fight.pending.question.by_chance
        if past_the_roll or any(line.facts for line in fight.pending.log):
            return None
        proposal = fight.pending.command
    elif proposal is not None:
        refusal = objection(proposal, fight.scene())
        proposal = replace(proposal, rolls=(), force=True) if isinstance(refusal, Forbidden | None) else None
    try:
        found = _ask_rule_set(Trial(fight, proposal, _typed_answers(fight)))
    except Refusal:
        found = None
    return _ask_rule_set(Trial(fight, None)) if found is None and proposal is not None else found
