"""The roster's shape, and what each of its rows shows."""

from collections import Counter
from collections.abc import Callable, Iterator
from operator import attrgetter, itemgetter
from typing import Any, Literal

from msgspec import Struct, field

from tracker.model.gm_summary import HIDDEN, TURN_BACK, Chip, Glance, alias_chip
from tracker.model.records import Who
from tracker.scene.disguises import public_team_names
from tracker.scene.field_text import spell_value
from tracker.scene.gm_texts import disguise_of
from tracker.scene.scene import AnyScene
from tracker.text.sentences import counted, fold
from ui.context.audience import SECRET_ICON
from ui.context.faces import face_of
from ui.widgets.avatar import Face

Kind = Literal["team", "group", "dead", "combatant"]
Key = tuple[str | None, ...] | Who
"""(team,), (team, group), (team, None) for its dead, or a combatant's id: what a row stays through every step."""
Shape = tuple[tuple[str | None, ...], tuple[tuple[Who, str | None, str | None, bool], ...]]


class Node(Struct, eq=False):
    kind: Kind
    key: Key
    team: str | None
    group: str | None
    parent: "Node | None"
    row: int
    ids: list[Who] = field(default_factory=list)
    """Its combatant, or all below it."""
    children: "list[Node]" = field(default_factory=list)


def shape_of(scene: AnyScene, wanted: str, folds_away: Callable[[Who], bool]) -> Shape:
    """All that decides which rows there are. A filter keeps those that match `wanted`, and does not fold the dead."""
    words = fold(wanted).split()

    def matches(*texts: str | None) -> bool:
        haystack = fold(" ".join(filter(None, texts)))
        return all(word in haystack for word in words)

    places = tuple(
        (each.id, each.team, each.group, not words and folds_away(each.id))
        for each in scene
        if not words or matches(each.name, each.alias, each.team, each.group, *(c.text for c in each.conditions))
    )
    manned = {team for _, team, _, _ in places}
    return tuple(team.name for team in scene.frame.teams if not words or team.name in manned), places


def grow(shape: Shape) -> dict[Key, Node]:
    """Every node by its key, teams first."""
    teams, places = shape
    nodes: dict[Key, Node] = {(team,): Node("team", (team,), team, None, None, row) for row, team in enumerate(teams)}

    def sprout(kind: Kind, key: Key, group: str | None, parent: Node) -> Node:
        if key not in nodes:
            nodes[key] = Node(kind, key, parent.team, group, parent, len(parent.children))
            parent.children.append(nodes[key])
        return nodes[key]

    for who, team, group, dead in sorted(places, key=lambda place: place[3]):
        chain = [nodes[team,]]
        if dead:
            chain.append(sprout("dead", (team, None), None, chain[-1]))
        elif group:
            chain.append(sprout("group", (team, group), group, chain[-1]))
        chain.append(sprout("combatant", who, group, chain[-1]))
        for node in chain:
            node.ids.append(who)
    return {key: nodes[key] for key in (*((team,) for team in teams), *_keys_in_roster_order(nodes, shape))}


def _keys_in_roster_order(nodes: dict[Key, Node], shape: Shape) -> Iterator[Key]:
    for who, _, _, _ in shape[1]:
        yield from (node.key for node in (nodes[who].parent, nodes[who]) if node)


class RosterRow(Struct, frozen=True):
    """What is painted, and read out, for one node."""

    name: str
    color: int
    note: str = ""
    health: tuple[int, int] | None = None
    status: str = "up"
    acted: bool = False
    chips: tuple[Chip, ...] = ()
    values: tuple[Any, ...] = ()
    texts: tuple[str, ...] = ()
    """One of each for every column of the rule set."""
    face: Face | None = None
    secret_texts: tuple[str, ...] = ()

    def described(self) -> Iterator[str]:
        yield self.name
        yield from filter(None, (self.note, "" if self.status == "up" else self.status, "has acted" * self.acted))
        yield from (chip.meaning or chip.text for chip in self.chips)


