"""The actions that finish a fight or concern a campaign. The campaign's code is loaded when one is first met."""

from __future__ import annotations

import os
from contextlib import suppress
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6 import QtWidgets
from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from tracker.campaign import CAMPAIGN_FILE
from tracker.commands.ending import Finish, Reopen, Rest
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from ui.context.actions import Action
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.files.current_file import Files

if TYPE_CHECKING:
    from ui.campaign.controller import CampaignController
    from ui.campaign.page import CampaignPage

_OFFER = "ending"


class Campaigns(QObject):
    page_changed = Signal()
    """A campaign's page is to be shown, or no longer."""
    cover_changed = Signal()
    """The open encounter may want another `cover`."""

    def __init__(self, context: WindowContext, files: Files) -> None:
        super().__init__(context)
        self.context, self.files = context, files
        self._followed: tuple[Session | None, Path | None] = (None, None)
        self._offered = ""
        self._cover: QWidget | None = None
        files.changed.connect(self._follow_file)
        files.campaign_chosen.connect(self.show)
        context.actions.offer("campaigns", self._actions())

    @cached_property
    def controller(self) -> CampaignController:
        from ui.campaign.controller import CampaignController

        controller = CampaignController(self.context, self.files)
        controller.page_changed.connect(self.page_changed)
        return controller

    @property
    def _loaded(self) -> bool:
        return "controller" in vars(self)

    @property
    def _in_campaign(self) -> bool:
        return self._loaded and self.controller.current is not None

    def show(self, folder: Path) -> None:
        self.controller.show(folder)

    def page(self) -> CampaignPage | None:
        """A new page for the campaign that is shown, if one is."""
        if not (self._loaded and self.controller.shown):
            return None
        from ui.campaign.page import CampaignPage

        return CampaignPage(self.controller, self.controller.shown)

    def rules_of_the_page(self) -> AnyRuleSet | None:
        with suppress(Refusal):
            if self._loaded and self.controller.shown:
                return self.controller.shown.rules
        return None

    def cover(self) -> QWidget | None:
        """What stands in place of the game's panel: the end card, or a word on the party's own file."""
        session = self.context.session
        is_party = self._in_campaign and self.controller.editing_party
        if session is None or not (is_party or session.fight.encounter.ending):
            return None
        from ui.campaign.end_card import EndCard, PartyCard

        kind = PartyCard if is_party else EndCard
        if not isinstance(self._cover, kind):
            self._cover = kind(self.controller, session)
        return self._cover

    def _follow_file(self) -> None:
        session, path = self.context.session, self.files.path
        if (session, path) == self._followed:
            return
        opened, self._followed = session is not self._followed[0], (session, path)
        if opened:
            self._cover = None
            self._offer_to_finish("")
        if session and opened:
            session.stored.connect(self._stepped)
        if self._loaded or (path and os.path.lexists(path.parent / CAMPAIGN_FILE)):
            self.controller.enter(opened)
        self._stepped()

    def _stepped(self) -> None:
        if (session := self.context.session) is None:
            return
        if self._in_campaign:
            self.controller.stepped()
        open_ended = self._can(Finish()) and not (self._in_campaign and self.controller.editing_party)
        self._offer_to_finish(session.rules.decided_as(session.scene) if open_ended else "")
        self.cover_changed.emit()

    def _offer_to_finish(self, outcome: str) -> None:
        if outcome == self._offered:
            return
        self._offered = outcome
        if outcome:
            message = outcome if len(outcome) < 120 else f"{outcome[:118]}…"
            self.context.notices.post(_OFFER, "good", message, [("Finish the fight", self._finish)])
        else:
            self.context.notices.clear(_OFFER)

    def _can(self, command: Command) -> bool:
        return self.context.session is not None and self.context.session.why_not(command) is None

    def _do(self, command: Command) -> None:
        if self.context.session:
            self.context.session.do(command)

    def _is_unfinished(self) -> bool:
        """Also under an open question, so that the key gets an answer."""
        session = self.context.session
        return self._can(Finish()) or bool(session and session.fight.pending and not session.fight.encounter.ending)

    def _finish(self) -> None:
        """The end card would cover what is half typed, and the next fight would lose it."""
        if (session := self.context.session) is None:
            return
        if isinstance(box := self.context.window.focusWidget(), QtWidgets.QLineEdit) and box.isModified():
            box.editingFinished.emit()
        if typed := session.what_is_half_typed():
            session.refuse_while_typed(Forbidden(f"{typed} Overrule finishes without it."), Finish())
        else:
            session.do(Finish())

    def _choose(self) -> None:
        caption = "Open a campaign's folder"
        if chosen := QtWidgets.QFileDialog.getExistingDirectory(self.context.window, caption, str(self.files.folder)):
            self.show(Path(chosen))

    def _has_one(self) -> bool:
        return self._loaded and bool(self.controller.current or self.controller.shown)

    def _add_one(self) -> None:
        if campaign := self.controller.current:
            self.show(campaign.folder)
        self.controller.name_wanted.emit()

    def _ask_for_new(self) -> None:
        from ui.campaign.new_dialog import ask_for_new

        ask_for_new(self.controller, with_open_encounter=False)

    def _ask_where(self) -> None:
        from ui.campaign.new_dialog import choose_campaign

        choose_campaign(self.controller)

    def _actions(self) -> list[Action]:
        def fight(verb: str, title: str, command: Command) -> Action:
            return Action(verb, title, lambda: self._do(command), "Fight", (), 90, lambda: self._can(command))

        def is_lone() -> bool:
            return self.context.has_session() and not self._in_campaign

        return [
            Action("finish", "Finish the fight", self._finish, "Fight", ("Ctrl+Shift+E",), 90, self._is_unfinished),
            fight("reopen", "Reopen the fight", Reopen()),
            fight("rest-party", "Rest the party", Rest()),
            Action("new-in-campaign", "New encounter in this campaign", self._add_one, "File", (), 2, self._has_one),
            Action("new-campaign", "New campaign…", self._ask_for_new, "File", section=2),
            Action("open-campaign", "Open a campaign…", self._choose, "File", section=2),
            Action("into-campaign", "Move into a campaign…", self._ask_where, "File", (), 2, is_lone),
            Action("example-campaign", "Campaign example", lambda: self.controller.example(), "Help/Examples", (), 1),
        ]
