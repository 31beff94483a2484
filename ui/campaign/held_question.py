"""The question about heroes whom both a finished fight and the party have changed. It returns until it is answered."""

from collections.abc import Callable, Mapping
from functools import partial

from tracker.campaign import progress
from tracker.campaign.folder import Campaign
from tracker.campaign.settling import hold, settle, settling
from tracker.ruleset.field_order import counts_of
from tracker.text.sentences import listing, shortened
from ui.campaign.change_words import in_short
from ui.context.notices import Notices, Offer

NOTICE = "campaign-held"
_MOST_TOLD = 3
_WAYS = ((True, "Added up", "Add up both"), (False, "From the fight", "Use the fight's"))

ChangeParty = Callable[[Campaign, Callable[[], object], str, Callable[[], None]], None]
"""Makes a change, says these words, and offers an undo that ends with the last argument."""


class HeldQuestion:
    def __init__(self, notices: Notices, change_party: ChangeParty) -> None:
        self._notices, self._change_party = notices, change_party

    def ask(self, campaign: Campaign, held: Mapping[str, list[str]], dismissable: bool = True) -> None:
        """About the first of these fights, which are given by file. Raises `Refusal`."""
        chapter = next((each for each in progress.chapters(campaign) if each.file in held), None) if held else None
        if chapter is None:
            self.withdraw()
            return
        words = [f"Both the party and {shortened(chapter.name)} have changed {listing(held[chapter.file], most=5)}."]
        entry, offers = campaign.record.listing(chapter.file), list[Offer]()
        ask_again = partial(hold, campaign, chapter.file, entry.held if entry else {})

        def answer(change: Callable[[], object], done: str) -> None:
            self.withdraw()
            self._change_party(campaign, change, done, ask_again)

        summed, taken = (settling(campaign, chapter, adding_up) for adding_up in (True, False))
        summed = summed if counts_of(campaign.rules) and summed != taken else ()
        for (adding_up, lead, button), log in zip(_WAYS, (summed, taken), strict=True):
            if log:
                words.append(f"{lead}: {in_short(log, _MOST_TOLD)}.")
                change = partial(settle, campaign, chapter, adding_up)
                offers.append((button, partial(answer, change, f"The party now has {in_short(log)}.")))
        keep = partial(hold, campaign, chapter.file, {})
        offers.append(("Keep the party's", partial(answer, keep, "The party keeps its state.")))
        self._notices.keep_up(
            NOTICE, "warn", " ".join(words), offers, (campaign, chapter, entry, dismissable), dismissable
        )

    def withdraw(self) -> None:
        self._notices.clear(NOTICE)
