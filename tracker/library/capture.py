"""Making a library entry from an encounter's combatants."""

from collections.abc import Sequence
from contextlib import suppress

from msgspec.structs import replace

from tracker.commands.enlist import Recruit, recruit_of
from tracker.library.ancestry import is_hurt
from tracker.library.carrying import UNNAMED_PARTY
from tracker.library.entries import Entry
from tracker.model.characters import key_from_name
from tracker.model.encounter import Team
from tracker.model.questions import Unanswered
from tracker.model.records import MAX_NAME, Who
from tracker.ruleset.field_order import health_field
from tracker.scene import placement
from tracker.scene.scene import AnyScene
from tracker.scene.secret_notices import public_despite_names
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing


def mend_foes(scene: AnyScene, ids: Sequence[Who]) -> bool:
    """Give those who are no players their health back, for a pattern of new foes. Returns whether any needed it."""
    rules, scene.quiet = scene.rules, True
    worn = [who for who in ids if not scene.team_of(who).players and is_hurt(scene, who)]
    health, status = health_field(rules), rules.fields.get("status")
    if health is None or not rules.fields[health].settable:
        return False
    for who in worn:
        whole = {health: (rules.glance(scene, who).health or (0, 0))[1]}
        with suppress(Refusal, Unanswered):
            rules.edit(scene, who, whole | ({"status": status.default} if status and status.settable else {}))
            rules.give_rest(scene, who)
    return any(not is_hurt(scene, who) for who in worn)


def _member(scene: AnyScene, who: Who, *without: str) -> Recruit:
    """A player keeps their identity. Anyone else is a pattern for new combatants."""
    return _recruit(scene, who, without, scene.team_of(who).players)


def _recruit(scene: AnyScene, who: Who, without: tuple[str, ...], keeps_identity: bool) -> Recruit:
    each, also = scene[who], scene.rules.kept_by_house_rules(scene.house) if keeps_identity else ()
    fields = {name: value for name, value in recruit_of(scene.rules, each, also).fields.items() if name not in without}
    renamed = keeps_identity and each.character != key_from_name(each.name)
    return Recruit(fields, character=each.character if renamed else None)


def _usual_team(scene: AnyScene, who: Who) -> Team | None:
    return scene.team_of(who) if scene[who].team else None


def combatant_entry(scene: AnyScene, who: Who) -> Entry:
    """One of a mob, such as Thug 3, is kept as a Thug."""
    member = _member(scene, who, "team", "group")
    fields, character = member.fields, member.character
    stem, number = placement.split_number(scene.name(who))
    fellows = (each for each in scene if each.id != who and placement.split_number(each.name)[0] == stem)
    if number is not None and (scene[who].group == stem or any(fellows)):
        fields |= {"name": stem, "alias": fields["alias"] and fields["alias"].removesuffix(f" {number}")}
        character = None
    return Entry(
        scene.rules.id, "combatant", fields["name"], (Recruit(fields, character=character),), _usual_team(scene, who)
    )


def _names_of_kinds(scene: AnyScene, ids: Sequence[Who]) -> str:
    """Such as "Ogre and Goblin"."""
    kinds = dict.fromkeys(placement.split_number(scene.name(who))[0] for who in ids)
    return listing(kinds, most=3)[:MAX_NAME].strip()


def group_entry(scene: AnyScene, ids: Sequence[Who]) -> Entry:
    """Named after their group if they share one, and else after who is in it."""
    groups = {scene[who].group for who in ids}
    name = (groups.pop() if len(groups) == 1 else None) or _names_of_kinds(scene, ids)
    members = tuple(_member(scene, who, "team", "group") for who in ids)
    return Entry(scene.rules.id, "group", name, members, _usual_team(scene, ids[0]))


def party_entry(scene: AnyScene, team: Team) -> Entry:
    """Everyone on a team, with their groups and its settings. Its goal belongs to this fight."""
    public = public_despite_names(scene.rules, scene.freeze())
    members = tuple(
        replace(_recruit(scene, each.id, ("team",), keeps_identity=True), public_texts=public[each.id])
        for each in scene
        if each.team == team.name
    )
    if not members:
        raise Refusal(f"{team.label} has nobody to save.")
    return Entry(scene.rules.id, "party", team.name or UNNAMED_PARTY, members, replace(team, goal=None))
