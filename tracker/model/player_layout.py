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


class Portrait(Record, frozen=True):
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


class Band(Record, frozen=True):
    """A side, a step, or a stretch of the order."""

    portraits: tuple[Portrait, ...]
    label: str = ""
    mark: Literal["now", "next", "done", "winner"] | None = None
    note: str = ""


class Stage(Record, frozen=True):
    """`sides`: two bands face each other. `steps`: each band is a row. `order`: one portrait a row."""

    layout: Literal["sides", "steps", "order"]
    heading: str
    bands: tuple[Band, ...] = ()
    banner: str = ""
    """Such as the count, the winner or a hazard."""
    count: int | None = None
    """How far a count to three has got."""
    saying: str = ""
    """What someone has said, such as the winner's order. Shown under the sides."""
