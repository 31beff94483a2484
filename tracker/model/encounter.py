"""The immutable state of a fight. The core knows nothing of HP, dice or rounds: those are on the sheet and table."""

from typing import Annotated, Any, Generic, Literal, TypeVar

from msgspec import Meta

from tracker.model.records import MAX_COMBATANTS, About, Name, Positive, Record, Text, Who, always_written

S = TypeVar("S", bound=Record)
T = TypeVar("T", bound=Record)
H = TypeVar("H", bound=Record)

HealthDisplay = Literal["numbers", "bar", "words", "nothing"]
DiceSource = Literal["typed", "app"]
IMAGE_HASH = r"\A[0-9a-f]{32}\Z"
ImageHash = Annotated[str, Meta(pattern=IMAGE_HASH)]
"""Names an image in `disk/images`."""
FOES = "Foes"
"""The GM's team in a new encounter."""


class Condition(Record, frozen=True, omit_defaults=True):
    """A label. With `rounds`, it ends by itself after that many ends of a round."""

    text: Name
    rounds: Positive | None = always_written(None)
    secret: bool = False


class Combatant(Record, Generic[S], frozen=True, kw_only=True, omit_defaults=True):
    """Someone in the fight, with the rule set's own sheet."""

    id: Annotated[Who, About("Stays the same through every rename and move", internal=True)]
    name: Annotated[
        Name,
        About(
            "The true name, which players see unless there is an alias",
            synonyms=("character", "combatant", "role", "creature", "npc", "pc"),
        ),
    ]
    team: Annotated[Name | None, About("Whose side they are on", synonyms=("side", "faction", "party"))] = (
        always_written(None)
    )
    group: Annotated[Name | None, About("A group within the team", synonyms=("squad", "mob"))] = always_written(None)
    alias: Annotated[Name | None, About("The name that players see", synonyms=("public name", "known as"))] = (
        always_written(None)
    )
    hidden: Annotated[bool, About("Kept off the player screen")] = always_written(False)
    notes: Annotated[Text | None, About("For the GM only", synonyms=("note", "comment", "comments"))] = always_written(
        None
    )
    conditions: Annotated[tuple[Condition, ...], About("Labels, such as Stunned", read_only=True)] = always_written(())
    sheet: Annotated[S, About("The rule set's own fields", internal=True)]
    character: Annotated[Name | None, About("Who they are in every encounter", internal=True)] = None
    """Stored only for those who came from elsewhere. Read it through `characters.character_keys`."""
    image_hash: Annotated[ImageHash | None, About("Their picture", "Picture", read_only=True)] = None
    alias_image_hash: Annotated[ImageHash | None, About("The alias's picture", "Alias picture", read_only=True)] = None
    secret_texts: Annotated[tuple[Text, ...], About("The texts on the sheet that are the GM's", read_only=True)] = ()


class Team(Record, frozen=True, omit_defaults=True):
    """A side. Those who are on no team share the one whose name is None."""

    name: Name | None
    players: bool = always_written(False)
    health: HealthDisplay | None = always_written(None)
    dice: DiceSource | None = always_written(None)
    goal: Text | None = always_written(None)
    alias: Name | None = None
    secret_name: bool = False
    secret_goal: bool = False

    @property
    def label(self) -> str:
        return self.name or "No team"

    @property
    def shown_health(self) -> HealthDisplay:
        return self.health or ("numbers" if self.players else "words")

    @property
    def types_dice(self) -> bool:
        return self.dice == "typed" if self.dice else self.players


class GroupDisguise(Record, frozen=True, omit_defaults=True):
    """What players are told of the groups of this name, where it is not simply the name."""

    name: Name
    alias: Name | None = None
    secret_name: bool = False


class Ending(Record, frozen=True, omit_defaults=True):
    """That the GM has finished the fight, and in what words."""

    text: Text | None = None
    secret: bool = False
    """The words are the GM's alone."""


class Encounter(Record, Generic[S, T, H], frozen=True, kw_only=True, omit_defaults=True):
    """Everything about a fight at one moment. Combatants stand in roster order: the tree's, top to bottom."""

    title: Name | None = always_written(None)
    teams: tuple[Team, ...] = always_written(())
    combatants: Annotated[tuple[Combatant[S], ...], Meta(max_length=MAX_COMBATANTS)] = always_written(())
    table: T
    house_rules: H
    unhide_on_action: bool = always_written(False)
    color_order: tuple[Name | None, ...] = always_written(())
    """Keeps the teams their colors once the GM has put them in another order."""
    next_id: Annotated[int, Meta(ge=1, le=2**53)] = always_written(1)
    last_numbers: dict[str, Annotated[int, Meta(ge=0, le=2**53)]] = always_written({})
    """The highest number given to each folded name, so that none is used twice."""
    ending: Ending | None = None
    backdrop_hash: ImageHash | None = None
    secret_title: bool = False
    secret_texts: tuple[Text, ...] = ()
    """The texts on the table that are the GM's."""
    group_disguises: tuple[GroupDisguise, ...] = ()

    @property
    def cast(self) -> dict[Who, Combatant[S]]:
        """The combatants by id. It is built at each call, so take it once before a loop."""
        return {each.id: each for each in self.combatants}

    @property
    def image_hashes(self) -> set[str]:
        faces = (found for each in self.combatants for found in (each.image_hash, each.alias_image_hash))
        return set(filter(None, (self.backdrop_hash, *faces)))


AnyCombatant = Combatant[Any]
AnyEncounter = Encounter[Any, Any, Any]
