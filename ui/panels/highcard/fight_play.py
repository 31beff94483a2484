"""Playing a fight: choosing the sides, counting, and following each step."""

from collections.abc import Sequence
from functools import partial
from math import inf
from time import monotonic

from tracker.games.highcard.commands import (
    CallOff,
    ClearFight,
    Combat,
    CountOn,
    Lead,
    Resolve,
    Support,
    Withdraw,
)
from tracker.games.highcard.state import Table
from tracker.model.log import RECOUNT
from tracker.model.records import Who
from tracker.scene.gm_texts import holds
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.panels.highcard.page import FightPage


class FightPlay(FightPage):
    """Sides are drafted here, unseen by the players, until combat is called. From then on they are the table's."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._counted = 0
        self._table_shown = self._table
        self._history = session.fight.history
        self._asking, self._answered_at = session.fight.pending is not None, -inf
        self._set_aside: dict[Who | None, tuple[str, bool]] = {}
        self._from_undo = False
        """Whether the draft is that of a fight which was undone."""
        for place, box in enumerate(self.sides):
            box.dropped.connect(partial(self._join, place))
            box.join.clicked.connect(partial(self._join_selection, place))
            box.lead_chosen.connect(self._lead)
            box.withdrawn.connect(self._withdraw_one)
        self._timer.timeout.connect(self._count_on)
        self.count.clicked.connect(self._count_on)
        self.count.blocked.connect(self._count_on)
        self.timed.clicked.connect(self._time)
        self.timed.blocked.connect(self._time)
        self.off.clicked.connect(self._clear)
        self.give.done.connect(self._order_given)
        session.picked.connect(self._pick)
        session.selection_changed.connect(self._move_on)
        session.changed.connect(self._stepped)
        # A new call of combat would take the box away, and the winner's order with it.
        session.typing_guards.append(lambda _: self.order.hasFocus() and bool(self.order.text()))
        session.leaving_guards.append(self._order_not_given)
        if session.fight.pending and isinstance(asking := session.fight.pending.command, Combat):
            for place, side in enumerate(asking.sides):
                self._draft.join(place, side.members)
        self._refresh()

    def _order_not_given(self) -> str:
        typed = self.order.isVisibleTo(self) and not self.session.fight.encounter.ending and self.order.text().strip()
        return "Press Enter to give the order that you typed, or Esc to drop it." if typed else ""

    def _stepped(self) -> None:
        scene, table = self.session.scene, self._table
        was_asking, self._asking = self._asking, self.session.fight.pending is not None
        self._answered_at = monotonic() if was_asking and table.resolved and not table.result else -inf
        mains = [side.main for side in table.sides]
        fought = table is not self._table_shown and mains == [side.main for side in self._draft.sides if side]
        if table.counting or fought or mains != [side.main for side in self._table_shown.sides]:
            # An order that was left half typed is not the next winner's.
            self._drop_order()
            self._set_aside.clear()
        else:
            self._follow_winner(self._table_shown, table)
        shown, self._table_shown = self._table_shown, table
        self._draft.keep(() if table.counting or fought else scene)
        self._follow_order(shown)
        self._follow_undo(shown)
        # An undo stops the clock, or it would count on against the GM.
        if not table.counting or self.session.fight.pending or table.count < self._counted:
            self._timer.stop()
        self._refresh()

    def _follow_winner(self, shown: Table, table: Table) -> None:
        """A half-typed order stays its giver's, and comes back if a correction is undone."""
        was, now = (each.result[0].main if each.result else None for each in (shown, table))
        if was != now:
            self._set_aside[was] = self.order.text(), self.secret.isChecked()
            text, secret = self._set_aside.pop(now, ("", False))
            self.order.setText(text)
            self.secret.setChecked(secret)

    def _follow_order(self, shown: Table) -> None:
        """An order that is undone comes back to be mended, as secret as it was. After an amendment one is awaited."""
        history, table = self.session.fight.history, self._table
        undone = history.to_redo if history.done == self._history.done - 1 else None
        if undone and shown.order and not table.order and table.sides == shown.sides:
            self.order.setText(shown.order)
            self.secret.setChecked(holds(undone.after.frame.secret_texts, shown.order))
        elif table != shown and history.to_undo and history.to_undo.amends:
            self._just_won = True

    def _follow_undo(self, shown: Table) -> None:
        """A fight that is undone is ready again, for a forgotten supporter to join it."""
        before, self._history = self._history, self.session.fight.history
        if before.steps is not self._history.steps or before.done == self._history.done:
            self._from_undo = self._from_undo and bool(self._draft)
            return
        if self._from_undo:
            self._draft.keep(())
        undone = self._history.to_redo if self._history.done == before.done - 1 else None
        log = undone.log if undone and not undone.amends else ()
        was_fought = any(fact.cause != RECOUNT for line in log for fact in line.facts)
        self._from_undo = was_fought and not (self._table.counting or self._draft)
        for place, side in enumerate(shown.sides if self._from_undo else ()):
            self._draft.join(place, side.members)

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
        if not self._waits_for_the_order():
            self._draft.join(place, ids)
            self._refresh()

    def _waits_for_the_order(self) -> bool:
        """Other sides would take its box away."""
        if reason := self._order_not_given():
            self.session.refused.emit(Refusal(reason), None)
            self.order.setFocus()
        return bool(reason)

    def _lead(self, who: Who) -> None:
        if not self._draft:
            self.session.do(Lead(who))
        self._draft.lead(who)
        self.setFocus()
        self._refresh()

    def _withdraw_one(self, who: Who) -> None:
        from tracker.engine.supporters import out_of_the_latest_fight

        over = self._table.resolved and not self._draft
        # An amendment takes no ruling, as withdrawing after "three" would.
        if over and (amendment := out_of_the_latest_fight(self.session.fight, who)):
            self.session.do(amendment)
        else:
            self._withdraw((who,))

    def _withdraw(self, ids: tuple[Who, ...]) -> None:
        if ids and not self._draft:
            self.session.do(Withdraw(ids))
        self._draft.keep(set(self.session.scene.ids()) - set(ids))
        self._refresh()

    # The count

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

    def _clear(self) -> None:
        if self._clears_the_fight:
            self._clear_the_fight()
        else:
            self._stop()

    def _clear_the_fight(self) -> None:
        if not self._waits_for_the_order():
            self.session.do(ClearFight())

    def _stop(self) -> None:
        if self._table.counting:
            self.session.do(CallOff())
        self._draft.keep(())
        self._refresh()

    def _drop_order(self) -> None:
        self.order.clear()
        self.secret.setChecked(False)

    def _order_given(self) -> None:
        self._drop_order()
        self.session.refusal_withdrawn.emit()
        self._move_on()
        self.setFocus()

    def _move_on(self) -> None:
        self._just_won = False
