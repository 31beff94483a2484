"""The left of the window: the roster, its filter and its buttons."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QDragEnterEvent, QDropEvent, QKeyEvent
from PySide6.QtWidgets import QWidget

from ui.context.action_button import ActionButton
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.roster.adding import AddStrip
from ui.roster.dragging import RosterView
from ui.roster.drops import Spot
from ui.widgets import Surface, column, row
from ui.widgets.entry import TextBox


class RosterPane(Surface):
    def __init__(self, context: WindowContext, session: Session) -> None:
        super().__init__()
        self._session = session
        self.view = RosterView(session)
        self.filter = TextBox("Filter the roster", "Filter")
        self.filter.setClearButtonEnabled(True)
        self.filter.textChanged.connect(self.view.roster.set_filter)
        self.adding: AddStrip | None = None
        self._buttons = QWidget()
        add, library = ActionButton(context.actions, "add", "Add"), ActionButton(context.actions, "library", "Library")
        self._buttons.setLayout(row(add, library, self.filter))
        self._layout = column(self.view, self._buttons, margin=(8, 4, 8, 10), gap=6)
        self.setLayout(self._layout)
        # A long roster leaves no empty space in the tree, so all around it counts as such.
        self.setAcceptDrops(True)

    def start_adding(self) -> None:
        if self.adding is None:
            self.adding = AddStrip(self._session)
            self.adding.finished.connect(self._stop_adding)
            self._layout.insertWidget(1, self.adding)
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
        if self.view.is_own(event.mimeData()):
            event.acceptProposedAction()

    def dropEvent(self, event: QDropEvent) -> None:
        event.acceptProposedAction()
        self.view.drop_at(Spot(None))
