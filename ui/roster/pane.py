"""The left of the window: the roster, its filter and its buttons."""

from itertools import pairwise
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from ui.context.action_button import ActionButton
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.roster.dragging import RosterView
from ui.roster.team_slips import TeamSlipNotice
from ui.widgets import ErrorLabel, Label, Surface, column, row
from ui.widgets.drag_label import announce_drop, withdraw_drop
from ui.widgets.entry import TextBox

if TYPE_CHECKING:
    from ui.roster.adding import AddStrip


class RosterPane(Surface):
    def __init__(self, context: WindowContext, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view = RosterView(session)
        self.team_slips = TeamSlipNotice(session, context.notices)
        self.filter = TextBox("Filter the roster", "Filter")
        self.filter.offer_clearing()
        self.filter.cross_clicked.connect(self.view.setFocus)
        self.filter.textChanged.connect(self.view.roster.set_filter)
        self.adding: AddStrip | None = None
        self._buttons = QWidget()
        add, library = ActionButton(context.actions, "add", "Add"), ActionButton(context.actions, "library", "Library")
        self._buttons.setLayout(row(add, library, self.filter))
        grid = ActionButton(context.actions, "grid", "Edit as a grid")
        self.caption = Label("Roster", "caption")
        session.pick_taker_changed.connect(self._say_what_a_click_does)
        top = self._top = row(6, self.caption, None, grid)
        self.error = ErrorLabel()
        self._layout = column(top, self.view, self.error, self._buttons, margin=(8, 6, 8, 8), gap=2)
        self.setLayout(self._layout)
        self.error.hide()
        self.view.roster.refused_changed.connect(self._show_refused)
        self.view.roster.reshaped.connect(self._fit_rows)
        self.view.header().geometriesChanged.connect(self._fit_rows)
        # A long roster leaves no empty space in the tree, so all around it counts as such.
        self.setAcceptDrops(True)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self.view.fit_columns(self.view.width())
        self._fit_rows()

    def _fit_rows(self) -> None:
        """A refusal or the Add box is not counted, so that neither moves a row."""
        margins = self._layout.contentsMargins()
        bars = self._top.sizeHint().height() + self._buttons.sizeHint().height() + 2 * self._layout.spacing()
        self.view.fit_rows(self.height() - margins.top() - margins.bottom() - bars)

    def _say_what_a_click_does(self) -> None:
        for_form = self._session.pick_taker is not None
        self.caption.setText("Clicks fill in the form" if for_form else "Roster")
        self.caption.set_tone("accent" if for_form else "muted")

    def _show_refused(self) -> None:
        reasons = [reason for _, reason in self.view.roster.refused.values()]
        self.error.setText(f"Not saved. {reasons[-1]} Esc takes it back." if reasons else "")
        self.error.setVisible(bool(reasons))

    def start_adding(self) -> None:
        from ui.roster.adding import AddStrip

        if self.adding is None:
            self.adding = AddStrip(self._session)
            self.adding.finished.connect(self._stop_adding)
            self._layout.insertWidget(3, self.adding)
            for first, second in pairwise([self.view, *self.adding.controls]):
                QWidget.setTabOrder(first, second)
        self.adding.show()
        self.adding.open(next((node.team for node in self.view.selected_nodes()), None))

    def _stop_adding(self) -> None:
        self.view.setFocus()
        if self.adding:
            self.adding.hide()

    def start_filtering(self) -> None:
        self.filter.setFocus()
        self.filter.selectAll()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        leaving = (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Down, Qt.Key.Key_Up, Qt.Key.Key_Escape)
        if not (self.filter.hasFocus() and event.key() in leaving):
            super().keyPressEvent(event)
            return
        if event.key() == Qt.Key.Key_Escape:
            self.filter.clear()
        else:
            self.view.select([node.key for node in self.view.roster.nodes() if node.kind == "combatant"][:1])
        self.view.setFocus()

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.view.takes(event.mimeData()):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        _, drop, _ = self.view.drop_of(event, outside=True)
        announce_drop(self, event, drop.label if drop else "")

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        self.view.finish_drop(event, outside=True)
