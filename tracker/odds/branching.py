"""Running a function once for every way that its dice and cards can fall."""

from collections import Counter, defaultdict
from collections.abc import Callable, Hashable, Iterable, Mapping
from fractions import Fraction
from math import lcm
from typing import TypeVar

from tracker.model.dice_odds import pool_ways
from tracker.model.questions import Oracle, Question, Value

K = TypeVar("K", bound=Hashable)


def plain_answer(question: Question) -> Value:
    """The first outcome or option, no, or nobody."""
    if question.by_chance:
        return question.outcomes[0]
    return question.options[0] if question.kind == "choice" else False if question.kind == "yes-no" else ()


def branch(run: Callable[[Oracle], K], known: Mapping[str, Value] | None = None) -> dict[K, Fraction]:
    """The chance of each result of `run`, which is called once for every way that its dice and cards can fall.

    A pool of dice falls once for each of its totals, with that total's weight.
    Questions in `known` have that answer. Any other decision gets its `plain_answer`.
    """
    given = known or {}
    counts: defaultdict[K, Counter[int]] = defaultdict(Counter)
    path: list[list[int]] = []  # For each chance question so far: the outcome taken, and how many there are.
    depth = ways = weight = 0

    def oracle(question: Question) -> Value:
        nonlocal depth, ways, weight
        if question.key in given:
            return question.check(given[question.key])
        if not question.by_chance:
            return plain_answer(question)
        weights = question.pool and pool_ways(question.pool, question.known_faces(given))
        outcomes = tuple(weights) if weights else question.outcomes
        if depth == len(path):
            path.append([0, len(outcomes)])
        outcome = outcomes[path[depth][0]]
        depth, ways = depth + 1, ways * (sum(weights.values()) if weights else len(outcomes))
        weight *= weights[int(outcome)] if weights else 1
        return outcome

    while True:
        depth, ways, weight = 0, 1, 1
        result = run(oracle)
        counts[result][ways] += weight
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
