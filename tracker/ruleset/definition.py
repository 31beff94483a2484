"""What a rule set is. A new game subclasses `RuleSet`, and needs no change in the core."""

from functools import cached_property
from typing import Any, ClassVar, Generic

from tracker.commands.history import TIME_COMMANDS
from tracker.commands.roster import ROSTER_COMMANDS
from tracker.commands.settings import SETTING_COMMANDS
from tracker.model.encounter import Encounter, H, S, T
from tracker.model.fields import Field, combatant_fields
from tracker.model.gm_summary import Column, Glance
from tracker.model.player_layout import Band, Portraits, Stage
from tracker.model.records import Record, Who, to_plain
from tracker.scene.command import Command
from tracker.scene.scene import Scene


class NoHouseRules(Record, frozen=True):
    """For a game that has none."""


class RuleSet(Generic[S, T, H]):
    """One game. Every field of its sheet, table and house rules has a default."""

    id: ClassVar[str]
    title: ClassVar[str]
    blurb: ClassVar[str]
    sheet: type[S]
    table: type[T]
    house_rules: type[H]
    commands: ClassVar[tuple[type[Command], ...]]
    columns: ClassVar[tuple[Column, ...]] = ()
    uses_dice: ClassVar[bool] = True
    example_line: ClassVar[str] = "add Ann"
    """Suggested in the empty command bar."""
    odds_module: ClassVar[str | None] = None
    """Where its exact odds are. Named rather than imported, to keep it out of the start-up."""
    tactics_module: ClassVar[str | None] = None
    """Where its tactics for a forecast are."""

    # What a game may override

    def new_sheet(self, fields: dict[str, Any]) -> S:
        """The sheet for `add`, from the checked fields that were given. May raise `Refusal`."""
        return self.sheet(**fields)

    def edit(self, scene: Scene[S, T, H], who: Who, fields: dict[str, Any]) -> None:
        """Apply `set` to a sheet, with its consequences. May ask, and may raise `Refusal`."""
        scene.update(who, **fields)

    def forget(self, scene: Scene[S, T, H], gone: frozenset[Who]) -> None:
        """Drop every reference to those who are about to leave, and do nothing else.

        It serves `remove`, and takes the hidden out of the players' copy of the scene.
        """

    def settle(self, scene: Scene[S, T, H]) -> None:
        """Runs after every command: for what follows from any change, such as a step that has become complete."""

    def between_fights(self, sheet: S) -> S:
        """The sheet as it goes into the library, beyond dropping what is `fleeting`."""
        return sheet

    def round(self, table: T) -> int | None:
        """The round, in a game that has them."""
        return getattr(table, "round", None)

    def glance(self, scene: Scene[S, T, H], who: Who) -> Glance:
        return Glance()

    def stage(self, scene: Scene[S, T, H]) -> Stage:
        """The player screen. The scene has no hidden combatants, no notes, and aliases for names."""
        portraits, number = Portraits(scene), self.round(scene.table)
        everyone = Band(tuple(portraits.of(who) for who in scene.ids()))
        return Stage("order", f"Round {number}" if number else self.title, (everyone,))

    def derived_fields(self, scene: Scene[S, T, H], who: Who) -> dict[str, Any]:
        """Keys to add to a combatant's JSON state, or to spell differently there."""
        return {}

    def table_state(self, scene: Scene[S, T, H]) -> dict[str, Any]:
        """The `table` of the JSON state."""
        return dict(to_plain(scene.table))

    # What follows from the above

    @cached_property
    def verbs(self) -> dict[str, type[Command]]:
        every: tuple[type[Command], ...] = (*self.commands, *ROSTER_COMMANDS, *SETTING_COMMANDS, *TIME_COMMANDS)
        return {command.verb: command for command in every}

    @property
    def fields(self) -> dict[str, Field]:
        """The fields of a combatant."""
        return combatant_fields(self.sheet)

    @cached_property
    def encounter_type(self) -> type[Encounter[S, T, H]]:
        generic: Any = Encounter
        return generic[self.sheet, self.table, self.house_rules]  # type: ignore[no-any-return]

    def new_encounter(self) -> Encounter[S, T, H]:
        return Encounter(table=self.table(), house_rules=self.house_rules())


AnyRuleSet = RuleSet[Any, Any, Any]
