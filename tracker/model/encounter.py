"""The immutable state of a fight. The core knows nothing of HP, dice or rounds: those are on the sheet and table."""

from copy import copy
from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta, field

from tracker.model.records import MAX_COMBATANTS, About, Name, Positive, Record, Text, Who

S = TypeVar("S", bound=Record)
T = TypeVar("T", bound=Record)
H = TypeVar("H", bound=Record)

HealthDisplay = Literal["numbers", "bar", "words", "nothing"]
DiceSource = Literal["typed", "app"]


def _always_written(default: Any) -> Any:
    """A default that files spell out, as the first release did. `omit_defaults` leaves out every plain one."""
    return field(default_factory=lambda: copy(default))


class Condition(Record, frozen=True):
    """A label. With `rounds`, it ends by itself after that many ends of a round."""

    text: Name
    rounds: Positive | None = None


class Combatant(Record, Generic[S], frozen=True, kw_only=True, omit_defaults=True):
    """Someone in the fight, with the rule set's own sheet."""

    id: Annotated[Who, About("Stays the same through every rename and move", internal=True)]
    name: Annotated[Name, About("The true name", synonyms=("character", "combatant", "role", "creature", "npc", "pc"))]
    team: Annotated[Name | None, About("Whose side they are on", synonyms=("side", "faction", "party"))] = (
        _always_written(None)
    )
    group: Annotated[Name | None, About("A group within the team", synonyms=("squad", "mob"))] = _always_written(None)
    alias: Annotated[Name | None, About("The name that players see", synonyms=("public name", "known as"))] = (
        _always_written(None)
    )
    hidden: Annotated[bool, About("Kept off the player screen")] = _always_written(False)
    notes: Annotated[Text | None, About("For the GM only", synonyms=("note", "comment", "comments"))] = _always_written(
        None
    )
    conditions: Annotated[tuple[Condition, ...], About("Labels, such as Stunned", read_only=True)] = _always_written(())
    sheet: Annotated[S, About("The rule set's own fields", internal=True)]
    character: Annotated[Name | None, About("Who they are in every encounter", internal=True)] = None
    """Stored only for those who came from elsewhere. Read it through `characters.character_keys`."""


class Team(Record, frozen=True):
    """A side. Those who are on no team share the one whose name is None."""

    name: Name | None
    players: bool = False
    health: HealthDisplay | None = None
    dice: DiceSource | None = None
    goal: Text | None = None

    @property
    def label(self) -> str:
        return self.name or "No team"

    @property
    def shown_health(self) -> HealthDisplay:
        return self.health or ("numbers" if self.players else "words")

    @property
    def types_dice(self) -> bool:
        return self.dice == "typed" if self.dice else self.players


class Ending(Record, frozen=True, omit_defaults=True):
    """That the GM has finished the fight, and in what words."""

    text: Text | None = None
    secret: bool = False
    """The words are the GM's alone."""


class Encounter(Record, Generic[S, T, H], frozen=True, kw_only=True, omit_defaults=True):
    """Everything about a fight at one moment. Combatants stand in roster order: the tree's, top to bottom."""

    title: Name | None = _always_written(None)
    teams: tuple[Team, ...] = _always_written(())
    combatants: Annotated[tuple[Combatant[S], ...], Meta(max_length=MAX_COMBATANTS)] = _always_written(())
    table: T
    house_rules: H
    unhide_on_action: bool = _always_written(False)
    color_order: tuple[Name | None, ...] = _always_written(())
    """Keeps the teams their colors once the GM has put them in another order."""
    next_id: Annotated[int, Meta(ge=1, le=2**53)] = _always_written(1)
    last_numbers: dict[str, Annotated[int, Meta(ge=0, le=2**53)]] = _always_written({})
    """The highest number given to each folded name, so that none is used twice."""
    ending: Ending | None = None

    @property
    def cast(self) -> dict[Who, Combatant[S]]:
        """The combatants by id. It is built at each call, so take it once before a loop."""
        return {each.id: each for each in self.combatants}


AnyCombatant = Combatant[Any]
AnyEncounter = Encounter[Any, Any, Any]
