"""Rules ask; they do not roll. This one mechanism serves real dice, the app's dice, odds and forecasts."""

from collections.abc import Callable, Iterable
from random import Random
from typing import Literal

from tracker.model.records import Record, Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted

Value = bool | int | str | tuple[Who, ...]


class Question(Record, frozen=True, omit_defaults=True):
    """Something that a command needs to know. Its `key` is the same each time that the command is run again."""

    key: str
    kind: Literal["die", "card", "choice", "yes-no", "names"]
    prompt: str
    who: Who | None = None
    sides: int = 0
    """How many sides the die has."""
    options: tuple[str, ...] = ()
    """The choices, or the equally likely cards that the app would deal from."""
    candidates: tuple[Who, ...] = ()
    automatic: bool = False
    """The app rolls or deals without asking."""

    @property
    def by_chance(self) -> bool:
        return self.kind in ("die", "card")

    @property
    def outcomes(self) -> range | tuple[str, ...]:
        """The equally likely results of a die or a card."""
        return range(1, self.sides + 1) if self.kind == "die" else self.options

    def draw(self, random: Random) -> int | str:
        """Roll the die, or deal the card."""
        return random.randint(1, self.sides) if self.kind == "die" else str(random.choice(self.options))

    def check(self, value: Value) -> Value:
        """`value`, if it can answer this question."""
        if self.kind == "die" and not (type(value) is int and 1 <= value <= self.sides):
            shown = value if type(value) is int else quoted(value)
            raise Refusal(f"A d{self.sides} shows 1 to {self.sides}, not {shown}.", self.key)
        if self.kind == "choice" and value not in self.options:
            raise Refusal(f"Answer {listing(self.options, 'or')}, not {quoted(value)}.", self.key)
        if self.kind == "yes-no" and not isinstance(value, bool):
            raise Refusal(f"Answer yes or no, not {quoted(value)}.", self.key)
        if self.kind == "names" and not (isinstance(value, tuple) and set(value) <= set(self.candidates)):
            raise Refusal("Only those who were offered can be named.", self.key)
        return value


class Answer(Record, frozen=True, omit_defaults=True):
    key: str
    value: Value
    by_app: bool = False
    """Rolled or dealt without asking. Kept, so that running the command again gives the same die."""


Oracle = Callable[[Question], Value]
"""Answers questions, or raises `Unanswered`."""


class Unanswered(Exception):
    """Suspends a command until someone answers."""

    def __init__(self, question: Question) -> None:
        super().__init__(question.prompt)
        self.question = question


def ask_the_gm(question: Question) -> Value:
    """The oracle that knows nothing."""
    raise Unanswered(question)


class ScriptedOracle:
    """The oracle of one run of a command: its `rolls=` first, then earlier answers, then the app's dice."""

    def __init__(self, rolls: Iterable[int | None], answers: Iterable[Answer], random: Random) -> None:
        self._rolls = iter(rolls)
        self._random = random
        self._answers = {answer.key: answer for answer in answers}

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(self._answers.values())

    def __call__(self, question: Question) -> Value:
        if question.kind == "die" and (given := next(self._rolls, None)) is not None:
            return question.check(given)
        if question.key not in self._answers:
            if not question.automatic:
                raise Unanswered(question)
            self._answers[question.key] = Answer(question.key, question.draw(self._random), by_app=True)
        return question.check(self._answers[question.key].value)
