"""Opening the grid over the roster and the exchange, and closing it again."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QMimeData, QObject, Signal
from PySide6.QtWidgets import QSplitter

from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.library.drag import drop_label

if TYPE_CHECKING:
    from ui.roster.grid.pane import GridPane

_COVERED_PANES = 2
_NOTICE = "grid-unsaved"


class GridSwitch(QObject):
    """The right pane stays, for the log, the sheet and the library."""

    library_dropped = Signal(QMimeData, object)
    """An entry of the library, and the team that it fell on."""

    def __init__(
        self, context: WindowContext, session: Session, splitter: QSplitter, back_to_play: Callable[[], None]
    ) -> None:
        super().__init__(splitter)
        self._context, self._session, self._splitter, self._back_to_play = context, session, splitter, back_to_play
        self.pane: GridPane | None = None
        self.is_open = False
        self._covered = [pane for pane in map(splitter.widget, range(_COVERED_PANES)) if pane]
        self._opened_itself = False
        self._round = session.rules.round(session.scene.table)
        context.notices.clear(_NOTICE)
        session.changed.connect(self._give_way)
        session.leaving_guards.append(self._unsaved)

    def _unsaved(self) -> str:
        if self.pane and self.is_open:
            self.pane.may_close()
        return self.pane.why_unsaved() if self.pane else ""

    def action(self) -> Action:
        return Action("grid", "Edit as a grid", self.toggle, "Roster", ("F4",))

    def toggle(self) -> None:
        if question := self._session.open_question():
            # The grid would cover it, and could save nothing.
            self.close()
            self._session.refused.emit(Refusal(question), None)
        elif not self.is_open:
            self.open()
        elif self.pane and self.pane.may_close():
            self.close()

    def leave_for(self, run: Callable[[], object]) -> None:
        """Do something that needs the roster or the exchange in sight, unless the grid must stay."""
        if self.pane and self.is_open and not self.pane.may_close_in_passing():
            return
        self.close()
        run()

    def open(self, by_itself: bool = False) -> None:
        from ui.roster.grid.pane import GridPane

        if self.pane is None:
            self.pane = GridPane(self._context, self._session)
            self.pane.finished.connect(self.toggle)
            self.pane.visitor_label = drop_label
            self.pane.visitor_dropped.connect(self.library_dropped)
            self.pane.setParent(self._splitter.parentWidget())
        self._context.notices.clear(_NOTICE)
        if not self.is_open:
            self._session.withhold_new_foes(True)
        self.is_open, self._opened_itself = True, by_itself
        self._place()
        self.pane.show()
        self.pane.start()
        for pane in self._covered:
            pane.setEnabled(False)
            # Or Qt would paint it under every change in the grid.
            pane.setUpdatesEnabled(False)
            pane.installEventFilter(self)

    def close(self) -> None:
        if not (self.pane and self.is_open):
            return
        self.is_open = False
        self.pane.hidden.setChecked(False)
        self._session.withhold_new_foes(False)
        for pane in self._covered:
            pane.setEnabled(True)
            pane.setUpdatesEnabled(True)
            pane.removeEventFilter(self)
        if self.pane.isAncestorOf(self.pane.window().focusWidget() or self._splitter):
            self._back_to_play()
        self.pane.hide()

    def _place(self) -> None:
        if self.pane:
            both = self._covered[0].geometry().united(self._covered[-1].geometry())
            self.pane.setGeometry(both.translated(self._splitter.pos()))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.Move):
            self._place()
        return False

    def _give_way(self) -> None:
        """To a question, the first round, and a roster that came by another way before the GM had typed in the grid."""
        before, self._round = self._round, self._session.rules.round(self._session.scene.table)
        if self.pane and self.is_open and not self._session.by_phone:
            unused = self._opened_itself and not (self.pane.cells.was_edited or self.pane.table.box.isVisible())
            if self._session.fight.pending or (self._round and not before) or (unused and len(self._session.scene)):
                self.close()
                if reason := self.pane.why_unsaved():
                    self._context.notices.post(_NOTICE, "bad", reason, [("Back to the grid", self.open)])
