"""Sporebound's sheet, table and house rules, and what can be read off them."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import LAST_STEP, Cards, could_be, step_of, unspent
from tracker.model.cards import Card
from tracker.model.encounter import Combatant
from tracker.model.records import About, Count, Name, Positive, Record, Text, Who, always_written
from tracker.scene.scene import Scene
from tracker.text.sentences import fold

PLACEHOLDER_HP = 10

Status = Literal["up", "incapacitated", "escaped", "dead"]
Turn = Literal["none", "set", "due", "taken", "lost"]
ActionKind = Literal["attack", "defend", "interact", "germ", "escape", "refresh", "emergency-refresh", "pass"]
Round = Annotated[int, Meta(ge=1, le=2**31)]
Hand = Annotated[tuple[Card, ...], Meta(max_length=200)]


class DeclaredAction(Record, frozen=True, omit_defaults=True):
    """What someone has declared, kept until their step resolves."""

    kind: ActionKind
    targets: tuple[Who, ...] = ()
    """Whom it is aimed at, who is picked up, or whose Head is taken."""
    value: Count = 0
    germ: Germ | None = None
    discard: Card | None = None
    text: Text | None = None
    move: Name | None = None
    test: bool = False
    against: Card | None = None
    forced: bool = False

    @property
    def effect(self) -> str:
        """A Germ's effect, or else the kind."""
        return self.germ.effect if self.germ else self.kind


class Sheet(Record, frozen=True):
    hp: Annotated[Count, About("Never below 0", "HP", ("hit points", "health", "current hp"))] = PLACEHOLDER_HP
    max_hp: Annotated[Positive, About("Full HP", "Max HP", ("maximum hp", "hp max", "full hp"))] = PLACEHOLDER_HP
    defense: Annotated[
        Count, About("Temporary HP: lost first, and gone at the end of the round", synonyms=("defence",), fleeting=True)
    ] = 0
    hand: Annotated[
        Hand | None,
        About("Such as AH,5S,KD. Blank if it is not tracked", synonyms=("cards", "hand of cards"), example="AH 5S KD"),
    ] = None
    spent: Annotated[Hand, About("The cards of the hand that have been spent", "Spent cards", fleeting=True)] = ()
    anchors: Annotated[Count, About("How many Anchors are usable", synonyms=("anchor", "usable anchors"))] = 0
    exhausted_anchors: Annotated[
        Count, About("Anchors that are exhausted", "Exhausted Anchors", ("exhausted", "anchors exhausted"))
    ] = 0
    crisis_anchors: Annotated[
        Count, About("Anchors that are in crisis", "Anchors in crisis", ("in crisis", "anchors in crisis"))
    ] = 0
    germs: Annotated[
        tuple[Germ, ...],
        About(
            "Such as Spines:H:attack, or Crown:K:attack:13 for a Royal one",
            synonyms=("germ",),
            example="Spines (Hearts, attack)",
        ),
    ] = ()
    vulnerable: Annotated[bool, About("Cannot Refresh, and can be killed. Stays until it is cleared")] = False
    mortal: Annotated[bool, About("Takes double from hazards and falls")] = False
    zone: Annotated[Name | None, About("Where they are", synonyms=("location", "area", "room"))] = None
    status: Annotated[Status, About("Whether they are still in the fight")] = "up"
    headless: Annotated[bool, About("Someone escaped with their Head", "Lost the Head")] = False

    card: Annotated[Card | None, About("This round's card", read_only=True, fleeting=True)] = None
    flinched: Annotated[bool, About("Lost this round's turn", read_only=True, fleeting=True)] = False
    immune: Annotated[bool, About("Flinched last round, so cannot in this", read_only=True, fleeting=True)] = False
    escapes_after: Annotated[
        Round | None, About("The round at whose end they are out", "Escapes after round", read_only=True, fleeting=True)
    ] = None
    carrying: Annotated[Who | None, About("Whom they carry", read_only=True, fleeting=True)] = None
    carried_by: Annotated[Who | None, About("Who carries them", read_only=True, fleeting=True)] = None
    head: Annotated[Who | None, About("Whose Head they take as they escape", "Takes the Head of", fleeting=True)] = None

    turn: Annotated[Turn, About("Set before the reveal; then due, and taken or lost", internal=True)] = "none"
    action: Annotated[DeclaredAction | None, About("Declared, and not yet resolved", internal=True)] = None
    presence: Annotated[
        Literal["absent", "stayed", "moved"], About("Where they have been since the reveal", internal=True)
    ] = "absent"
    last_target: Annotated[Who | None, About("Whom they last attacked", internal=True)] = None

    @property
    def left(self) -> Cards | None:
        """The unspent cards, this round's among them until its turn is over. None if the hand is not tracked."""
        return None if self.hand is None else unspent(self.hand, self.spent)

    def holds(self, card: Card, beside: Card | None = None) -> bool:
        """Whether `card` can be played, with `beside` already on the table."""
        return self.hand is None or bool(could_be(self.hand, (*self.spent, beside) if beside else self.spent, card))

    def identify(self, card: Card) -> Card:
        """`card` with its suit, if the hand leaves no doubt."""
        if card.suit or self.hand is None:
            return card
        options = could_be(self.hand, self.spent, card)
        return options[0] if len(options) == 1 else card

    def spending(self, card: Card | None) -> Cards:
        """The spent cards, once `card` is among them."""
        return (*self.spent, card) if card and self.hand and self.holds(card) else self.spent


