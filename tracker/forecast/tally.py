"""Counting how fights ended. All is whole numbers, so the order in which they come in makes no difference."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from math import sqrt
from typing import Any

from tracker.forecast.plan import ForecastPlan
from tracker.forecast.tactics import tactics_of
from tracker.forecast.verdict import ExpectedCost, Verdict, judged
from tracker.model.gm_summary import Reserve, Tone
from tracker.model.records import Record, Who
from tracker.odds import percent, percents
from tracker.text.sentences import listing

MOST_ROUNDS = 200
_Z_95 = 1.96


class Ending(Record, frozen=True):
    winner: int | None
    """The place of the one side left standing."""
    rounds: int | None
    """Counting the one in progress. None if the fight was cut off."""
    fallen: tuple[Who, ...]
    deaths: int = 0
    """This and the rest are what it cost the party."""
    health_lost: int = 0
    spent: tuple[tuple[Reserve, int], ...] = ()


@dataclass
class ForecastTally:
    fights: int = 0
    cut_off: int = 0
    wins: Counter[int] = field(default_factory=Counter)
    falls: Counter[Who] = field(default_factory=Counter)
    lengths: Counter[int] = field(default_factory=Counter)
    deaths: int = 0
    health_lost: int = 0
    spent: Counter[Reserve] = field(default_factory=Counter)

    def count(self, ending: Ending) -> None:
        self.deaths += ending.deaths
        self.health_lost += ending.health_lost
        self.spent.update(dict(ending.spent))
        self.fights += 1
        self.falls.update(ending.fallen)
        if ending.rounds is None:
            self.cut_off += 1
        else:
            self.lengths[ending.rounds] += 1
        if ending.winner is not None:
            self.wins[ending.winner] += 1

    def __add__(self, other: "ForecastTally") -> "ForecastTally":
        counters = (self.wins + other.wins, self.falls + other.falls, self.lengths + other.lengths)
        cost = (self.deaths + other.deaths, self.health_lost + other.health_lost, self.spent + other.spent)
        return ForecastTally(self.fights + other.fights, self.cut_off + other.cut_off, *counters, *cost)

    def share(self, count: int) -> float:
        return count / self.fights if self.fights else 0.0

    def margin(self, count: int) -> float:
        """The 95% margin of error of a share: the farther end of Wilson's interval, which holds at 0 and 1 too."""
        if not self.fights:
            return 1.0
        share, pull = self.share(count), _Z_95**2 / self.fights
        half = sqrt(pull * share * (1 - share) + pull**2 / 4) / (1 + pull)
        return half + abs((share + pull / 2) / (1 + pull) - share)

    def with_margin(self, count: int) -> str:
        """Such as "62% ± 3.1"."""
        return self._plus_or_minus(percent(self.share(count)), count)

    def endings_with_margins(self, sides: int) -> list[str]:
        """Each side's wins, then nobody left, then cut off, in figures that add up to 100."""
        counts = [*(self.wins[place] for place in range(sides)), self.nobody, self.cut_off]
        return list(map(self._plus_or_minus, self._percents(counts), counts))

    def length_percents(self) -> dict[int, str]:
        """For each number of rounds, in order. With the fights that were cut off, they add up to 100."""
        lengths = sorted(self.lengths)
        return dict(zip(lengths, self._percents([*(self.lengths[n] for n in lengths), self.cut_off]), strict=False))

    def _percents(self, counts: list[int]) -> list[str]:
        return percents([Fraction(count, self.fights or 1) for count in counts])

    def _plus_or_minus(self, figure: str, count: int) -> str:
        return f"{figure} ± {max(0.1, 100 * self.margin(count)):.1f}"

    @property
    def nobody(self) -> int:
        """Fights that ended with no one left standing."""
        return self.fights - self.cut_off - self.wins.total()

    @property
    def mean_rounds(self) -> float:
        """A fight that was cut off counts as `MOST_ROUNDS`."""
        return self.share(sum(length * n for length, n in self.lengths.items()) + self.cut_off * MOST_ROUNDS)

    def size_in_words(self) -> str:
        return "1 fight" if self.fights == 1 else f"{self.fights:,} fights"

    def length_in_words(self) -> str:
        ended = self.lengths.total()
        if not ended:
            return "No fight came to an end."
        if self.lengths[0] == self.fights:
            return "The fight is already decided."
        mean = sum(length * n for length, n in self.lengths.items()) / ended
        return f"{'A fight that ends' if self.cut_off else 'It'} takes {mean:.1f} rounds on average."

    def cut_off_in_words(self) -> str:
        if not self.cut_off:
            return ""
        return f"{self.cut_off:,} of {self.fights:,} were cut off, as they would not end within {MOST_ROUNDS} rounds."


def verdict_of(plan: ForecastPlan, tally: ForecastTally) -> Verdict:
    scene, sides = plan.scene(), [plan.sides[place] for place in plan.party_sides]
    glances = {who: plan.rules.glance(scene, who) for side in sides for who in side.members}
    standing = [who for who, glance in glances.items() if glance.standing]
    health = sum(glance.health[0] for glance in glances.values() if glance.health and glance.standing)
    most_spent = sorted(tally.spent, key=lambda each: (-tally.spent[each], each))
    cost = ExpectedCost(
        len(standing),
        tally.share(sum(tally.falls[who] for who in standing)),
        tally.share(tally.deaths),
        tally.share(tally.health_lost) / health if health else 0.0,
        tuple((each, tally.share(tally.spent[each])) for each in most_spent),
    )
    chance = tally.share(sum(tally.wins[place] for place in plan.party_sides))
    judgement: tuple[str, Tone] = judged(chance, cost)
    if tally.lengths[0] == tally.fights:
        judgement = "Already decided", "muted"
    elif 2 * tally.cut_off > tally.fights:
        judgement = "A stalemate", "warn"
    return Verdict(*judgement, listing(side.name for side in sides), chance, cost)


def report(plan: ForecastPlan, tally: ForecastTally) -> dict[str, Any]:
    """What `fracas forecast --json` prints."""
    wins = [(side, tally.wins[place]) for place, side in enumerate(plan.sides)]
    # Allied teams divide their side's wins, so that every team has a key and the shares still add up to 1.
    parts = {name: (count, len(side.allies) or 1) for side, count in wins for name in side.allies or (side.name,)}
    return {
        "fights": tally.fights,
        "win": {name: tally.share(count) / teams for name, (count, teams) in parts.items()},
        "margin": {name: round(tally.margin(count) / teams, 6) for name, (count, teams) in parts.items()},
        "sides": {side.name: tally.share(count) for side, count in wins},
        "nobody": tally.share(tally.nobody),
        "cut_off": tally.share(tally.cut_off),
        "drop": {each.name: tally.share(tally.falls[each.id]) for each in plan.encounter.combatants},
        "rounds": tally.mean_rounds,
        "lengths": {str(length): tally.share(n) for length, n in sorted(tally.lengths.items())},
        "tactic": plan.aim,
        "seed": plan.seed,
        "estimate": True,
        **verdict_of(plan, tally).as_json(),
    } | tactics_of(plan.rules).figures(plan.scene())
