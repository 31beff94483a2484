"""What the window assumes so that the GM need not say it: two teams, and what goes for those who join one."""

from functools import cache
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist
from tracker.commands.grid_edits import EditRows
from tracker.commands.roster import Add
from tracker.model.encounter import FOES, AnyEncounter, Team
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene import placement
from tracker.scene.command import Command
from tracker.scene.gm_texts import without_texts
from tracker.scene.scene import AnyScene


def encounter_with_teams(rules: AnyRuleSet, for_players: bool = True) -> AnyEncounter:
    """A party that is carried in brings its own team, and needs none `for_players`."""
    return replace(rules.new_encounter(), teams=(*[Team("Players", players=True)] * for_players, Team(FOES)))


def _team_joined(scene: AnyScene, fields: dict[str, Any]) -> Team | None:
    by_group = "team" not in fields and fields.get("group")
    name = placement.home_of_group(scene, fields["group"], None) if by_group else fields.get("team")
    return placement.find_team(scene, name)


def as_the_window_adds(command: Command, rules: AnyRuleSet, scene: AnyScene) -> Command:
    """The command, with the game's `player_defaults` and `like_teammates` for everyone whom it adds."""

    @cache
    def like_team(name: str | None) -> dict[str, Any]:
        seen = (each for each in scene if each.team == name and not each.hidden)
        return rules.like_teammates([without_texts(rules, each.sheet, each.secret_texts) for each in seen])

    def filled(fields: dict[str, Any]) -> dict[str, Any]:
        if (team := _team_joined(scene, fields)) is None:
            return fields
        alike, defaults = like_team(team.name), rules.player_defaults if team.players else {}
        # A whole sheet, as from the library, has None for whatever nobody gave it.
        left_open = {name for name in alike if name not in fields or (whole_sheets and fields[name] is None)}
        return {**defaults, **fields} | {name: alike[name] for name in left_open}

    whole_sheets = isinstance(command, Enlist)
    if isinstance(command, Add):
        return replace(command, fields=filled(command.fields))
    return command.with_newcomers(filled) if isinstance(command, Enlist | EditRows) else command
