"""From the library into an encounter."""

from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist
from tracker.commands.roster import AS_IT_IS
from tracker.library.entries import Entry
from tracker.model.records import MAX_COMBATANTS
from tracker.scene import placement
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal


def on_its_side(entry: Entry, scene: AnyScene) -> Entry:
    """Bound for the encounter's own team of foes, or of players, unless the team that it was saved from is there."""
    if entry.kind == "party" or (entry.team and placement.find_team(scene, entry.team.name)):
        return entry
    return replace(entry, team=placement.side_team(scene, bool(entry.team and entry.team.players)) or entry.team)


def enlisting(entry: Entry, count: int | None = None, team: str | None = AS_IT_IS, group: str | None = None) -> Enlist:
    """The step that adds an entry, or `count` of it. A party always comes once, and as its own team."""
    if count is not None and not 0 < count <= MAX_COMBATANTS // len(entry.members):
        raise Refusal(f"Add from 1 to {MAX_COMBATANTS // len(entry.members):,} of {entry.name}.")
    count = None if count == 1 else count
    where: dict[str, Any] = {}
    if entry.kind == "party":
        if count:
            raise Refusal(f"{entry.name} is a party, which joins once.")
        team = AS_IT_IS
    elif group or entry.kind == "group":
        where["group"] = group or entry.name
    own = entry.team if team == AS_IT_IS and not (group and entry.kind != "party") else None
    if own or team != AS_IT_IS:
        where["team"] = own.name if own else team
    recruits = tuple(replace(member, fields=member.fields | where) for member in entry.members)
    if entry.kind == "combatant" and count:
        recruits = tuple(replace(each, count=count) for each in recruits)
    else:
        recruits *= count or 1
    caption = f"Add {count} {entry.name}" if count else f"Add {entry.name}"
    return Enlist(recruits, caption, (own,) if own else (), renumber=entry.kind == "group")
