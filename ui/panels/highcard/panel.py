"""The High card panel: what it offers the window, and its keys."""

import re
from collections.abc import Callable, Mapping, Sequence
from copy import deepcopy
from functools import partial
from time import monotonic

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tracker.games.highcard.marks import side_mark
from tracker.games.highcard.orders import ClearOrders
from tracker.model.cards import SUIT_NAMES
from tracker.model.gm_summary import Chip
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from ui.context.actions import Action
from ui.panels.base import Drop
from ui.panels.highcard.attacking import plan_attack
from ui.panels.highcard.fight_play import FightPlay
from ui.panels.highcard.page import CHOOSE_SIDES
from ui.widgets.button import is_enter

_ARROWS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}
_TYPING_SECONDS = 5
_SUIT_BEFORE_AN_ORDER = pattern(r"^[CDHScdhs](?=[A-Z][a-z]{2})")
"""As in "HOpen the door", after "9H" has answered the question with its rank."""
_AMENDING_KEYS = r"f ?(10|[2-9ajqk])[cdhs]?"
"""Typed from habit into the box for the winner's order, they would show the players a rank."""


class HighCardPanel(FightPlay):
    keys = (
        ("Enter", '"Three": resolve the fight, with or without a count'),
        ("P", "Call combat, so that the players see the sides and others can join"),
        ("D", "Deal to everyone who has no card"),
        ("Up, Down, Space", "Move the selection in the roster, and choose whoever has it"),
        ("1, 2", "Put those selected in the roster on the left or the right side"),
        ("M", "Make the selected supporter the main combatant"),
        ("W", "Withdraw those selected"),
        ("C", 'Count "one", then "two"'),
        ("T", "Start or stop a timed count"),
        ("Esc", "Clear the sides, call the fight off, or leave the order"),
    )

    def up_next(self) -> str:
        if self._table.counting:
            return ""
        scene, sides = self.session.scene, zip(("Left", "Right"), self._draft.sides, strict=True)
        drafted = [f"{place}: {listing(map(scene.name, side.members), most=6)}" for place, side in sides if side]
        return "\n".join((*drafted, *filter(None, [super().up_next()])))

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
                why_not=CHOOSE_SIDES,
            ),
            fight("call", "Call combat", self.call.click),
            fight("count", "Count on", self._count_on),
            fight("timed", "Timed count", self._time, checked=self._timer.isActive),
            fight("call-off", "Call the fight off", self._stop),
            fight("clear-fight", "Clear the fight from the player screen", self._clear_the_fight),
            fight("deal", "Deal to everyone who has no card", self.deal.click, section=1),
            fight("clear-orders", "Clear all orders", lambda: self.session.do(ClearOrders()), section=1),
        ]

    def _ready(self) -> bool:
        return self.proposal() is not None and not self.session.fight.pending

    def _ends_a_card(self, event: QKeyEvent) -> bool:
        """The rank of "7D" answers the question at once, and after a draw no box takes the rest."""
        is_rest = is_enter(event) or event.text().upper() in SUIT_NAMES
        return is_rest and not self._draft and monotonic() < self._answered_at + _TYPING_SECONDS

    def _move_selection(self, by: int) -> None:
        """A key that joins them to a side has taken the keyboard from the roster."""
        ids, chosen = list(self.session.scene.ids()), self.session.selection
        if ids:
            self.session.select([ids[(ids.index(chosen[-1]) + by) % len(ids) if chosen else 0]])

    def keyPressEvent(self, event: QKeyEvent) -> None:
        chosen = self.session.selection
        keys: dict[str, Callable[[], None]] = {
            "1": partial(self._join, 0, chosen),
            "2": partial(self._join, 1, chosen),
            " ": partial(self._pick, chosen),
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
            elif is_enter(event) and re.fullmatch(_AMENDING_KEYS, self.order.text().strip(), re.IGNORECASE):
                self._order_given()
                self.session.refused.emit(Refusal("That was no order. To change a card, press F again."), None)
            elif is_enter(event) and self.order.text().strip():
                self.order.setText(_SUIT_BEFORE_AN_ORDER.sub("", self.order.text()))
                self.give.click()
            elif event.key() == Qt.Key.Key_Escape:
                self._order_given()
        elif self._ends_a_card(event):
            pass
        elif event.key() in _ARROWS:
            self._move_selection(_ARROWS[event.key()])
        elif is_enter(event):
            self.main.click() if self.main.isVisible() else self.order.setFocus()
        elif event.key() == Qt.Key.Key_Escape:
            self._stop()
        elif event.text() in ("1", "2") and not chosen:
            self.session.refused.emit(Refusal("Nobody is selected. Click a name, or press Down."), None)
        elif event.text().lower() in keys:
            keys[event.text().lower()]()
        else:
            super().keyPressEvent(event)
