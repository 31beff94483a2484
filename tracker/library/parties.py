"""Finding a saved party in an encounter, and saving it back."""

from collections import Counter

from msgspec.structs import replace

from tracker.library.capture import party_entry
from tracker.library.entries import Entry, Library
from tracker.model.encounter import Team
from tracker.scene import placement
from tracker.scene.scene import AnyScene
from tracker.text.sentences import fold


def team_in_play(scene: AnyScene, party: Entry) -> Team | None:
    """The team that a party is here: that of its name, with any of its members, or else one with half of them."""
    names = {fold(member.name) for member in party.members}
    found = Counter(each.team for each in scene if fold(each.name) in names)
    namesake = placement.find_team(scene, party.team.name if party.team else party.name)
    if namesake and found[namesake.name]:
        return namesake
    return next((placement.find_team(scene, team) for team, n in found.most_common(1) if 2 * n >= len(names)), None)


def saved_back(scene: AnyScene, party: Entry, team: Team) -> Entry:
    """The party as the fight has left it. Newcomers join it, and whoever is not on the team today stays in it."""
    now = party_entry(scene, team)
    here = {fold(member.name) for member in now.members}
    absent = tuple(member for member in party.members if fold(member.name) not in here)
    return replace(now, name=party.name, members=(*now.members, *absent))


def party_to_save(scene: AnyScene, library: Library, team: Team) -> Entry:
    """A team as a party: saved back if it is one already, and never in place of strangers who have its name."""
    entry = party_entry(scene, team)
    parties = (each for each in library.entries if (each.rules, each.kind) == (entry.rules, "party"))
    names = {fold(member.name) for member in entry.members}

    def likeness(party: Entry) -> tuple[int, bool]:
        return sum(fold(member.name) in names for member in party.members), fold(party.name) == fold(entry.name)

    if known := [each for each in parties if team_in_play(scene, each) == team]:
        return saved_back(scene, max(known, key=likeness), team)
    return replace(entry, name=library.free_name(entry))


def absentees(scene: AnyScene, party: Entry) -> list[str]:
    """The members of a party that was just saved who are not on its team today."""
    team = party.team.name if party.team else None
    here = {fold(each.name) for each in scene if each.team == team}
    return [member.name for member in party.members if fold(member.name) not in here]
