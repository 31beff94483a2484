"""What the window assumes so that the GM need not say it: two teams, and what goes for the players' characters."""

from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist
from tracker.commands.roster import Add
from tracker.model.encounter import AnyEncounter, Team
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene import placement
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene


def encounter_with_teams(rules: AnyRuleSet, for_players: bool = True) -> AnyEncounter:
    """A party that is carried in brings its own team, and needs none `for_players`."""
    return replace(rules.new_encounter(), teams=(*[Team("Players", players=True)] * for_players, Team("Foes")))


def with_player_defaults(rules: AnyRuleSet, scene: AnyScene, fields: dict[str, Any]) -> dict[str, Any]:
    """A newcomer's plain fields, with the game's `player_defaults` if they join a players' team."""
    name = fields.get("team")
    if "team" not in fields and fields.get("group"):
        name = placement.home_of_group(scene, fields["group"], None)
    team = placement.find_team(scene, name)
    return {**rules.player_defaults, **fields} if team and team.players else fields


def as_the_window_adds(command: Command, rules: AnyRuleSet, scene: AnyScene) -> Command:
    """The command, with `with_player_defaults` for everyone whom it adds."""
    if isinstance(command, Add):
        return replace(command, fields=with_player_defaults(rules, scene, command.fields))
    if isinstance(command, Enlist):
        recruits = (replace(each, fields=with_player_defaults(rules, scene, each.fields)) for each in command.recruits)
        return replace(command, recruits=tuple(recruits))
    return command
