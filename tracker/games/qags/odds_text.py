"""Spreads of damage and the cost of fires, as charts and sentences."""

from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from itertools import accumulate

from tracker.games.qags.odds_damage import Spread, burns, chance_of_at_least
from tracker.games.qags.state import QagsScene, capped
from tracker.model.records import Who
from tracker.odds import NEVER, Bar, Chart, percent, total
from tracker.text.sentences import counted, listing

_MOST_SPELLED = 5


def _risks(spread: Spread, hp: int) -> tuple[Fraction, Fraction]:
    """The chances of being hurt, and of dropping."""
    return 1 - spread.get(0, NEVER), chance_of_at_least(spread, hp) if hp else NEVER


def _verdict(subject: str, hurt: Fraction, drops: Fraction) -> str:
    if not hurt:
        return f"{subject} cannot be hurt"
    return f"{subject} is hurt {percent(hurt)}" + (f", drops {percent(drops)}" if drops else "")


def _spread_chart(scene: QagsScene, alike: Sequence[Who], spread: Spread) -> Chart:
    hp = scene.sheet(alike[0]).hp
    bars = tuple(
        Bar(str(amount), chance, f"{amount} damage: {percent(chance)}{', drops' * drops}", chance if drops else NEVER)
        for amount, chance in spread.items()
        if amount
        for drops in [0 < hp <= amount]
    )
    subject = scene.name(alike[0]) if len(alike) == 1 else f"Each of {len(alike)}"
    return Chart(_verdict(subject, *_risks(spread, hp)), bars, alike[0])


def damage_charts(scene: QagsScene, damage: Mapping[Who, Spread]) -> tuple[Chart, ...]:
    """The spread of one or two victims, or of many who fare alike. Otherwise a bar for each."""
    first, *others = damage
    if len(damage) <= 2:
        return tuple(_spread_chart(scene, [who], spread) for who, spread in damage.items())
    if all(scene.sheet(who).hp == scene.sheet(first).hp and damage[who] == damage[first] for who in others):
        return (_spread_chart(scene, list(damage), damage[first]),)
    bars = tuple(
        Bar(scene.name(who), hurt, _verdict(scene.name(who), hurt, drops), drops)
        for who, spread in damage.items()
        for hurt, drops in [_risks(spread, scene.sheet(who).hp)]
    )
    hurt, drop = (float(total(chances)) for chances in zip(*((bar.chance, bar.grave) for bar in bars), strict=True))
    return (Chart(f"Of {len(bars)}, on average {hurt:.1f} are hurt and {drop:.1f} drop", bars, first),)


def _burn(names: Sequence[str]) -> str:
    return f"{names[0]} burns" if len(names) == 1 else f"{listing(names, most=2)} burn"


def fire_notes(scene: QagsScene, among: Sequence[Who]) -> Iterator[str]:
    """What each fire that is already burning will cost."""
    alike: dict[tuple[tuple[int, ...], int, bool], list[str]] = {}
    for who in among:
        sheet = scene.sheet(who)
        if sheet.ofn and sheet.status != "dead":
            costs = burns(sheet.ofn, sheet.armor, scene.house)
            lasts = next((n for n, so_far in enumerate(accumulate(costs), 1) if so_far >= sheet.hp > 0), 0)
            alike.setdefault((costs, lasts, sheet.in_fire is not None), []).append(scene.name(who))
    for (costs, lasts, in_fire), names in alike.items():
        steps = " + ".join(map(str, costs))
        cost = f"{steps} = {sum(costs)}" if 1 < len(costs) <= _MOST_SPELLED else f"{sum(costs):,}"
        cost += f" over {counted(len(costs), 'round')}" * (len(costs) > 1)
        drops = f", dropping {'this round' if lasts == 1 else 'in ' + counted(lasts, 'round')}" if lasts else ""
        yield f"{'Even out of the fire' if in_fire else 'Left alone'}, {_burn(names)} for {cost}{drops}."


def kindling_notes(scene: QagsScene, damage: Mapping[Who, Spread]) -> Iterator[str]:
    """What fire damage that is yet to be dealt would go on to cost."""
    alike: dict[str, list[str]] = {}

    @cache
    def cost_of(ofn: int, armor: int) -> int:
        return sum(burns(capped(ofn), armor, scene.house))

    for who, spread in damage.items():
        sheet = scene.sheet(who)
        after = {n: cost_of(sheet.ofn + n, sheet.armor) for n in spread if n}
        least, most = min(after.values(), default=0), max(after.values(), default=0)
        if most:
            drops = total(spread[n] for n, cost in after.items() if n + cost >= sheet.hp)
            span = f"{least:,}" if least == most else f"{least:,}–{most:,}"
            told = f"for {span}" + f"; drops {percent(drops)} in all" * bool(drops and sheet.hp)
            alike.setdefault(told, []).append(scene.name(who))
    for cost, names in alike.items():
        yield f"If set alight, {_burn(names)} {cost}."
