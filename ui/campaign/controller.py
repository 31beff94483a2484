"""What the window does with a campaign: showing it, entering its encounters, and keeping its party in step."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal

from tracker.campaign import CAMPAIGN_FILE, is_party_file, party, progress
from tracker.campaign.example import create_example
from tracker.campaign.folder import Campaign, campaign_of, usual_place
from tracker.campaign.homecoming import Homecoming
from tracker.campaign.progress import Chapter
from tracker.campaign.recent import remember_campaign
from tracker.campaign.record import CampaignRecord
from tracker.campaign.taking import overwrite_party
from tracker.campaign.true_names import aliases_left_out, disguised_elsewhere
from tracker.model.records import Who
from tracker.ruleset.field_order import health_unit
from tracker.text.name_matching import NameMatcher
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, shortened
from ui.campaign import alias_reminder
from ui.campaign.held_question import HeldQuestion
from ui.campaign.next_fight import carry_to
from ui.campaign.page_undo import Change, PageUndo, party_change_title, party_step
from ui.campaign.party_update import PartyUpdate
from ui.campaign.repair import repairs
from ui.context.actions import Action
from ui.context.notices import Deliberate, Offer
from ui.context.window_context import WindowContext
from ui.files.current_file import Files

NOTICE = "campaign"


class CampaignController(QObject):
    page_changed = Signal()
    changed = Signal()
    """Something in the campaign's folder has."""
    name_wanted = Signal()
    """Asks the page for a new encounter's name."""

    def __init__(self, context: WindowContext, files: Files) -> None:
        super().__init__(context)
        self.context, self.files = context, files
        self.shown: Campaign | None = None
        """The one whose page is up, while no encounter is open."""
        self.current: Campaign | None = None
        """The one that the open encounter belongs to."""
        self._known: Campaign | None = None
        self._pictures: set[str] = set()
        self._finished = False
        self.page_undo = PageUndo(context, self._accept, self.tell)
        self._held, self._update = HeldQuestion(context.notices, self.change_party), PartyUpdate(context, files)

    def tell(self, tone: str, message: str, *offers: Offer) -> None:
        self.context.notices.post(NOTICE, tone, message, [self._accepting(offer) for offer in offers])

    def _accepting(self, offer: Offer) -> Offer:
        wrapped = (offer[0], partial(self._accept, offer[1]))
        return Deliberate(*wrapped) if isinstance(offer, Deliberate) else wrapped

    def _accept(self, run: Callable[[], object]) -> None:
        self.context.notices.clear(NOTICE)
        with self.refusals_told():
            run()
        self.changed.emit()

    @contextmanager
    def refusals_told(self) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            self.tell("bad", refusal.message)

    def _campaign(self, folder: Path) -> Campaign:
        """The same object for the same folder, since it remembers the files that it has read."""
        if self._known is None or self._known.folder != folder.absolute():
            self._known = Campaign(folder)
        return self._known

    # The page

    def show(self, folder: Path) -> None:
        """Close the open encounter, and show a campaign's page."""
        campaign = self._campaign(folder)
        try:
            _ = campaign.rules
        except Refusal as refusal:
            self._offer_repair(campaign, refusal)
            return
        if not self.files.may_leave(partial(self.show, folder)):
            return
        self.context.notices.clear(NOTICE)
        self.shown = campaign
        if self.context.session:
            self.files.close()
        else:
            self.page_changed.emit()
        self.page_undo.show(campaign)

    def leave_page(self) -> None:
        self.shown = None
        self.context.actions.offer("campaign", [])
        self.context.notices.clear(NOTICE)
        self._held.withdraw()
        self.page_changed.emit()

    def _offer_repair(self, campaign: Campaign, refusal: Refusal) -> None:
        self.tell("bad", refusal.message, *repairs(campaign, self.context, self.files, self.show))

    def catch_up(self, campaign: Campaign) -> None:
        """Take in fights that were finished elsewhere, and note for the welcome page how far it has got."""
        # A party that cannot be read says so on the page, and must not keep the GM from the encounters.
        with suppress(Refusal):
            campaign.party()
            with self.refusals_told():
                # The page would otherwise show an unsettled figure as the party's, with no sign of it.
                self._held.ask(campaign, party.catch_up(campaign), dismissable=self.shown is not campaign)
        with suppress(Refusal):
            remember_campaign(self.context.settings, campaign.folder, campaign.record.title, progress.summary(campaign))

    def take_party(self, campaign: Campaign, file: str) -> None:
        """Whatever the party has done since."""
        for chapter in (each for each in progress.chapters(campaign) if each.file == file):
            take = partial(overwrite_party, campaign, chapter)
            self.change_party(campaign, take, f"The party is as it stands in {chapter.name}.")

    def change_party(
        self, campaign: Campaign, change: Callable[[], object], done: str, unsettle: Callable[[], None] | None = None
    ) -> None:
        """Change the party's file, and offer to undo that. `unsettle` undoes what `change` does beside that file."""

        def undo(step: Change | None) -> None:
            if step:
                step.undo()
            if unsettle:
                unsettle()
            self.tell("good", "That is undone, and the party is as it was.")
            self._follow_party(campaign)

        with self.refusals_told():
            before = campaign.party().history.done
            change()
            step = party_step(campaign) if campaign.party().history.done != before else None
            take_back = partial(undo, step)
            offers: list[Offer] = [("Undo", take_back)] if step or unsettle else []
            if offers and self.shown is campaign:
                # What `unsettle` undoes cannot be redone.
                noted = step if step and not unsettle else Change(party_change_title(campaign), take_back)
                offers = [self.page_undo.note(noted)]
            self.tell("good", done, *offers)
            self._follow_party(campaign)
        self.changed.emit()

    def change_list(
        self,
        campaign: Campaign,
        title: str,
        change: Callable[[CampaignRecord], CampaignRecord],
        undo: Callable[[CampaignRecord], CampaignRecord],
        done: str = "",
    ) -> None:
        """So that Ctrl+Z takes it back. Raises `Refusal`."""
        campaign.change(change)
        take_back = self.page_undo.note(Change(title, partial(campaign.change, undo), partial(campaign.change, change)))
        if done:
            self.tell("good", done, take_back)
        else:
            self.context.notices.clear(NOTICE)

    def _follow_party(self, campaign: Campaign) -> None:
        """For the open encounter. The campaign's page follows by itself."""
        if self.current is campaign and not self.editing_party:
            self.catch_up(campaign)
            self._update.welcome(campaign)

    def example(self) -> None:
        with self.refusals_told():
            self.show(create_example(usual_place()).folder)

    def move_open_encounter(self, campaign: Campaign) -> None:
        """Raises `Refusal`, and the encounter is then open as it was."""
        path, name = self.files.path, self.files.name
        if path is None or self.context.session is None:
            return
        campaign.of_this_game(name, self.context.session.fight)
        if not self.files.may_leave(partial(self._accept, partial(self.move_open_encounter, campaign))):
            return
        self.files.close()
        try:
            moved = campaign.move_in(path, name)
        except Refusal:
            self.files.open(path)
            raise
        self.files.forget(path)
        self.files.open(moved)
        if self.context.notices.banner(NOTICE) is None:
            self.tell("good", f"{name} has moved into the campaign {campaign.record.title}.")

    # The open encounter

    @property
    def editing_party(self) -> bool:
        return self.files.path is not None and is_party_file(self.files.path)

    def _chapter(self) -> Chapter:
        assert self.files.path and self.context.session
        fight = self.context.session.fight
        return Chapter(self.files.path.name, fight.encounter.title or self.files.name, progress.status_of(fight), fight)

    def enter(self, opened: bool) -> None:
        """Another file is open, or none. `opened` is false where the same fight has only been saved elsewhere."""
        path, self.current, actions = self.files.path, None, []
        self._update.withdraw()
        if opened or not path:
            self.context.notices.clear(alias_reminder.NOTICE)
        if path or not self.shown:
            self._held.withdraw()
        if path:
            self.shown = None
            self.context.notices.clear(NOTICE)
            with suppress(Refusal):
                self.current = campaign_of(path) and self._campaign(path.parent)
            if self.current is None and (path.parent / CAMPAIGN_FILE).exists():
                self._warn_if_damaged(self._campaign(path.parent))
        if path and (campaign := self.current):
            order = [each.file for each in campaign.record.encounters]
            where = f", fight {order.index(path.name) + 1} of {len(order)}" if path.name in order else ""
            title = f"Campaign page: {campaign.record.title}{where}"
            actions.append(Action("campaign-page", title, partial(self.show, campaign.folder), "File", section=2))
            self._pictures, self._finished = set(), self._chapter().status == "played"
            if not self.editing_party:
                update = partial(self._update.bring, campaign, asked=True)
                actions.append(Action("bring-party", "Bring the party up to date", update, "Fight", section=90))
                self.catch_up(campaign)
            if opened and not self.editing_party:
                self._update.welcome(campaign)
                self._remind_of_aliases(campaign)
        if session := self.context.session:
            session.true_names = partial(self._true_names, self.current) if self.current else None
        self.context.actions.offer("campaign", actions)

    def _remind_of_aliases(self, campaign: Campaign) -> None:
        assert self.context.session
        here = self._chapter()
        encounter = self.context.session.fight.encounter
        if here.status == "prepared" and (aliases := aliases_left_out(campaign, here.file, encounter)):
            alias_reminder.AliasReminder(self.context.session, self.context.notices, aliases)

    def _true_names(self, campaign: Campaign) -> NameMatcher:
        assert self.files.path and self.context.session
        return disguised_elsewhere(campaign, self.files.path.name, self.context.session.fight.encounter)

    def _warn_if_damaged(self, campaign: Campaign) -> None:
        try:
            _ = campaign.record
        except Refusal as refusal:
            self._offer_repair(campaign, refusal)

    def stepped(self) -> None:
        campaign, session = self.current, self.context.session
        if campaign is None or session is None:
            return
        with self.refusals_told():
            if (pictures := session.fight.encounter.image_hashes) != self._pictures:
                self._pictures = pictures
                campaign.keep_pictures(session.fight.encounter)
            was_finished, self._finished = self._finished, session.fight.encounter.ending is not None
            if (was_finished or self._finished) and not self.editing_party:
                self._follow_fight(campaign, self._chapter())
            if not self.editing_party:
                self._update.stepped(campaign)

    def _follow_fight(self, campaign: Campaign, chapter: Chapter) -> None:
        before = campaign.record.listing(chapter.file)
        names = party.follow(campaign, chapter)
        self._held.ask(campaign, {chapter.file: names} if names else {})
        if before is None or (after := campaign.record.listing(chapter.file)) is None:
            return
        if before.rest is not None and after.rest is None:
            # What that rest made moot in earlier fights counts again.
            self.context.notices.clear(NOTICE)
            self.catch_up(campaign)
        elif after.moot != before.moot:
            self.tell("good", "The party has rested since this fight, so this does not change its health.")
        elif before.rest is None and after.rest:
            self.context.notices.clear(NOTICE)
            if absent := list(party.names_in(campaign, after.rest.keys() - after.taken.keys()).values()):
                self.tell("good", f"{listing(absent, most=5)} sat out, and rested too.")
        elif not (before.taken or names) and chapter.status == "played":
            self._tell_what_was_added_up(campaign, chapter)

    def _tell_what_was_added_up(self, campaign: Campaign, chapter: Chapter) -> None:
        assert chapter.fight
        name, unit = chapter.fight.scene().name, health_unit(campaign.rules)
        healths = self.other_health().items()
        if figures := listing((f"{shortened(name(who), 20)} has {now} {unit}" for who, (now, _) in healths), most=5):
            offer = Deliberate("Use this fight's figures", partial(self.take_party, campaign, chapter.file))
            self.tell("good", f"The party had changed meanwhile, and this fight counts on top: {figures}.", offer)

    def other_health(self) -> dict[Who, tuple[int, int]]:
        """Of those in the open fight whose health in the party is another."""
        with suppress(Refusal):
            if self.current and (chapter := self._chapter()).fight:
                return Homecoming(self.current, chapter.file, chapter.fight).other_health()
        return {}

    def rest_party(self, campaign: Campaign) -> None:
        self.change_party(campaign, partial(party.rest, campaign), "The party has rested.")

    def next_chapter(self) -> Chapter | None:
        with suppress(Refusal):
            if self.current and self.files.path:
                return progress.up_next(progress.chapters(self.current), self.files.path.name)
        return None

    def carry_to(self, path: Path | None) -> None:
        if not self.files.may_leave(partial(self.carry_to, path)):
            return
        with self.refusals_told():
            carry_to(path, self.context, self.files, self._update)
