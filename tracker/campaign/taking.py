"""Bringing the party up to date from a finished fight."""

from msgspec.structs import replace

from tracker.campaign.card_rest import ahead_of_the_rest, rest_caption, without_their_rest
from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import Homecoming, retired_from
from tracker.campaign.progress import Chapter
from tracker.campaign.record import Listing
from tracker.campaign.rests import ends_with_a_rest, taken_later, with_health_gained
from tracker.commands.enlist import Recruit
from tracker.commands.settings import SetTeam
from tracker.library.carrying import UNNAMED_PARTY, Party, carrying, key_of_member
from tracker.model.records import Who

_LONGEST_CAPTION = 200


def bring_home(campaign: Campaign, party: Party, caption: str) -> None:
    if not party.members:
        return
    engine, caption = campaign.party_engine(), caption[:_LONGEST_CAPTION]
    for team in engine.fight.encounter.teams:
        if team.name and not team.players:
            engine.do(SetTeam(team.name, players=True))
    if not engine.fight.history.steps and (own := party.members[0].fields["team"]):
        # The empty team with which a campaign starts would stay beside theirs.
        party = replace(party, renamed=((UNNAMED_PARTY, own),) * (own != UNNAMED_PARTY))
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
    bring_home(campaign, replace(heroes.party, members=tuple(members)), f"After {name}, without the rest")
    left = {key: gain for key, gain in listing.moot.items() if key not in due}
    campaign.change(lambda record: record.with_listing(replace(listing, moot=left)))


def _pass_the_rest_on(campaign: Campaign, chapter: Chapter, listing: Listing, heroes: Homecoming) -> None:
    assert chapter.fight
    is_latest = not (taken_later(campaign, chapter.file) or heroes.rested)
    states, gains = ahead_of_the_rest(heroes, chapter.fight, listing) if is_latest else ([], {})
    steps = _steps_before(listing, heroes)
    bring_home(campaign, replace(heroes.party, members=tuple(states)), rest_caption(chapter.name))
    campaign.change(lambda record: record.with_listing(replace(listing, rest=gains, party_steps=steps)))


def _sort_out(
    heroes: Homecoming, listing: Listing, is_latest: bool, adding_up: bool
) -> tuple[list[Recruit], dict[str, str]]:
    """The states that the party can take, and the listing's new `held` for the others."""
    retired, coming, held = retired_from(heroes.home), [], {}

    def is_news(key: str, own: Who) -> bool:
        if not is_latest or key in listing.held or key in heroes.rested:
            return False
        if key in listing.taken:
            # The party may have moved on from a fight that was reopened, or that was put back on the list.
            return listing.party_steps is not None
        return heroes.marks[key] not in heroes.at_home[own]

    for key, member, who, own in heroes:
        since = listing.held.get(key, listing.taken.get(key, ""))
        if since == heroes.marks[key]:
            continue
        if own is None:
            coming += [member] * (key not in retired)
        elif joined := heroes.joined(
            member, who, own, since, "if clear" if adding_up or is_news(key, own) else "never"
        ):
            coming.append(joined)
        else:
            held[key] = since
    return coming, held


def take_party(campaign: Campaign, chapter: Chapter, adding_up: bool = False) -> list[str]:
    """Bring the party up to date from a fight. Raises `Refusal`.

    Returns the names of those who are left as they are, because the party has since changed the same fields. They
    are returned again until that is settled. The latest fight's gains and losses are added up unasked.
    """
    fight, listing = chapter.fight, campaign.record.listing(chapter.file)
    if fight is None or listing is None:
        return []
    heroes = Homecoming(campaign, chapter.file, fight)
    if listing.moot and not listing.moot.keys() <= heroes.rested:
        _count_what_was_moot(campaign, chapter.name, listing, heroes)
        return take_party(campaign, chapter, adding_up)
    rests = ends_with_a_rest(fight)
    rest_is_undone = listing.rest is not None and not rests
    if heroes.marks == listing.taken and not (listing.held or rest_is_undone):
        return []
    if rests and listing.rest is None:
        _pass_the_rest_on(campaign, chapter, listing, heroes)
        return take_party(campaign, chapter, adding_up)
    coming, held = _sort_out(heroes, listing, not taken_later(campaign, chapter.file), adding_up)
    moot = _with_more(listing.moot, {key: gain for key, gain in heroes.moot.items() if key not in held})
    if rest_is_undone:
        coming += without_their_rest(heroes, chapter.name, listing).values()
        moot = _with_more(moot, listing.rest or {})
    bring_home(campaign, replace(heroes.party, members=tuple(coming)), f"After {chapter.name}")
    taken = Listing(
        listing.file, heroes.marks, _steps_before(listing, heroes), held, moot, listing.rest if rests else None
    )
    campaign.change(lambda record: record.with_listing(taken))
    if rest_is_undone and moot:
        return take_party(campaign, chapter)
    return heroes.names_of(held) if held else []


def overwrite_party(campaign: Campaign, chapter: Chapter) -> None:
    """Those in the fight come as it has them, whatever the party has done since. Raises `Refusal`."""
    fight, listing = chapter.fight, campaign.record.listing(chapter.file)
    if fight is None or listing is None:
        return
    heroes = Homecoming(campaign, chapter.file, fight)
    bring_home(campaign, heroes.party, f"After {chapter.name}")
    rest: dict[str, int] | None = {} if ends_with_a_rest(fight) else None
    taken = Listing(listing.file, heroes.marks, _steps_before(listing, heroes), rest=rest)
    campaign.change(lambda record: record.with_listing(taken))


def _steps_before(listing: Listing, heroes: Homecoming) -> int:
    return heroes.home.history.done if listing.party_steps is None else listing.party_steps


def _with_more(gains: dict[str, int], more: dict[str, int]) -> dict[str, int]:
    return {key: total for key in gains | more if (total := gains.get(key, 0) + more.get(key, 0))}
