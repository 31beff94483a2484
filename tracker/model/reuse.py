"""Keeping what was worked out at the last step. A step changes few records, and the others compare equal at once.

What is given must not be changed afterwards. Each memory is replaced whole, so threads may share it.
"""

from collections.abc import Callable, Sequence
from itertools import compress
from operator import ne
from typing import Generic, TypeVar

Item = TypeVar("Item")
Result = TypeVar("Result")

_NOTHING = object()


class Kept(Generic[Result]):
    """One result."""

    def __init__(self) -> None:
        self._last: tuple[object, Result] | None = None

    def of(self, given: object, work: Callable[[], Result]) -> Result:
        """`given` is all that the result depends on."""
        last = self._last
        if last is None or last[0] != given:
            last = self._last = (given, work())
        return last[1]


class KeptEach(Generic[Item, Result]):
    """A result for each place in a list."""

    def __init__(self) -> None:
        self._last: tuple[object, Sequence[Item], list[Result]] = (_NOTHING, (), [])

    def of(self, items: Sequence[Item], work: Callable[[Item], Result], given: object = None) -> list[Result]:
        """`given` is all that a result depends on besides its item."""
        given_before, known, old = self._last
        results = old[: len(items)] if given_before == given else []
        # Few differ, so they are sought in C.
        for place in compress(range(len(results)), map(ne, items, known)):
            results[place] = work(items[place])
        results += map(work, items[len(results) :])
        self._last = (given, items, results)
        return list(results)
