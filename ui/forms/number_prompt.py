"""Asking for the number that a typed name lacks, such as the bonus of an unknown weapon."""

from collections.abc import Callable

from PySide6.QtCore import QPoint, QRect, Qt, QTimer
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QCheckBox, QWidget
from shiboken6 import isValid

from tracker.library.typed_fields import keep_as_preset, likely_meant, number_question, preset_kind
from tracker.model.fields import Field
from tracker.scene.field_text import read_cell, read_number
from tracker.text.refusal import Refusal
from ui.context.session import Session
from ui.widgets import Button, ErrorLabel, Label, Surface, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox

_WIDTH = 290


class NumberPrompt(Surface):
    """Floats by the box in which the name was typed, until it is answered or the keyboard leaves it."""

    def __init__(
        self, session: Session, field: Field, name: str, question: str, owner: QWidget, then: Callable[[str], object]
    ) -> None:
        super().__init__("raised", parent=owner.window())
        self._session, self._field, self._name, self._then = session, field, name.strip(), then
        self._owner = owner
        self._return_to: QWidget | None = None
        self._kind = preset_kind(session.rules, field)
        self.number = TextBox(question, "e.g. +2")
        self.number.setFixedWidth(84)
        self.keep = QCheckBox("Keep it in my library", self)
        self._meant = likely_meant(field, name)
        self.keep.setChecked(self._meant is None)
        self.keep.setVisible(self._kind is not None)
        self.error = ErrorLabel(parent=self)
        self.error.hide()
        use = self._use = Button("Use it", "Enter", "primary")
        use.clicked.connect(self._answer)
        self.number.textChanged.connect(self._name_button)
        self._name_button()
        if self._meant:
            question = f"Did you mean {self._meant}? If not: {question}"
            self.number.setAccessibleName(question)
        words = Label(question, "strong", wrap=True)
        self.setLayout(column(words, row(self.number, use, None), self.keep, self.error, margin=12))
        self.set_outline("accent")
        self.setFixedWidth(_WIDTH)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.setFocusProxy(self.number)
        owner.destroyed.connect(self.deleteLater)

    def _name_button(self) -> None:
        self._use.setText("Yes" if self._meant and not self.number.text().strip() else "Use it")

    def show_by(self, box: QRect) -> None:
        """`box` is in the coordinates of the prompt's owner."""
        window = self.window()
        corner = self._owner.mapTo(window, box.bottomLeft()) + QPoint(0, 4)
        self._fit()
        fits_below = corner.y() + self.height() <= window.height()
        top = corner.y() if fits_below else corner.y() - box.height() - self.height() - 8
        self.move(max(0, min(corner.x(), window.width() - _WIDTH - 8)), max(0, top))
        self.show()
        # A box commits as the keyboard leaves it, and Qt finishes that move first.
        QTimer.singleShot(0, self, self._take_keyboard)

    def _fit(self) -> None:
        self.resize(_WIDTH, self.heightForWidth(_WIDTH))

    def _take_keyboard(self) -> None:
        self._return_to = QApplication.focusWidget()
        self.number.setFocus()
        if isinstance(app := QApplication.instance(), QApplication):
            app.focusChanged.connect(self._close_if_left)

    def _close_if_left(self, _old: QWidget | None, new: QWidget | None) -> None:
        if new is not None and not self.isAncestorOf(new):
            self.hide()
            self.deleteLater()

    def _whole_text(self) -> str:
        """Raises `Refusal`."""
        if not self.number.text().strip():
            if self._meant:
                return self._meant
            raise Refusal("Type the number, or press Esc to go back.")
        text = f"{self._name} {read_number(self.number.text(), 'It'):+}"
        value = read_cell(self._field, text, self._session.scene)
        if self._kind and self.keep.isChecked():
            keep_as_preset(self._session.rules, self._kind, self._name, value)
        return text

    def _answer(self) -> None:
        try:
            text = self._whole_text()
        except Refusal as refusal:
            self.error.complain(refusal.message)
            self._fit()
            return
        self._leave_for(self._return_to if self._return_to and isValid(self._return_to) else self._owner)
        self._then(text)

    def _leave_for(self, widget: QWidget) -> None:
        widget.setFocus()
        self.hide()
        self.deleteLater()

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Tab goes round, or the rest of a row that is typed blind would scatter over the window."""
        ring = [each for each in (self.number, self._use, self.keep) if each.isVisible()]
        place = next((at for at, each in enumerate(ring) if each.hasFocus()), 0)
        ring[(place + (1 if forward else -1)) % len(ring)].setFocus(Qt.FocusReason.TabFocusReason)
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self._answer()
        elif event.key() == Qt.Key.Key_Escape:
            self._leave_for(self._owner)


def ask_for_number(
    session: Session, field: Field, text: str, owner: QWidget, then: Callable[[str], object], box: QRect | None = None
) -> bool:
    """If refused `text` only lacks a number, ask for it and call `then` with the whole. Returns whether it asks."""
    question = number_question(field, text)
    if question is None or not owner.isVisible():
        return False
    NumberPrompt(session, field, text, question, owner, then).show_by(box or owner.rect())
    return True
