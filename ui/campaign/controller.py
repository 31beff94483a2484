"""What the window does with a campaign: showing it, entering its encounters, and keeping its party in step."""

from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import Path

from msgspec.structs import replace
from PySide6.QtCore import QObject, Signal

from tracker.campaign import CAMPAIGN_FILE, is_party_file, party, progress
from tracker.campaign.example import create_example
from tracker.campaign.folder import Campaign, campaign_of, usual_place
from tracker.campaign.own_changes import counts_of
from tracker.campaign.progress import Chapter
from tracker.campaign.recent import forget_campaign, remember_campaign
from tracker.campaign.record import CampaignRecord
from tracker.commands.history import Undo
from tracker.disk.atomic import shown
from tracker.disk.backups import Backup
from tracker.engine.fight import Fight
from tracker.library.carrying import carrying, party_for, party_of
from tracker.model.log import LogLine
from tracker.ruleset.newcomers import encounter_with_teams
from tracker.saves.encounter_file import read_fight
from tracker.saves.recent import same_file, when
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing, shortened
from ui.context.actions import Action
from ui.context.notices import Offer
from ui.context.window_context import WindowContext
from ui.files.current_file import Files

NOTICE = "campaign"
_MOST_TOLD = 6
_LONGEST_TOLD = 180


def _changes_in_words(log: tuple[LogLine, ...]) -> str:
    more = f" The log has {len(log) - _MOST_TOLD} more." if len(log) > _MOST_TOLD else ""
    return f"{'. '.join(shortened(str(line), _LONGEST_TOLD) for line in log[:_MOST_TOLD])}.{more}"


def _change_in_short(line: LogLine) -> str:
    return shortened(str(line).replace(" is updated (", " (", 1), _LONGEST_TOLD)


