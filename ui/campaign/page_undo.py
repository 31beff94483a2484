"""Undo and redo on a campaign's page, which has no history of its own."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tracker.campaign import party
from tracker.campaign.folder import Campaign
from tracker.commands.history import Redo, Undo
from tracker.model.history import Step
from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.notices import Offer
from ui.context.window_context import WindowContext

Work = Callable[[], object]


class Change(NamedTuple):
    title: str
    undo: Work
    redo: Work | None = None


def party_change_title(campaign: Campaign) -> str:
    return "The party's rest" if party.has_just_rested(campaign) else "The change to the party"


def party_step(campaign: Campaign) -> Change:
    """The step that the party's file has just made."""
    after = campaign.party().history.done

    def travel(command: Undo | Redo, done: int) -> None:
        if (engine := campaign.party_engine()).fight.history.done != done:
            raise Refusal("The party has changed since. Edit the party to undo its steps one by one.")
        engine.do(command)

    return Change(party_change_title(campaign), partial(travel, Undo(), after), partial(travel, Redo(), after - 1))


def _last_step(campaign: Campaign) -> tuple[int, Step | None] | None:
    with suppress(Refusal):
        return (history := campaign.party().history).done, history.to_undo
    return None


class PageUndo:
    """It holds the changes to one campaign, until its party is changed by something else, such as a fight."""

    def __init__(self, context: WindowContext, run: Callable[[Work], None], tell: Callable[..., None]) -> None:
        """`run` carries work out and tells of a refusal, and `tell` posts a notice."""
        self._context, self._run, self._tell = context, run, tell
        self._done: list[Change] = []
        self._undone: list[Change] = []
        self._campaign: Campaign | None = None
        self._party: object = None

    def show(self, campaign: Campaign) -> None:
        """Call it as the page comes up."""
        if campaign is not self._campaign or _last_step(campaign) != self._party:
            rest = [party_step(campaign)] if party.has_just_rested(campaign) else []
            self._campaign, self._done, self._undone = campaign, rest, []
        self._offer()

    def note(self, change: Change) -> Offer:
        """Returns the button that takes it back."""
        self._done.append(change)
        self._undone = []
        self._offer()
        return "Undo", partial(self._undo, change)

    def _undo(self, change: Change) -> None:
        # It goes even if it is refused, or it would bar the way to the earlier ones.
        self._done = [each for each in self._done if each is not change]
        try:
            change.undo()
            self._undone = [*self._undone, change] if change.redo else []
            self._tell("good", f"Undone: {change.title}", *[("Redo", self._redo)] * bool(change.redo))
        finally:
            self._offer()

    def _redo(self) -> None:
        if not self._undone:
            return
        change = self._undone.pop()
        assert change.redo
        try:
            change.redo()
            self._done.append(change)
            self._tell("good", f"Redone: {change.title}", ("Undo", partial(self._undo, change)))
        finally:
            self._offer()

    def _offer(self) -> None:
        def action(verb: str, changes: list[Change], work: Work, *keys: str) -> Action:
            title = f"{verb.capitalize()}: {changes[-1].title}" if changes else verb.capitalize()
            return Action(f"{verb}-party", title, partial(self._run, work), "Edit", keys, 0, lambda: bool(changes))

        self._party = self._campaign and _last_step(self._campaign)
        undo = action("undo", self._done, lambda: self._undo(self._done[-1]), "Ctrl+Z")
        redo = action("redo", self._undone, self._redo, "Ctrl+Shift+Z", "Ctrl+Y")
        self._context.actions.offer("campaign", [undo, redo])