class Zone(Record, frozen=True):
    name: Name
    hazard: Count = 0


class Table(Record, frozen=True):
    round: Round = 1
    revealed: bool = False
    hazard: Count = 0
    """The one that is everywhere."""
    zones: tuple[Zone, ...] = ()
    """Those that were named for their own sake. A Zone also exists while someone is in it."""
    announced: Name | None = None
    """The winner of whom the log has told."""
    arbitration: Text | None = None
    """The terms on which the fight ended."""


class HouseRules(Record, frozen=True, omit_defaults=True):
    defense_pool: Annotated[
        Literal["shared", "each"],
        About("Simultaneous attacks share one pool of Defense, or each meets the whole pool", "Defense pool"),
    ] = always_written("shared")
    flinch: Annotated[
        Literal["no-defense", "hp-lost"],
        About("Only a target with no Defense Flinches, or also one whose Defense an attack gets through"),
    ] = always_written("no-defense")
    hazard_defense: Annotated[
        Literal["absorbs", "cleared"],
        About("Defense absorbs a hazard, or is gone before it strikes", "Defense against hazards"),
    ] = always_written("absorbs")
    test_tie: Annotated[
        Literal["passes", "fails"], About("What an equal value does in a Simple Test", "A tied test")
    ] = always_written("passes")
    helper: Annotated[
        Literal["acts-last", "loses-turn"],
        About("Someone who helps with a test then acts with an empty hand, or not at all", "A helper"),
    ] = always_written("acts-last")
    spent_cards: Annotated[
        Literal["come-back", "stay-spent"],
        About("Spent cards come back for the next fight, or stay spent until a Refresh or a rest", "Between fights"),
    ] = "come-back"


SporeScene = Scene[Sheet, Table, HouseRules]


def current_step(scene: SporeScene) -> tuple[int, list[Who]]:
    """The lowest step that still has a turn to take, and who is in it. Nobody, when no turn remains."""
    lowest, members = LAST_STEP, []
    for each in scene:
        if each.sheet.turn == "due":
            step = step_of(each.sheet.card)
            if step == lowest:
                members.append(each.id)
            elif step < lowest:
                lowest, members = step, [each.id]
    return lowest, members


def steps(scene: SporeScene, turns: tuple[Turn, ...] = ("due",)) -> dict[int, list[Who]]:
    """Who is in each step, in order. By default, only those whose step has not resolved."""
    found: dict[int, list[Who]] = {}
    for each in scene:
        if each.sheet.turn in turns:
            found.setdefault(step_of(each.sheet.card), []).append(each.id)
    return dict(sorted(found.items()))


def winner(scene: SporeScene) -> str | None:
    """The one team with anyone up, when there are two or more."""
    standing = {each.team for each in scene if each.team and each.sheet.status == "up"}
    if len(standing) == 1 and any(each.team and each.team not in standing for each in scene):
        return standing.pop()
    return None


def exhausted(scene: SporeScene) -> bool:
    """Whether nobody who is up has a card or either Refresh left, so that only Arbitration can end the fight."""
    sheets = [each.sheet for each in scene if each.sheet.status == "up"]
    return bool(sheets) and all(sheet.left == () and sheet.vulnerable and not sheet.anchors for sheet in sheets)


def across_the_table(scene: SporeScene, who: Who, other: Who) -> bool:
    """One is a player's and the other the GM's. Two teams of the GM's are seldom each other's foes."""
    return scene.team_of(who).players != scene.team_of(other).players


def same_zone(one: str | None, other: str | None) -> bool:
    return one == other or (one is not None and other is not None and fold(one) == fold(other))


def in_sight(scene: SporeScene, zone: str) -> bool:
    """Whether anyone whom the players see is there. They may not know of any other Zone."""
    return any(not each.hidden and same_zone(each.sheet.zone, zone) for each in scene)


def zones(scene: SporeScene) -> list[Zone]:
    """Every Zone: those that were named, then those that only have someone in them."""
    found = {fold(zone.name): zone for zone in scene.table.zones}
    for name in sorted({each.sheet.zone for each in scene if each.sheet.zone}):
        found.setdefault(fold(name), Zone(name))
    return list(found.values())


def find_zone(scene: SporeScene, name: str) -> Zone | None:
    return next((zone for zone in zones(scene) if same_zone(zone.name, name)), None)


def germ_names(each: Combatant[Sheet]) -> list[str]:
    return [germ.name for germ in each.sheet.germs]
