"""Running a function once for every way that its dice and cards can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import TypeVar

from tracker.model.questions import Oracle, Question, Value

K = TypeVar("K", bound=Hashable)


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
