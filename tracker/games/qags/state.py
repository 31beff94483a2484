"""The sheet, the table and the house rules of QAGS."""

import re
from typing import Annotated, Literal, Self

from msgspec import Meta

from tracker.games.qags.weapons import UNARMED, Weapon, split_sum
from tracker.model.may_flee import MayFlee
from tracker.model.records import (
    MAX_NAME,
    MAX_NUMBER,
    About,
    Count,
    Name,
    Notation,
    Number,
    Positive,
    Record,
    Who,
    always_written,
)
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

PLACEHOLDER = 11
USUAL_DROP = 2
MOST_MELEES = 4

Status = Literal["up", "dying", "stable", "dead"]
Stance = Literal["melee", "ranged", "dodge"]
PairingKind = Literal["melee", "shoot", "area", "close"]


class Rating(Notation):
    """What someone rolls against: a Number, or a Word with any Skills, such as `Ninja+Swords`."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        usual = text.strip().casefold() in ("", "none")
        return cls("Body" if usual else "+".join(split_sum(text, "A Word with its Skills")))

    @classmethod
    def examples(cls) -> tuple[str, ...]:
        return ("Body", "Brain", "Nerve")


BODY = Rating("Body")


class Affliction(Notation):
    """Slow harm: `poison:3`, or `poison:3/1` for one that falls by 1 a round instead of 2."""

    __slots__ = ()

    @classmethod
    def of(cls, name: str, number: int, drop: int) -> Self:
        return cls(f"{name}:{number}" + (f"/{drop}" if drop != USUAL_DROP else ""))

    @classmethod
    def parse(cls, text: str) -> Self:
        found = re.fullmatch(r"([^\x00-\x1f]+?)(?: ?: ?| )([0-9]{1,4})(?: ?/ ?([0-9]{1,4}))?", " ".join(text.split()))
        if not found or not int(found[2]) or len(found[1]) > MAX_NAME:
            raise Refusal(f"An affliction is written as poison:3, or poison:3/1 with its drop, not {quoted(text)}.")
        return cls.of(found[1], int(found[2]), int(found[3] or USUAL_DROP))

    @property
    def name(self) -> str:
        return self.rpartition(":")[0]

    @property
    def number(self) -> int:
        return int(self.rpartition(":")[2].partition("/")[0])

    @property
    def drop(self) -> int:
        return int(self.rpartition(":")[2].partition("/")[2] or USUAL_DROP)


class Pairing(Record, frozen=True, omit_defaults=True):
    """An exchange that a combatant starts, round after round."""

    kind: PairingKind
    targets: Annotated[tuple[Who, ...], Meta(min_length=1)]
    shooters: tuple[Who, ...] = ()
    """Who fire point-blank in a melee."""
    focus: Who | None = None
    done: bool = False


class Closing(Record, frozen=True):
    """The way to a shooter."""

    target: Who
    needs: Positive
    made: Count = 0


class Habit(Record, frozen=True, omit_defaults=True):
    """What was used last in a stance, where that was not the usual."""

    stance: Stance
    word: Rating | None = None
    weapon: Weapon | None = None


def _internal(what: str) -> About:
    return About(what, internal=True, fleeting=True)


class Sheet(MayFlee, frozen=True, omit_defaults=True):
    body: Annotated[Count, About("Strength, speed and toughness", synonyms=("bod",))] = always_written(PLACEHOLDER)
    brain: Annotated[Count, About("Wits and learning", synonyms=("brains",))] = always_written(PLACEHOLDER)
    nerve: Annotated[Count, About("Cool and charm", synonyms=("nerves",))] = always_written(PLACEHOLDER)
    words: Annotated[
        dict[Name, Count],
        About("Job, Gimmick and others, as Ninja 14, Lucky 12", synonyms=("job", "gimmick"), example="Pirate 14"),
    ] = always_written({})
    skills: Annotated[dict[Name, Number], About("Each adds to a Number, as Swords +2", example="Fencing +2")] = (
        always_written({})
    )
    melee: Annotated[
        Rating, About("Usually rolled hand to hand: a Number, or Ninja+Swords", synonyms=("hand to hand", "fight"))
    ] = always_written(BODY)
    ranged: Annotated[Rating, About("Usually rolled to shoot", synonyms=("shoot", "shooting"))] = always_written(BODY)
    dodge: Annotated[Rating, About("Usually rolled against a shot", synonyms=("dodging",))] = always_written(BODY)
    hp: Annotated[
        Count,
        About("Health Points now", label="HP", synonyms=("health points", "health", "hit points", "current hp")),
    ] = always_written(PLACEHOLDER)
    max_hp: Annotated[
        Count,
        About(
            "Health Points when unhurt; Body unless given",
            label="Max HP",
            synonyms=("maximum hp", "hp max", "max health", "max health points", "max hit points"),
        ),
    ] = always_written(PLACEHOLDER)
    melee_weapon: Annotated[
        Weapon,
        About(
            "Adds to damage hand to hand: Cutlass +3, big pointy, broadsword",
            synonyms=("weapon",),
            example="Cutlass +3",
        ),
    ] = always_written(UNARMED)
    ranged_weapon: Annotated[
        Weapon,
        About(
            "Adds to the damage of a shot: 9mm, 2+fire",
            synonyms=("gun", "missile", "missile weapon", "firearm"),
            example="Pistol +2",
        ),
    ] = always_written(UNARMED)
    armor: Annotated[
        Count, About("Comes off the damage of each hit", synonyms=("armour", "ar", "armor rating", "armour rating"))
    ] = always_written(0)
    cover: Annotated[Count, About("Hard cover, which adds to armor", synonyms=("hard cover",))] = always_written(0)
    ofn: Annotated[
        Count,
        About(
            "The On Fire Number: damage at each end of a round",
            label="On fire",
            synonyms=("on fire number",),
            fleeting=True,
        ),
    ] = always_written(0)
    in_fire: Annotated[
        Count | None, About("The Difficulty Number of the fire that they stand in", label="In a fire", fleeting=True)
    ] = always_written(None)
    afflictions: Annotated[
        tuple[Affliction, ...],
        About("Slow harm, as poison:3, or poison:3/1 to fall by 1", fleeting=True, example="poison 3"),
    ] = always_written(())
    important: Annotated[bool, About("Gets a roll against death")] = always_written(False)
    huge: Annotated[bool, About("Can be fought by more than four")] = always_written(False)
    yum_yums: Annotated[Count, About("What they buy is up to the GM", label="Yum Yums", synonyms=("yy",))] = (
        always_written(0)
    )
    status: Annotated[Status, About("The dying and the stable are helpless")] = always_written("up")
    busy: Annotated[bool, About("Putting themselves out for the rest of the round", fleeting=True)] = always_written(
        False
    )
    declaration: Annotated[Name | None, About("What they have said they will do", fleeting=True)] = always_written(None)

    declared_rounds: Annotated[Positive, _internal("How many rounds the declared action still takes")] = always_written(
        1
    )
    declared_ranged: Annotated[bool, _internal("The declared action is a ranged attack")] = always_written(False)
    started: Annotated[bool, _internal("Has started an action, or dealt damage in a melee, this round")] = (
        always_written(False)
    )
    exposed: Annotated[bool, _internal("Has rolled against a fire this round")] = always_written(False)
    fought: Annotated[tuple[Who, ...], _internal("Whom they have fought hand to hand this round")] = always_written(())
    melees: Annotated[Count, _internal("How many melees this round, counting those against anyone since removed")] = (
        always_written(0)
    )
    pairings: Annotated[tuple[Pairing, ...], _internal("The exchanges that they start")] = always_written(())
    closing: Annotated[tuple[Closing, ...], _internal("The shooters whom they have yet to reach")] = always_written(())
    habits: Annotated[tuple[Habit, ...], _internal("The Words and weapons used last")] = always_written(())
    hp_was_typed: Annotated[bool, _internal("HP and Body look like placeholders, but the GM gave that HP")] = False
    fled: Annotated[bool, About("Has got away", read_only=True, fleeting=True)] = False

    @property
    def helpless(self) -> bool:
        return self.status in ("dying", "stable")

    @property
    def protection(self) -> int:
        return self.armor + self.cover

    @property
    def acted(self) -> bool:
        """The tick. One melee holds both sides' attacks, so it ticks both."""
        return self.started or (bool(self.fought) and self.status == "up")

    @property
    def surrounded(self) -> bool:
        """Has had as many melees this round as there is room for."""
        return self.melees >= MOST_MELEES and not self.huge

    def habit(self, stance: Stance) -> Habit:
        return next((each for each in self.habits if each.stance == stance), None) or Habit(stance)

    def closing_on(self, target: Who) -> Closing | None:
        return next((each for each in self.closing if each.target == target), None) if self.closing else None


class Table(Record, frozen=True):
    round: Annotated[int, Meta(ge=1, le=2**53)] = 1
    order: tuple[Who, ...] = ()
    """The GM's order of action. Empty for the default: ranged attacks first, then the roster's order."""


class HouseRules(Record, frozen=True):
    tie: Annotated[
        Literal["nobody", "higher-number"],
        About("Who wins when two successes are equal: nobody, or the higher modified Number, by 0", label="Ties"),
    ] = "nobody"
    fire_order: Annotated[
        Literal["burn-first", "drop-first"],
        About("Whether the On Fire Number hurts before it falls by 2 at the end of a round, or after"),
    ] = "burn-first"
    armor_stops_burning: Annotated[bool, About("Armor, but not cover, comes off the damage of being on fire")] = False
    outnumbered_hits: Annotated[
        Literal["all", "first"],
        About("Whether a combatant can deal damage in all melees of a round, or only the first"),
    ] = "all"


QagsScene = Scene[Sheet, Table, HouseRules]


def capped(number: int) -> int:
    """Within what a sheet can hold."""
    return max(0, min(number, MAX_NUMBER))
