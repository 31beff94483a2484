"""The party's way out of a finished encounter, and its rest between two."""

from collections.abc import Collection
from contextlib import suppress
from functools import partial

from msgspec.structs import replace

from tracker.campaign.card_rest import ahead_of_the_rest
from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import Homecoming, as_all_players, marks_of, party_leaving, retired_from
from tracker.campaign.progress import Chapter, chapters
from tracker.campaign.record import CampaignRecord, Listing
from tracker.campaign.rests import ends_with_a_rest, taken_later, with_health_gained
from tracker.commands.ending import Rest, is_rest, rested
from tracker.commands.settings import SetTeam
from tracker.engine.engine import Outcome
from tracker.engine.fight import Fight
from tracker.library.carrying import Party, carrying, key_of_member, party_of
from tracker.model.log import LogLine
from tracker.model.records import Who
from tracker.text.refusal import Refusal


def _bring_home(campaign: Campaign, party: Party, caption: str) -> None:
    if not party.members:
        return
    engine = campaign.party_engine()
    for team in engine.fight.encounter.teams:
        if team.name and not team.players:
            engine.do(SetTeam(team.name, players=True))
    if step := carrying(engine.fight, party, caption):
        engine.do(replace(step, heading=caption))
        campaign.keep_pictures(engine.fight.encounter)


def _count_what_was_moot(campaign: Campaign, name: str, listing: Listing, heroes: Homecoming) -> None:
    due = {key: gain for key, gain in listing.moot.items() if key not in heroes.rested}
    members = (
        with_health_gained(heroes.home.rules, member, due[key])
        for member in heroes.members_at_home().values()
        if (key := key_of_member(member)) in due
    )
    _bring_home(campaign, replace(heroes.party, members=tuple(members)), f"After {name}, without the rest"[:200])
    left = {key: gain for key, gain in listing.moot.items() if key not in due}
    campaign.change(lambda record: record.with_listing(replace(listing, moot=left)))


def _pass_the_rest_on(campaign: Campaign, chapter: Chapter, listing: Listing, heroes: Homecoming) -> None:
    assert chapter.fight
    is_latest = not (taken_later(campaign, chapter.file) or heroes.rested)
    states, gains = ahead_of_the_rest(heroes, chapter.fight, listing) if is_latest else ([], {})
    steps = heroes.home.history.done if listing.party_steps is None else listing.party_steps
    _bring_home(campaign, replace(heroes.party, members=tuple(states)), f"The rest after {chapter.name}"[:200])
    campaign.change(lambda record: record.with_listing(replace(listing, rest=gains, party_steps=steps)))


