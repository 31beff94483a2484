"""A rest at the end of the latest fight is the whole party's, also where the party is not as that fight has it."""

from msgspec.structs import replace

from tracker.campaign.homecoming import Homecoming, with_state_of
from tracker.campaign.own_changes import own_changes
from tracker.campaign.record import Listing
from tracker.campaign.rests import with_health_gained
from tracker.commands.ending import rested
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.fight import Fight
from tracker.library.carrying import key_of_member
from tracker.ruleset.field_order import health_field


def ahead_of_the_rest(heroes: Homecoming, fight: Fight, listing: Listing) -> tuple[list[Recruit], dict[str, int]]:
    """The states that the party takes first, and the health that each is to gain if the rest is undone.

    Those who fought get the health that the fight had for them, so that its rest reaches them without a question.
    Those who sat out rest here.
    """
    rules, also, health = heroes.home.rules, heroes.party.also, health_field(heroes.home.rules)
    states, gains, absent = [], {}, heroes.members_at_home()
    for key, member, who, own in heroes:
        if own is None or absent.pop(own, None) is None or health is None or member.fields.get("status") == "dead":
            continue
        since = listing.held.get(key, listing.taken.get(key))
        if (changes := own_changes(fight, who, [since] if since else heroes.at_home[own], also)) is not None:
            theirs = heroes.at_present(own)
            if gain := theirs.fields[health] - changes.get(health, (member.fields[health],))[0]:
                states.append(with_state_of(with_health_gained(rules, theirs, -gain), member))
                gains[key] = gain
    scene = heroes.home.scene()
    for own, member in absent.items():
        if rested(scene, own):
            states.append(after := replace(member, fields=recruit_of(rules, scene[own], also).fields))
            gains[key_of_member(member)] = member.fields[health] - after.fields[health] if health else 0
    return states, {key: gain for key, gain in gains.items() if gain}
