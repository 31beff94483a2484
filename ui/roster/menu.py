"""The Roster menu: what can be done to the selection, and the keyboard's way for every drag."""

from collections.abc import Callable
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QObject, QPoint, Qt, Signal
from PySide6.QtWidgets import QMenu

from tracker.commands.roster import EndCondition, Group, Move, Remove, Set, title_names
from tracker.commands.settings import Disband, SetTeam
from tracker.library.revealing import unmasking
from tracker.model.records import Who
from tracker.ruleset.field_order import health_field
from tracker.scene.gm_texts import GmText
from tracker.scene.placement import find_team, split_number
from tracker.text.sentences import shortened
from ui.context.actions import SELECT_FIRST, Action
from ui.context.audience import add_audience_choice
from ui.context.notices import Deliberate
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.panels.chip_menus import add_command, add_flight
from ui.roster.drops import Spot
from ui.roster.pane import RosterPane
from ui.roster.tree import Node

_NOTICE = "still-hidden"


class RosterMenu(QObject):
    settings_wanted = Signal(object)
    """Those of the team with this name."""

    def __init__(
        self, context: WindowContext, session: Session, pane: RosterPane, in_sight: Callable[[Callable[[], None]], None]
    ) -> None:
        """`in_sight` brings the roster back from under the grid, and then does what it is given."""
        super().__init__(pane)
        self._in_sight = in_sight
        self._context, self._session, self._pane, self._view = context, session, pane, pane.view
        self._hidden_together: tuple[Who, ...] = ()
        """Of the last several who were hidden at once, those who had been in sight."""
        for signal in (session.changed, context.session_changed):
            signal.connect(self._withdraw_offer)
        self._view.setContextMenuPolicy(Qt.ContextMenuPolicy.CustomContextMenu)
        self._view.customContextMenuRequested.connect(self._pop_up)

    def actions(self) -> list[Action]:
        entry = partial(Action, menu="Roster")
        chosen = partial(entry, enabled=self._any, why_not=SELECT_FIRST)
        # In a submenu, so that the menu fits a screen of 720 pixels.
        shift = partial(Action, menu="Roster/Reorder", section=2, enabled=self._one)
        forms = [
            ("damage", "Damage…", "Ctrl+D"),
            ("heal", "Heal…", "Ctrl+Shift+D"),
            ("condition", "Condition…", "Ctrl+T"),
        ]
        return [
            entry("add", "Add combatants", partial(self._in_sight, self._pane.start_adding), keys=("Ins", "Ctrl+I")),
            entry("new-team", "New team…", self._new_team),
            entry("filter", "Filter the roster", partial(self._in_sight, self._pane.start_filtering), keys=("Ctrl+F",)),
            *(
                chosen(verb, title, partial(self._form, verb), keys=(key,), section=1)
                for verb, title, key in forms
                if verb in self._session.rules.verbs
            ),
            chosen(
                "hide",
                "Hidden from players",
                self._hide,
                keys=("Ctrl+Shift+H",),
                section=1,
                checked=self._hidden,
                also_found_by="hide unhide",
            ),
            chosen(
                "alias",
                "Alias for the players…",
                self._alias,
                section=1,
                also_found_by="disguise unmask",
            ),
            entry("rename", "Rename", partial(self._in_sight, self._rename), section=1, enabled=self._one),
            entry(
                "players-team",
                "Players' team",
                self._flip,
                section=1,
                enabled=self._a_team,
                checked=self._players,
                live_title=self._flip_title,
                why_not="Select a team's row first.",
            ),
            chosen("group", "Form a group", self._group, keys=("Ctrl+G",), section=2),
            chosen("ungroup", "Leave the group", self._ungroup, keys=("Ctrl+Shift+G",), section=2),
            chosen("move", "Move to a team or group…", partial(self._form, "move"), keys=("Ctrl+J",), section=2),
            shift("move-up", "Move up", partial(self._shift, -1), keys=("Alt+Up",)),
            shift("move-down", "Move down", partial(self._shift, 1), keys=("Alt+Down",)),
            entry("remove", "Remove", self._remove, keys=("Del", "Ctrl+Backspace"), section=3, enabled=self._one),
        ]

    def _pop_up(self, point: QPoint) -> None:
        menu = QMenu(self._view)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._context.actions.fill(menu, "Roster", (1, 2, 3, 7) if self._one() else (0,))
        self._add_condition_menus(menu)
        self._add_unmasking(menu)
        self._add_flight(menu)
        if self._a_team():
            menu.addAction("Team settings…").triggered.connect(self._show_team_settings)
        menu.popup(self._view.viewport().mapToGlobal(point))

    def _add_unmasking(self, menu: QMenu) -> None:
        session = self._session
        if masked := tuple(who for who in session.selection if session.scene[who].alias):
            words = f"Unmask {shortened(title_names(session.scene, masked), 40)}"
            add_command(menu, session, words, unmasking(masked, session.fight))
            menu.insertAction(self._context.actions.in_menus("rename"), menu.actions()[-1])

    def _add_flight(self, menu: QMenu) -> None:
        before = len(menu.actions())
        add_flight(menu, self._session, self._session.selection)
        menu.insertActions(self._context.actions.in_menus("remove"), menu.actions()[before:])

    def _add_condition_menus(self, menu: QMenu) -> None:
        session, chosen = self._session, self._session.selection
        if texts := list(dict.fromkeys(each.text for who in chosen for each in session.scene[who].conditions)):
            endings = QMenu("End a condition", menu)
            menu.insertMenu(self._context.actions.in_menus("hide"), endings)
            for text in texts:
                add_command(endings, session, shortened(text, 40), EndCondition(chosen, text))
            audiences = QMenu("Who sees a condition", menu)
            menu.insertMenu(self._context.actions.in_menus("hide"), audiences)
            for text in texts:
                add_audience_choice(audiences, session, partial(self._places_of, text))

    def _places_of(self, text: str) -> list[GmText]:
        """The public ones first, so that where the selection is mixed the choice hides and does not show."""
        scene = self._session.scene
        found = ((who, each) for who in self._session.selection for each in scene[who].conditions if each.text == text)
        return sorted(
            (GmText("condition", who, text, each.secret) for who, each in found), key=lambda each: each.secret
        )

    def _any(self) -> bool:
        return bool(self._session.selection)

    def _one(self) -> bool:
        return bool(self._view.selected_nodes())

    def _a_team(self) -> bool:
        """On one foe's row it would read as changing sides, and show the players every foe's health."""
        return self._one() and self._first().kind == "team"

    def _first(self) -> Node:
        """Of several selected rows, the one that was clicked last."""
        nodes, current = self._view.selected_nodes(), self._view.roster.node(self._view.currentIndex())
        return next((node for node in nodes if node is current), nodes[0])

    def _form(self, verb: str) -> None:
        from ui.forms.form_page import show_form

        show_form(self._context, verb, {"who": self._session.selection})

    def _alias(self) -> None:
        from ui.forms.form_page import show_form

        ids = self._session.selection
        alias = next(filter(None, (self._session.scene[who].alias for who in ids)), None)
        text = split_number(alias)[0] if alias and ids[1:] else alias
        if page := show_form(self._context, "alias", {"who": ids, "text": text}):
            page.editors["text"].setFocus(Qt.FocusReason.TabFocusReason)

    def _new_team(self) -> None:
        from ui.forms.form_page import show_form

        # "New name" is for renaming, and would be taken for the new team's.
        show_form(self._context, SetTeam.verb, without=("name", "place"))

    def _hidden(self) -> bool:
        return self._any() and all(self._session.scene[who].hidden for who in self._session.selection)

    def _hide(self) -> None:
        """A second press undoes the first, and does not give away those who lay in ambush before it."""
        session, chosen = self._session, self._session.selection
        if not self._hidden():
            shown = tuple(who for who in chosen if not session.scene[who].hidden)
            # Hiding a team again, for a newcomer's sake, adds to those whom it hid before.
            earlier = tuple(who for who in self._hidden_together if who in chosen and who not in shown)
            self._hidden_together = (*earlier, *shown) if chosen[1:] else self._hidden_together
            session.do(Set(shown, {"hidden": True}))
            return
        hidden = tuple(who for who in self._hidden_together if who in session.scene)
        others = tuple(who for who in chosen if who not in hidden) if hidden and set(hidden) < set(chosen) else ()
        if session.do(Set(hidden if others else chosen, {"hidden": False})) and others:
            reveal = Deliberate("Reveal them too", partial(session.do, Set(others, {"hidden": False})))
            message = f"Still hidden: {title_names(session.scene, others)}."
            self._context.notices.post(_NOTICE, "accent", message, [reveal])

    def _withdraw_offer(self) -> None:
        self._context.notices.clear(_NOTICE)

    def _players(self) -> bool:
        return self._one() and any(t.players for t in self._session.scene.frame.teams if t.name == self._first().team)

    def _flip_title(self) -> str:
        if not self._a_team():
            return "Players' team (on a team's row)"
        scene = self._session.scene
        team = find_team(scene, self._first().team)
        shows_more = team and replace(team, players=True).shown_health != team.shown_health
        return "Players' team" + " (shows its health in numbers)" * bool(shows_more and health_field(scene.rules))

    def _show_team_settings(self) -> None:
        self.settings_wanted.emit(self._first().team)

    def _flip(self) -> None:
        self._session.do(SetTeam(self._first().team, players=not self._players()))

    def _rename(self) -> None:
        if self._view.state() != self._view.State.EditingState:
            self._view.setFocus()
            self._view.edit(self._view.roster.index_of(self._first().key))

    def _group(self) -> None:
        self._session.do(Group(self._session.selection))

    def _ungroup(self) -> None:
        self._session.do(Move(self._session.selection, group=None))

    def _shift(self, step: int) -> None:
        nodes = self._view.selected_nodes()
        edge = nodes[0 if step < 0 else -1]
        siblings = edge.parent.children if edge.parent else [n for n in self._view.roster.nodes() if n.kind == "team"]
        if 0 <= edge.row + step < len(siblings):
            self._view.move_selection(Spot(siblings[edge.row + step], "before" if step < 0 else "after"))
            self._view.scrollTo(self._view.roster.index_of(edge.key))

    def _remove(self) -> None:
        if self._any():
            self._session.do(Remove(self._session.selection))
        elif team := self._first().team:
            self._session.do(Disband(team))
