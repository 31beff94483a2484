"""Two sides, the count, the result and the order."""

from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.games.highcard.commands import (
    CallOff,
    ClearOrders,
    Combat,
    CountOn,
    GiveOrder,
    Lead,
    Resolve,
    Support,
    Withdraw,
)
from tracker.games.highcard.dealing import Deal
from tracker.games.highcard.marks import side_mark
from tracker.games.highcard.state import Side, Table
from tracker.model.cards import SUIT_NAMES
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.scene.command import Command
from ui.context.actions import Action
from ui.context.session import Session
from ui.panels.base import CommandButton, Drop, Panel
from ui.panels.highcard.attacking import plan_attack
from ui.panels.highcard.count import CountLamps
from ui.panels.highcard.draft import DraftSides
from ui.panels.highcard.side import SideBox
from ui.widgets import Button, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox

BEAT_MS = 1500
_CHOOSE = "Choose both sides first: click two names in the roster, or drag them onto the panel."


class HighCardPanel(Panel):
    """Sides are drafted here, unseen by the players, until combat is called. From then on they are the table's."""

    keys = (
        ("Enter", '"Three": resolve the fight, with or without a count'),
        ("P", "Call combat, so that the players see the sides and others can join"),
        ("D", "Deal to everyone who has no card"),
        ("1, 2", "Put those selected in the roster on the left or the right side"),
        ("M", "Make the selected supporter the main combatant"),
        ("W", "Withdraw those selected"),
        ("C", 'Count "one", then "two"'),
        ("T", "Start or stop a timed count"),
        ("Esc", "Clear the sides, call the fight off, or leave the order"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._draft = DraftSides()
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._count_on)
        self._counted = 0
        self._just_won = False
        self.sides = (SideBox(session, 0), SideBox(session, 1))
        self._table_shown = self._table
        for place, box in enumerate(self.sides):
            box.dropped.connect(partial(self._join, place))
            box.join.clicked.connect(partial(self._join_selection, place))
            box.lead_chosen.connect(self._lead)
            box.withdrawn.connect(self._withdraw_one)
        self.lamps = CountLamps()
        self.count = Button("Count", "C")
        self.count.clicked.connect(self._count_on)
        self.count.blocked.connect(self._count_on)
        self.timed = Button("Timed", "T", checkable=True)
        self.timed.clicked.connect(self._time)
        self.timed.blocked.connect(self._time)
        self.off = Button("Clear", "Esc")
        self.off.clicked.connect(self._stop)
        self.main = CommandButton(session, "Three! Resolve", self._next, "Enter", "primary")
        self.call = CommandButton(session, "Call combat", self._calling, "P")
        self.deal = CommandButton(session, "Deal", Deal, "D", "quiet")
        self.deal.setFixedHeight(26)
        self._fighting = QWidget()
        buttons = row(self.main, self.call, gap=6)
        buttons.setStretch(0, 1)
        self._fighting.setLayout(buttons)
        self._fighting.setFixedHeight(34)
        self.order = TextBox("The winner's order")
        self.give = CommandButton(session, "Give the order", self._order, "Enter", "primary")
        self.order.textChanged.connect(self.give.refresh)
        self.give.done.connect(self._order_given)
        self.order.installEventFilter(self)
        self._ordering = QWidget()
        self._ordering.setLayout(row(self.order, self.give))
        self._ordering.setFixedHeight(34)
        sides = row(*self.sides)
        for place in (0, 1):
            sides.setStretch(place, 1)
        counting = row(self.lamps, None, self.count, self.timed, self.off, gap=6)
        self.setLayout(column(sides, self._fighting, self._ordering, counting, row(self.deal, None), gap=6))
        self._ordering.hide()
        session.picked.connect(self._pick)
        session.selection_changed.connect(self._move_on)
        session.changed.connect(self._stepped)
        # A new call of combat would take the box away, and the winner's order with it.
        session.typing_guards.append(lambda _: self.order.hasFocus() and bool(self.order.text()))
        self._refresh()

    @property
    def _table(self) -> Table:
        table: Table = self.session.scene.table
        return table

    def _shown(self) -> Sequence[Side | None]:
        return self._draft.sides if self._draft or not self._table.sides else self._table.sides

    def proposal(self) -> Command | None:
        command = self._next()
        return None if isinstance(command, str) else command

    def involved(self) -> Sequence[Who]:
        return [side.main for side in self._shown() if side]

    def marks(self) -> Mapping[Who, Chip]:
        """Of the draft. Once combat is called, the rules mark the sides."""
        sides = [(place, side) for place, side in enumerate(self._draft.sides) if side]
        return {who: side_mark(self.session.scene, side, place, who) for place, side in sides for who in side.members}

    def before_pick(self) -> Callable[[], None]:
        draft = deepcopy(self._draft)

        def put_back() -> None:
            self._draft = draft
            self._refresh()

        return put_back

    def drop_on_opponent(self, dragged: Sequence[Who], targets: Sequence[Who]) -> Drop:
        if self.session.fight.pending:
            return Drop("Answer the question first.")
        label, command = plan_attack(self.session.scene, dragged, targets)
        return Drop(label, partial(self._attack, command) if command else None)

    def _attack(self, command: Command) -> None:
        self.setFocus()
        self.session.do(command)

    def offered_actions(self) -> list[Action]:
        fight = partial(Action, menu="Fight")
        return [
            fight(
                "advance",
                "Three! Resolve",
                self.main.click,
                keys=("Ctrl+Return", "Ctrl+Enter"),
                enabled=self._ready,
                why_not=_CHOOSE,
            ),
            fight("call", "Call combat", self.call.click),
            fight("count", "Count on", self._count_on),
            fight("timed", "Timed count", self._time, checked=self._timer.isActive),
            fight("call-off", "Call the fight off", self._stop),
            fight("deal", "Deal to everyone who has no card", self.deal.click, section=1),
            fight("clear-orders", "Clear all orders", lambda: self.session.do(ClearOrders()), section=1),
        ]

    def focus_entry(self) -> None:
        """The order's box takes the keyboard only straight after a win; later keys are for the next fight."""
        (self.order if self._just_won else self).setFocus()

    # Choosing sides

    def _pick(self, ids: tuple[Who, ...]) -> None:
        free = [who for who in ids if who not in self._draft]
        if free and not self._table.counting and None in self._draft.sides:
            # An object never calls combat, so it is the one that is pointed at.
            pointed_at = self.session.scene.sheet(free[0]).object and self._draft.sides[1] is None
            self._join(1 if pointed_at else self._draft.sides.index(None), free)

    def _join_selection(self, place: int, _checked: bool = False) -> None:
        self._join(place, self.session.selection)

    def _join(self, place: int, ids: Sequence[Who]) -> None:
        if self._table.counting:
            mains = [side.main for side in self._table.sides]
            if joining := tuple(who for who in ids if who not in mains):
                self.session.do(Support(joining, mains[place]))
            return
        self._draft.join(place, ids)
        self._refresh()

    def _lead(self, who: Who) -> None:
        if not self._draft:
            self.session.do(Lead(who))
        self._draft.lead(who)
        self.setFocus()
        self._refresh()

    def _withdraw_one(self, who: Who) -> None:
        self._withdraw((who,))

    def _withdraw(self, ids: tuple[Who, ...]) -> None:
        if ids and not self._draft:
            self.session.do(Withdraw(ids))
        self._draft.keep(set(self.session.scene.ids()) - set(ids))
        self._refresh()

    # The count

    def _next(self) -> Command | str:
        if self._table.counting:
            return Resolve()
        combat = self._calling()
        return combat if isinstance(combat, str) else replace(combat, now=True)

    def _calling(self) -> Combat | str:
        if self._table.counting:
            return "Combat has been called."
        return self._draft.combat() or _CHOOSE

    def _ready(self) -> bool:
        return self.proposal() is not None and not self.session.fight.pending

    def _called(self) -> bool:
        """Call combat if that is still to do. Returns whether a count is running."""
        if not self._table.counting:
            self.call.click()
        return self._table.counting

    def _count_on(self) -> None:
        if self._called():
            self._counted = self._table.count + 1
            self.session.do(CountOn() if self._table.count < 2 else Resolve())

    def _time(self) -> None:
        if not self._timer.isActive() and self._called():
            self._counted = self._table.count
            self._timer.start()
        else:
            self._timer.stop()
        self._refresh()

    def _stop(self) -> None:
        if self._table.counting:
            self.session.do(CallOff())
        self._draft.keep(())
        self._refresh()

    def _order(self) -> Command | str:
        return (
            GiveOrder(text)
            if (text := self.order.text().strip())
            else "Type an order, or choose the next two combatants."
        )

    def _order_given(self) -> None:
        self.order.clear()
        self._move_on()
        self.setFocus()

    def _move_on(self) -> None:
        self._just_won = False

    # Showing

    def _stepped(self) -> None:
        scene, table = self.session.scene, self._table
        mains = [side.main for side in table.sides]
        fought = table is not self._table_shown and mains == [side.main for side in self._draft.sides if side]
        if table.counting or fought or mains != [side.main for side in self._table_shown.sides]:
            # An order that was left half typed is not the next winner's.
            self.order.clear()
        self._table_shown = table
        self._draft.keep(() if table.counting or fought else scene)
        # An undo stops the clock, or it would count on against the GM.
        if not table.counting or self.session.fight.pending or table.count < self._counted:
            self._timer.stop()
        self._refresh()

    def _refresh(self) -> None:
        table, drafting = self._table, bool(self._draft)
        over = table.resolved and not drafting
        for box, side in zip(self.sides, self._shown(), strict=True):
            verdict = "Draw" if not table.result else "Wins" if side == table.result[0] else "Loses"
            box.show_side(side, verdict if over else "")
        self.lamps.set_count(3 if over else table.count if table.counting else 0)
        self.timed.setChecked(self._timer.isActive())
        self.off.setText("Call off" if table.counting else "Clear")
        self.off.set_reason(None if table.counting or drafting else "No sides are being chosen.")
        for button in (self.count, self.timed):
            button.set_reason(_CHOOSE if self.proposal() is None else None)
        blank = len(Deal().without_a_card(self.session.scene))
        self.deal.setText(f"Deal to everyone who has no card ({blank})")
        # An open question needs the room.
        self.deal.setVisible(bool(blank) and not self.session.fight.pending)
        ordering = over and table.result is not None and table.order is None
        if ordering and table.result:
            self.order.setPlaceholderText(f"{self.session.scene.name(table.result[0].main)}'s order, or Esc for none")
        typing_here = self.hasFocus() or self.main.hasFocus() or self.order.hasFocus()
        self._just_won = ordering and (self._just_won or not self._ordering.isVisibleTo(self))
        self._ordering.setVisible(ordering)
        self._fighting.setVisible(not ordering)
        if typing_here:
            self.focus_entry()
        self.main.refresh()
        self.call.refresh()
        self.give.refresh()
        self.proposal_changed.emit()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the order's box has the keyboard, letters are typed, so no button shows one as its key."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            keys = {self.count: "C", self.timed: "T", self.deal: "D", self.sides[0].join: "1", self.sides[1].join: "2"}
            for button, key in keys.items():
                button.set_key("" if event.type() == QEvent.Type.FocusIn else key)
        return False

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self.session.selection
        keys: dict[str, Callable[[], None]] = {
            "1": partial(self._join, 0, chosen),
            "2": partial(self._join, 1, chosen),
            "m": lambda: self._lead(chosen[0]) if chosen else None,
            "w": partial(self._withdraw, chosen),
            "p": self.call.click,
            "d": self.deal.click,
            "c": self._count_on,
            "t": self._time,
        }
        if event.isAutoRepeat():
            return
        if self.order.hasFocus():
            # Not on `returnPressed`: the box passes its Enter on, which would then call the next combat too.
            if is_enter(event) and self.order.text().upper() in SUIT_NAMES:
                # The rest of a card typed as "7H", whose rank has answered the question.
                self.order.clear()
            elif is_enter(event) and self.order.text().strip():
                self.give.click()
            elif event.key() == Qt.Key.Key_Escape:
                self._order_given()
        elif is_enter(event):
            self.main.click() if self.main.isVisible() else self.order.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self._stop()
        elif event.text().lower() in keys:
            keys[event.text().lower()]()
        else:
            super().keyPressEvent(event)
