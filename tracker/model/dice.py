"""Dice notation, such as 2d6+3. It rolls nothing itself: rules ask for each pool of dice as one question."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Self

from tracker.model.records import Notation, Record
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

MAX_DICE = 1_000
MAX_SIDES = 1_000
MAX_LENGTH = 200
MAX_FIXED = 1_000_000
MAX_EXPLOSIONS = 20
"""How often one exploding die is rolled again."""

_TERM = r"""(?x) \s* (?P<sign>[+-])? \s*
    (?: (?P<count>[0-9]+)? \s* d \s* (?P<sides>[0-9]+|%) \s*
        (?: (?P<explodes>!) | (?P<keep>k) \s* (?P<end>[hl])? \s* (?P<kept>[0-9]+)? )?
      | (?P<fixed>[0-9]+) ) \s*"""
"""Compiled on first use, to keep it out of every start."""
_EXAMPLE = "write dice as in 2d6+3, d20, 4d6kh3, 2d20kl1, d% or 3d6!"


class Pool(Record, frozen=True, omit_defaults=True):
    """Dice of one kind that are rolled together, such as 4d6kh3."""

    count: int
    sides: int
    keep: int = 0
    """How many count: the highest if above 0, the lowest if below, and all if 0."""
    explodes: bool = False
    """A die that shows its highest face is rolled again and added."""

    def __str__(self) -> str:
        kept = f"k{'h' if self.keep > 0 else 'l'}{abs(self.keep)}" if self.keep else ""
        return f"{self.count}d{self.sides}{kept}{'!' * self.explodes}"

    @property
    def single(self) -> bool:
        return self.count == 1 and not self.explodes

    @property
    def least(self) -> int:
        return abs(self.keep) or self.count

    @property
    def most(self) -> int:
        return self.least * self.sides * (MAX_EXPLOSIONS + 1 if self.explodes else 1)

    def faces(self, next_face: Callable[[int], int]) -> tuple[int, ...]:
        """Every die in turn, from `next_face(place)`. An exploding die is followed by its extra dice."""
        faces: list[int] = []
        for _ in range(self.count):
            for _ in range(MAX_EXPLOSIONS + 1 if self.explodes else 1):
                faces.append(next_face(len(faces)))
                if faces[-1] != self.sides:
                    break
        return tuple(faces)

    def dropped(self, faces: Sequence[int]) -> set[int]:
        """The places of the dice that do not count. Of equal ones, the first counts."""
        if not self.keep:
            return set()
        best_first = sorted(range(len(faces)), key=faces.__getitem__, reverse=self.keep > 0)
        return set(best_first[abs(self.keep) :])

    def total(self, faces: Sequence[int]) -> int:
        if self.keep:
            return sum(sorted(faces, reverse=self.keep > 0)[: abs(self.keep)])
        return sum(faces)


class Thrown(Record, frozen=True):
    """How one pool fell. It has no faces if only its total was called out."""

    pool: Pool
    total: int
    faces: tuple[int, ...] = ()
    sign: int = 1

    def __str__(self) -> str:
        return f"{self.pool} [{', '.join(map(str, self.faces)) or f'{self.total} in all'}]"


class Roll(Record, frozen=True):
    """How a whole expression fell. As text it is the arithmetic: "2d6 [4, 5] + 3"."""

    thrown: tuple[Thrown, ...]
    fixed: int = 0

    @property
    def total(self) -> int:
        return self.fixed + sum(each.sign * each.total for each in self.thrown)

    def __str__(self) -> str:
        parts = [f"{'+' if each.sign > 0 else '−'} {each}" for each in self.thrown]
        if self.fixed or not parts:
            parts.append(f"{'−' if self.fixed < 0 else '+'} {abs(self.fixed)}")
        return " ".join(parts).removeprefix("+ ")


SignedPools = tuple[tuple[int, Pool], ...]


def _pool(found: re.Match[str]) -> Pool:
    count, sides = int(found["count"] or 1), 100 if found["sides"] == "%" else int(found["sides"])
    if not 1 <= sides <= MAX_SIDES:
        raise Refusal(f"A die has 1 to {MAX_SIDES:,} sides, not {quoted(sides, 20)}.")
    if count < 1:
        raise Refusal("A roll needs at least one die of each kind that it names.")
    kept = int(found["kept"] or 1) if found["keep"] else count
    if not 1 <= kept <= count:
        raise Refusal(f"{quoted(found[0].strip(' +-'))} must keep at least one die, and no more than it rolls.")
    keep = 0 if kept == count else -kept if found["end"] == "l" else kept
    return Pool(count, sides, keep, bool(found["explodes"]))


def require_short(text: str) -> None:
    if len(text) > MAX_LENGTH:
        raise Refusal(f"Dice notation can have at most {MAX_LENGTH} characters, not {len(text):,}.")


def require_few(count: int) -> None:
    if count > MAX_DICE:
        raise Refusal(f"A roll can have at most {MAX_DICE:,} dice, not {quoted(count, 20)}.")


@lru_cache(maxsize=1024)
def _read(text: str) -> tuple[SignedPools, int]:
    tidy = text.lower().replace("−", "-").replace("–", "-")
    pools: list[tuple[int, Pool]] = []
    fixed = at = 0
    while at < len(tidy) or at == 0:
        found = re.compile(_TERM).match(tidy, at)
        if not found or (at and not found["sign"]):
            raise Refusal(f"{quoted(text)} is not a roll: {_EXAMPLE}.")
        sign, at = -1 if found["sign"] == "-" else 1, found.end()
        if found["fixed"]:
            fixed += sign * int(found["fixed"])
        else:
            pools.append((sign, _pool(found)))
    return tuple(pools), fixed


class Dice(Notation):
    """Pools of dice and a fixed number, added up: "2d6+3", "4d6kh3", "d20 - 1d4" or a plain "7"."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        require_short(text)
        pools, fixed = _read(text)
        require_few(sum(pool.count for _, pool in pools))
        if abs(fixed) > MAX_FIXED:
            raise Refusal(f"The fixed part of a roll can be at most {MAX_FIXED:,}.")
        standard = cls.of(pools, fixed)
        # The standard spelling can be the longer one, and must itself be readable.
        return standard if len(standard) <= MAX_LENGTH else cls("".join(text.lower().split()))

    @classmethod
    def of(cls, pools: SignedPools, fixed: int = 0) -> Self:
        text = "".join(f"{'+' if sign > 0 else '-'}{pool}" for sign, pool in pools)
        return cls((text + (f"{fixed:+}" if fixed or not pools else "")).removeprefix("+"))

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("1d20", "2d6+3", "4d6kh3")

    @property
    def pools(self) -> SignedPools:
        """Each pool from left to right, after its sign of 1 or -1."""
        return _read(self)[0]

    @property
    def fixed(self) -> int:
        return _read(self)[1]