class CampaignController(QObject):
    page_changed = Signal()
    changed = Signal()
    """Something in the campaign's folder has."""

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

    def tell(self, tone: str, message: str, *offers: Offer) -> None:
        self.context.notices.post(NOTICE, tone, message, [(text, partial(self._accept, run)) for text, run in offers])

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

    def leave_page(self) -> None:
        self.shown = None
        self.context.notices.clear(NOTICE)
        self.page_changed.emit()

    def _offer_repair(self, campaign: Campaign, refusal: Refusal) -> None:
        def restore(backup: Backup) -> None:
            campaign.file.restore(backup)
            self.show(campaign.folder)

        def rebuild() -> None:
            party.rebuild(campaign)
            self.show(campaign.folder)

        def forget() -> None:
            forget_campaign(self.context.settings, campaign.folder)
            self.files.changed.emit()

        offers: list[Offer] = []
        if campaign.is_damaged():
            if backup := campaign.file.newest_good_backup():
                offers.append((f"Restore the backup of {when(backup.time)}", partial(restore, backup)))
            offers.append(("Rebuild it from the folder", rebuild))
        elif not campaign.folder.exists():
            offers.append(("Take it off the list", forget))
        self.tell("bad", refusal.message, *offers)

    def catch_up(self, campaign: Campaign) -> None:
        """Take in fights that were finished elsewhere, and note for the welcome page how far it has got."""
        # A party that cannot be read says so on the page, and must not keep the GM from the encounters.
        with suppress(Refusal):
            campaign.party()
            with self.refusals_told():
                before = campaign.record
                for file, names in party.catch_up(campaign).items():
                    self._tell_held(campaign, file, names, before)
        with suppress(Refusal):
            remember_campaign(self.context.settings, campaign.folder, campaign.record.title, progress.summary(campaign))

    def _tell_held(self, campaign: Campaign, file: str, names: list[str], before: CampaignRecord) -> None:
        message = (
            f"The party has a newer state of {listing(names, most=5)} than {shown(Path(file).stem)}, and keeps it."
        )
        taken = entry.taken if (entry := before.listing(file)) else {}
        add = ("Add up both", partial(self._add_to_party, campaign, file, names, taken))
        take = ("Take them from the fight", partial(self.take_party, campaign, file))
        self.tell("warn", message, *[add] * bool(counts_of(campaign.party().rules)), take)

    def _add_to_party(self, campaign: Campaign, file: str, names: list[str], taken: Mapping[str, str]) -> None:
        for chapter in (each for each in progress.chapters(campaign) if each.file == file):
            add = partial(party.add_to_party, campaign, chapter, names, taken)
            self.change_party(campaign, add, f"What changed in {chapter.name} now counts on top of the party's state.")

    def take_party(self, campaign: Campaign, file: str) -> None:
        """Whatever the party has done since."""
        for chapter in (each for each in progress.chapters(campaign) if each.file == file):
            take = partial(party.take_party, campaign, chapter, insist=True)
            self.change_party(campaign, take, f"The party is as it stands in {chapter.name}.")

    def change_party(self, campaign: Campaign, change: Callable[[], object], done: str) -> None:
        """Change the party's file, and offer to undo that."""

        def undo(after: int) -> None:
            if (engine := campaign.party_engine()).fight.history.done != after:
                raise Refusal("The party has changed since. Edit the party to undo its steps one by one.")
            engine.do(Undo())

        with self.refusals_told():
            before = campaign.party().history.done
            change()
            after = campaign.party().history.done
            self.tell("good", done, *[("Undo", partial(undo, after))] * (after != before))
            if after != before and self.shown is campaign:
                self._offer_undo(campaign, partial(undo, after))
        self.changed.emit()

    def _offer_undo(self, campaign: Campaign, undo: Callable[[], None]) -> None:
        """The page has no history of its own, so Ctrl+Z takes back its last change to the party."""

        def run() -> None:
            self.context.actions.offer("campaign", [])
            self._accept(undo)

        title, on_page = "Undo the change to the party", lambda: self.shown is campaign
        self.context.actions.offer("campaign", [Action("undo-party", title, run, "Edit", ("Ctrl+Z",), enabled=on_page)])

    def example(self) -> None:
        with self.refusals_told():
            self.show(create_example(usual_place()).folder)

    def move_open_encounter(self, campaign: Campaign) -> None:
        """Raises `Refusal`, and the encounter is then open as it was."""
        path, name = self.files.path, self.files.name
        if path is None or not self.files.close():
            return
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
                update = partial(self._bring_party, campaign, asked=True)
                actions.append(Action("bring-party", "Bring the party up to date", update, "Fight", section=90))
                self.catch_up(campaign)
            if opened and not self.editing_party:
                self._welcome_party(campaign)
        self.context.actions.offer("campaign", actions)

    def _welcome_party(self, campaign: Campaign) -> None:
        """A prepared encounter takes it unasked, unless that step would end the chance to redo a fight."""
        assert self.context.session
        fight, status = self.context.session.fight, self._chapter().status
        undone = fight.history.steps[fight.history.done :]
        if status == "prepared" and not any(step.is_result for step in undone):
            self._bring_party(campaign)
        elif status != "played" and self.context.notices.banner(NOTICE) is None:
            with suppress(Refusal):
                if step := party.entering(campaign, fight):
                    step.run(trial := fight.scene())
                    changes = listing((_change_in_short(line) for line in trial.log), most=_MOST_TOLD)
                    cost = " Bringing it up to date drops the undone steps." * bool(undone)
                    offer = ("Bring the party up to date", partial(self._bring_party, campaign, asked=True))
                    self.tell("accent", f"The party has changed since it joined this fight: {changes}.{cost}", offer)

    def _warn_if_damaged(self, campaign: Campaign) -> None:
        try:
            _ = campaign.record
        except Refusal as refusal:
            self._offer_repair(campaign, refusal)

    def _bring_party(self, campaign: Campaign, asked: bool = False) -> None:
        assert self.context.session
        with self.refusals_told():
            step = party.entering(campaign, self.context.session.fight)
            if asked:
                self.context.notices.clear(NOTICE)
                self._enter_with(step, "" if step else "The party is up to date already.")
                return
            running = [each.name for each in progress.chapters(campaign) if each.status == "running"]
            warning = f"{listing(running, most=2)} is not finished, so nothing is carried from it." if running else ""
            self._enter_with(step, warning)

    def _enter_with(self, step: Command | None, warning: str = "") -> None:
        session = self.context.session
        assert session
        if step and (refusal := session.attempt(step)):
            raise refusal
        told = " ".join(filter(None, (_changes_in_words(session.outcome.log) if step else "", warning)))
        if told and self.context.notices.banner(NOTICE) is None:
            self.tell("warn" if warning else "good", told)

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
                chapter, before = self._chapter(), campaign.record
                if names := party.follow(campaign, chapter):
                    self._tell_held(campaign, chapter.file, names, before)

    def next_chapter(self) -> Chapter | None:
        with suppress(Refusal):
            if self.current and self.files.path:
                return progress.up_next(progress.chapters(self.current), self.files.path.name)
        return None

    def carry_to(self, path: Path | None) -> None:
        """Take a lone fight's party into another file, or with None into a new encounter with the same house rules."""
        if (session := self.context.session) is None:
            return
        source = session.fight
        with self.refusals_told():
            has_party = bool(party_of(source).members)
            if path is None:
                empty = encounter_with_teams(source.rules, for_players=not has_party)
                empty = replace(empty, house_rules=source.encounter.house_rules)
                self.files.open_copy(Fight.new(source.rules, empty), f"Untitled {source.rules.title}")
            elif same_file(path, self.files.path or Path()):
                raise Refusal(f"{shown(path.name)} is this very fight. Choose the next one.")
            else:
                if has_party:
                    # It may refuse, and this fight should then stay open.
                    party_for(source, read_fight(path))
                self.files.open(path)
            if (target := self.context.session) and target is not session and has_party:
                step = carrying(target.fight, party_for(source, target.fight))
                self._enter_with(step and replace(step, first=path is None))
                if path is None:
                    # The foes are still to be typed, as in any new encounter.
                    self.context.actions.trigger("grid")
