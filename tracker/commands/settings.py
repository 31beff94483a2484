"""The commands that set up teams and the encounter as a whole, in every rule set."""

from collections.abc import Iterator
from typing import Annotated, Any

from msgspec.structs import replace

from tracker.commands.roster import AS_IT_IS, Place
from tracker.model.encounter import DiceSource, HealthDisplay
from tracker.model.fields import field_named, fields_of
from tracker.model.records import About, Name
from tracker.scene import placement
from tracker.scene.command import Command, WritesText
from tracker.scene.field_text import read_cell, spell_value
from tracker.scene.gm_texts import GmText
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, listing, quoted


class SetTeam(Command, frozen=True):
    """Found a team, or change whose it is, who rolls its dice, and what players see of its name and health."""

    verb = "team"
    team: Annotated[Name | None, About("Its name, or none for those on no team", example="Guards")]
    players: Annotated[
        bool | None, About("The players' team: by default typed dice, and health in numbers", label="Players' team")
    ] = None
    health: Annotated[HealthDisplay | None, About("What players see of its health", label="Health shown")] = None
    dice: Annotated[DiceSource | None, About("Whether its dice are typed in, or rolled by the app")] = None
    name: Annotated[Name | None, About("A new name", label="New name")] = None
    place: Annotated[int | None, About("Its place among the teams, from 1")] = None
    alias: Annotated[Place | None, About("The name that players see, or none", example="Strangers")] = AS_IT_IS
    drop_empty: Annotated[bool, About("Also drop the teams that have nobody", internal=True)] = False

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        team = placement.find_team(scene, self.team)
        if self.team is None and team is None:
            yield Refusal("Everyone is on a team.", "team")
        if self.name and placement.find_team(scene, self.name) not in (None, team):
            yield Refusal(f"There is already a team called {self.name}.", "name")
        if self.place is not None and self.place < 1:
            yield Refusal("The first place is 1.", "place")

    def run(self, scene: AnyScene) -> None:
        founded = placement.find_team(scene, self.team) is None
        old = placement.team_for(scene, self.team)
        changes: dict[str, Any] = {"players": self.players, "health": self.health, "dice": self.dice, "name": self.name}
        new = replace(old, **{key: value for key, value in changes.items() if value is not None})
        if self.alias != AS_IT_IS:
            new = replace(new, alias=self.alias)
        if self.place is not None or scene.frame.color_order:
            scene.set_frame(
                color_order=tuple(new.name if each == old.name else each for each in scene.teams_by_color())
            )
        placement.put_team(scene, old, new)
        if self.place is not None:
            teams = [team for team in scene.frame.teams if team != new]
            teams.insert(min(self.place - 1, len(teams)), new)
            scene.set_frame(teams=tuple(teams))
        placement.arrange(scene, [replace(each, team=new.name) if each.team == old.name else each for each in scene])
        if self.drop_empty:
            used = {new.name, *(each.team for each in scene)}
            scene.set_frame(teams=tuple(team for team in scene.frame.teams if team.name in used), color_order=())
        scene.say(f"The GM {'founds' if founded else 'changes'} {old.label}", detail=", ".join(self._changes()))

    def _changes(self) -> Iterator[str]:
        if self.name:
            yield f"now called {self.name}"
        if self.alias != AS_IT_IS:
            yield f"players know it as {self.alias}" if self.alias else "no alias"
        if self.players is not None:
            yield "the players' team" if self.players else "the GM's team"
        if self.dice:
            yield "its dice are typed" if self.dice == "typed" else "the app rolls its dice"
        if self.health:
            yield f"health is shown as {self.health}"
        if self.place:
            yield f"place {self.place} among the teams"

    def title(self, scene: AnyScene) -> str:
        return f"{'Move' if self.place else 'Set up'} {self.name or self.team or 'No team'}"


class Disband(Command, frozen=True):
    """Dissolve a team. Its members stay, on no team or in another."""

    verb = "disband"
    team: Annotated[Name, About("The team")]
    into: Annotated[Name | None, About("The team that its members join")] = None

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        for key, name in (("team", self.team), ("into", self.into)):
            if name and placement.find_team(scene, name) is None:
                yield Refusal(f"There is no team called {quoted(name)}.", key)
        if self.into and fold(self.into) == fold(self.team):
            yield Refusal("A team cannot join itself.", "into")

    def run(self, scene: AnyScene) -> None:
        old = placement.team_for(scene, self.team)
        heir = placement.team_for(scene, self.into).name if self.into else None
        placement.drop_team(scene, old.name)
        members = [each.id for each in scene if each.team == old.name]
        placement.place(scene, [placement.regroup(scene, who, heir, scene[who].group) for who in members])
        scene.say(f"The GM disbands {old.label}", detail=f"its members join {heir}" if heir else "")

    def title(self, scene: AnyScene) -> str:
        return f"Merge {self.team} into {self.into}" if self.into else f"Disband {self.team}"


class HouseRule(Command, frozen=True):
    """Change a ruling. It is saved with the encounter."""

    verb = "house-rule"
    name: Annotated[Name, About("Which ruling")]
    value: Annotated[Name, About("What it becomes")]

    def run(self, scene: AnyScene) -> None:
        rulings = fields_of(scene.rules.house_rules)
        field = field_named(rulings, self.name)
        if field is None:
            known = listing(map(key_of, rulings)) or "none"
            raise Refusal(f"{scene.rules.title} has no house rule {quoted(self.name)}; it has {known}.", "name")
        value = read_cell(field, self.value, scene)
        scene.house = replace(scene.house, **{field.name: value})
        scene.say(f"House rule {key_of(field.name)}: {spell_value(field, value, scene)}")

    def title(self, scene: AnyScene) -> str:
        return f"House rule {key_of(self.name)}"


class Title(WritesText, frozen=True):
    """Name the encounter. Players see the title, unless it is secret."""

    verb = "title"
    text: Annotated[Name | None, About("The title, or none", label="Title")]

    def run(self, scene: AnyScene) -> None:
        scene.set_frame(title=self.text)
        scene.say(f"The encounter is called {self.text}" if self.text else "The encounter has no title")

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        return text.kind == "title"


class UnhideOnAction(Command, frozen=True):
    """Choose whether a hidden combatant appears on the player screen when it first acts."""

    verb = "unhide-on-action"
    value: Annotated[bool, About("yes or no", label="Appear on first action")]

    def run(self, scene: AnyScene) -> None:
        scene.set_frame(unhide_on_action=self.value)
        scene.say(f"The hidden {'appear' if self.value else 'stay hidden'} when they act")


SETTING_COMMANDS = (SetTeam, Disband, HouseRule, Title, UnhideOnAction)
