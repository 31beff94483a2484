"""What a forecast means for the party: a verdict in words, and the cost to be expected."""

from typing import Any

from tracker.model.gm_summary import Reserve, Tone
from tracker.model.records import Record
from tracker.odds import percent
from tracker.text.sentences import listing

_BY_CHANCE: tuple[tuple[float, str, Tone], ...] = (
    (0.1, "Almost certain defeat", "bad"),
    (0.4, "A likely defeat", "bad"),
    (0.6, "A toss-up", "bad"),
    (0.8, "A risky fight", "warn"),
)
_COSTLY_LOSSES = 0.5
_COSTLY_SHARE_DOWN = 0.25
_FAIR_SHARE_OF_HEALTH = 0.25
_WORTH_TELLING = 0.05
_MOST_TOLD = 4


class ExpectedCost(Record, frozen=True):
    """Means over all the fights, won or lost. What the party has lost already is no part of it."""

    standing: int
    """How many of the party are up now."""
    down: float
    """How many of those are down at the end, dead or not."""
    deaths: float
    health: float
    """The share of the party's present health that is gone at the end."""
    spent: tuple[tuple[Reserve, float], ...]

    @property
    def parts(self) -> list[str]:
        """Such as "2.6 Anchors", without those that would round to nothing."""
        amounts = [*((reserve.many, mean) for reserve, mean in self.spent[:_MOST_TOLD]), ("deaths", self.deaths)]
        return [f"{mean:.1f} {what}" for what, mean in amounts if mean >= _WORTH_TELLING]


class Verdict(Record, frozen=True):
    words: str
    tone: Tone
    party: str
    chance: float
    cost: ExpectedCost

    @property
    def cost_in_words(self) -> str:
        cost = self.cost
        parts = [*cost.parts, *([f"{percent(cost.health)} of their health"] if cost.health else [])]
        told = f"On average it costs {self.party} {listing(parts) or 'nothing'}."
        return f"{told} {cost.down:.1f} of {cost.standing} end up down." if cost.down >= _WORTH_TELLING else told

    def as_json(self) -> dict[str, Any]:
        cost = self.cost
        spent = {reserve.many: mean for reserve, mean in cost.spent}
        figures = {"deaths": cost.deaths, "down": cost.down, "health": cost.health, "spent": spent}
        return {"verdict": self.words, "party": self.party, "cost": figures}


def judged(chance: float, cost: ExpectedCost) -> tuple[str, Tone]:
    for below, words, tone in _BY_CHANCE:
        if chance < below:
            return words, tone
    losses = cost.deaths + sum(mean for reserve, mean in cost.spent if reserve.lasting)
    if losses >= _COSTLY_LOSSES or cost.down >= _COSTLY_SHARE_DOWN * cost.standing:
        return "A costly win", "warn"
    return "An easy win" if chance >= 0.95 and cost.health < _FAIR_SHARE_OF_HEALTH else "A likely win", "good"
