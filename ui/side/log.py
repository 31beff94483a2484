"""The log: every step with its arithmetic, and what can be done from each."""

from functools import partial

from PySide6.QtCore import QEvent, QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QResizeEvent, QTextCursor
from PySide6.QtWidgets import QApplication, QMenu, QTextEdit, QWidget

from tracker.commands.history import Redo, Undo
from tracker.engine.amendable import latest_version, where_card_was_played
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.amend_menu import add_amendments
from ui.panels.chips import add_choice
from ui.side.log_rows import Row
from ui.side.log_text import LogText
from ui.style import theme
from ui.widgets import Button, announcing, plain_tip, row
from ui.widgets.button import is_enter

_BUTTON_HEIGHT, _NOTICE_GAP, _LEAST_HEIGHT = 24, 8, 40
_ARROWS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class LogView(LogText):
    """The entry under the pointer gets buttons. The arrows mark an entry, and Enter then opens its menu."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._marked: Row | None = None
        self._by_arrows = False
        self._covered = 0
        """How much of it, from below, lies under notices."""
        self._pointed: Row | None = None
        self._to_amend: tuple[Step | None, Who | None] | None = None
        self.setAccessibleName("Log")
        self.setPlaceholderText("Each step will appear here.")
        self.setTabChangesFocus(True)
        self.setMouseTracking(True)
        self.amend_button, self.undo_button = Button("Amend"), Button("Undo to here")
        self.latest_button = Button("Go to the latest step", role="primary", parent=self)
        self.latest_button.hide()
        for button in (self.amend_button, self.undo_button, self.latest_button):
            button.setFont(theme.font(12, True))
            button.setFixedHeight(_BUTTON_HEIGHT)
            button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            button.setCursor(Qt.CursorShape.ArrowCursor)
        self.amend_button.clicked.connect(self._amend_pointed)
        self.undo_button.clicked.connect(self._undo_to_pointed)
        self._buttons = QWidget(self.viewport())
        self._buttons.setLayout(row(self.amend_button, self.undo_button, gap=4))
        self._buttons.hide()
        self.verticalScrollBar().valueChanged.connect(self._buttons.hide)
        self.verticalScrollBar().valueChanged.connect(self._withdraw_latest)
        self.latest_button.clicked.connect(self.go_to_latest)
        self.latest_button.clicked.connect(self.latest_button.hide)
        session.changed.connect(self._offer_latest)

    def find_step(self, index: int) -> None:
        """Scroll to a step of the history, and mark it."""
        if (found := self.reach(index)) is not None:
            self._mark(found)
            self.document().size()
            bar = self.verticalScrollBar()
            bar.setValue(max(1, bar.value() + self.box_of(found).top() - 60))

    def end_above(self, height: int) -> None:
        """Keep the newest lines clear of the notices that begin at that height of the window."""
        covered = self.mapTo(self.window(), self.rect().bottomLeft()).y() + _NOTICE_GAP - height
        margin = covered if 0 < covered <= self.height() - _LEAST_HEIGHT else self.document().documentMargin()
        self._covered = covered if margin == covered else 0
        if not self.latest_button.isHidden():
            self._place_latest()
        frame = self.document().rootFrame()
        if (layout := frame.frameFormat()).bottomMargin() != margin:
            layout.setBottomMargin(margin)
            frame.setFrameFormat(layout)

    def _offer_latest(self) -> None:
        """The log stays where the GM has scrolled to, and must not seem to have stopped."""
        if self._by_arrows and not self._session.by_phone:
            # The GM has found what they looked for. Enter is for the fight again.
            self._mark(None)
            self.go_to_latest()
        elif not self.following:
            self.latest_button.show()
            self._place_latest()

    def _withdraw_latest(self) -> None:
        if self.following:
            self.latest_button.hide()

    def _place_latest(self) -> None:
        button = self.latest_button
        button.adjustSize()
        button.move((self.width() - button.width()) // 2, self.height() - button.height() - max(6, self._covered))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if not self.latest_button.isHidden():
            self._place_latest()

    def box_of(self, index: int) -> QRect:
        """A row's place in the viewport."""
        cursor = self.selecting(index)
        top = self.cursorRect(cursor).top()
        cursor.setPosition(cursor.anchor())
        return QRect(0, top, self.viewport().width(), self.cursorRect(cursor).bottom() - top + 1)

    def rows_changed(self) -> None:
        self._buttons.hide()
        self._withdraw_latest()
        self._mark(self._index_of(self._marked))

    def _index_of(self, wanted: Row | None) -> int | None:
        if wanted is None:
            return None
        fits = (n for n, each in enumerate(self.rows) if each.step is wanted.step and each.place == wanted.place)
        return next(fits, None)

    def _index_at(self, point: QPoint) -> int | None:
        index = self.row_at(self.cursorForPosition(point).position())
        return index if self.rows and self.box_of(index).adjusted(0, -9, 0, 6).contains(point) else None

    def _mark(self, index: int | None) -> None:
        self._marked = None if index is None else self.rows[index]
        self._by_arrows &= index is not None
        marks = []
        if index is not None:
            marks.append(mark := QTextEdit.ExtraSelection())
            mark.cursor = self.selecting(index)
            mark.format.setBackground(theme.faded(theme.tokens().accent, 0.25))
        self.setExtraSelections(marks)

    def _in_words(self, index: int) -> str:
        """A screen reader says neither more than the caret's line nor that it is struck through."""
        text = self.selecting(index).selection().toPlainText().strip()
        return f"Replaced by an amendment: {text}" if self.rows[index].replaced else text

    # What a row offers

    def _undo_to(self, place: int) -> None:
        """Take back that step and all after it."""
        if (count := self._session.fight.history.done - place) > 0:
            self._session.do(Undo(count))

    def _undo_to_pointed(self) -> None:
        if self._pointed:
            self._undo_to(self._pointed.place)

    def _amend_pointed(self) -> None:
        if self._to_amend:
            self._session.amend_step_wanted.emit(*self._to_amend)

    def _owner_at(self, entry: Row, point: QPoint) -> Who | None:
        """Whose card or save the line at `point` tells of, in a step that several share."""
        cursor, step = self.cursorForPosition(point), entry.step
        if step is None or step.recipe is None:
            return None
        owners = {each.who for each in step.recipe.cards if each.face_up}
        crowd = [who for named in step.recipe.arguments.values() if isinstance(named, list | tuple) for who in named]
        rollers = {each.who for each in step.recipe.dice if crowd[1:] and each.who in crowd}
        owners |= rollers
        # A sum has a paragraph of its own, under its sentence.
        for text in (cursor.block().text(), cursor.block().previous().text()):
            for line in (line for line in step.log if line.text == text):
                named = (
                    *line.public[:1],
                    *(fact.by for fact in line.facts),
                    *(fact.who for fact in line.facts if fact.who in rollers),
                )
                return next((Who(who) for who in named if isinstance(who, int) and who in owners), None)
        return None

    def _undo_tip(self, place: int) -> str:
        later = self._session.fight.history.done - place - 1
        others = f" and the {counted(later, 'step')} after it" if later else ""
        return f"Takes back this step{others}. It can be redone."

    def _latest_version(self, entry: Row) -> tuple[int, Step] | None:
        """If it can be amended: how many results follow it, and the step that now stands for it."""
        history = self._session.fight.history
        if not (entry.step and entry.step.recipe) or self._session.fight.pending:
            return None
        back, place = latest_version(history, history.first_version(entry.place)) or (0, entry.place)
        recipe = history.steps[place].recipe
        return (back, history.steps[place]) if recipe and not recipe.struck else None

    def _card_played(self, entry: Row) -> tuple[Step, Who] | None:
        fight = self._session.fight
        is_plain = entry.step and not (entry.step.recipe or fight.pending)
        return where_card_was_played(fight.history, entry.place) if is_plain else None

    def _what_to_amend(self, entry: Row, point: QPoint) -> tuple[Step | None, Who | None] | None:
        latest = self._latest_version(entry)
        return (latest[1], self._owner_at(entry, point)) if latest else self._card_played(entry)

    def _press(self, pressed: Row) -> None:
        history = self._session.fight.history
        if pressed.kind == "redo":
            self._session.do(Redo(len(history.steps) - history.done))
        elif pressed.kind == "earlier":
            self.fetch_earlier()
        elif pressed.kind != "step":
            self.toggle(pressed)

    def _open_menu(self, index: int | None, point: QPoint) -> None:
        from ui.panels.menu_typing import choose_by_typing

        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        offer = partial(add_choice, menu)
        if index is not None:
            entry = self.rows[index]
            if entry is not self._marked:
                self._mark(index)
                menu.aboutToHide.connect(partial(self._mark, None))
            if latest := self._latest_version(entry):
                offer("Amend", partial(self._session.amend_step_wanted.emit, latest[1], self._owner_at(entry, point)))
                add_amendments(menu, self._session, latest[0])
            elif played := self._card_played(entry):
                offer("Amend the card", partial(self._session.amend_step_wanted.emit, *played))
            elif entry.kind == "step":
                # Or a click from habit would land on "Undo to here".
                why = "answer the question first" if self._session.fight.pending else "no result rests on this step"
                menu.addAction(f"Amend: {why}").setEnabled(False)
            if entry.kind in ("open", "folded"):
                offer("Fold" if entry.kind == "open" else "Unfold", partial(self.toggle, entry))
            if entry.kind in ("step", "open", "folded"):
                offer("Undo to here", partial(self._undo_to, entry.place))
            menu.addSeparator()
        if self.textCursor().hasSelection():
            offer("Copy", self.copy)
        elif index is not None:
            text = self.selecting(index).selection().toPlainText()
            offer("Copy", partial(QApplication.clipboard().setText, text))
        offer("Select all", self.selectAll)
        choose_by_typing(menu)
        menu.popup(self.viewport().mapToGlobal(point))

    # Events

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        marked = self._index_of(self._marked)
        if event.reason() == QContextMenuEvent.Reason.Keyboard and marked is not None:
            self._open_menu(marked, self.box_of(marked).bottomLeft())
        else:
            self._open_menu(self._index_at(event.pos()), event.pos())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        index = None if event.buttons() else self._index_at(event.position().toPoint())
        before, entry = self._pointed, None if index is None else self.rows[index]
        self._pointed = entry
        link = entry is not None and entry.step is None
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor if link else Qt.CursorShape.ArrowCursor)
        self.setToolTip(plain_tip(entry.text) if entry and entry.kind == "folded" else "")
        if index is not None and entry and entry.step:
            self._to_amend = self._what_to_amend(entry, event.position().toPoint())
            self.amend_button.setVisible(self._to_amend is not None)
            self.undo_button.setToolTip(self._undo_tip(entry.place))
            if entry is not before or self._buttons.isHidden():
                self._place_buttons(self.box_of(index), event.position().toPoint())
        self._buttons.setVisible(entry is not None and not link)

    def _place_buttons(self, entry: QRect, pointer: QPoint) -> None:
        """Where they cover least, and never under the pointer, whose click is meant for the entry."""
        self._buttons.adjustSize()
        size, lowest = self._buttons.size(), min(entry.bottom() + 4, self.viewport().height())
        low, high = (max(0, top) for top in (lowest - size.height(), entry.top() - 4))
        right = entry.right() - size.width()
        places = [QRect(QPoint(left, top), size) for left, top in ((right, low), (right, high), (0, low))]

        def covered(place: QRect) -> int:
            ends = (self.cursorForPosition(QPoint(entry.right(), y)) for y in (place.top() + 8, place.bottom() - 8))
            return sum(max(0, self.cursorRect(end).left() - place.left()) for end in ends)

        latest = QRect() if self.latest_button.isHidden() else self.latest_button.geometry()
        if places[0].intersects(latest):
            places.append(places[0].translated(0, latest.top() - places[0].bottom() - 2))
        best = min(places, key=lambda place: (place.contains(pointer), place.intersects(latest), covered(place)))
        self._buttons.move(best.topLeft())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        if event.button() == Qt.MouseButton.LeftButton and not self.textCursor().hasSelection():
            index = self._index_at(event.position().toPoint())
            self._mark(None)
            if index is not None:
                self._press(self.rows[index])

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        index = self._index_at(point)
        if index is not None and (wanted := self._what_to_amend(self.rows[index], point)):
            self._session.amend_step_wanted.emit(*wanted)
        else:
            super().mouseDoubleClickEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        super().leaveEvent(event)
        self._buttons.hide()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        marked = self._index_of(self._marked)
        if self.rows and (move := _ARROWS.get(Qt.Key(event.key()))):
            last = len(self.rows) - 1
            self._mark(index := last if marked is None else max(0, min(marked + move, last)))
            self._by_arrows = True
            self.setTextCursor(QTextCursor(self.selecting(index).block()))
            announcing.announce(self, self._in_words(index))
        elif marked is not None and is_enter(event):
            if self.rows[marked].step:
                self._open_menu(marked, self.box_of(marked).bottomLeft())
            else:
                self._press(self.rows[marked])
        else:
            super().keyPressEvent(event)
