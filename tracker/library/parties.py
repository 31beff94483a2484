"""A saved party and an encounter: bringing either up to date from the other, and never back to an older state."""

from collections import Counter

from msgspec.structs import replace

from tracker.commands.carry import Carry
from tracker.commands.enlist import Recruit
from tracker.engine.fight import Fight
from tracker.library.ancestry import is_hurt, mark_of_member, states_so_far
from tracker.library.capture import party_entry
from tracker.library.carrying import Party, carrying, counterparts, key_of_member, keyed_scene
from tracker.library.entries import Entry, Library
from tracker.model.characters import key_from_name
from tracker.model.encounter import Team
from tracker.model.records import Who
from tracker.scene import placement
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.sentences import fold

_MOST_EARLIER = 400


def _whereabouts(scene: AnyScene, party: Entry) -> list[Who | None]:
    """Who each member is here: by key, which a `keyed_scene` has for everyone, or else by name."""
    by_key = {each.character or key_from_name(each.name): each.id for each in scene}
    found = [by_key.pop(key_of_member(member), None) for member in party.members]
    by_name = {fold(each.name): each.id for each in scene if each.id not in found}
    return [who or by_name.get(fold(member.name)) for who, member in zip(found, party.members, strict=True)]


def _on_team(scene: AnyScene, party: Entry, team: Team) -> list[tuple[Recruit, Who | None]]:
    found = zip(party.members, _whereabouts(scene, party), strict=True)
    return [(member, who if who and scene[who].team == team.name else None) for member, who in found]


def team_in_play(scene: AnyScene, party: Entry) -> Team | None:
    """The team that a party is here: that of its name, with any of its members, or else one with half of them."""
    found = Counter(scene[who].team for who in _whereabouts(scene, party) if who)
    namesake = placement.find_team(scene, party.team.name if party.team else party.name)
    if namesake and found[namesake.name]:
        return namesake
    enough = (team for team, n in found.most_common(1) if 2 * n >= len(party.members))
    return next((placement.find_team(scene, team) for team in enough), None)


def saved_back(scene: AnyScene, party: Entry, team: Team) -> Entry:
    """The party as the fight has left it. Newcomers join it, and whoever is not on the team today stays in it."""
    now = party_entry(scene, team)
    here = {fold(member.name) for member in now.members}
    absent = (member for member, who in _on_team(scene, party, team) if not who and fold(member.name) not in here)
    return succeeding(scene.rules, party, replace(now, name=party.name, members=(*now.members, *absent)))


def succeeding(rules: AnyBaseRules, old: Entry, new: Entry, between: tuple[str, ...] = ()) -> Entry:
    """`new`, remembering that the states of `old`, and those `between`, came before it."""
    present = {mark_of_member(rules, member) for member in new.members}
    marks = (*old.earlier, *(mark_of_member(rules, member) for member in old.members), *between)
    earlier = [mark for mark in dict.fromkeys(marks) if mark not in present]
    return replace(new, earlier=tuple(earlier[-_MOST_EARLIER:]))


def saved_party(scene: AnyScene, library: Library, team: Team) -> Entry | None:
    """The library's party that a team is, if any."""
    parties = (each for each in library.entries if (each.rules, each.kind) == (scene.rules.id, "party"))

    def likeness(party: Entry) -> tuple[int, bool]:
        return sum(bool(who) for _, who in _on_team(scene, party, team)), fold(party.name) == fold(team.label)

    return max((each for each in parties if team_in_play(scene, each) == team), key=likeness, default=None)


def party_to_save(fight: Fight, library: Library, team: Team, known: Entry | None) -> Entry:
    """A team as a party: in place of the `known` one, or else under a name of its own."""
    scene = keyed_scene(fight)
    ids = [each.id for each in scene if each.team == team.name]
    entry = saved_back(scene, known, team) if known else party_entry(scene, team)
    if known is None:
        entry = replace(entry, name=library.free_name(entry))
        # A party that has only been typed in has no past worth keeping, and older releases can then read the library.
        ids = [who for who in ids if is_hurt(scene, who)]
    past = tuple(mark for marks in states_so_far(fight, ids).values() for mark in marks)
    return succeeding(fight.rules, entry, entry, past)


def newer_in_library(fight: Fight, party: Entry, team: Team) -> list[str]:
    """The members whom saving back might set back: this fight did not start from what the library has of them."""
    scene = keyed_scene(fight)
    pairs = [(member, who) for member, who in _on_team(scene, party, team) if who]
    states = states_so_far(fight, {who for _, who in pairs})
    return [
        member.name
        for member, who in pairs
        if mark_of_member(fight.rules, member) not in states[who]
        or (states[who][-1] in party.earlier and is_hurt(scene, who))
    ]


def absentees(scene: AnyScene, party: Entry) -> list[str]:
    """The members of a party that was just saved who are not on its team today."""
    team = party.team.name if party.team else None
    here = {fold(each.name) for each in scene if each.team == team}
    return [member.name for member in party.members if fold(member.name) not in here]


def _as_party(fight: Fight, entry: Entry) -> Party:
    team = entry.team or Team(None)
    members = tuple(replace(member, fields=member.fields | {"team": team.name}) for member in entry.members)
    saved = {name for member in members for name in member.fields}
    also = tuple(name for name, field in fight.rules.fields.items() if field.about.fleeting and name in saved)
    return Party(members, (team,), (*also, *fight.rules.kept_by_house_rules(fight.encounter.house_rules)))


def newer_in_fight(fight: Fight, entry: Entry) -> list[Who]:
    """Those who are here in a state that the library's is not known to follow. Raises `Refusal`."""
    found = zip(entry.members, counterparts(fight, _as_party(fight, entry)), strict=True)
    saved = {who: mark_of_member(fight.rules, member) for member, who in found if who}
    return [
        who
        for who, states in states_so_far(fight, saved).items()
        if states[-1] != saved[who] and (saved[who] in states or states[-1] not in entry.earlier)
    ]


def joining(fight: Fight, entry: Entry, sparing: list[Who]) -> Carry | None:
    """The step that adds a saved party, or updates it. None if it would change nothing. Raises `Refusal`."""
    party = _as_party(fight, entry)
    caption = f"{'Update' if any(counterparts(fight, party)) else 'Add'} {entry.name}"
    return carrying(fight, party, caption, sparing)
