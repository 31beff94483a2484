"""A rest at the end of the latest fight is the whole party's, also where the party is not as that fight has it."""

from msgspec.structs import replace

from tracker.campaign.homecoming import Homecoming, with_state_of
from tracker.campaign.own_changes import changes_between, own_changes, with_changes
from tracker.campaign.record import Listing
from tracker.campaign.rests import with_health_gained
from tracker.commands.ending import rested
from tracker.commands.enlist import Recruit, recruit_of
from tracker.engine.fight import Fight
from tracker.library.carrying import key_of_member
from tracker.ruleset.field_order import health_field
from tracker.text.sentences import shortened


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
        if (changes := own_changes(fight, who, heroes.at_home[own], also, since)) is not None:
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


def rest_caption(name: str) -> str:
    """Of the party's step for the rest on that fight's end card."""
    return f"The rest after {shortened(name, 150)}"


def without_their_rest(heroes: Homecoming, name: str, listing: Listing) -> dict[str, Recruit]:
    """By key, those who sat out, with the cards and counters spent again that the fight's rest gave back.

    Their health is in the listing's `rest`.
    """
    rules, also = heroes.home.rules, heroes.party.also
    since = heroes.home.history.past[listing.party_steps :]
    step = next((each for each in reversed(since) if each.title == rest_caption(name)), None)
    members, found = heroes.members_at_home(), {}
    for before, after in zip(step.before.combatants, step.after.combatants, strict=True) if step else ():
        if after.id not in members or (key := key_of_member(members[after.id])) in {*listing.taken, *heroes.rested}:
            continue
        back = changes_between(rules, after, before, also, but=(health_field(rules), "status"))
        if back and (member := with_changes(rules, members[after.id], back)):
            found[key] = member
    return found
