"""The chance of each amount of damage: the functions of `rolls`, over every way that the dice can fall."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache

from msgspec.structs import replace

from tracker.games.qags.rolls import Roll, RollSide, burning, dealt, strength
from tracker.games.qags.state import HouseRules, Sheet
from tracker.odds import total

D20 = range(1, 21)
_BLANK = Sheet()

Spread = dict[int, Fraction]
"""Each amount that can happen, in order, with its chance."""
Rolls = tuple[tuple[Roll, int], ...]
"""A roll for each different result, and how many faces of the die give that result."""


@lru_cache(maxsize=256)
def _rolls(side: RollSide, die: int | None) -> Rolls:
    by_result: dict[int, list[Roll]] = {}
    for roll in map(side.roll, D20 if die is None else (die,)):
        by_result.setdefault(roll.result, []).append(roll)
    return tuple((alike[0], len(alike)) for alike in by_result.values())


def _without_identity(side: RollSide) -> RollSide:
    """The side without its combatant, so that a group's identical members share one cached result."""
    return replace(side, who=None, terms=())


def rolls_of(sides: Sequence[RollSide], dice: Iterable[int | None] = ()) -> list[Rolls]:
    """What each side can roll. `dice` are those already known, in order; the helpless have none."""
    known = iter(dice)
    return [_rolls(_without_identity(side), None if side.helpless else next(known, None)) for side in sides]


@lru_cache(maxsize=1024)
def _chance(ways: int, every: int) -> Fraction:
    """Two dice give few different chances, and a fraction is slow to make."""
    return Fraction(ways, every)


def weighed(outcomes: Iterable[tuple[int, int]]) -> Spread:
    """From amounts, each with the number of ways in which it comes about."""
    ways: defaultdict[int, int] = defaultdict(int)
    for amount, count in outcomes:
        ways[amount] += count
    every = sum(ways.values())
    return {amount: _chance(ways[amount], every) for amount in sorted(ways)}


def over_both(outcome: Callable[[Roll, Roll], int], mine: Rolls, theirs: Rolls) -> Spread:
    return weighed((outcome(one, other), faces * others) for one, faces in mine for other, others in theirs)


@lru_cache(maxsize=64)
def _known_blows(
    striker: RollSide, mine: Rolls, target: RollSide, house: HouseRules
) -> dict[object, list[tuple[int, int]]]:
    """The damage of each of `mine` against each strength met so far. A crowd's rolls share most of their strengths."""
    return {}


@lru_cache(maxsize=512)
def _blows(striker: RollSide, mine: Rolls, target: RollSide, theirs: Rolls, house: HouseRules) -> Spread:
    known, outcomes = _known_blows(striker, mine, replace(target, number=0), house), []
    for other, others in theirs:
        if (key := strength(other, house)) not in known:
            known[key] = [(dealt(striker, one, target, other, house), faces) for one, faces in mine]
        outcomes += known[key] if others == 1 else [(amount, faces * others) for amount, faces in known[key]]
    return weighed(outcomes)


def blows(striker: RollSide, mine: Rolls, target: RollSide, theirs: Rolls, house: HouseRules) -> Spread:
    """The damage that `striker` deals `target` in one resisted roll."""
    return dict(_blows(_without_identity(striker), mine, _without_identity(target), theirs, house))


def blows_both_ways(
    sides: Sequence[RollSide], house: HouseRules, dice: Iterable[int | None] = ()
) -> tuple[Spread, Spread]:
    """What the first of two sides deals, and what it takes."""
    (first, second), (mine, theirs) = sides, rolls_of(sides, dice)
    return blows(first, mine, second, theirs, house), blows(second, theirs, first, mine, house)


def chance_of_at_least(spread: Spread, least: int) -> Fraction:
    """That there is damage, and no less than `least`."""
    return total(chance for amount, chance in spread.items() if amount and amount >= least)


@lru_cache(maxsize=32_768)
def _burn(ofn: int, armor: int, house: HouseRules) -> tuple[int, int]:
    toll = burning(replace(_BLANK, ofn=ofn, armor=armor), house)
    return toll.burn, toll.ofn


@lru_cache(maxsize=256)
def burns(ofn: int, armor: int, house: HouseRules) -> tuple[int, ...]:
    """What an OFN costs at each end of a round, for someone who is out of the fire and leaves it alone."""
    costs = []
    while ofn:
        cost, ofn = _burn(ofn, armor, house)
        if not cost:
            break
        costs.append(cost)
    return tuple(costs)


def forget_spreads() -> None:
    """Empty the caches, so that a benchmark times the work itself."""
    for cached in (_rolls, _chance, _known_blows, _blows, _burn, burns):
        cached.cache_clear()
