"""A rest that has followed a fight makes its wounds moot, whatever is corrected there afterwards."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tracker.campaign.counting_on import count_with
from tracker.campaign.folder import Campaign
from tracker.campaign.own_changes import Changes
from tracker.campaign.progress import chapters
from tracker.commands.ending import rested, resters
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.fight import Fight
from tracker.model.characters import character_keys
from tracker.model.records import Who
from tracker.reports.aftermath import aftermath
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field


def rested_since(campaign: Campaign, home: Fight, file: str) -> set[str]:
    """The keys of those who have rested between fights, or at the end of a later one. Raises `Refusal`."""
    listings = enumerate(campaign.record.encounters)
    taken_at = {each.file: (each.party_steps, place) for place, each in listings if each.party_steps is not None}
    if file not in taken_at:
        return set()
    found = _resting_in(home, range(taken_at[file][0], home.history.done))
    later = (each for each in chapters(campaign) if taken_at.get(each.file, taken_at[file]) > taken_at[file])
    return found.union(*(_resting_in(each.fight, aftermath(each.fight)) for each in later if each.fight))


def _resting_in(fight: Fight, places: Iterable[int]) -> set[str]:
    scene = fight.scene()
    resting = {who for place in places for who in resters(fight.history.steps[place], scene)}
    return set(map(character_keys(fight.history, fight.encounter).__getitem__, resting)) if resting else set()


def with_health_gained(rules: AnyRuleSet, member: Recruit, gain: int) -> Recruit:
    """For a change that was moot until a rest was undone."""
    field, fields = health_field(rules), dict(member.fields)
    if field is None or fields.get("status") == "dead":
        return member
    health = count_with(member, field, gain)
    if health != fields[field]:
        # Without a status, the game gives the one that goes with the health.
        fields.pop("status", None)
    return replace(member, fields=fields | {field: health})


def outlasting_a_rest(fight: Fight, who: Who, changes: Changes, also: Collection[str]) -> Changes:
    """No rest mends a death, and the dead have had none."""
    if "dead" in changes.get("status", ()):
        return changes
    scene = fight.scene()
    rested(scene, who)
    after = recruit_of(fight.rules, scene[who], also).fields
    mended = {health_field(fight.rules), "status"}
    return {name: each for name, each in changes.items() if name not in mended and after.get(name) == each[1]}
