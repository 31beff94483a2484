"""The window's contents while an encounter is open: toolbar, roster, exchange and log."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from msgspec.structs import replace
from PySide6.QtCore import QMimeData, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QSplitter, QWidget

from tracker.commands.history import Redo, Restart, Undo
from tracker.commands.roster import AS_IT_IS, title_names
from tracker.model.fields import fields_of
from ui.context.actions import Action
from ui.context.overruling import OVERRULE_KEY, offer_to_overrule, overrule
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.exchange.pane import ExchangePane
from ui.files.current_file import Files
from ui.library.drag import drop_label
from ui.library.menu import LibraryMenu
from ui.roster.menu import RosterMenu
from ui.roster.pane import RosterPane
from ui.roster.tree import Node
from ui.side.pane import TABS, SidePane
from ui.widgets import Surface, announcing, column
from ui.window.announcer import Announcer
from ui.window.blank_sheet_notice import BlankSheetNotice
from ui.window.grid_switch import GridSwitch
from ui.window.pick_for_notes import PickForNotes
from ui.window.slip_notice import SlipNotice
from ui.window.spelling_notice import SpellingNotice
from ui.window.toolbar import Toolbar

if TYPE_CHECKING:
    from ui.side.settings import SettingsPage

_USUAL_WIDTHS = [450, 480, 310]


def _drop_from_library(library: LibraryMenu, mime: QMimeData, node: Node | None) -> None:
    library.drop(mime, node.team if node else AS_IT_IS, (node.group if node else None) or AS_IT_IS)


def _library_drop_label(mime: QMimeData, node: Node | None) -> str:
    return drop_label(mime, (node.group or node.team) if node else None)


class Workspace(QWidget):
    def __init__(self, context: WindowContext, session: Session, files: Files) -> None:
        super().__init__()
        self._context, self._session, self._files = context, session, files
        self._followed = session.fight
        self.awaits_a_name = False
        """The GM has just gone to the roster by its key."""
        self.toolbar = Toolbar(context, files, session)
        self.roster_pane = RosterPane(context, session)
        self.roster = self.roster_pane.view
        self.splitter = QSplitter()
        self.splitter.setChildrenCollapsible(False)
        self._places = (column(), column())
        panes = (self.roster_pane, *(Surface(layout=place) for place in self._places))
        for pane, least in zip(panes, (340, 400, 280), strict=True):
            pane.setMinimumWidth(least)
            self.splitter.addWidget(pane)
        widths = context.settings.get("pane_widths", list[int], [])
        self.splitter.setSizes(widths if len(widths) == 3 and all(0 < n < 10**5 for n in widths) else _USUAL_WIDTHS)
        layout = column(self.toolbar, self.splitter)
        layout.setStretch(1, 1)
        self.setLayout(layout)

    def start(self, library: LibraryMenu, preview: Callable[[], QWidget]) -> None:
        """Add the exchange and the side pane. Call it once the workspace is in the window, which they ask for."""
        context, session = self._context, self._session
        self.exchange = ExchangePane(session)
        self.panel, self.question = self.exchange.panel, self.exchange.question
        self.side = SidePane(session, self.panel, preview)
        context.notices.keep_in_sight(self.side.preview)
        context.notices.stacked_from.connect(self.side.log.end_above)
        # Without the preview below them, notices would stand over the sheet's busiest fields.
        self.side.tabs.currentChanged.connect(context.notices.place, Qt.ConnectionType.QueuedConnection)
        self.side.finished.connect(self.focus_entry)
        for place, pane in zip(self._places, (self.exchange, self.side), strict=True):
            place.addWidget(pane)
            pane.show()
        self.grid = GridSwitch(context, session, self.splitter, self.exchange.focus_entry)
        self.grid.library_dropped.connect(partial(library.drop, group=AS_IT_IS))
        self.roster.visitor_label = _library_drop_label
        for_notes = PickForNotes(session, self.panel)
        self.side.notes_entered.connect(for_notes.take_back)
        self.roster.attack, self.roster.before_pick = self.panel.drop_on_opponent, for_notes.before_pick
        self.roster.visitor_dropped.connect(partial(_drop_from_library, library))
        self.panel.proposal_changed.connect(self._follow_proposal)
        session.changed.connect(self._follow)
        session.picked.connect(self._await_no_name)
        self._slips = SlipNotice(session, context.notices)
        self._spelling = SpellingNotice(session, context.notices)
        self._blank_sheets = BlankSheetNotice(session, context.notices)
        self._announcer = Announcer(session, self.panel, self._files.name)
        context.page_requested.connect(self.side.show_page)
        context.page_finished.connect(self.side.close_page)
        menu = RosterMenu(context, session, self.roster_pane, self.grid.leave_for)
        menu.settings_wanted.connect(self._show_team_settings)
        of_the_panel = (replace(each, run=partial(self._run_in_sight, each)) for each in self.panel.offered_actions())
        context.actions.offer("encounter", [*self._actions(), self.grid.action(), *menu.actions(), *of_the_panel])
        self._follow()
        if len(session.scene):
            self.exchange.focus_entry()
        else:
            self.grid.open(by_itself=True)

    def _run_in_sight(self, of_the_panel: Action) -> None:
        if self.grid.is_open and of_the_panel.form_verb:
            self._show_form(of_the_panel.form_verb)
        else:
            self.grid.leave_for(of_the_panel.run)

    def focus_entry(self) -> None:
        """Put the keyboard where the GM types next."""
        if self.grid.pane and self.grid.is_open:
            self.grid.pane.setFocus()
        else:
            self.exchange.focus_entry()

    def take_key(self, event: QKeyEvent) -> None:
        """A play key. It must not act on an exchange that the grid covers."""
        if not self.grid.is_open:
            self.exchange.take_key(event)

    def _focus_roster(self) -> None:
        self.roster.setFocus()
        self.awaits_a_name = True
        # Ctrl+D and the like act on these.
        chosen = self._session.selection
        announcing.announce(self, f"Selected: {title_names(self._session.scene, chosen) if chosen else 'nobody'}")

    def _await_no_name(self) -> None:
        self.awaits_a_name = False

    def shut_down(self) -> None:
        self._context.actions.offer("encounter", [])
        self._session.typing_watch.stop()
        for notice in (self._slips, self._spelling, self._blank_sheets, self.roster_pane.team_slips):
            notice.withdraw()
        self._context.notices.keep_in_sight(None)
        self._context.page_requested.disconnect(self.side.show_page)
        self._context.page_finished.disconnect(self.side.close_page)
        if self.isVisible():
            self._context.settings.set("pane_widths", self.splitter.sizes())
        self.side.closing.emit()

    def _follow_proposal(self) -> None:
        # The panel hears of a step first, and the step is then followed anyway.
        if self._followed is self._session.fight:
            self._follow()

    def _follow(self) -> None:
        self._followed = self._session.fight
        self.roster.ring(() if self._followed.encounter.ending else self.panel.involved())
        self.roster.roster.set_marks({} if self._followed.encounter.ending else self.panel.marks())
        self._context.actions.changed.emit()

    def _undo(self) -> None:
        if self._context.library_changed_last():
            self._context.actions.trigger("undo-library")
        else:
            self._session.do(Undo())

    def _undo_title(self) -> str:
        if self._context.library_changed_last():
            return "Undo: Library change"
        fight = self._session.fight
        if fight.pending:
            return (
                "Undo: the answer"
                if any(not each.by_app for each in fight.pending.answers)
                else f"Undo: {fight.pending.command.title(self._session.scene)}"
            )
        return f"Undo: {fight.history.to_undo.title}" if fight.history.to_undo else "Undo"

    def _redo_title(self) -> str:
        step = self._session.fight.history.to_redo
        return f"Redo: {step.title}" if step else "Redo"

    def _show_settings(self) -> "SettingsPage":
        from ui.side.settings import SettingsPage

        self._context.show_page("Settings", page := SettingsPage(self._session))
        return page

    def _show_team_settings(self, team: str | None) -> None:
        self._show_settings().go_to_team(team)

    def _show_form(self, verb: str) -> None:
        from ui.forms.form_page import show_form

        who, chosen = fields_of(self._session.rules.verbs[verb]).get("who"), self._session.selection
        show_form(self._context, verb, {"who": chosen} if chosen and who and who.many and who.required else None)

    def _show_tab(self, name: str) -> None:
        self.side.show_tab(name)
        self.side.tabs.setFocus()
        whose = self._session.selection if name == "Sheet" else ()
        announcing.announce(self, f"{name}: {title_names(self._session.scene, whose)}" if whose else name)

    def _actions(self) -> list[Action]:
        session, exchange, window = self._session, self.exchange, self._context.window
        edit, view = partial(Action, menu="Edit"), partial(Action, menu="View")
        return [
            edit(
                "undo",
                "Undo",
                self._undo,
                keys=("Ctrl+Z",),
                enabled=lambda: bool(
                    session.fight.pending or session.fight.history.to_undo or self._context.library_changed_last()
                ),
                live_title=self._undo_title,
                why_not="There is nothing to undo.",
            ),
            edit(
                "redo",
                "Redo",
                lambda: session.do(Redo()),
                keys=("Ctrl+Shift+Z", "Ctrl+Y"),
                enabled=lambda: bool(not session.fight.pending and session.fight.history.to_redo),
                live_title=self._redo_title,
                why_not="There is nothing to redo.",
            ),
            edit(
                "overrule",
                "Overrule the refusal",
                partial(overrule, window),
                keys=(OVERRULE_KEY,),
                enabled=lambda: offer_to_overrule(window) is not None,
                why_not="There is no refusal to overrule.",
            ),
            edit(
                "amend",
                "Amend the last result",
                session.amend_wanted.emit,
                section=1,
                enabled=lambda: not session.fight.pending,
                why_not="Answer the open question first.",
            ),
            edit("restart", "Restart the fight", lambda: session.do(Restart()), section=1),
            edit("settings", "Settings: teams and house rules", self._show_settings, keys=("Ctrl+,",), section=2),
            view("go-roster", "Go to the roster", partial(self.grid.leave_for, self._focus_roster), keys=("Ctrl+1",)),
            view(
                "go-exchange",
                "Go to the exchange",
                partial(self.grid.leave_for, exchange.focus_entry),
                keys=("Ctrl+2",),
            ),
            *(
                view(f"tab-{name}", name, partial(self._show_tab, name), keys=(f"Ctrl+{number}",), section=1)
                for number, name in enumerate(TABS, 3)
            ),
            *(
                Action(
                    f"form-{each.verb}",
                    f"{session.rules.verb_title(each.verb)}…",
                    partial(self._show_form, each.verb),
                    "Fight/Any action",
                    section=99,
                )
                for each in session.rules.commands
            ),
        ]
