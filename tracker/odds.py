"""Exact odds. A rule set branches over the functions that its commands call, and says what it found in these terms."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from importlib import import_module
from math import lcm
from typing import Any, TypeVar

from msgspec.structs import replace

from tracker import lines
from tracker.command import Command, objection, perform
from tracker.fight import Fight
from tracker.questions import Answer, Oracle, Question, Value
from tracker.records import Record, Who
from tracker.refusal import Forbidden, Refusal
from tracker.scene import AnyScene, Scene
from tracker.time_commands import TIME_COMMANDS

K = TypeVar("K", bound=Hashable)
NEVER = Fraction(0)


class Bar(Record, frozen=True):
    label: str
    chance: Fraction
    meaning: str
    """In words, for a tooltip and the command line."""
    grave: Fraction = NEVER
    """The part of the chance that drops someone."""
    who: Who | None = None
    """Whose team's color it takes, as a part of a whole."""


class Chart(Record, frozen=True):
    caption: str
    bars: tuple[Bar, ...]
    who: Who | None = None
    """Whose team's color it takes."""
    whole: bool = False
    """Its bars add up to certainty, and are drawn as the parts of one."""


class Odds(Record, frozen=True):
    """What a rule set's `odds(trial)` returns."""

    data: dict[str, Any]
    """For JSON. Fractions become strings."""
    charts: tuple[Chart, ...] = ()
    notes: tuple[str, ...] = ()
    """Sentences, the weightiest first."""
    title: str = "Odds"


def percent(chance: Fraction | float) -> str:
    """Only the impossible is 0%, and only the certain 100%."""
    whole = int(chance * 200 + 1) // 2
    return "<1%" if whole == 0 < chance else ">99%" if whole == 100 and chance < 1 else f"{whole}%"


def plain_answer(question: Question) -> Value:
    """The first outcome or option, no, or nobody."""
    if question.by_chance:
        return question.outcomes[0]
    return question.options[0] if question.kind == "choice" else False if question.kind == "yes-no" else ()


def branch(run: Callable[[Oracle], K], known: Mapping[str, Value] | None = None) -> dict[K, Fraction]:
    """The chance of each result of `run`, which is called once for every way that its dice and cards can fall.

    Questions in `known` have that answer. Any other decision gets its `plain_answer`.
    """
    given = known or {}
    counts: defaultdict[K, Counter[int]] = defaultdict(Counter)
    path: list[list[int]] = []  # For each chance question so far: the outcome taken, and how many there are.
    depth = ways = 0

    def oracle(question: Question) -> Value:
        nonlocal depth, ways
        if question.key in given:
            return question.check(given[question.key])
        if not question.by_chance:
            return plain_answer(question)
        outcomes = question.outcomes
        if depth == len(path):
            path.append([0, len(outcomes)])
        depth, ways = depth + 1, ways * len(outcomes)
        return outcomes[path[depth - 1][0]]

    while True:
        depth, ways = 0, 1
        result = run(oracle)
        counts[result][ways] += 1
        while path and path[-1][0] == path[-1][1] - 1:
            path.pop()
        if not path:
            return {result: total(Fraction(n, ways) for ways, n in each.items()) for result, each in counts.items()}
        path[-1][0] += 1


def total(chances: Iterable[Fraction]) -> Fraction:
    """As `sum`, and several times as fast, since it reduces the fraction only once."""
    ratios = [chance.as_integer_ratio() for chance in chances]
    common = lcm(*(denominator for _, denominator in ratios))
    return Fraction(sum(numerator * (common // denominator) for numerator, denominator in ratios), common)


class Trial:
    """A command that the rules allow, tried out on copies of the present. With None, it is the present alone."""

    def __init__(self, fight: Fight, command: Command | None, answers: Iterable[Answer] = ()) -> None:
        self._fight = fight
        self.command = command
        self.known: dict[str, Value] = {answer.key: answer.value for answer in answers}
        """The answers that are not left to chance, with the dice of `rolls=`, by their questions' keys."""
        self.dice: list[int | None] = []
        """The same for its dice alone, in the order of `rolls=`. None is a die that is left to chance."""
        self.before = self.scene()
        """For reading only."""
        self._choice: Question | None = None
        self.after = self._turn_out()
        """One way in which the command can turn out: `known`, and else each question's `plain_answer`."""

    def _turn_out(self) -> AnyScene:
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
        scene = Scene(self._fight.rules, self._fight.encounter, oracle)
        scene.quiet = True
        return scene

    def _answer(self, question: Question) -> Value:
        if question.kind == "die" and (die := next(self._rolls, None)) is not None:
            self.known[question.key] = die
        value = question.check(self.known[question.key]) if question.key in self.known else None
        if question.kind == "choice" and value is None:
            self._choice = question
        if question.kind == "die":
            self.dice.append(value if isinstance(value, int) else None)
        return plain_answer(question) if value is None else value


def _work_out(trial: Trial) -> Odds | None:
    module = trial.before.rules.odds_module
    found: Odds | None = import_module(module).odds(trial) if module else None
    return found


def odds_of(fight: Fight, line: Command | str) -> Odds:
    """The odds of a line, given the dice in its `rolls=`. Raises the `Refusal` that the line itself would meet."""
    if fight.rules.odds_module is None:
        raise Refusal(f"{fight.rules.title} has no odds.")
    command = lines.parse(line, fight.scene()) if isinstance(line, str) else line
    found = None
    if not isinstance(command, TIME_COMMANDS):
        if fight.pending:
            raise Refusal(f"Answer or undo first: {fight.pending.question.prompt}")
        found = _work_out(Trial(fight, command))
    if found is None:
        raise Refusal(f"There are no odds to give for {command.verb}.")
    return found


def outlook(fight: Fight, proposal: Command | None) -> Odds | None:
    """What the GM should see now: the odds of the command that is waiting, or of the one being set up, before any die.

    A game rule against it is taken as overruled. Without a command it is what the present holds, such as a fire.
    """
    if fight.rules.odds_module is None:
        return None
    answers: Iterable[Answer] = ()
    if fight.pending:
        # The app's own dice are not on the table yet, so they are not given away.
        proposal, answers = fight.pending.command, [each for each in fight.pending.answers if not each.by_app]
    elif proposal is not None:
        refusal = objection(proposal, fight.scene())
        proposal = replace(proposal, rolls=(), force=True) if isinstance(refusal, Forbidden | None) else None
    try:
        found = _work_out(Trial(fight, proposal, answers))
    except Refusal:
        found = None
    return _work_out(Trial(fight, None)) if found is None and proposal is not None else found
