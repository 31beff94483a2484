"""Keeping the party in step with a campaign's fights, and its rest between two."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.campaign.card_rest import without_their_rest
from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import Homecoming, as_all_players, marks_of, party_leaving
from tracker.campaign.progress import Chapter, chapters
from tracker.campaign.record import CampaignRecord, Listing
from tracker.campaign.rests import taken_later, with_health_gained
from tracker.campaign.taking import bring_home, overwrite_party, take_party
from tracker.commands.ending import Rest, is_rest, rested
from tracker.engine.engine import Outcome
from tracker.engine.fight import Fight
from tracker.library.carrying import key_of_member, party_of
from tracker.model.records import Who
from tracker.text.refusal import Refusal


def _as_they_joined(fight: Fight) -> Fight:
    """Everyone as they were before the fight, or else when they joined it."""
    first = dict(fight.encounter.cast)
    if opening := fight.history.before_the_fight(fight.encounter):
        first |= {each.id: each for step in reversed(fight.history.past) for each in step.after.combatants}
        first |= opening.cast
    cast = (replace(each, sheet=first[each.id].sheet, conditions=first[each.id].conditions) for each in fight.scene())
    return replace(fight, encounter=replace(fight.encounter, combatants=tuple(cast)))


def give_back(campaign: Campaign, chapter: Chapter) -> None:
    """For a fight that is no longer finished: whoever is still as it left them is again as they entered it."""
    listing = campaign.record.listing(chapter.file)
    if listing is None or listing.party_steps is None:
        return
    home = campaign.party()
    earlier = replace(home, encounter=home.encounter_before(listing.party_steps))
    also = home.rules.kept_by_house_rules((chapter.fight or home).encounter.house_rules)
    now, before = party_of(as_all_players(home), also), party_of(as_all_players(earlier), also)
    untouched = {key for key, mark in marks_of(home, now).items() if listing.taken.get(key) == mark}
    # Those who joined the party in this fight have no earlier state at home.
    joined = party_of(_as_they_joined(chapter.fight), also).members if chapter.fight else ()
    entered = {key_of_member(each): each for each in (*joined, *before.members)}
    back = tuple(each for key, each in entered.items() if key in untouched)
    # Those who sat out have had the fight's rest.
    absent = {key: gain for key, gain in (listing.rest or {}).items() if key not in listing.taken}
    unrested = {key: each for each in now.members if (key := key_of_member(each)) in absent}
    if chapter.fight and listing.rest is not None:
        unrested |= without_their_rest(Homecoming(campaign, chapter.file, chapter.fight), chapter.name, listing)
    back += tuple(with_health_gained(home.rules, each, absent.get(key, 0)) for key, each in unrested.items())
    bring_home(campaign, replace(before, members=back), f"Before {chapter.name}")
    taken = {key: mark for key, mark in listing.taken.items() if key not in untouched}
    held = {key: mark for key, mark in listing.held.items() if key in taken}
    campaign.change(lambda record: record.with_listing(Listing(listing.file, taken, held=held)))


def follow(campaign: Campaign, chapter: Chapter) -> list[str]:
    """Keep the party in step with one encounter. Returns what `take_party` does. Raises `Refusal`."""
    if chapter.status == "played":
        return take_party(campaign, chapter)
    if chapter.fight:
        give_back(campaign, chapter)
    return []


def catch_up(campaign: Campaign) -> dict[str, list[str]]:
    """Take in every fight that was finished elsewhere. Returns who was left as they are, by file. Raises `Refusal`."""
    every = chapters(campaign)
    # What was moot counts on top of the party that an undone rest has left, so that has to arrive first.
    waiting = {each.file for each in campaign.record.encounters if each.moot}
    in_turn = sorted(every, key=lambda each: each.file in waiting)
    held = {each.file: names for each in in_turn if (names := follow(campaign, each))}
    if not campaign.party().encounter.combatants and not campaign.party().history.steps:
        # The campaign is new, or has lost its party's file.
        found = [each for each in every if each.fight and party_of(each.fight).members]
        played = [each for each in found if each.status == "played"]
        for each in played:
            overwrite_party(campaign, each)
        if found and not played and found[0].fight:
            opening = found[0].fight.history.before_the_fight(found[0].fight.encounter)
            start = replace(found[0].fight, encounter=opening or found[0].fight.encounter)
            bring_home(campaign, party_of(start), f"Before {found[0].name}")
    return held


def rebuild(campaign: Campaign) -> None:
    """Make `campaign.json` anew. The party has seen the played fights, and must not go through them again."""
    campaign.list_anew()
    home = campaign.party()
    for each in chapters(campaign):
        if each.fight and each.status == "played" and home.encounter.combatants:
            seen = Listing(each.file, marks_of(each.fight, party_leaving(home, each.fight)))
            campaign.change(partial(CampaignRecord.with_listing, new=seen))


def rest(campaign: Campaign) -> Outcome:
    """A full rest for the whole party, those who sit out too. Raises `Refusal`."""
    ids: tuple[Who, ...] = tuple(campaign.party().encounter.cast)
    if not ids:
        raise Refusal("The party has nobody in it yet.")
    # What is still in question arrives first, so that one undo takes the rest back and nothing else.
    for chapter in (each for each in chapters(campaign) if each.status == "played"):
        if (listing := campaign.record.listing(chapter.file)) and listing.held:
            take_party(campaign, chapter, adding_up=True)
    return campaign.party_engine().do(Rest(ids))


def has_just_rested(campaign: Campaign) -> bool:
    """Whether the last thing that befell the party is a rest between fights."""
    with suppress(Refusal):
        return (last := campaign.party().history.to_undo) is not None and is_rest(last)
    return False


def needs_rest(campaign: Campaign, after: str) -> bool:
    """Whether that file's fight is the party's latest, and a rest would change someone."""
    with suppress(Refusal):
        scene = campaign.party().scene()
        return not taken_later(campaign, after) and any(rested(scene, who) for who in scene.ids())
    return False


def names_in(campaign: Campaign, keys: Collection[str]) -> dict[str, str]:
    """Of the party's members with these keys, by key. Raises `Refusal`."""
    members = party_of(as_all_players(campaign.party())).members
    return {key: each.name for each in members if (key := key_of_member(each)) in keys}
