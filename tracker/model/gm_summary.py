"""How a rule set describes a combatant to the roster, without knowing how it is drawn."""

from typing import Literal

from tracker.model.records import Record

Tone = Literal["plain", "good", "warn", "bad", "fire", "guard", "accent", "muted"]

FLED = "fled"


class Chip(Record, frozen=True):
    """A small badge. `icon` is the name of a file in `resources/icons`."""

    icon: str
    text: str = ""
    tone: Tone = "plain"
    meaning: str = ""
    """In words, for a tooltip and a screen reader."""
    label: str = ""
    """What players read, such as "On fire 4", where `text` would not be clear without the icon."""


class Column(Record, frozen=True):
    """A field of the sheet that has a column in the roster, where it is edited in place."""

    field: str
    title: str
    style: Literal["health", "number", "chip", "card", "text"] = "number"
    icon: str = ""
    tone: Tone = "plain"


class Glance(Record, frozen=True):
    """The GM's summary of one combatant."""

    health: tuple[int, int] | None = None
    """Now and at most. None in a game without it."""
    status: str = "up"
    acted: bool = False
    chips: tuple[Chip, ...] = ()
    note: str = ""
    """A few words after the name, such as "fights Goon 1, 3"."""
    unset: tuple[str, ...] = ()
    """The columns whose defaults nobody has confirmed. The rules use them, but they are not shown as if known."""
    health_unset: bool = False

    @property
    def shown_health(self) -> tuple[int, int] | None:
        return None if self.health_unset else self.health

    @property
    def standing(self) -> bool:
        return self.status == "up"


class Reserve(Record, frozen=True, order=True):
    """Something that is spent in a fight, such as an Anchor. Reports and forecasts count it as the fight's cost."""

    one: str
    many: str
    lasting: bool = False
    """Losing one weighs as much as a fall does, since no rest brings it back."""

    def counted(self, count: int) -> str:
        return f"{count:,} {self.one if count == 1 else self.many}"


TURN_BACK = Chip("", "Turn back", "accent", "Gets a turn back, which counts as a Pass unless it is played")
HIDDEN = Chip("hidden", "Hidden", "muted", "Hidden from the players")


def alias_chip(alias: str) -> Chip:
    return Chip("eye", alias, "muted", f"Players see: {alias}")
