"""The grid with its heading, its buttons, and the line below that explains a column or a refusal."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QMimeData, QPoint, Qt, Signal
from PySide6.QtGui import QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.commands.roster import Set, title_names
from tracker.model.records import Who
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import listing
from ui.context.action_button import ActionButton
from ui.context.actions import key_hint
from ui.context.overruling import OverruleButton
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.roster.grid.ranges import GridTable
from ui.roster.grid.rows import NAME_COLUMN, BlankRow, Cell
from ui.widgets import Button, Label, Surface, announcing, column, row
from ui.widgets.drag_label import announce_drop, withdraw_drop

OFFER_KEY = "F8"
_NOTICE = "hide-the-typed"
_FIRST_WORDS = (
    "Type a name, or 6 Goon, and Tab through the row. You can also paste rows, import a file or use the library."
)
_LATER_WORDS = "Tab goes right, and Enter to the next row. What you type goes into every selected cell of the column."
_WITHHELD_WORDS = "Players see new foes once you press Done. Hidden and Alias are further right."


class GridPane(Surface):
    finished = Signal()
    visitor_dropped = Signal(QMimeData, object)
    """Something from outside that has a `visitor_label`, and the team that it fell on."""

    def __init__(self, context: WindowContext, session: Session) -> None:
        super().__init__()
        self._session, self._actions, self._notices = session, context.actions, context.notices
        self.table = GridTable(session)
        self.cells = self.table.cells
        self._complaint = ""
        self.visitor_label: Callable[[QMimeData, str | None], str] = lambda _mime, _team: ""
        self.setAcceptDrops(True)
        self.about = Label(role="muted", wrap=True)
        self.message = Label(role="muted", wrap=True)
        self.message.setMinimumHeight(36)
        self.discard = Button("Take it back", "Esc")
        self._overrule = OverruleButton()
        self._overrule.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.offer = Button("", OFFER_KEY, icon="star")
        self.done = Button("Done", "F4", "primary")
        paste, fill = Button("Paste", key_hint("Ctrl+V")), Button("Fill down", key_hint("Ctrl+D"))
        others = [
            ActionButton(context.actions, *each) for each in (("import-roster", "Import…"), ("library", "Library"))
        ]
        for button in (paste, fill, self.discard, self.offer, *others):
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.pressed.connect(self.table.commit)
        for button, run in (
            (paste, self.table.paste),
            (fill, self.table.fill_down),
            (self.discard, self._take_back),
            (self._overrule, session.overrule),
            (self.offer, self.take_offers),
            (self.done, self.finished.emit),
        ):
            button.clicked.connect(lambda _checked=False, run=run: run())
        top = row(Label("Roster", "title"), None, fill, paste, *others, self.done)
        self.hidden = QCheckBox("Hide new rows from the players")
        self.hidden.setToolTip("Whoever is typed, pasted, imported or taken from the library, until you leave the grid")
        self.hidden.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.hidden.toggled.connect(session.hide_newcomers)
        self.hidden.toggled.connect(self._offer_to_hide_the_typed)
        above = row(self.about, self.hidden)
        above.setStretch(0, 1)
        bottom = row(self.message, self._overrule, self.discard, self.offer)
        bottom.setStretch(0, 1)
        self.setLayout(column(top, above, self.table, bottom, margin=(12, 10, 12, 8), gap=6))
        for button in others:
            button.refresh()
        self.setFocusProxy(self.table)
        self.table.import_asked.connect(lambda: context.actions.trigger("paste-roster"))
        self.table.left_backwards.connect(lambda: self.hidden.setFocus(Qt.FocusReason.BacktabFocusReason))
        QWidget.setTabOrder(self.hidden, self.table)
        self.table.selectionModel().selectionChanged.connect(self._follow_selection)
        self.cells.updated.connect(self._follow_cells)
        self.cells.refused.connect(self._complain)
        session.refused.connect(self._show_refusal)
        session.changed.connect(self._follow_offer)
        context.session_changed.connect(self._withdraw_offer)

    def start(self) -> None:
        """Put the cursor on whoever is selected, or else in a blank row."""
        blanks = [each for each in self.cells.rows if isinstance(each, BlankRow)]
        chosen = list(self._session.selection[:1]) or (blanks[-1:] if len(self._session.scene) else blanks[:1])
        self.table.widen_to_names()
        self.table.go_to(list(chosen), NAME_COLUMN)
        self.table.setFocus()
        if (index := self.table.currentIndex()).isValid():
            row = self.cells.row_in_words(self.cells.rows[index.row()])
            announcing.announce(self, f"{row}, {index.data(Qt.ItemDataRole.AccessibleTextRole)}")

    def may_close(self) -> bool:
        """Not while a cell holds text that is not saved. The cursor then goes there."""
        self.table.commit()
        if cell := self._unsaved_cell():
            self.table.go_to([cell[0]], self.cells.index_of(cell).column())
            self.table.setFocus()
            self.message.clear()
            self._complain(f"{self._reason(cell)} Mend it, or take it back with Esc, before leaving the grid.")
        return cell is None

    def may_close_in_passing(self) -> bool:
        """For a key that is meant for something else. Only Done shows the players the new foes."""
        if not self.may_close():
            return False
        screen = self._actions.get("player-screen")
        is_watched = self._session.on_phones or (screen and screen.checked and screen.checked())
        if is_watched and self._about_to_show():
            self._complain("The players would see the new foes. Press Done, or F4, when they are ready.")
            return False
        return True

    def _about_to_show(self) -> tuple[Who, ...]:
        return tuple(each.id for each in self._session.scene if each.id in self._session.withheld and not each.hidden)

    def _offer_to_hide_the_typed(self, hiding: bool) -> None:
        """The GM may have thought of the box only after typing them."""
        if hiding and (typed := self._about_to_show()):
            message = f"The box is for rows to come. Done still shows {title_names(self._session.scene, typed)}."
            hide = partial(self._session.do, Set(typed, {"hidden": True}))
            self._notices.keep_up(_NOTICE, "accent", message, [("Hide them too", hide)], typed)
        else:
            self._withdraw_offer()

    def _follow_offer(self) -> None:
        if self._notices.banner(_NOTICE):
            self._offer_to_hide_the_typed(self.hidden.isChecked())

    def _withdraw_offer(self) -> None:
        self._notices.clear(_NOTICE)

    def why_unsaved(self) -> str:
        """Empty if every cell is saved."""
        return self._reason(cell) if (cell := self._unsaved_cell()) else ""

    def take_offers(self) -> None:
        self.table.commit()
        self.cells.enter_cells({cell: self.cells.offer(cell) for cell in self.cells.offers()})

    def _current_cell(self) -> Cell | None:
        index = self.table.currentIndex()
        return self.cells.cell(index) if index.isValid() else None

    def _unsaved_cell(self) -> Cell | None:
        """The one under the cursor, or else the last that was refused."""
        unsaved, current = self.cells.unsaved, self._current_cell()
        if current in unsaved:
            return current
        return max(reversed(unsaved), key=lambda cell: bool(unsaved[cell].reason), default=None)

    def _reason(self, cell: Cell) -> str:
        (who, name), reason = cell, self.cells.unsaved[cell].reason
        if not reason:
            return "The new row is added once it has a name."
        whose = "the new row" if isinstance(who, BlankRow) else self.cells.text((who, "name"))
        return f"Not saved: {self._session.rules.fields[name].label} of {whose}. {reason}"

    def _take_back(self) -> None:
        """The same text goes from all the rows that it was typed into, and a new row goes whole."""
        if cell := self._unsaved_cell():
            unsaved = self.cells.unsaved
            announcing.announce(self, f"Taken back: {unsaved[cell].text}")
            if unsaved[cell].reason:
                self.cells.take_back(
                    [each for each in unsaved if each[1] == cell[1] and unsaved[each] == unsaved[cell]]
                )
            else:
                self.cells.take_back([each for each in unsaved if each[0] == cell[0]])

    def _show_refusal(self, refusal: Refusal) -> None:
        self._complain(refusal.message, isinstance(refusal, Forbidden))

    def _complain(self, sentence: str, can_be_overruled: bool = False) -> None:
        self._overrule.setVisible(can_be_overruled)
        self._complaint = sentence
        self._show_message()

    def _follow_selection(self) -> None:
        if self.isVisible():
            self._session.select(self.table.selected_ids())
            self._complain("")

    def _follow_cells(self) -> None:
        if not self.isVisible():
            return
        usual = _LATER_WORDS if len(self._session.scene) else _FIRST_WORDS
        self.about.setText(_WITHHELD_WORDS if self._session.withheld else usual)
        offers = self.cells.offers()
        labels = dict.fromkeys(self._session.rules.fields[name].label for _, name in offers)
        self.offer.setText(f"Use the offered {listing(labels)} for {len({who for who, _ in offers})}")
        self.offer.setVisible(bool(offers))
        self._complain("")

    def _show_message(self) -> None:
        cell, current = self._unsaved_cell(), self._current_cell()
        text = self._complaint or (self._reason(cell) if cell else "")
        self.message.set_tone("bad" if text else "muted")
        if text != self.message.text():
            announcing.announce(self, text)
        if not text and current:
            field = self._session.rules.fields[current[1]]
            text = f"{field.label}: {field.about.help}" if field.about.help else ""
        self.message.setText(text)
        self.discard.setVisible(cell is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow_cells()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._escape()
        elif event.key() == Qt.Key.Key_F8:
            self.take_offers()
        else:
            super().keyPressEvent(event)

    def _escape(self) -> None:
        if self.cells.unsaved:
            self._take_back()
        elif self.may_close_in_passing():
            self.finished.emit()

    def _team_at(self, point: QPoint) -> str | None:
        """That of the row under a point, or else the last."""
        place = self.table.rowAt(self.table.viewport().mapFrom(self, point).y())
        found = self.cells.rows[place]
        return found.team if isinstance(found, BlankRow) else self._session.scene[found].team

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self.visitor_label(event.mimeData(), None):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        announce_drop(self, event, self.visitor_label(event.mimeData(), self._team_at(event.position().toPoint())))

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        event.acceptProposedAction()
        self.cells.was_edited = True
        self.visitor_dropped.emit(event.mimeData(), self._team_at(event.position().toPoint()))
