"""High card's sheet and table."""

from typing import Annotated

from msgspec import Meta
from msgspec.structs import replace

from tracker.model.cards import RANKS, Card
from tracker.model.records import About, Record, Text, Who, always_written
from tracker.scene.scene import Scene


class Sheet(Record, frozen=True, omit_defaults=True):
    card: Annotated[
        Card | None,
        About("The combat rank. Blank while the player holds it", synonyms=("combat card", "rank", "combat rank")),
    ] = always_written(None)
    object: Annotated[bool, About("A thing: it can be fought, but never calls combat or supports")] = always_written(
        False
    )
    order: Annotated[
        Text | None,
        About(
            "The order that they must obey, after a lost fight. Players read it unless it is secret",
            example="Give up your seat",
        ),
    ] = always_written(None)
    last_public_order: Annotated[Text | None, About("What players read while `order` is secret", internal=True)] = None


class Side(Record, frozen=True):
    """A main combatant and their supporters. `card` and `total` are fixed at "three"."""

    main: Who
    supporters: tuple[Who, ...] = ()
    card: Card | None = None
    total: int | None = None

    @property
    def members(self) -> tuple[Who, ...]:
        return (self.main, *self.supporters)


class Table(Record, frozen=True, omit_defaults=True):
    sides: Annotated[tuple[Side, ...], Meta(max_length=2)] = always_written(())
    """The caller's, then the other. Empty when there is no fight."""
    count: Annotated[int, Meta(ge=0, le=2)] = always_written(0)
    order: Text | None = always_written(None)
    last_public_fight: "Table | None" = None
    """Stays on the player screen during a hidden fight, which would otherwise show by clearing it."""

    def __post_init__(self) -> None:
        if len(self.sides) == 1:
            raise ValueError("A fight has two sides")
        if len({each is None for side in self.sides for each in (side.card, side.total)}) > 1:
            raise ValueError("Both sides have a card and a total, or neither has")

    @property
    def resolved(self) -> bool:
        return bool(self.sides) and self.sides[0].total is not None

    @property
    def counting(self) -> bool:
        return bool(self.sides) and not self.resolved

    @property
    def result(self) -> tuple[Side, Side] | None:
        """The winning and the losing side. None before "three", and on a draw."""
        if not self.resolved or self.sides[0].total == self.sides[1].total:
            return None
        loser, winner = sorted(self.sides, key=lambda side: side.total or 0)
        return winner, loser

    def side_of(self, who: Who) -> Side | None:
        return next((side for side in self.sides if who in side.members), None)


class HouseRules(Record, frozen=True):
    show_cards: Annotated[
        bool, About("Players see the cards and totals of a fight. A rank stays in use all game, so this gives it away.")
    ] = False


HighCardScene = Scene[Sheet, Table, HouseRules]


def is_hidden_fight(scene: HighCardScene) -> bool:
    """Players learn nothing of a fight with a hidden main combatant, not even who else takes part."""
    return any(scene[side.main].hidden for side in scene.table.sides)


def fight_in_sight(scene: HighCardScene) -> Table | None:
    """The fight that the player screen shows, without its order if that is secret."""
    table = scene.table
    if is_hidden_fight(scene) or not table.sides:
        return table.last_public_fight
    return replace(table, order=None) if table.order in scene.frame.secret_texts else table


def value(card: Card) -> int:
    """2 to 10 as printed, Jack 11, Queen 12, King 13, Ace 14."""
    return RANKS.index(card.rank) + 2


def total(card: Card, supporters: int) -> int:
    """The main combatant's card, and 1 for each supporter. There is no cap."""
    return value(card) + supporters
