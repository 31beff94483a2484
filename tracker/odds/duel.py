"""Who wins a duel to the finish, when each exchange hurts at most one of the two. No game's rule is in it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from functools import lru_cache
from math import log
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from numpy import float64
    from numpy.typing import NDArray

Blows = tuple[tuple[int, float], ...]
"""Each amount of damage above 0, in order, with its chance."""

# Up to this product of both healths a plain table takes less than a frame, and numpy need not be loaded.
_SMALL = 2_500
_NEGLIGIBLE = 1e-16
_SLIM = 1e-15
_LEAP_DOUBLINGS = 5


def first_wins(dealt: Mapping[int, Fraction], taken: Mapping[int, Fraction], own: int, other: int) -> float | None:
    """The chance that the first is left standing, from one exchange's damage each way and both healths.

    None if neither can hurt the other. It is right to about 12 decimal places.
    """
    gives, takes = (
        tuple((amount, float(chance)) for amount, chance in sorted(spread.items()) if amount > 0 and chance)
        for spread in (dealt, taken)
    )
    if not gives or not takes:
        return 1.0 if gives else 0.0 if takes else None
    own, other = max(own, 1), max(other, 1)
    solve = by_table if own * other <= _SMALL else by_counting_hits
    # Each can hurt the other, so rounding must not make either certain to win.
    return min(1 - _SLIM, max(_SLIM, solve(gives, takes, own, other)))


def by_table(gives: Blows, takes: Blows, own: int, other: int) -> float:
    """Fill in the chance for every pair of healths, from the lowest up."""
    hurts = sum(chance for _, chance in gives + takes)
    rows: list[list[float]] = []
    for health in range(own):
        row = [0.0] * other
        for amount, chance in takes:
            if amount <= health:
                row = [so_far + chance * then for so_far, then in zip(row, rows[health - amount], strict=True)]
        for foe in range(other):
            won = row[foe]
            for amount, chance in gives:
                won += chance * row[foe - amount] if amount <= foe else chance
            row[foe] = won / hurts
        rows.append(row)
    return rows[-1][-1]


@lru_cache(maxsize=16)
def by_counting_hits(gives: Blows, takes: Blows, own: int, other: int) -> float:
    """Who lands a hit does not depend on how hard the hits are. So it is a race to the number of hits each needs."""
    import numpy as np

    giving, taking = (sum(chance for _, chance in blows) for blows in (gives, takes))
    log_give, log_take = log(giving / (giving + taking)), log(taking / (giving + taking))
    needed = _hits_to_drop(gives, other)
    still_up = 1 - np.cumsum(_hits_to_drop(takes, own))[:-1]
    size = len(still_up)
    log_factorial = np.concatenate(([0.0], np.cumsum(np.log(np.arange(1, len(needed) + size, dtype=np.longdouble)))))
    shared = np.arange(size) * np.longdouble(log_take) - log_factorial[:size]
    won = 0.0
    for hits in np.flatnonzero(needed > _NEGLIGIBLE):
        # The negative binomial: the chance of each number of hits taken by the time that this many have landed.
        logs = log_factorial[hits - 1 : hits - 1 + size] + shared + (hits * log_give - log_factorial[hits - 1])
        won += needed[hits] * (np.exp(np.maximum(logs.astype(float), -100)) * still_up).sum()
    return float(won)


@lru_cache(maxsize=16)
def _hits_to_drop(blows: Blows, health: int) -> NDArray[float64]:
    """The chance that it takes exactly 0, 1, 2… hits."""
    import numpy as np

    least, most = min(blows[0][0], health), min(blows[-1][0], health)
    hit = np.zeros(most - least + 1)
    for amount, chance in blows:
        hit[min(amount, health) - least] += chance
    hit /= hit.sum()
    # Far from the end, many hits are taken in one leap.
    leap, leap_least, leap_hits = hit, least, 2**_LEAP_DOUBLINGS
    for _ in range(_LEAP_DOUBLINGS):
        leap, leap_least = _trimmed(np.convolve(leap, leap), 2 * leap_least)
    needed = [0.0]
    harm, start = np.ones(1), 0  # The chance of each total so far, from `start` up, among those still standing.
    while len(harm):
        if start + len(harm) + leap_least + len(leap) <= health:
            harm, start = _trimmed(np.convolve(harm, leap), start + leap_least)
            needed += [0.0] * leap_hits
        else:
            harm, start = np.convolve(harm, hit), start + least
            standing = max(0, health - start)
            needed.append(float(harm[standing:].sum()))
            harm, start = _trimmed(harm[:standing], start)
    return np.array(needed)


def _trimmed(chances: NDArray[float64], start: int) -> tuple[NDArray[float64], int]:
    kept = (chances > _NEGLIGIBLE).nonzero()[0]
    return (chances[kept[0] : kept[-1] + 1], start + int(kept[0])) if len(kept) else (chances[:0], start)


def forget_duels() -> None:
    """Empty the caches, so that a benchmark times the work itself."""
    by_counting_hits.cache_clear()
    _hits_to_drop.cache_clear()
