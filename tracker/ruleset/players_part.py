"""What a game lets a player do from a phone, and how the phone offers it."""

from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from importlib import import_module
from typing import ClassVar, Generic, Literal

from tracker.model.encounter import H, S, T
from tracker.model.records import Record, Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.tokens import quote


class Permit(Record, frozen=True):
    """Lets a player give a command. All its other arguments must keep their defaults."""

    actor: str | None
    """The argument that must name the player's own combatant, and nobody else."""
    arguments: tuple[str, ...] = ()
    fields: tuple[str, ...] = ()
    """The fields of a sheet, for `set`."""


class Target(Record, frozen=True):
    """Someone whom a choice can be aimed at. `word` goes into the line, in place of their name."""

    who: Who
    word: str = ""


class Blank(Record, frozen=True, omit_defaults=True):
    """Something to fill in. It joins the line as `key=value`, or bare if it has no key."""

    key: str
    label: str
    kind: Literal["number", "text", "option"] = "text"
    example: str = ""
    options: tuple[tuple[str, str], ...] = ()
    """Each one's value, and its words."""
    optional: bool = False


class Choice(Record, frozen=True):
    """A button. Its targets and blanks are added to the end of `line`."""

    label: str
    line: str
    look: Literal["button", "card", "key", "rare"] = "button"
    """A card's label is the card, such as "10H". A key is a face of a die. What is rare is found under More."""
    caption: str = ""
    """What it comes to, such as "Attack for 4"."""
    targets: tuple[Target, ...] = ()
    target_key: str = "target"
    several: bool = False
    blanks: tuple[Blank, ...] = ()
    chosen: bool = False
    at_once: bool = False
    """One tap sends it, with no second to confirm."""


class Offer(Record, frozen=True):
    """All that a player can do at this moment."""

    title: str
    choices: tuple[Choice, ...] = ()
    hint: str = ""
    status: str = ""
    """What the player has done, such as "4♥ is set"."""
    awaited: bool = False
    """The table is waiting for this player."""
    phase: str = ""
    """Tells apart the offers of one round. A tap that was made in another phase is refused."""


class PlayersPart(Generic[S, T, H]):
    """By default a player can do nothing. Every scene that it is given has lost its secrets."""

    permits: ClassVar[Mapping[str, Permit]] = {}
    """By verb."""
    answers_questions: ClassVar[bool] = False
    """A player answers what the rules ask of their own combatant."""

    def offer(self, scene: Scene[S, T, H], who: Who) -> Offer | None:
        return None

    def why_not(self, scene: Scene[S, T, H], who: Who, command: Command) -> Iterable[Refusal]:
        """Objections that hold for a player, beside those that hold for the GM."""
        return ()

    def as_given(self, command: Command) -> Command:
        """The command as the engine gets it."""
        return command

    def own_sheet(self, sheet: S) -> S:
        """The sheet as its player reads it."""
        return sheet


@cache
def _part_in(module: str | None) -> PlayersPart[Record, Record, Record]:
    return import_module(module).PLAYERS if module else PlayersPart()


def players_part(rules: AnyRuleSet) -> PlayersPart[Record, Record, Record]:
    return _part_in(rules.phone_module)


def line_for(scene: AnyScene, verb: str, who: Who) -> str:
    """The start of a line, such as `attack "Old Tobias"`."""
    return f"{verb} {quote(scene.name(who))}"


def foes_first(scene: AnyScene, who: Who) -> Iterator[Who]:
    """Everyone else: the GM's teams, then other players' teams, then one's own."""
    others = (each for each in scene if each.id != who)
    ranked = sorted(others, key=lambda each: (scene.team_of(each.id).players, each.team == scene[who].team))
    return (each.id for each in ranked)


def friends_first(scene: AnyScene, who: Who) -> list[Who]:
    """Everyone: oneself, then the players' teams, then the rest."""
    return sorted(scene.ids(), key=lambda each: (each != who, not scene.team_of(each).players))
