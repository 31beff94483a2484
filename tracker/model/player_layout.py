"""The pieces from which a rule set lays out the player screen. They hold no ids and no secrets."""

from collections.abc import Sequence
from typing import Literal

from tracker.model.gm_summary import Chip
from tracker.model.records import Record, Who
from tracker.scene.scene import AnyScene

FACE_DOWN = "face-down"
EMPTY_HAND = "empty"
HEALTH_WORDS = ("Down", "Badly hurt", "Hurt", "Unhurt")
_BAR_STEPS = 20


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


class Portraits:
    """Makes portraits from a scene that has already lost its secrets."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._colors = scene.team_colors()

    def of(
        self, who: Who, *, chips: Sequence[Chip] = (), card: str | None = None, done: bool = False, note: str = ""
    ) -> Portrait:
        each = self._scene[who]
        glance = self._scene.rules.glance(self._scene, who)
        conditions = [Chip("tag", condition.text) for condition in each.conditions]
        return Portrait(
            name=each.name,
            team=each.team,
            color=self._colors[each.team],
            group=each.group,
            health=self._health(who, glance.health),
            status=glance.status,
            chips=(*chips, *conditions),
            card=card and str(card),
            done=done,
            note=note,
        )

    def shows_numbers(self, who: Who) -> bool:
        """Whether numbers that would give away `who`'s health may be shown."""
        return self._scene.team_of(who).shown_health == "numbers"

    def _health(self, who: Who, health: tuple[int, int] | None) -> Health | None:
        shown = self._scene.team_of(who).shown_health
        if health is None or shown == "nothing":
            return None
        now, most = health
        fraction = min(now / most, 1.0) if most else 0.0
        if shown == "words":
            return Health(HEALTH_WORDS[0 if now <= 0 else 3 if now >= most else 2 if fraction > 0.5 else 1])
        if shown == "bar":
            # An exact fraction such as 7/13 would give both numbers away.
            return Health(fraction=-(-_BAR_STEPS * min(now, most) // most) / _BAR_STEPS if most else 0.0)
        return Health(f"{now}/{most}", fraction)
