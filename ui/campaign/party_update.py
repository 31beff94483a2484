"""Bringing the party into the open encounter, and the notice that offers it or tells of it."""

from contextlib import suppress
from functools import partial

from tracker.campaign import progress
from tracker.campaign.entering import entering, staying_down
from tracker.campaign.folder import Campaign
from tracker.campaign.party import names_in
from tracker.model.history import Step
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, shortened
from ui.campaign.change_words import in_sentences, in_short
from ui.context.notices import Offer
from ui.context.window_context import WindowContext
from ui.files.current_file import Files

NOTICE = "campaign-party"
_MOST_SEATS = 3


class PartyUpdate:
    def __init__(self, context: WindowContext, files: Files) -> None:
        self._context, self._files = context, files
        self._made: Step | None = None
        """The last update, after whose undoing the offer returns."""
        self._offering = False

    def welcome(self, campaign: Campaign) -> None:
        """A prepared encounter takes it unasked, unless that step would end the chance to redo a fight."""
        assert self._context.session
        fight = self._context.session.fight
        undone = fight.history.steps[fight.history.done :]
        if progress.status_of(fight) == "prepared" and not any(step.is_result for step in undone):
            self.bring(campaign)
        else:
            self._offer(campaign)

    def stepped(self, campaign: Campaign) -> None:
        """An offer must have the present figures."""
        assert self._context.session
        history = self._context.session.fight.history
        undone = any(step is self._made for step in history.steps[history.done :])
        amended = history.to_undo is not None and history.to_undo.amends
        if undone or amended or (self._offering and self._context.notices.banner(NOTICE)):
            self._made = None
            self._offer(campaign)

    def withdraw(self) -> None:
        self._offering = False
        self._context.notices.clear(NOTICE)

    def _offer(self, campaign: Campaign) -> None:
        with suppress(Refusal):
            if found := self._what_to_offer(campaign):
                self._offering = True
                self._context.notices.keep_up(NOTICE, "accent", found[0], found[1], about=self._context.session)
                return
        self.withdraw()

    def _what_to_offer(self, campaign: Campaign) -> tuple[str, list[Offer]] | None:
        assert self._context.session
        fight = self._context.session.fight
        # What the party has done since a fight was first finished came after that fight.
        if fight.encounter.ending or fight.pending or progress.is_reopened(fight):
            return None
        down = listing(map(shortened, staying_down(campaign, fight)), most=3)
        down = down and f" {down} went down here, so the party's new health is not counted: amend the blow, or heal."
        if (step := entering(campaign, fight)) is None:
            return (down.strip(), []) if down else None
        if other := next((e for e in progress.chapters(campaign) if e.fight and progress.is_reopened(e.fight)), None):
            name = shortened(other.name, 30)
            message = f"{name} is no longer finished, so the party is without what it cost. Finish it again first."
            return message, [(f"Open {name}", partial(self._files.open, campaign.folder / other.file))]
        step.run(trial := fight.scene())
        cost = " Bringing it up to date drops the undone steps." * (fight.history.to_redo is not None)
        message = f"The party has changed since it joined this fight: {in_short(trial.log)}.{down}{cost}"
        return message, [("Bring the party up to date", partial(self.bring, campaign, asked=True))]

    def bring(self, campaign: Campaign, asked: bool = False) -> None:
        assert self._context.session
        try:
            step = entering(campaign, self._context.session.fight)
            if asked:
                self.enter_with(step, "" if step else "The party is up to date already.")
                if not step:
                    self._offer_a_seat(campaign)
                return
            running = [each.name for each in progress.chapters(campaign) if each.status == "running"]
            warning = f"{listing(running, most=2)} is not finished, so nothing is carried from it." if running else ""
            self.enter_with(step, warning)
        except Refusal as refusal:
            self.withdraw()
            self._context.notices.post(NOTICE, "bad", refusal.message)

    def _offer_a_seat(self, campaign: Campaign) -> None:
        """With nothing else to bring, the GM most likely asks because a player has turned up late."""
        names = names_in(campaign, keys := campaign.record.sitting_out)
        absent = {key: names[key] for key in keys if key in names}
        if absent:
            offers = [
                (f"Bring {shortened(name, 20)} in", partial(self._seat, campaign, key)) for key, name in absent.items()
            ]
            told = listing(map(shortened, absent.values()), most=_MOST_SEATS)
            message = f"The party is up to date, but {told} {'sit' if len(absent) > 1 else 'sits'} out."
            self._context.notices.post(NOTICE, "accent", message, offers[:_MOST_SEATS])

    def _seat(self, campaign: Campaign, key: str) -> None:
        try:
            campaign.change(lambda record: record.seating(key, False))
        except Refusal as refusal:
            self._context.notices.post(NOTICE, "bad", refusal.message)
        else:
            self.bring(campaign, asked=True)

    def enter_with(self, step: Command | None, warning: str = "") -> None:
        """Raises `Refusal`."""
        session = self._context.session
        assert session
        self.withdraw()
        if step and (refusal := session.attempt(step)):
            raise refusal
        self._made = session.fight.history.to_undo if step else None
        if told := " ".join(filter(None, (in_sentences(session.outcome.log) if step else "", warning))):
            self._context.notices.post(NOTICE, "warn" if warning else "good", told)
