"""The pieces from which a rule set lays out the player screen. They hold no ids and no secrets."""

from typing import Literal

from tracker.model.gm_summary import Chip
from tracker.model.records import Record

FACE_DOWN = "face-down"
EMPTY_HAND = "empty"
HEALTH_WORDS = ("Down", "Badly hurt", "Hurt", "Unhurt")


class Health(Record, frozen=True):
    """As much of someone's health as their team's setting shows."""

    text: str = ""
    fraction: float | None = None

    def is_below(self, other: "Health") -> bool:
        """Whether it is plainly worse. Health shown in two different ways is not compared."""
        if self.fraction is not None and other.fraction is not None:
            return bool(self.text) == bool(other.text) and self.fraction < other.fraction
        in_words = self.text in HEALTH_WORDS and other.text in HEALTH_WORDS
        return in_words and HEALTH_WORDS.index(self.text) < HEALTH_WORDS.index(other.text)


class Portrait(Record, frozen=True, cache_hash=True):
    """One combatant, as players see them."""

    name: str
    team: str | None
    color: int
    group: str | None = None
    health: Health | None = None
    status: str = "up"
    chips: tuple[Chip, ...] = ()
    card: str | None = None
    """A card such as "10H", `FACE_DOWN`, `EMPTY_HAND`, or None where no card belongs."""
    done: bool = False
    note: str = ""
    """Such as "fights Thug 2"."""
    players: bool = False
    """On a players' team."""
    resources: tuple[str, ...] = ()
    """What a player has left to spend, such as "2 Anchors"."""
    monogram: str = ""
    """Differs from everyone else's in sight."""
    image_hash: str | None = None


class Band(Record, frozen=True):
    """A side, a step, or a stretch of the order."""

    portraits: tuple[Portrait, ...]
    label: str = ""
    mark: Literal["now", "next", "done", "winner"] | None = None
    note: str = ""


class Facing(Record, frozen=True):
    """Who goes for whom. The numbers are places in `Stage.portraits`, since two may share a name."""

    actor: int
    targets: tuple[int, ...]
    doing: str = "fights"
    mutual: bool = True
    """A melee, as opposed to a shot."""
    now: bool = False
    """The exchange that the table plays next."""
    ended: bool = False
    """Someone in it has fallen since it was played this round. A long list keeps its row, so that no other moves."""


class Stage(Record, frozen=True):
    """`sides`: two bands face each other. `steps` and `order`: the bands act in turn, unless it is `by_teams`."""

    layout: Literal["sides", "steps", "order"]
    heading: str
    bands: tuple[Band, ...] = ()
    banner: str = ""
    """Such as the count, the winner or a hazard."""
    count: int | None = None
    """How far a count to three has got."""
    saying: str = ""
    """What someone has said, such as the winner's order. Shown under the sides."""
    by_teams: bool = False
    """There is no order of turns, so the teams are shown side against side."""
    facings: tuple[Facing, ...] = ()
    """Who faces whom, if it is `by_teams`."""
    decided: bool = False
    """The fight is over, and `banner` says how it ended."""

    @property
    def portraits(self) -> list[Portrait]:
        """Everyone, band by band."""
        return [each for band in self.bands for each in band.portraits]


class Span(Record, frozen=True):
    """A stretch of a sentence. A name has its team's `color`."""

    text: str
    color: int | None = None


class ShownDie(Record, frozen=True):
    """A roll that the whole table saw, in the `color` of its owner's team."""

    value: int
    sides: int
    color: int
    by: str = ""
    """Its owner's name, as players know it."""


class ResultLine(Record, frozen=True):
    """A sentence of the last result, with the dice or the card that led to it."""

    spans: tuple[Span, ...]
    about_players: bool = False
    """It names someone on a players' team, so it must never be left out for want of room."""
    dice: tuple[ShownDie, ...] = ()
    card: str | None = None
    against_death: bool = False
    """One of the dice is a roll against death, which the sentence does not say."""

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans)
