"""Two sides, the count, the result and the order."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import Qt, QTimer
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
from tracker.games.highcard.state import Side, Table
from tracker.model.records import Who
from tracker.scene.command import Command
from ui.context.actions import Action
from ui.context.session import Session
from ui.panels.base import CommandButton, Panel
from ui.panels.highcard.count import CountLamps
from ui.panels.highcard.side import SideBox
from ui.widgets import Button, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox

BEAT_MS = 1500
_CHOOSE = "Choose both sides first: click two names in the roster, or drag them onto the panel."


class HighCardPanel(Panel):
    """Sides are drafted here, unseen by the players, until combat is called. From then on they are the table's."""

    keys = (
        ("Enter", 'Call combat, then "three"'),
        ("1, 2", "Put those selected in the roster on the left or the right side"),
        ("M", "Make the selected supporter the main combatant"),
        ("W", "Withdraw those selected"),
        ("C", 'Count "one", then "two"'),
        ("T", "Start or stop a timed count"),
        ("Esc", "Clear the sides, call the fight off, or leave the order"),
    )

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._draft: tuple[list[Who], list[Who]] = ([], [])
        self._timer = QTimer(self, interval=BEAT_MS)
        self._timer.timeout.connect(self._count_on)
        self._counted = 0
        self._just_won = False
        self.sides = (SideBox(session, "Calls combat", "1"), SideBox(session, "Is pointed at", "2"))
        for place, box in enumerate(self.sides):
            box.dropped.connect(partial(self._join, place))
            box.join.clicked.connect(partial(self._join_selection, place))
            box.lead_chosen.connect(self._lead)
            box.withdrawn.connect(self._withdraw_one)
        self.lamps = CountLamps()
        self.count = Button("Count", "C")
        self.count.clicked.connect(self._count_on)
        self.timed = Button("Timed", "T", checkable=True)
        self.timed.clicked.connect(self._time)
        self.off = Button("Clear", "Esc")
        self.off.clicked.connect(self._stop)
        self.main = CommandButton(session, "Call combat", self._next, "Enter", "primary")
        self.main.setFixedHeight(38)
        self.order = TextBox("The winner's order")
        self.give = CommandButton(session, "Give the order", self._order, "Enter", "primary")
        self.order.textChanged.connect(self.give.refresh)
        self.give.done.connect(self._order_given)
        self._ordering = QWidget()
        self._ordering.setLayout(row(self.order, self.give))
        self._ordering.setFixedHeight(38)
        sides = row(*self.sides)
        for place in (0, 1):
            sides.setStretch(place, 1)
        self.setLayout(
            column(sides, row(self.lamps, None, self.count, self.timed, self.off, gap=6), self.main, self._ordering)
        )
        self._ordering.hide()
        session.picked.connect(self._pick)
        session.selection_changed.connect(self._move_on)
        session.changed.connect(self._stepped)
        self._refresh()

    @property
    def _table(self) -> Table:
        table: Table = self.session.scene.table
        return table

    def _shown(self) -> Sequence[Side | None]:
        if any(self._draft) or not self._table.sides:
            return [Side(ids[0], tuple(ids[1:])) if ids else None for ids in self._draft]
        return self._table.sides

    def proposal(self) -> Command | None:
        command = self._next()
        return None if isinstance(command, str) else command

    def involved(self) -> Sequence[Who]:
        return [side.main for side in self._shown() if side]

    def offered_actions(self) -> list[Action]:
        fight = partial(Action, menu="Fight")
        return [
            fight(
                "advance",
                "Call combat, or resolve",
                self.main.click,
                keys=("Ctrl+Return", "Ctrl+Enter"),
                live_title=self.main.text,
                enabled=self._ready,
                why_not=_CHOOSE,
            ),
            fight("count", "Count on", self._count_on),
            fight("timed", "Timed count", self._time, checked=self._timer.isActive),
            fight("call-off", "Call the fight off", self._stop),
            fight("clear-orders", "Clear all orders", lambda: self.session.do(ClearOrders()), section=1),
        ]

    def focus_entry(self) -> None:
        """The order's box takes the keyboard only straight after a win; later keys are for the next fight."""
        (self.order if self._just_won else self).setFocus()

    # Choosing sides

    def _pick(self, ids: tuple[Who, ...]) -> None:
        free = [who for who in ids if who not in self._draft[0] + self._draft[1]]
        if free and not self._table.counting and not all(self._draft):
            self._join(1 if self._draft[0] else 0, free)

    def _join_selection(self, place: int, _checked: bool = False) -> None:
        self._join(place, self.session.selection)

    def _join(self, place: int, ids: Sequence[Who]) -> None:
        if self._table.counting:
            mains = [side.main for side in self._table.sides]
            if joining := tuple(who for who in ids if who not in mains):
                self.session.do(Support(joining, mains[place]))
            return
        for side in self._draft:
            side[:] = [who for who in side if who not in ids or side is self._draft[place]]
        self._draft[place].extend(who for who in ids if who not in self._draft[place])
        self._refresh()

    def _lead(self, who: Who) -> None:
        if not any(self._draft):
            self.session.do(Lead(who))
        for side in self._draft:
            side.sort(key=lambda each: each != who)
        self.setFocus()
        self._refresh()

    def _withdraw_one(self, who: Who) -> None:
        self._withdraw((who,))

    def _withdraw(self, ids: tuple[Who, ...]) -> None:
        if ids and not any(self._draft):
            self.session.do(Withdraw(ids))
        for side in self._draft:
            side[:] = [who for who in side if who not in ids]
        self._refresh()

    # The count

    def _next(self) -> Command | str:
        if self._table.counting:
            return Resolve()
        left, right = self._draft
        if not (left and right):
            return _CHOOSE
        return Combat(left[0], right[0], tuple(left[1:]), tuple(right[1:]))

    def _ready(self) -> bool:
        return self.proposal() is not None and not self.session.fight.pending

    def _called(self) -> bool:
        """Call combat if that is still to do. Returns whether a count is running."""
        if not self._table.counting:
            self.main.click()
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
        self._draft = ([], [])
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
        for side in self._draft:
            side[:] = [] if table.counting else [who for who in side if who in scene]
        # An undo stops the clock, or it would count on against the GM.
        if not table.counting or self.session.fight.pending or table.count < self._counted:
            self._timer.stop()
        self._refresh()

    def _refresh(self) -> None:
        table, drafting = self._table, any(self._draft)
        over = table.resolved and not drafting
        for box, side in zip(self.sides, self._shown(), strict=True):
            verdict = "Draw" if not table.result else "Wins" if side == table.result[0] else "Loses"
            box.show_side(side, verdict if over else "")
        self.lamps.set_count(3 if over else table.count if table.counting else 0)
        self.timed.setChecked(self._timer.isActive())
        self.off.setText("Call off" if table.counting else "Clear")
        self.main.setText("Three! Resolve" if table.counting else "Call combat")
        ordering = over and table.result is not None and table.order is None
        if ordering and table.result:
            self.order.setPlaceholderText(f"{self.session.scene.name(table.result[0].main)}'s order, if any")
        typing_here = self.hasFocus() or self.main.hasFocus() or self.order.hasFocus()
        self._just_won = ordering and (self._just_won or not self._ordering.isVisibleTo(self))
        self._ordering.setVisible(ordering)
        self.main.setVisible(not ordering)
        if typing_here:
            self.focus_entry()
        self.main.refresh()
        self.give.refresh()
        self.proposal_changed.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self.session.selection
        keys: dict[str, Callable[[], None]] = {
            "1": partial(self._join, 0, chosen),
            "2": partial(self._join, 1, chosen),
            "m": lambda: self._lead(chosen[0]) if chosen else None,
            "w": partial(self._withdraw, chosen),
            "c": self._count_on,
            "t": self._time,
        }
        if event.isAutoRepeat():
            return
        if self.order.hasFocus():
            if event.key() == Qt.Key.Key_Escape:
                self._order_given()
            # Not on `returnPressed`: the box passes its Enter on, which would then call the next combat too.
            elif is_enter(event) and self.order.text().strip():
                self.give.click()
        elif is_enter(event):
            self.main.click() if self.main.isVisible() else self.order.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self._stop()
        elif event.text().lower() in keys:
            keys[event.text().lower()]()
        else:
            super().keyPressEvent(event)
