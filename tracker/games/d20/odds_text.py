"""Distributions of damage as charts."""

from collections.abc import Mapping
from fractions import Fraction
from itertools import groupby

from tracker.games.d20.state import D20Scene
from tracker.model.dice_odds import Ways
from tracker.model.records import Who
from tracker.odds import NEVER, Bar, Chart, percent

_MOST_BARS = 20


def least_to_drop(scene: D20Scene, who: Who) -> int:
    """The least damage that leaves someone at 0 HP."""
    sheet = scene.sheet(who)
    return sheet.hp + sheet.temp_hp if sheet.hp else 1


def chance_from(ways: Ways, least: int) -> Fraction:
    return Fraction(sum(count for amount, count in ways.items() if amount >= least), sum(ways.values()))


def _caption(scene: D20Scene, who: Who, ways: Ways, subject: str = "") -> str:
    mean = sum(amount * count for amount, count in ways.items()) / sum(ways.values())
    drops = chance_from(ways, least_to_drop(scene, who)) if scene.sheet(who).hp else NEVER
    ending = f", drops {percent(drops)}" if drops else ""
    amount = f"{mean:.1f} on average" if len(ways) > 1 else f"{max(ways)}"
    fate = f"takes {amount}{ending}" if max(ways) else "takes no damage"
    return f"{subject or scene.name(who)} {fate}"


def _spread(scene: D20Scene, who: Who, ways: Ways, subject: str = "") -> Chart:
    """Many amounts are gathered into spans of equal width."""
    amounts, whole, drop = sorted(filter(None, ways)), sum(ways.values()), least_to_drop(scene, who)
    width = (amounts[-1] - amounts[0]) // _MOST_BARS + 1 if amounts else 1
    bars = []
    for _, members in groupby(amounts, lambda amount: (amount - amounts[0]) // width):
        span = list(members)
        chance = Fraction(sum(ways[amount] for amount in span), whole)
        grave = Fraction(sum(ways[amount] for amount in span if amount >= drop), whole)
        words = f"{span[0]}–{span[-1]}" if span[1:] else str(span[0])
        bars.append(Bar(str(span[0]), chance, f"{words} damage: {percent(chance)}", grave))
    return Chart(_caption(scene, who, ways, subject), tuple(bars), who)


def damage_charts(scene: D20Scene, damage: Mapping[Who, Ways]) -> tuple[Chart, ...]:
    """The spread of one or two targets, or of many who fare alike. Otherwise a bar for each."""
    if len(damage) <= 2:
        return tuple(_spread(scene, who, ways) for who, ways in damage.items())
    first = next(iter(damage))
    if all(
        (ways, least_to_drop(scene, who)) == (damage[first], least_to_drop(scene, first))
        for who, ways in damage.items()
    ):
        return (_spread(scene, first, damage[first], f"Each of {len(damage)}"),)
    bars = tuple(
        Bar(
            scene.name(who),
            chance_from(ways, 1),
            _caption(scene, who, ways),
            chance_from(ways, least_to_drop(scene, who)),
        )
        for who, ways in damage.items()
    )
    return (Chart(f"Of {len(bars)}, on average {sum(float(bar.grave) for bar in bars):.1f} drop", bars, first),)