def take_party(campaign: Campaign, chapter: Chapter, insist: bool = False, adding_up: bool = False) -> list[str]:
    """Bring the party up to date from a fight. Raises `Refusal`.

    Returns the names of those who are left as they are, because the party has since changed the same fields. They
    are returned again until that is settled. The latest fight's gains and losses are added up unasked.
    """
    fight, listing = chapter.fight, campaign.record.listing(chapter.file)
    if fight is None or listing is None:
        return []
    heroes = Homecoming(campaign, chapter.file, fight)
    if listing.moot and not insist and not listing.moot.keys() <= heroes.rested:
        _count_what_was_moot(campaign, chapter.name, listing, heroes)
        return take_party(campaign, chapter, adding_up=adding_up)
    marks, rests = heroes.marks, ends_with_a_rest(fight)
    rest_is_undone = listing.rest is not None and not rests
    if marks == listing.taken and not (insist or listing.held or rest_is_undone):
        return []
    if rests and listing.rest is None and not insist:
        _pass_the_rest_on(campaign, chapter, listing, heroes)
        return take_party(campaign, chapter, adding_up=adding_up)
    retired, coming, held = retired_from(heroes.home), [], {}
    is_latest = not taken_later(campaign, chapter.file)

    def is_news(key: str, own: Who) -> bool:
        if not is_latest or key in listing.held or key in heroes.rested:
            return False
        # The party may have moved on from a fight that was reopened, or that was put back on the list.
        return listing.party_steps is not None if key in listing.taken else marks[key] not in heroes.at_home[own]

    for key, member, who, own in heroes:
        since = listing.held.get(key, listing.taken.get(key, ""))
        if insist:
            coming.append(member)
        elif since == marks[key]:
            continue
        elif own is None:
            coming += [member] * (key not in retired)
        elif joined := heroes.joined(
            member, who, own, since, "if clear" if adding_up or is_news(key, own) else "never"
        ):
            coming.append(joined)
        else:
            held[key] = since
    _bring_home(campaign, replace(heroes.party, members=tuple(coming)), f"After {chapter.name}"[:200])
    steps = heroes.home.history.done if listing.party_steps is None else listing.party_steps
    moot = {} if insist else _with_more(listing.moot, {k: gain for k, gain in heroes.moot.items() if k not in held})
    rest = ({} if insist else listing.rest) if rests else None
    if rest_is_undone and not insist:
        moot = _with_more(moot, listing.rest or {})
    campaign.change(lambda record: record.with_listing(Listing(listing.file, marks, steps, held, moot, rest)))
    if rest_is_undone and moot:
        return take_party(campaign, chapter)
    return heroes.names_of(held) if held else []


def _with_more(gains: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return {key: total for key in gains | more if (total := gains.get(key, 0) + more.get(key, 0))}


def _held(campaign: Campaign, chapter: Chapter, adding_up: bool) -> Party | None:
    listing = campaign.record.listing(chapter.file)
    if chapter.fight is None or listing is None:
        return None
    heroes = Homecoming(campaign, chapter.file, chapter.fight)
    members = (
        heroes.joined(member, who, own, listing.held[key], "always") if adding_up else member
        for key, member, who, own in heroes
        if key in listing.held and own is not None
    )
    return replace(heroes.party, members=tuple(filter(None, members)))


def settling(campaign: Campaign, chapter: Chapter, adding_up: bool) -> tuple[LogLine, ...]:
    """What `settle` would change. Raises `Refusal`."""
    held, home = _held(campaign, chapter, adding_up), as_all_players(campaign.party())
    trial = home.scene()
    if step := held and held.members and carrying(home, held):
        step.run(trial)
    return tuple(trial.log)


def settle(campaign: Campaign, chapter: Chapter, adding_up: bool) -> None:
    """Those whom `take_party` has left come as the fight has them, or with its cost on top of the party's state."""
    if held := _held(campaign, chapter, adding_up):
        _bring_home(campaign, held, f"After {chapter.name}"[:200])
    hold(campaign, chapter.file, {})


def hold(campaign: Campaign, file: str, held: dict[str, str]) -> None:
    """Set a listing's `held`. With none, the party keeps its state, and the GM is no longer asked."""
    if listing := campaign.record.listing(file):
        campaign.change(lambda record: record.with_listing(replace(listing, held=held)))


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
    back += tuple(
        with_health_gained(home.rules, e, absent[key]) for e in now.members if (key := key_of_member(e)) in absent
    )
    _bring_home(campaign, replace(before, members=back), f"Before {chapter.name}"[:200])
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
            take_party(campaign, each, insist=True)
        if found and not played and found[0].fight:
            opening = found[0].fight.history.before_the_fight(found[0].fight.encounter)
            start = replace(found[0].fight, encounter=opening or found[0].fight.encounter)
            _bring_home(campaign, party_of(start), f"Before {found[0].name}"[:200])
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


def names_in(campaign: Campaign, keys: Collection[str]) -> list[str]:
    """Of the party's members with these keys. Raises `Refusal`."""
    return [each.name for each in party_of(as_all_players(campaign.party())).members if key_of_member(each) in keys]
