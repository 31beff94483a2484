"""Settling the heroes whom both a finished fight and the party have changed."""

from msgspec.structs import replace

from tracker.campaign.folder import Campaign
from tracker.campaign.homecoming import Homecoming, as_all_players
from tracker.campaign.progress import Chapter
from tracker.campaign.taking import bring_home
from tracker.library.carrying import Party, carrying
from tracker.model.log import LogLine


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
        bring_home(campaign, held, f"After {chapter.name}")
    hold(campaign, chapter.file, {})


def hold(campaign: Campaign, file: str, held: dict[str, str]) -> None:
    """Set a listing's `held`. With none, the party keeps its state, and the GM is no longer asked."""
    if listing := campaign.record.listing(file):
        campaign.change(lambda record: record.with_listing(replace(listing, held=held)))
