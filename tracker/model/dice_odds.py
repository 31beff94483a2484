"""The exact distribution of a roll, as the number of equally likely ways to each total."""

from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import accumulate
from math import comb

from tracker.model.dice import MAX_EXPLOSIONS, Dice, Pool
from tracker.text.refusal import Refusal

Ways = Mapping[int, int]
"""For each total that can come up, in how many ways. A chance is that over the sum of them all."""

_MAX_WORK = 2_000_000
"""Additions of whole numbers. About a second's worth."""


def _require_quick(work: int) -> None:
    if work > _MAX_WORK:
        raise Refusal("That is too many dice for exact odds.")


def added(first: Ways, second: Ways) -> dict[int, int]:
    """The distribution of the sum of two independent rolls."""
    _require_quick(len(first) * len(second))
    ways: dict[int, int] = {}
    for one, one_ways in first.items():
        for other, other_ways in second.items():
            ways[one + other] = ways.get(one + other, 0) + one_ways * other_ways
    return ways


def _plain(count: int, sides: int) -> dict[int, int]:
    _require_quick(count * count * sides // 2)
    ways = [1]
    for _ in range(count):
        running = [0] * sides + list(accumulate(ways + [0] * (sides - 1)))
        ways = [high - low for low, high in zip(running, running[sides:], strict=False)]
    return dict(enumerate(ways, count))


def _exploding(count: int, sides: int) -> Ways:
    _require_quick((count * sides * (MAX_EXPLOSIONS + 1)) ** 2 // 2 if count > 1 else 0)
    one = {
        extra * sides + face: sides ** (MAX_EXPLOSIONS - extra)
        for extra in range(MAX_EXPLOSIONS + 1)
        for face in range(1, sides + (extra == MAX_EXPLOSIONS))
    }
    ways = {0: 1}
    for _ in range(count):
        ways = added(ways, one)
    return ways


def _kept(pool: Pool, known: tuple[int, ...]) -> Ways:
    """Goes through the faces from the best to the worst, choosing how many of the unknown dice show each."""
    keep, unknown = abs(pool.keep), pool.count - len(known)
    _require_quick(keep * keep * pool.sides * pool.sides * (unknown + 1) // 4)
    ways: Counter[int] = Counter()
    open_ways = {(unknown, keep, 0): 1}  # By dice not yet placed, dice still to keep, and the total so far.
    faces = range(pool.sides, 0, -1) if pool.keep > 0 else range(1, pool.sides + 1)
    for place, face in enumerate(faces):
        worse_faces, known_here = pool.sides - place - 1, known.count(face)
        later: Counter[tuple[int, int, int]] = Counter()
        for (left, wanted, total), count in open_ways.items():
            for showing in range(left + 1) if worse_faces else (left,):
                taken, chosen = min(wanted, showing + known_here), count * comb(left, showing)
                if taken == wanted:
                    ways[total + taken * face] += chosen * worse_faces ** (left - showing)
                else:
                    later[left - showing, wanted - taken, total + taken * face] += chosen
        open_ways = later
    return ways


@lru_cache(maxsize=256)
def pool_ways(pool: Pool, known: tuple[int, ...] = ()) -> Ways:
    """A pool's distribution, given that some of its dice show the faces in `known`. Lowest total first."""
    if pool.keep:
        return dict(sorted(_kept(pool, known).items()))
    if pool.explodes:
        finished = sum(face != pool.sides for face in known) + known.count(pool.sides) // (MAX_EXPLOSIONS + 1)
        rest = _exploding(pool.count - finished, pool.sides)
    else:
        rest = _plain(pool.count - len(known), pool.sides)
    return {total + sum(known): rest[total] for total in sorted(rest)}


def ways_of(dice: Dice, pools: Sequence[Ways] = ()) -> Ways:
    """A whole expression's distribution. `pools` replaces its pools' own, where something is known of them."""
    ways = {dice.fixed: 1}
    for place, (sign, pool) in enumerate(dice.pools):
        own = pools[place] if pools else pool_ways(pool)
        ways = added(ways, {sign * total: count for total, count in own.items()})
    return ways


def as_chances(ways: Ways) -> dict[int, Fraction]:
    """Lowest total first."""
    whole = sum(ways.values())
    return {total: Fraction(ways[total], whole) for total in sorted(ways)}


def chances_of(dice: Dice | str) -> dict[int, Fraction]:
    """The exact chance of each total of a roll such as 2d6+3. Raises `Refusal` if working it out would be slow."""
    return as_chances(ways_of(Dice.parse(dice)))


def mean_of(dice: Dice) -> Fraction:
    mean = Fraction(dice.fixed)
    for sign, pool in dice.pools:
        if pool.keep:
            ways = pool_ways(pool)
            mean += sign * Fraction(sum(total * count for total, count in ways.items()), sum(ways.values()))
        else:
            rolls = sum(Fraction(1, pool.sides**n) for n in range(MAX_EXPLOSIONS + 1)) if pool.explodes else 1
            mean += sign * Fraction(pool.count * (pool.sides + 1), 2) * rolls
    return mean
