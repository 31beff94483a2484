"""A rest that has followed a fight makes its wounds moot, whatever is corrected there afterwards."""

from collections.abc import Collection

from tracker.campaign.folder import Campaign
from tracker.campaign.own_changes import Changes
from tracker.campaign.progress import chapters
from tracker.commands.ending import REST_TITLE, rested
from tracker.commands.enlist import recruit_of
from tracker.engine.amendable import aftermath
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.ruleset.field_order import health_field


def has_rested_since(campaign: Campaign, file: str) -> bool:
    """Between fights, or at the end of one that the party came from later. Raises `Refusal`."""
    listings = enumerate(campaign.record.encounters)
    taken_at = {each.file: (each.party_steps, place) for place, each in listings if each.party_steps is not None}
    if file not in taken_at:
        return False
    steps = list(campaign.party().history.past[taken_at[file][0] :])
    for each in chapters(campaign):
        if each.fight and taken_at.get(each.file, taken_at[file]) > taken_at[file]:
            steps += aftermath(each.fight)
    return any(step.title == REST_TITLE for step in steps)


def outlasting_a_rest(fight: Fight, who: Who, changes: Changes, also: Collection[str]) -> Changes:
    """No rest mends a death, and the dead have had none."""
    if "dead" in changes.get("status", ()):
        return changes
    scene = fight.scene()
    rested(scene, who)
    after = recruit_of(fight.rules, scene[who], also).fields
    mended = {health_field(fight.rules), "status"}
    return {name: each for name, each in changes.items() if name not in mended and after.get(name) == each[1]}
