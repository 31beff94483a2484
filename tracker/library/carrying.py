"""Carrying a party from one fight to the next: what it takes along, and who is who when it arrives."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.carry import Carry, Update, rename_teams
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.engine import Engine, Outcome
from tracker.engine.fight import Fight
from tracker.model.characters import character_keys, key_from_name
from tracker.model.encounter import Team
from tracker.model.records import Record, Who
from tracker.scene import placement
from tracker.scene.placement import FOE_TEAMS
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

UNNAMED_PARTY = "Party"
CAPTION = "Update the party"
_PARTY_TEAMS = ("party", "players", "heroes", "pcs", "allies")


class Party(Record, frozen=True):
    """Characters between two fights. Each member names their team among their fields."""

    members: tuple[Recruit, ...]
    teams: tuple[Team, ...]
    also: tuple[str, ...] = ()
    """Fleeting fields that a house rule has made last."""
    renamed: tuple[tuple[str, str], ...] = ()
    """Teams that are to take a new name where the party arrives: the old one, and the new."""


def key_of_member(member: Recruit) -> str:
    return member.character or key_from_name(member.name)


def keyed_scene(fight: Fight) -> AnyScene:
    """The present, for reading, with everyone's key written in."""
    scene, keys = fight.scene(), character_keys(fight.history, fight.encounter)
    scene.recast(replace(each, character=keys[each.id]) for each in scene)
    return scene


def party_of(fight: Fight, also: Iterable[str] = ()) -> Party:
    """The players' teams, with what lasts. It has no members if no team is the players'."""
    scene = keyed_scene(fight)
    also = tuple(dict.fromkeys((*fight.rules.kept_by_house_rules(scene.house), *also)))
    names = {fold(each.name) for each in scene}
    members = []
    for each in (each for each in scene if scene.team_of(each.id).players):
        stem, number = placement.split_number(each.name)
        numbered_on_arrival = number and fold(stem) in names and each.character == key_from_name(stem)
        named = replace(each, name=stem) if numbered_on_arrival else each
        members.append(replace(recruit_of(fight.rules, named, also), character=each.character))
    manned = {each.fields["team"] for each in members}
    teams = tuple(replace(team, goal=None) for team in scene.frame.teams if team.name in manned)
    return Party(tuple(members), teams, also)


def _home_teams(scene: AnyScene, party: Party) -> set[str | None]:
    """Where a name is enough to know a member by. On any other team it is a foe's, who happens to share it."""
    names = {fold(member.name) for member in party.members}
    keys = {key_of_member(member) for member in party.members}
    own = {team.name and fold(team.name) for team in party.teams}
    sizes = Counter(each.team for each in scene)
    found = Counter(each.team for each in scene if fold(each.name) in names or key_from_name(each.name) in keys)
    homes = {
        team.name
        for team in scene.frame.teams
        if team.players or not team.name or fold(team.name) in own or found[team.name] >= max(2, len(names) / 2)
    }
    # With no team marked, a team that is mostly namesakes and has someone to fight is the party's.
    unplaced = len(sizes) > 1 and not any(name and sizes[name] for name in homes)
    for name, count in found.most_common():
        word = fold(name or "").removeprefix("the ")
        hidden = all(each.hidden for each in scene if each.team == name)
        if word in _PARTY_TEAMS or (unplaced and 2 * count >= sizes[name] and not hidden and word not in FOE_TEAMS):
            homes.add(name)
            unplaced = False
    return homes


def counterparts(fight: Fight, party: Party) -> list[Who | None]:
    """Who each member is in a fight: by their key, or else by their name."""
    scene, keys = fight.scene(), character_keys(fight.history, fight.encounter)
    homes = _home_teams(scene, party)
    by_key = {keys[each.id]: each.id for each in scene if each.character or each.team in homes}
    found = [None if member.count else by_key.pop(key_of_member(member), None) for member in party.members]
    claimed = set(found)
    by_name = {fold(each.name): each.id for each in scene if each.team in homes and each.id not in claimed}
    return [who or by_name.pop(fold(member.name), None) for who, member in zip(found, party.members, strict=True)]


def _team_here(scene: AnyScene, team: Team, present: Sequence[Who], homes: Collection[str | None]) -> str | None:
    """What a party's team is called in this encounter. `present` are those of its members who are here."""
    namesake = placement.find_team(scene, team.name)
    if team.name and namesake:
        return namesake.name
    places = Counter(name for who in present if (name := scene[who].team) and name in homes)
    if places:
        return places.most_common(1)[0][0]
    strangers = any(each.team is None and each.id not in present for each in scene)
    return UNNAMED_PARTY if namesake and strangers and team.players and not namesake.players else team.name


def carrying(
    fight: Fight,
    party: Party,
    caption: str = CAPTION,
    sparing: Collection[Who] = (),
    leaving: Sequence[Who] = (),
    house_rules: tuple[tuple[str, Any], ...] = (),
) -> Carry | None:
    """The step that brings a party into a fight, or None if it would change nothing. Raises `Refusal`.

    Those in `sparing` stay as they are, and those in `leaving` are taken out.
    """
    scene, keys = fight.scene(), character_keys(fight.history, fight.encounter)
    pairs = list(zip(party.members, counterparts(fight, party), strict=True))
    scene.quiet = True
    # Ahead of the step, so that the places are worked out under the new names.
    rename_teams(scene, party.renamed)
    homes = _home_teams(scene, party)
    places = {
        team.name: _team_here(scene, team, [who for m, who in pairs if who and m.fields["team"] == team.name], homes)
        for team in party.teams
    }
    updates, newcomers = [], []
    for member, who in pairs:
        # One whose team has not come along stays where they are.
        key, own = key_of_member(member), member.fields["team"]
        team = places.get(own, own if who is None else scene[who].team)
        if who is None:
            newcomers.append(replace(member, fields=member.fields | {"team": team}, character=key))
        elif who not in sparing:
            # Someone whom the GM has put among the foes stays there.
            team = team if scene[who].team in homes else scene[who].team
            updates.append(Update(who, replace(member, character=None if key == keys[who] else key), team))
    used = {each.team for each in updates} | {each.fields["team"] for each in newcomers}
    teams = tuple(replace(team, name=places[team.name]) for team in party.teams if places[team.name] in used)
    step = Carry(
        caption, tuple(updates), tuple(newcomers), teams, tuple(leaving), party.also, house_rules, renamed=party.renamed
    )
    for refusal in step.why_not(scene):
        raise refusal
    step.run(scene)
    return None if scene.freeze() == fight.encounter else step


def party_for(source: Fight, target: Fight) -> Party:
    """The party of one fight, as it would enter another. Raises `Refusal`."""
    if source.rules.id != target.rules.id:
        raise Refusal(f"A {source.rules.title} party cannot be carried into a {target.rules.title} encounter.")
    party = party_of(source, target.rules.kept_by_house_rules(target.encounter.house_rules))
    if not party.members:
        raise Refusal("There is no party to carry, as nobody is on a players' team. Mark one with: team NAME players")
    return party


def carry(source: Fight, target: Engine) -> Outcome | None:
    """Bring the players' teams of `source` into `target`, as one step. None if nothing would change.

    Raises `Refusal`.
    """
    target.refresh()
    step = carrying(target.fight, party_for(source, target.fight))
    return target.do(step) if step else None
