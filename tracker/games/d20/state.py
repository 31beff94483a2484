"""The sheet, the table and the house rules of d20."""

from typing import Annotated, Literal

from msgspec import Meta

from tracker.games.d20.abilities import ABILITIES, Ability, modifier
from tracker.games.d20.action_text import Action
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.figures import Challenge, Counter
from tracker.model.dice import Dice
from tracker.model.encounter import Combatant
from tracker.model.may_flee import MayFlee
from tracker.model.records import About, Count, Name, Number, Positive, Record, Text, Who, always_written
from tracker.scene.scene import Scene

DEATH_SAVES = 3
UNSET = 10

Status = Literal["up", "dying", "stable", "dead"]
Moment = Literal["start", "end"]
DeathSaves = Annotated[int, Meta(ge=0, le=DEATH_SAVES)]


class Effect(Record, frozen=True, omit_defaults=True):
    """How a condition ends, and what it deals. The condition lasts while any effect has its name."""

    text: Name
    turns: Positive | None = None
    ends: Moment = "end"
    of: Who | None = None
    """Whose turns count. None is the bearer."""
    fresh: bool = False
    """It was given in the turn that is running, which does not count."""
    save: Ability | None = None
    dc: Count | None = None
    magical: bool = False
    held_by: Who | None = None
    damage: DamageRoll | None = None
    lapsed: bool = False
    """Whoever held it has left."""


def _internal(what: str) -> About:
    return About(what, internal=True, fleeting=True)


def _ability(name: str) -> About:
    return About(f"{name} score", synonyms=(name[:3].lower(),), short_key=name[:3].lower())


