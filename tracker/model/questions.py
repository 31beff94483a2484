"""Rules ask; they do not roll. This one mechanism serves real dice, the app's dice, odds and forecasts."""

from collections import deque
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from random import Random
from typing import Literal, cast

from tracker.model.dice import Pool
from tracker.model.records import Record, Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, quoted

Value = bool | int | str | tuple[int, ...]
"""A tuple holds the ids of those named, or the faces of a pool of dice."""


def what_to_type(pool: Pool) -> str:
    if abs(pool.keep) == 1:
        return f"the {'highest' if pool.keep > 0 else 'lowest'} of {pool.count}d{pool.sides}"
    return f"a d{pool.sides}" if pool.single else f"the sum of {pool}"


ANSWER_FIRST = "Answer or undo first: "
"""How the refusal of any other step begins, while a question is open."""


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
    pool: Pool | None = None
    """Several dice, asked for as one. The answer is their total, or all their faces."""
    against: str = ""
    """For a roll that only succeeds or fails, what it must reach, in words for the GM. Yes or no answers it too."""

    @property
    def by_chance(self) -> bool:
        return self.kind in ("die", "card")

    @property
    def dice_name(self) -> str:
        """Such as "d20" or "2d6"."""
        return str(self.pool or f"d{self.sides}")

    @property
    def dice_to_type(self) -> str:
        """Such as "2d6", or "higher d20" for 2d20kh1."""
        if self.pool and abs(self.pool.keep) == 1:
            return f"{'high' if self.pool.keep > 0 else 'low'}{'er' if self.pool.count == 2 else 'est'} d{self.sides}"
        return self.dice_name

    def single_die(self, place: int) -> "Question":
        """The question for one die of a pool, counted from 0."""
        prompt = f"{self.prompt}, die {place + 1}"
        if self.pool and not self.automatic:
            before, found, after = self.prompt.rpartition(f": {what_to_type(self.pool)}")
            prompt = f"{before}: d{self.sides} number {place + 1}{after}" if found else prompt
        return Question(f"{self.key}#{place + 1}", "die", prompt, self.who, self.sides, automatic=self.automatic)

    def known_faces(self, known: Mapping[str, Value]) -> tuple[int, ...]:
        """Those dice of a pool that `known` has singly."""
        return tuple(face for key, face in known.items() if key.startswith(f"{self.key}#") and isinstance(face, int))

    @property
    def outcomes(self) -> range | tuple[str, ...]:
        """The results of a die or a card, which are equally likely, or the span of a pool's totals, which are not."""
        if self.pool:
            return range(self.pool.least, self.pool.most + 1)
        return range(1, self.sides + 1) if self.kind == "die" else self.options

    def draw(self, random: Random) -> int | str | tuple[int, ...]:
        """Roll the dice, or deal the card."""
        if self.pool:
            return self.pool.faces(lambda _: random.randint(1, self.sides))
        return random.randint(1, self.sides) if self.kind == "die" else str(random.choice(self.options))

    def check(self, value: Value) -> Value:
        """`value`, if it can answer this question."""
        if self.against and isinstance(value, bool):
            return value
        if self.pool:
            return self._check_pool(self.pool, value)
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

    def _check_pool(self, pool: Pool, value: Value) -> Value:
        if isinstance(value, tuple):
            if value != pool.faces(lambda place: value[place] if place < len(value) else 0):
                raise Refusal(f"Those are not the dice of {pool}.", self.key)
            for place, face in enumerate(value):
                self.single_die(place).check(face)
        elif not (type(value) is int and pool.least <= value <= pool.most):
            shown = value if type(value) is int else quoted(value)
            raise Refusal(f"{pool} comes to {pool.least} to {pool.most}, not {shown}.", self.key)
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
        self._rolls = deque(rolls)
        self._random = random
        self._answers = {answer.key: answer for answer in answers}

    @property
    def answers(self) -> tuple[Answer, ...]:
        return tuple(self._answers.values())

    def __call__(self, question: Question) -> Value:
        if question.pool:
            return self._pool(question, question.pool)
        if question.kind == "die" and (given := self._next_roll()) is not None:
            return question.check(given)
        return self._answer(question)

    def _next_roll(self) -> int | None:
        return self._rolls.popleft() if self._rolls else None

    def _pool(self, question: Question, pool: Pool) -> Value:
        """Each die singly if the app rolls them or `rolls=` gives any. Otherwise one question for them all."""
        whole = self._answers.get(question.key)
        if whole and isinstance(faces := question.check(whole.value), tuple):
            for place, face in enumerate(faces):
                key = question.single_die(place).key
                self._answers.setdefault(key, Answer(key, face, by_app=True))
        elif all(die is None for die in islice(self._rolls, pool.count)) and (whole or not question.automatic):
            for _ in range(pool.count):
                self._next_roll()
            return self._answer(question)
        return pool.faces(lambda place: cast(int, self(question.single_die(place))))

    def _answer(self, question: Question) -> Value:
        if question.key not in self._answers:
            if not question.automatic:
                raise Unanswered(question)
            self._answers[question.key] = Answer(question.key, question.draw(self._random), by_app=True)
        return question.check(self._answers[question.key].value)