def _disguise(alias: str | None, secret_name: bool = False) -> list[Chip]:
    if alias:
        return [alias_chip(alias)]
    return [Chip(SECRET_ICON, "Secret name", "muted", "Players do not see this name")] * secret_name


def _combatant_row(scene: AnyScene, who: Who, color: int, glance: Glance, mark: Chip | None) -> RosterRow:
    rules, each = scene.rules, scene[who]
    chips = [HIDDEN] if each.hidden else []
    for label in each.conditions:
        left = f", for {counted(label.rounds, 'round')}" if label.rounds else ""
        icon, meaning = (SECRET_ICON, f"{label.text}{left}, secret") if label.secret else ("tag", label.text + left)
        chips.append(Chip(icon, f"{label.text} {label.rounds or ''}".strip(), "plain", meaning))
    chips += glance.chips
    chips += _disguise(each.alias)
    values = tuple([None if c.field in glance.unset else getattr(each.sheet, c.field) for c in rules.columns])
    fields = rules.fields
    texts = [
        "{}/{}".format(*glance.shown_health)
        if column.style == "health" and glance.shown_health
        else spell_value(fields[column.field], value, scene)
        for column, value in zip(rules.columns, values, strict=True)
    ]
    note, face = glance.note, face_of(scene, who)
    if mark and mark.icon:
        chips.insert(0, mark)
    elif mark:
        note = mark.text
    return RosterRow(
        each.name,
        color,
        note,
        glance.shown_health,
        glance.status,
        glance.acted and mark is not TURN_BACK,
        tuple(chips),
        values,
        tuple(texts),
        face,
        each.secret_texts,
    )


def row_of(scene: AnyScene, node: Node, color: int, glance_at: Callable[[Who], Glance], mark: Chip | None) -> RosterRow:
    """`mark` is the panel's for a combatant. Without an icon it is plain words."""
    if node.kind == "combatant":
        return _combatant_row(scene, node.ids[0], color, glance_at(node.ids[0]), mark)
    if node.kind == "dead":
        return RosterRow(f"{len(node.ids)} dead", color)
    glances = list(map(glance_at, node.ids))
    statuses = sorted(Counter([glance.status for glance in glances]).items(), key=lambda pair: pair[0] != "up")
    healths = [glance.shown_health for glance in glances if glance.shown_health]
    can_fall = any(glance.health for glance in glances)
    tally = ", ".join(f"{count} {status}" for status, count in statuses) if can_fall else str(len(glances))
    chips = [HIDDEN] if node.ids and all(scene[who].hidden for who in node.ids) else []
    if node.kind == "team":
        team = next(team for team in scene.frame.teams if team.name == node.team)
        chips += [Chip("star", "Players", "muted", "The players' team")] * (team.players and team.label != "Players")
        if team.alias or team.secret_name or all(scene[who].alias or scene[who].hidden for who in node.ids):
            seen = public_team_names(scene.frame).get(team.name, team.alias)
            chips += _disguise(None if seen == team.name else seen, team.secret_name)
        return RosterRow(team.label, color, tally if glances else "empty", chips=tuple(chips))
    disguise = disguise_of(scene.frame, node.group or "")
    chips += _disguise(disguise.alias, disguise.secret_name)
    health = (sum(map(itemgetter(0), healths)), sum(map(itemgetter(1), healths))) if healths else None
    # A folded group must not hide that one of them burns.
    living = [scene.sheet(who) for who, glance in zip(node.ids, glances, strict=True) if glance.status != "dead"]
    values = tuple(
        max(filter(None, map(attrgetter(column.field), living)), default=0) if column.style == "chip" else None
        for column in scene.rules.columns
    )
    texts = tuple(
        "{}/{}".format(*health) if column.style == "health" and health else str(value or "")
        for column, value in zip(scene.rules.columns, values, strict=True)
    )
    acted = all(glance.acted for glance in glances if glance.standing) and any(g.standing for g in glances)
    return RosterRow(node.group or "", color, tally, health, "up", acted, tuple(chips), values, texts)
