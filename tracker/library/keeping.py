"""From an encounter into the library, and from the library into an encounter."""

from collections import Counter
from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.enlist import Enlist, Recruit, combatant_of, recruit_of
from tracker.commands.roster import AS_IT_IS, Set
from tracker.library.entries import Entry, Item, Library, Preset
from tracker.model.encounter import Team
from tracker.model.fields import Field, conform
from tracker.model.records import MAX_COMBATANTS, MAX_NAME, Who, to_plain
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene import placement
from tracker.scene.field_text import read_cell
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

UNNAMED_PARTY = "Party"


def _member(scene: AnyScene, who: Who, *without: str) -> Recruit:
    fields = recruit_of(scene.rules, scene[who]).fields
    return Recruit({name: value for name, value in fields.items() if name not in without})


def _usual_team(scene: AnyScene, who: Who) -> Team | None:
    return scene.team_of(who) if scene[who].team else None


def combatant_entry(scene: AnyScene, who: Who) -> Entry:
    """One of a mob, such as Thug 3, is kept as a Thug."""
    fields = _member(scene, who, "team", "group").fields
    stem, number = placement.split_number(scene.name(who))
    fellows = (each for each in scene if each.id != who and placement.split_number(each.name)[0] == stem)
    if number is not None and (scene[who].group == stem or any(fellows)):
        fields |= {"name": stem, "alias": fields["alias"] and fields["alias"].removesuffix(f" {number}")}
    return Entry(scene.rules.id, "combatant", fields["name"], (Recruit(fields),), _usual_team(scene, who))


def group_entry(scene: AnyScene, ids: Sequence[Who]) -> Entry:
    """Named after their group, if they share one."""
    groups = {scene[who].group for who in ids}
    name = (groups.pop() if len(groups) == 1 else None) or placement.free_group_name(scene, ids)
    members = tuple(_member(scene, who, "team", "group") for who in ids)
    return Entry(scene.rules.id, "group", name, members, _usual_team(scene, ids[0]))


def party_entry(scene: AnyScene, team: Team) -> Entry:
    """Everyone on a team, with their groups and its settings. Its goal belongs to this fight."""
    members = tuple(_member(scene, each.id, "team") for each in scene if each.team == team.name)
    if not members:
        raise Refusal(f"{team.label} has nobody to save.")
    return Entry(scene.rules.id, "party", team.name or UNNAMED_PARTY, members, replace(team, goal=None))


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
    recruits = tuple(Recruit(member.fields | where, member.count) for member in entry.members)
    if entry.kind == "combatant" and count:
        recruits = tuple(replace(each, count=count) for each in recruits)
    else:
        recruits *= count or 1
    caption = f"Add {count} {entry.name}" if count else f"Add {entry.name}"
    return Enlist(recruits, caption, (own,) if own else (), renumber=entry.kind == "group")


def preset_fields(rules: AnyRuleSet, kind: str) -> list[Field]:
    """Where a preset can go: a weapon fits `melee_weapon` and `ranged_weapon`."""
    return [field for name, field in rules.fields.items() if field.settable and f"_{name}".endswith(f"_{kind}")]


def _preset_value(rules: AnyRuleSet, field: Field, text: str) -> Any:
    return to_plain(read_cell(field, text, Scene(rules, rules.new_encounter())))


def labelled(rules: AnyRuleSet, preset: Preset) -> Preset:
    """The preset with its name in its text, if the game's notation has room for one, so that the log tells it."""
    for field in preset_fields(rules, preset.kind)[:1]:
        if field.kind == "notation" and ":" not in preset.text:
            try:
                text = str(_preset_value(rules, field, f"{preset.name}:{preset.text}"))
            except Refusal:
                break
            # A name such as "2+2" would be read as part of the weapon.
            if "+" not in preset.name:
                return replace(preset, text=text)
    return preset


def unlabelled(preset: Preset) -> str:
    """A preset's text, without the name that `labelled` put there."""
    label, colon, rest = preset.text.partition(":")
    return rest if colon and fold(label) == fold(preset.name) else preset.text


def applying(rules: AnyRuleSet, preset: Preset, field: Field, ids: Sequence[Who]) -> Set:
    if not ids:
        raise Refusal(f"Select in the roster who gets {preset.name}.")
    return Set(tuple(ids), {field.name: _preset_value(rules, field, preset.text)})


def check_item(rules: AnyRuleSet, item: Item) -> None:
    """Raises `Refusal` if the rule set could not use it."""
    if not item.name.strip() or len(item.name) > MAX_NAME:
        raise Refusal(f"A name needs from 1 to {MAX_NAME} characters.", "name")
    conform(item)
    if isinstance(item, Preset):
        fields = preset_fields(rules, item.kind)
        if not fields:
            raise Refusal(f"{rules.title} has no {item.kind}.")
        _preset_value(rules, fields[0], item.text)
        return
    if item.kind == "combatant" and len(item.members) > 1:
        raise Refusal("A combatant has one member; several are a group.")
    for member in item.members:
        conform(combatant_of(rules, member).sheet)
