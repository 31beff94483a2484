"""The two sides while the GM puts them together."""

from collections.abc import Container, Sequence

from tracker.games.highcard.commands import Combat
from tracker.games.highcard.state import Side
from tracker.model.records import Who


class DraftSides:
    """The first on each side is its main combatant. It is false while nobody is in it."""

    def __init__(self) -> None:
        self._ids: list[list[Who]] = [[], []]

    def __bool__(self) -> bool:
        return any(self._ids)

    def __contains__(self, who: Who) -> bool:
        return any(who in ids for ids in self._ids)

    @property
    def sides(self) -> list[Side | None]:
        return [Side(ids[0], tuple(ids[1:])) if ids else None for ids in self._ids]

    def combat(self) -> Combat | None:
        left, right = self.sides
        return Combat(left.main, right.main, left.supporters, right.supporters) if left and right else None

    def join(self, place: int, ids: Sequence[Who]) -> None:
        joining = set(ids)
        self._ids[1 - place] = [who for who in self._ids[1 - place] if who not in joining]
        self._ids[place] = list(dict.fromkeys((*self._ids[place], *ids)))

    def lead(self, who: Who) -> None:
        for ids in self._ids:
            ids.sort(key=lambda each: each != who)

    def keep(self, staying: Container[Who]) -> None:
        self._ids = [[who for who in ids if who in staying] for ids in self._ids]
