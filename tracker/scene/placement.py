"""Who stands where: placing and dismissing combatants, with the roster kept in the tree's order."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping, Sequence
from functools import cache
from typing import Any, TypedDict

from msgspec import ValidationError
from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, Team
from tracker.model.fields import Field, field_named, is_core_field
from tracker.model.records import Who, from_plain, to_plain
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted

_NUMBERED = re.compile(r"(.*\S) ([0-9]{1,9})")
FOE_TEAMS = ("foes", "enemies", "monsters", "villains", "opponents")


def split_number(name: str) -> tuple[str, int | None]:
    """ "Thug 3" is ("Thug", 3)."""
    found = _NUMBERED.fullmatch(name)
    return (found[1], int(found[2])) if found else (name, None)


def stem_key(name: str) -> str:
    """The same for all namesakes: "thug" for Thug and for Thug 3."""
    return fold(split_number(name)[0])


_CHECKED_SINGLY = 8


@cache
def _all_settable(rules: AnyBaseRules) -> Any:
    annotations = {name: field.annotation for name, field in rules.fields.items() if field.settable}
    return TypedDict("Settable", annotations, total=False)  # type: ignore[operator]


def _loaded_together(rules: AnyBaseRules, given: Mapping[str, Any]) -> dict[str, Any] | None:
    """The quick way with a whole sheet. None if any key or value needs a closer look."""
    try:
        loaded: dict[str, Any] = from_plain(to_plain(dict(given)), _all_settable(rules))
    except (ValidationError, UnicodeError):
        return None
    return loaded if len(loaded) == len(given) else None


def require_field(rules: AnyBaseRules, typed: str, argument: str) -> Field:
    """The refusal blames this `argument`."""
    if (field := field_named(rules.fields, typed)) is None:
        raise Refusal(f"{rules.title} has no field {quoted(typed)}.", argument)
    return field


def checked_fields(rules: AnyBaseRules, given: Mapping[str, Any]) -> tuple[dict[str, Any], dict[str, Any]]:
    """Check what was given to `add` or `set`, and part the core's fields from the sheet's."""
    core: dict[str, Any] = {}
    sheet: dict[str, Any] = {}
    if len(given) > _CHECKED_SINGLY and (loaded := _loaded_together(rules, given)):
        for name, value in loaded.items():
            (core if is_core_field(rules.sheet, name) else sheet)[name] = value
        return core, sheet
    for key, plain in given.items():
        field = require_field(rules, key, key)
        if not field.settable:
            raise Refusal(f"{field.label} is read-only.", field.name)
        (core if is_core_field(rules.sheet, field.name) else sheet)[field.name] = field.load(plain)
    return core, sheet


def require_free_name(scene: AnyScene, name: str, but: Who | None = None) -> None:
    wanted = fold(name)
    for each in scene:
        if each.id != but and fold(each.name) == wanted:
            raise Refusal(f"There is already a combatant called {each.name}.", "name")


def note_number(scene: AnyScene, name: str) -> None:
    """Remember that a numbered name was used."""
    stem, number = split_number(name)
    if number is not None and number > scene.frame.last_numbers.get(fold(stem), 0):
        scene.set_frame(last_numbers=scene.frame.last_numbers | {fold(stem): number})


def find_team(scene: AnyScene, name: str | None) -> Team | None:
    wanted = name and fold(name)
    return next((team for team in scene.frame.teams if (team.name and fold(team.name)) == wanted), None)


def put_team(scene: AnyScene, old: Team | None, new: Team) -> None:
    teams = scene.frame.teams
    scene.set_frame(teams=tuple(new if team == old else team for team in teams) if old else (*teams, new))


def team_for(scene: AnyScene, name: str | None) -> Team:
    """The team of that name, founded if need be."""
    team = find_team(scene, name)
    if team is None:
        put_team(scene, None, team := Team(name))
    return team


def drop_team(scene: AnyScene, name: str | None) -> None:
    """The teams after it keep their colors."""
    colors = scene.teams_by_color()
    if any(team.name == name for team in scene.frame.teams):
        order = tuple(colors) if name != colors[-1] else scene.frame.color_order
        scene.set_frame(teams=tuple(team for team in scene.frame.teams if team.name != name), color_order=order)


def group_members(scene: AnyScene, group: str) -> list[AnyCombatant]:
    wanted = fold(group)
    return [each for each in scene if each.group and fold(each.group) == wanted]


def home_of_group(scene: AnyScene, group: str, team: str | None) -> str | None:
    """The team that someone of `team` is on after joining `group`."""
    teams = [each.team for each in group_members(scene, group)]
    return team if team in teams or not teams else teams[0]


def group_spelling(scene: AnyScene, team: str | None, group: str | None) -> str | None:
    members = group_members(scene, group) if group else []
    return next((each.group for each in members if each.team == team), group)


def arrange(scene: AnyScene, combatants: Iterable[AnyCombatant]) -> None:
    """Make these the roster: team by team, each group together where its first member stands."""
    everyone = list(combatants)
    for name in dict.fromkeys(each.team for each in everyone):
        team_for(scene, name)
    if all(each.team for each in everyone):
        drop_team(scene, None)
    teams = {team.name: place for place, team in enumerate(scene.frame.teams)}
    firsts: dict[object, int] = {}
    places = {
        each.id: (teams[each.team], firsts.setdefault((each.team, each.group) if each.group else each.id, place))
        for place, each in enumerate(everyone)
    }
    scene.recast(sorted(everyone, key=lambda each: places[each.id]))


def place(scene: AnyScene, movers: Sequence[AnyCombatant], before: Who | None = None) -> None:
    """Stand `movers`, with their new teams and groups, before someone, or else last where they now belong."""
    moving = {each.id for each in movers}
    others = [each for each in scene if each.id not in moving]
    at = next((row for row, each in enumerate(others) if each.id == before), len(others))
    arrange(scene, [*others[:at], *movers, *others[at:]])


def dismiss(scene: AnyScene, gone: Collection[Who]) -> None:
    """Take combatants out. Whatever was aimed at them lapses."""
    leaving = frozenset(gone)
    scene.rules.forget(scene, leaving)
    arrange(scene, [each for each in scene if each.id not in leaving])


def free_group_name(scene: AnyScene, members: Sequence[Who]) -> str:
    """A name for a new group: its members' shared name if they have one, else "Group 1" and so on."""
    taken = {fold(each.name) for each in scene} | {fold(each.group) for each in scene if each.group}
    stems = {split_number(scene.name(who))[0] for who in members}
    stem = stems.pop() if len(stems) == 1 else ""
    if stem and fold(stem) not in taken:
        return stem
    return next(name for n in range(1, len(taken) + 2) if fold(name := f"Group {n}") not in taken)


def regroup(scene: AnyScene, who: Who, team: str | None, group: str | None) -> AnyCombatant:
    """The combatant's record on that team and in that group, spelled as the roster already spells them."""
    team = team_for(scene, team).name
    return replace(scene[who], team=team, group=group_spelling(scene, team, group))


def next_after(scene: AnyScene, start: Who, skipping: Collection[Who]) -> Who | None:
    """The first from `start` on, in roster order, who is not among `skipping`."""
    ids = scene.ids()
    return next((who for who in ids[ids.index(start) :] if who not in skipping), None)


def side_team(scene: AnyScene, players: bool) -> Team | None:
    """The team that a new player, or a new foe, would join. Of several, it is the largest."""
    teams = [team for team in scene.frame.teams if team.name and team.players == players]
    if not (players or any(team.players for team in scene.frame.teams)):
        # Nothing says which team the heroes are, so only a name can tell the foes.
        teams = [team for team in teams if fold(team.name or "") in FOE_TEAMS]
    sizes = Counter(each.team for each in scene)
    return max(teams, key=lambda team: (fold(team.name or "") in FOE_TEAMS, sizes[team.name]), default=None)