class Sheet(MayFlee, frozen=True, omit_defaults=True):
    """Fields that `new_sheet` would work out from others are always written, so that a file never leaves them to it."""

    hp: Annotated[Count, About("Hit points now", label="HP", synonyms=("hit points", "health", "current hp"))] = (
        always_written(10)
    )
    max_hp: Annotated[
        Count,
        About("Hit points when unhurt", label="Max HP", synonyms=("maximum hp", "hp max", "max hit points")),
    ] = always_written(10)
    temp_hp: Annotated[
        Count, About("Temporary hit points, which go first", label="Temp HP", synonyms=("temporary hp", "thp"))
    ] = 0
    ac: Annotated[Count, About("Armor Class", label="AC", synonyms=("armor class", "armour class"))] = 10
    initiative: Annotated[Number | None, About("The total", synonyms=("init",), fleeting=True)] = None
    init_bonus: Annotated[
        Number | None,
        About(
            "Added to the initiative roll; the Dexterity modifier unless given",
            label="Init bonus",
            synonyms=("initiative bonus", "init mod", "initiative modifier", "init modifier", "initiative mod"),
        ),
    ] = None
    actions: Annotated[
        tuple[Action, ...],
        About("Attacks and other actions", synonyms=("attacks", "attack"), example="Scimitar (+4, 1d6+2 slashing)"),
    ] = ()
    multiattack: Annotated[tuple[Name, ...], About("The actions of its routine", example="Bite, Claw, Claw")] = ()
    strength: Annotated[Count, _ability("Strength")] = 10
    dexterity: Annotated[Count, _ability("Dexterity")] = 10
    constitution: Annotated[Count, _ability("Constitution")] = 10
    intelligence: Annotated[Count, _ability("Intelligence")] = 10
    wisdom: Annotated[Count, _ability("Wisdom")] = 10
    charisma: Annotated[Count, _ability("Charisma")] = 10
    saves: Annotated[
        dict[Name, Number],
        About("The whole bonus, where it is not the modifier", synonyms=("saving throws",), example="dex +6, con +13"),
    ] = {}  # noqa: RUF012 (msgspec copies it)
    resist: Annotated[
        tuple[Name, ...],
        About("Damage types that are halved", synonyms=("resistances", "resistance"), example="cold, nonmagical"),
    ] = ()
    immune: Annotated[
        tuple[Name, ...],
        About("Damage types and conditions", synonyms=("immunities", "immunity"), example="poison, poisoned"),
    ] = ()
    vulnerable: Annotated[
        tuple[Name, ...], About("Damage types that are doubled", synonyms=("vulnerabilities",), example="fire")
    ] = ()
    important: Annotated[bool, About("Falls at 0 HP instead of dying, as everyone on a players' team does")] = False
    status: Annotated[Status, About("The dying and the stable are Unconscious and Prone")] = always_written("up")
    death_successes: Annotated[DeathSaves, About("Three make them stable")] = 0
    death_failures: Annotated[DeathSaves, About("Three kill them")] = 0
    concentration: Annotated[Name | None, About("The spell that it concentrates on", fleeting=True)] = None
    surprised: Annotated[bool, About("Its first turn is passed over", fleeting=True)] = False
    reaction_used: Annotated[bool, About("Comes back at the start of its turn", fleeting=True)] = False
    legendary: Annotated[Count, About("Legendary actions a round", synonyms=("legendary actions",))] = 0
    legendary_left: Annotated[Count, About("Legendary actions left this round")] = always_written(0)
    counters: Annotated[
        tuple[Counter, ...],
        About("What a rest brings back. An action spends the one of its own name", example="Spell slots 3/4"),
    ] = ()
    magical_attacks: Annotated[bool, About("All its attacks are magical")] = False
    magic_resistance: Annotated[bool, About("Advantage on saves against what is magical")] = False
    traits: Annotated[tuple[Text, ...], About("For the GM to apply", example="Pack Tactics, Keen Smell")] = ()
    challenge: Annotated[
        Challenge | None, About("Challenge rating", synonyms=("cr", "challenge rating"), short_key="cr", example="1/4")
    ] = None
    xp: Annotated[
        Annotated[int, Meta(ge=0, le=9_999_999)] | None,
        About("What it is worth; by its challenge unless given", label="XP", synonyms=("experience",)),
    ] = None
    level: Annotated[Positive | None, About("A hero's level", synonyms=("lvl",))] = None
    size: Annotated[Name | None, About("Tiny to Gargantuan", example="Medium")] = None
    type: Annotated[Name | None, About("What kind of creature", synonyms=("creature type",), example="undead")] = None
    speed: Annotated[Name | None, About("How it moves", example="30 ft., fly 60 ft.")] = None
    passive_perception: Annotated[
        Count | None, About("What it notices without trying", label="Passive Perception", synonyms=("pp",))
    ] = None
    hit_dice: Annotated[Dice | None, About("What Roll HP rolls", synonyms=("hd",), example="2d6")] = None
    roll_hp: Annotated[bool, About("Roll its hit dice for its HP, once", label="Roll HP", fleeting=True)] = False
    timed: Annotated[tuple[Effect, ...], _internal("How its conditions end, oldest first")] = ()
    spent: Annotated[tuple[Name, ...], _internal("The actions that must recharge")] = ()
    turn: Annotated[
        Literal["none", "due", "waits", "had"], _internal("Its turn this round. A latecomer waits for the next")
    ] = "none"
    tie_place: Annotated[Number, _internal("Where the GM put it among equal totals. Lower is earlier")] = 0
    tens: Annotated[tuple[Name, ...], About("Which of HP and AC were given as 10", internal=True)] = ()
    fled: Annotated[bool, About("Has got away", read_only=True, fleeting=True)] = False

    @property
    def unset(self) -> tuple[str, ...]:
        """Which of HP and AC are 10 only because nobody gave them."""
        tens = {"hp": self.hp == self.max_hp == UNSET, "ac": self.ac == UNSET}
        return () if self.actions else tuple(name for name in tens if tens[name] and name not in self.tens)

    @property
    def initiative_bonus(self) -> int:
        return modifier(self.dexterity) if self.init_bonus is None else self.init_bonus

    @property
    def takes_turns(self) -> bool:
        return self.initiative is not None and not self.is_out

    @property
    def worth(self) -> int:
        """Its XP."""
        return self.xp if self.xp is not None else self.challenge.xp if self.challenge else 0

    def save_bonus(self, ability: str) -> int:
        return self.saves.get(ability, modifier(getattr(self, ABILITIES[ability])))


class Table(Record, frozen=True):
    round: Annotated[int, Meta(ge=0, le=2**53)] = 0
    """0 before the fight."""
    turn: Who | None = None


class HouseRules(Record, frozen=True):
    group_initiative: Annotated[
        Literal["shared", "each"], About("Whether a group of the GM's shares one roll, or each member rolls")
    ] = "shared"
    critical: Annotated[
        Literal["double-dice", "max-plus-roll"], About("A critical hit rolls twice the dice, or adds their most")
    ] = "double-dice"
    monster_damage: Annotated[
        Literal["rolled", "average"], About("Whether the GM's creatures roll their damage, or deal its average")
    ] = "rolled"


D20Scene = Scene[Sheet, Table, HouseRules]


def is_important(scene: D20Scene, who: Who) -> bool:
    return scene.sheet(who).important or scene.team_of(who).players


def action_names(each: Combatant[Sheet]) -> list[str]:
    return [action.parts.name for action in each.sheet.actions]


def counter_names(each: Combatant[Sheet]) -> list[str]:
    return [counter.name for counter in each.sheet.counters]
