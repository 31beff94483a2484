"""What `campaign.json` holds: the order of the encounters, the GM's notes, and what the party has taken from each."""

import re
from datetime import date, datetime, timedelta
from typing import Annotated, Any

from msgspec import Meta, ValidationError
from msgspec.structs import replace

from tracker.campaign import PARTY_FILE
from tracker.disk.atomic import shown
from tracker.model.fields import conform
from tracker.model.records import Name, Record, Text, from_plain, to_plain
from tracker.saves.migrations import require_format
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

FORMAT_VERSION = 1
MAX_ENCOUNTERS = 1_000
_MARK = "fracas_campaign"
_PLAINER = {"matching regex": "is empty or holds a control character", "RFC3339": "must be written as 2026-03-01"}
_BARE_NAME = re.compile(r"[^/\\:]+\.fracas", re.IGNORECASE)

Gains = dict[str, Annotated[int, Meta(ge=-(10**9), le=10**9)]]
"""Health, by character key."""


class Listing(Record, frozen=True, omit_defaults=True):
    """One encounter of the campaign."""

    file: Name
    taken: dict[str, str] = {}  # noqa: RUF012 (msgspec copies it)
    """By character key, the mark of the state in which the party last saw each of them leave this fight."""
    party_steps: Annotated[int, Meta(ge=0)] | None = None
    """How long the party's history was before it took anything from this fight."""
    held: dict[str, str] = {}  # noqa: RUF012
    """Those of whom the GM has yet to say which state counts, each with the mark that was `taken` before, or ""."""
    moot: Gains = {}  # noqa: RUF012
    """The health that corrections would have given or cost those who have rested since. The rest may be undone."""
    rest: Gains | None = None
    """Once the party has had this fight's own rest: what undoing it gives or costs, beyond what the fight tells."""


class Evening(Record, frozen=True):
    day: date
    notes: Text


def evening_day(days_ago: int = 0) -> date:
    """The day of the present evening, which lasts until six in the morning."""
    return (datetime.now() - timedelta(days=days_ago, hours=6)).date()


class CampaignRecord(Record, frozen=True, omit_defaults=True):
    rules: Name
    title: Name
    encounters: Annotated[tuple[Listing, ...], Meta(max_length=MAX_ENCOUNTERS)] = ()
    sitting_out: tuple[Name, ...] = ()
    """Character keys."""
    evenings: tuple[Evening, ...] = ()

    def listing(self, file: str) -> Listing | None:
        return next((each for each in self.encounters if each.file == file), None)

    def with_listing(self, new: Listing) -> "CampaignRecord":
        return replace(self, encounters=tuple(new if each.file == new.file else each for each in self.encounters))

    def placing(self, listing: Listing, place: int | None = None) -> "CampaignRecord":
        """With an encounter at that place from 0, or else last."""
        others = list(self.without(listing.file).encounters)
        others.insert(len(others) if place is None else max(place, 0), listing)
        if len(others) > MAX_ENCOUNTERS:
            raise Refusal(f"A campaign holds at most {MAX_ENCOUNTERS:,} encounters.")
        return replace(self, encounters=tuple(others))

    def moving(self, file: str, place: int) -> "CampaignRecord":
        listing = self.listing(file)
        return self.placing(listing, place) if listing else self

    def without(self, file: str) -> "CampaignRecord":
        return replace(self, encounters=tuple(each for each in self.encounters if each.file != file))

    def with_notes(self, day: date, notes: str) -> "CampaignRecord":
        """An evening without notes is left out. Raises `Refusal`."""
        written = [conform(Evening(day, notes))] if notes.strip() else []
        evenings = [each for each in self.evenings if each.day != day] + written
        return replace(self, evenings=tuple(sorted(evenings, key=lambda each: each.day)))

    def seating(self, key: str, sits_out: bool) -> "CampaignRecord":
        return replace(self, sitting_out=(*(each for each in self.sitting_out if each != key), *[key] * sits_out))


def load(plain: Any) -> CampaignRecord:
    """Raises `Refusal`."""
    require_format(plain, _MARK, "campaign", FORMAT_VERSION)
    try:
        record = from_plain({key: value for key, value in plain.items() if key != _MARK}, CampaignRecord)
    except ValidationError as error:
        reason, _, place = str(error).replace("`", "").rpartition(" - at $.")
        plainly = next((words for sign, words in _PLAINER.items() if sign in reason), None)
        raise Refusal(
            f"Its {shown(place)} {plainly}." if plainly else f"{shown(str(error)).replace('`', '')}."
        ) from None
    seen = {PARTY_FILE}
    for each in record.encounters:
        if not _BARE_NAME.fullmatch(each.file):
            raise Refusal(f"An encounter is a .fracas file in the campaign's own folder, not {quoted(each.file)}.")
        if each.file in seen:
            raise Refusal(f"It uses the file {quoted(each.file)} twice.")
        seen.add(each.file)
    if len({each.day for each in record.evenings}) < len(record.evenings):
        raise Refusal("It has two evenings of the same day.")
    return record


def dump(record: CampaignRecord | None) -> Any:
    assert record is not None
    return {_MARK: FORMAT_VERSION, **to_plain(conform(record))}
