"""What a drop within the roster does, and how its label says so."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Literal

from msgspec import Struct

from tracker.commands.roster import Group, Move, title_names
from tracker.commands.settings import SetTeam
from tracker.model.records import Who
from tracker.scene import placement
from tracker.scene.scene import AnyScene
from ui.context.session import Session
from ui.panels.base import Drop
from ui.roster.tree import Node

Place = Literal["before", "onto", "after"]
Attack = Callable[[Sequence[Who], Sequence[Who]], Drop | None]


class Spot(Struct, frozen=True):
    """Where the pointer is. Without a node, it is over empty space."""

    node: Node | None
    place: Place = "onto"


def opposed_to(scene: AnyScene, dragged: list[Node], target: Node | None) -> tuple[Who, ...]:
    """Those of the dragged for whom a row is an opponent's. A team's heading is nobody's."""
    if target is None or target.kind not in ("combatant", "group"):
        return ()
    wanted = {who for node in dragged for who in node.ids}
    return tuple(each.id for each in scene if each.id in wanted and each.team != target.team)


def drop_for(session: Session, dragged: list[Node], spot: Spot, shift: bool, attack: Attack) -> tuple[Drop | None, str]:
    """The drop, and a hint at what Shift would do instead. Nobody changes sides without it, but on a team's heading."""
    scene, target = session.scene, spot.node
    if target and not shift and (attackers := opposed_to(scene, dragged, target)):
        drop = attack(attackers, tuple(target.ids)) or Drop(title_names(scene, attackers))
        return drop, f"Shift: {'joins' if len(attackers) == 1 else 'join'} {target.team or 'those on no team'}"
    command = drop_command(scene, dragged, spot)
    return (Drop(_label(scene, command, spot), partial(session.do, command)) if command else None), ""


def _label(scene: AnyScene, command: Group | Move | SetTeam, spot: Spot) -> str:
    target = spot.node
    if isinstance(command, SetTeam):
        return (
            f"{command.team or 'No team'} moves {'above' if spot.place == 'before' else 'below'} {_name(scene, target)}"
        )
    changing = [who for who in command.who if target and scene[who].team != target.team]
    side = f" on {target.team or 'no team'}" if changing and target else ""
    names, s = title_names(scene, command.who), "s" * (len(command.who) == 1)
    if isinstance(command, Group):
        return f"{names} form a group{side}"
    if target is None or (target.kind == "team" and not changing):
        return (
            f"{names} leave{s} the group"
            if any(scene[who].group for who in command.who) and not command.keep_groups
            else f"{names} move{s} to the end"
        )
    if target.kind == "team":
        return f"{names} change{s} sides to {target.team or 'no team'}"
    if spot.place == "onto":
        return f"{names} join{s} the group {command.group}{side}"
    inside = f" in {command.group}" if command.group else ""
    return f"{names} move{s} {'above' if spot.place == 'before' else 'below'} {_name(scene, target)}{inside}{side}"


def _name(scene: AnyScene, node: Node | None) -> str:
    if node and node.kind == "combatant":
        return scene.name(node.ids[0])
    return (node and (node.group or node.team)) or "No team"


def drop_command(scene: AnyScene, dragged: list[Node], spot: Spot) -> Group | Move | SetTeam | None:
    """None where a drop would mean nothing."""
    wanted = {who for node in dragged for who in node.ids}
    ids, target = tuple(who for who in scene.ids() if who in wanted), spot.node
    if [node.kind for node in dragged] == ["team"] and target and target.kind == "team" and spot.place != "onto":
        others = [team.name for team in scene.frame.teams if team.name != dragged[0].team]
        if target.team not in others:
            return None
        return SetTeam(dragged[0].team, place=others.index(target.team) + (1 if spot.place == "before" else 2))
    if not ids or (target and "dead" in (target.kind, target.parent and target.parent.kind)):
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
