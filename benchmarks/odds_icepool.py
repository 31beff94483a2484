"""QAGS in icepool, written from the rules and sharing nothing with `tracker`: the yardstick of speed and of truth."""

from fractions import Fraction
from typing import Any, NamedTuple

import icepool


class Fighter(NamedTuple):
    number: int
    weapon: int = 0
    armor: int = 0
    hp: int = 12


def exchange(a: Fighter, b: Fighter, higher_number_takes_ties: bool = False) -> Any:
    """A die of (damage to A, damage to B) in one melee."""

    def result(fighter: Fighter) -> Any:
        return icepool.d20.map(lambda die: die if die <= fighter.number and die < 20 else 0)

    def damage(mine: int, theirs: int) -> tuple[int, int]:
        lead = mine - theirs or (a.number - b.number if mine and higher_number_takes_ties else 0)
        margin = abs(mine - theirs)
        to_a, to_b = max(0, margin + b.weapon - a.armor), max(0, margin + a.weapon - b.armor)
        return to_a if lead < 0 else 0, to_b if lead > 0 else 0

    return icepool.map(damage, result(a), result(b))


def chances(die: Any) -> dict[int, Fraction]:
    return {outcome: Fraction(count, die.denominator()) for outcome, count in die.items() if count}


def duel(a: Fighter, b: Fighter) -> Fraction:
    """The chance that A is left standing."""
    blows = exchange(a, b)

    def fight_on(own: int, other: int) -> Any:
        if not (own and other):
            return own, other
        return blows.map(lambda to_a, to_b: (max(0, own - to_a), max(0, other - to_b)), star=True)

    end = icepool.Die([(a.hp, b.hp)]).map(fight_on, star=True, repeat="inf")
    return chances(end.marginals[1]).get(0, Fraction(0))
