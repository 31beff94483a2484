"""What the High card panel shows: two sides, the count, the result and the order."""

from collections.abc import Sequence

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget

from tracker.commands.roster import title_names
from tracker.games.highcard.commands import Combat, Resolve
from tracker.games.highcard.dealing import Deal
from tracker.games.highcard.orders import GiveOrder
from tracker.games.highcard.state import Side, Table
from tracker.scene.command import Command
from ui.context.session import Session
from ui.panels.base import CommandButton, Panel
from ui.panels.highcard.count import CountLamps
from ui.panels.highcard.draft import DraftSides
from ui.panels.highcard.side import SideBox
from ui.widgets import Button, Label, column, row
from ui.widgets.entry import SECRET_KEY, TextBox
from ui.widgets.key_check_box import KeyCheckBox

BEAT_MS = 1500
CHOOSE_SIDES = "Choose both sides first: click two names in the roster, drag them here, or use Down and Space."


class FightPage(Panel):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._draft = DraftSides()
        self._timer = QTimer(self, interval=BEAT_MS)
        self._just_won = False
        self.sides = (SideBox(session, 0), SideBox(session, 1))
        self.lamps = CountLamps()
        self.count = Button("Count", "C")
        self.timed = Button("Timed", "T", checkable=True)
        self.off = Button("Clear", "Esc")
        self.main = CommandButton(session, "Three! Resolve", self._next, "Enter", "primary")
        self.call = CommandButton(session, "Call combat", self._calling, "P")
        self.deal = CommandButton(session, "Deal", Deal, "D", "quiet")
        self.deal.setFixedHeight(26)
        self.unseen = Label(role="muted", wrap=True)
        self._fighting = QWidget()
        buttons = row(self.main, self.call, gap=6)
        buttons.setStretch(0, 1)
        self._fighting.setLayout(buttons)
        self._fighting.setFixedHeight(34)
        self.order = TextBox("The winner's order")
        self.give = CommandButton(session, "Give", self._order, "Enter", "primary")
        self.give.setAccessibleName("Give the order")
        self.order.textChanged.connect(self.give.refresh)
        self.order.installEventFilter(self)
        self.secret = self.order.secret_switch = KeyCheckBox("Secret", SECRET_KEY)
        self.secret.setToolTip("Players are not shown this order")
        self.secret.clicked.connect(lambda: self.order.setFocus())
        self._ordering = QWidget()
        self._ordering.setLayout(row(self.order, self.secret, self.give))
        self._ordering.setFixedHeight(34)
        sides = row(*self.sides)
        for place in (0, 1):
            sides.setStretch(place, 1)
        counting = row(self.lamps, None, self.count, self.timed, self.off, gap=6)
        self.setLayout(
            column(sides, self._fighting, self._ordering, counting, row(self.deal, None), self.unseen, gap=6)
        )
        self._ordering.hide()

    @property
    def _table(self) -> Table:
        table: Table = self.session.scene.table
        return table

    @property
    def _clears_the_fight(self) -> bool:
        return not (self._draft or self._table.counting) and bool(self._table.sides or self._table.last_public_fight)

    def _shown(self) -> Sequence[Side | None]:
        return self._draft.sides if self._draft or not self._table.sides else self._table.sides

    def proposal(self) -> Command | None:
        command = self._next()
        return None if isinstance(command, str) else command

    def focus_entry(self) -> None:
        """The order's box takes the keyboard after a win, or while it holds text. Else keys are for the next fight."""
        half_typed = self.order.isVisibleTo(self) and self.order.text()
        (self.order if self._just_won or half_typed else self).setFocus()

    # What the buttons would do, or else why they cannot

    def _next(self) -> Command | str:
        if self._table.counting:
            return Resolve()
        combat = self._calling()
        return combat if isinstance(combat, str) else replace(combat, now=True)

    def _calling(self) -> Combat | str:
        if self._table.counting:
            return "Combat has been called."
        return self._draft.combat() or CHOOSE_SIDES

    def _order(self) -> Command | str:
        return (
            GiveOrder(text, secret=self.secret.isChecked())
            if (text := self.order.text().strip())
            else "Type an order, or choose the next two combatants."
        )

    # Showing

    def _refresh(self) -> None:
        table, drafting = self._table, bool(self._draft)
        over = table.resolved and not drafting
        for box, side in zip(self.sides, self._shown(), strict=True):
            verdict = "Draw" if not table.result else "Wins" if side == table.result[0] else "Loses"
            box.show_side(side, verdict if over else "")
        self.lamps.set_count(3 if over else table.count if table.counting else 0)
        self.timed.setChecked(self._timer.isActive())
        self.off.setText("Call off" if table.counting else "Put away" if self._clears_the_fight else "Clear")
        # Esc is pressed too freely to make a step.
        self.off.set_key("" if self._clears_the_fight else "Esc")
        self.off.setToolTip("The players see everyone again. The result stands." * self._clears_the_fight)
        busy = table.counting or drafting or self._clears_the_fight
        self.off.set_reason(None if busy else "No sides are being chosen.")
        for button in (self.count, self.timed):
            button.set_reason(CHOOSE_SIDES if self.proposal() is None else None)
        blank = len(Deal().without_a_card(self.session.scene))
        self.deal.setText(f"Deal to everyone who has no card ({blank})")
        # An open question needs the room.
        self.deal.setVisible(bool(blank) and not self.session.fight.pending)
        self._tell_if_unseen()
        ordering = over and table.result is not None and table.order is None
        if ordering and table.result:
            self.order.setPlaceholderText(f"{self.session.scene.name(table.result[0].main)}'s order, or Esc for none")
        wins_now, focus = ordering and not self._ordering.isVisibleTo(self), QApplication.focusWidget()
        typing_here = focus in (self, self.main, self.order) or (wins_now and bool(focus and self.isAncestorOf(focus)))
        self._just_won = wins_now or (ordering and self._just_won)
        self._ordering.setVisible(ordering)
        self._fighting.setVisible(not ordering)
        if typing_here:
            self.focus_entry()
        self.main.refresh()
        self.call.refresh()
        self.give.refresh()
        self.proposal_changed.emit()

    def _tell_if_unseen(self) -> None:
        """The last fight stays on the player screen, which would otherwise seem to hang."""
        scene = self.session.scene
        hidden = tuple(side.main for side in self._shown() if side and scene[side.main].hidden)
        self.unseen.setText(
            f"Players are not shown a fight of the hidden {title_names(scene, hidden)}." if hidden else ""
        )
        self.unseen.setVisible(bool(hidden) and not self.session.fight.pending)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """While the order's box has the keyboard, letters are typed, so no button shows one as its key."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            keys = {self.count: "C", self.timed: "T", self.deal: "D", self.sides[0].join: "1", self.sides[1].join: "2"}
            for button, key in keys.items():
                button.set_key("" if event.type() == QEvent.Type.FocusIn else key)
        return False
