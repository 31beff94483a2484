"""Which command a drop within the roster is."""

from dataclasses import dataclass
from typing import Literal

from tracker.commands.roster import Group, Move
from tracker.commands.settings import SetTeam
from tracker.model.records import Who
from tracker.scene import placement
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from ui.roster.tree import Node

Place = Literal["before", "onto", "after"]


@dataclass(frozen=True)
class Spot:
    """Where the pointer is. Without a node, it is over empty space."""

    node: Node | None
    place: Place = "onto"


def drop_command(scene: AnyScene, dragged: list[Node], spot: Spot) -> Command | None:
    """None where a drop would mean nothing."""
    wanted = {who for node in dragged for who in node.ids}
    ids, target = tuple(who for who in scene.ids() if who in wanted), spot.node
    if [node.kind for node in dragged] == ["team"] and target and target.kind == "team" and spot.place != "onto":
        others = [team.name for team in scene.frame.teams if team.name != dragged[0].team]
        if target.team not in others:
            return None
        return SetTeam(dragged[0].team, place=others.index(target.team) + (1 if spot.place == "before" else 2))
    if not ids:
        return None
    whole = any(node.kind != "combatant" for node in dragged)
    if target is None:
        return Move(ids, group=None) if any(scene[who].group for who in ids) else None
    if target in dragged or (target.kind != "team" and wanted.issuperset(target.ids)):
        return None
    if target.kind == "team":
        return Move(ids, team=target.team, group=None, keep_groups=whole)
    if spot.place == "onto":
        return Move(ids, team=target.team, group=target.group) if target.group else Group((*target.ids, *ids))
    if whole and target.parent and target.parent.kind == "group":
        # Groups do not nest: one that is dropped into the middle of another stands beside it.
        target = target.parent
    group = target.group if target.kind == "combatant" else None
    return Move(ids, team=target.team, group=group, before=_before(scene, target, spot.place), keep_groups=whole)


def _before(scene: AnyScene, target: Node, place: Place) -> Who | None:
    return target.ids[0] if place == "before" else placement.next_after(scene, target.ids[-1], target.ids)
