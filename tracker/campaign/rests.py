"""A rest that has followed a fight makes its wounds moot, whatever is corrected there afterwards."""

from collections.abc import Collection, Iterable

from msgspec.structs import replace

from tracker.campaign.counting_on import count_with
from tracker.campaign.folder import Campaign
from tracker.campaign.own_changes import Changes
from tracker.campaign.progress import chapters
from tracker.campaign.record import Listing
from tracker.commands.ending import REST_TITLE, rested, resters
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.amendable import aftermath
from tracker.engine.fight import Fight
from tracker.model.characters import character_keys
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import health_field


def taken_later(campaign: Campaign, file: str) -> list[Listing]:
    """The fights that the party has come from since this one. Raises `Refusal`."""
    taken = [each for each in campaign.record.encounters if each.party_steps is not None]
    taken.sort(key=lambda each: each.party_steps or 0)
    return next((taken[place + 1 :] for place, each in enumerate(taken) if each.file == file), [])


def ends_with_a_rest(fight: Fight) -> bool:
    return any(fight.history.steps[place].title == REST_TITLE for place in aftermath(fight))


def rested_since(campaign: Campaign, home: Fight, file: str) -> set[str]:
    """The keys of those who have rested between fights, or at the end of a later one. Raises `Refusal`."""
    listing = campaign.record.listing(file)
    if listing is None or listing.party_steps is None:
        return set()
    found = _resting_in(home, range(listing.party_steps, home.history.done))
    later = {each.file: each for each in taken_later(campaign, file)}
    for chapter in chapters(campaign) if later else ():
        if chapter.file in later and chapter.fight:
            found |= _resting_in(chapter.fight, aftermath(chapter.fight))
            if later[chapter.file].rest is not None and ends_with_a_rest(chapter.fight):
                found.update(character_keys(home.history, home.encounter).values())
    return found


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
