"""Keeping what was worked out at the last step. A step changes few records, and the others compare equal at once.

What is given must not be changed afterwards. Each memory is replaced whole, so threads may share it.
"""

from collections.abc import Callable, Sequence
from itertools import chain, repeat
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
        self._last: tuple[object, list[tuple[Item, Result]]] = (_NOTHING, [])

    def of(self, items: Sequence[Item], work: Callable[[Item], Result], given: object = None) -> list[Result]:
        """`given` is all that a result depends on besides its item."""
        given_before, known = self._last
        earlier = chain(known if given_before == given else (), repeat(None))
        pairs = [
            old if old and (old[0] is item or old[0] == item) else (item, work(item))
            for item, old in zip(items, earlier, strict=False)
        ]
        self._last = (given, pairs)
        return [result for _, result in pairs]
