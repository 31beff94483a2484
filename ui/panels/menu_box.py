"""A box to type in, inside a menu."""

from collections.abc import Callable

from msgspec.structs import replace
from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QMenu, QWidgetAction

from tracker.scene.command import Command, WritesText
from tracker.text.refusal import Refusal
from ui.context.audience import makes_secret
from ui.context.session import Session
from ui.forms.secret_box import SecretBox
from ui.widgets import ErrorLabel, Label, column
from ui.widgets.entry import TextBox
from ui.widgets.keeps_enter import KeepsEnter


class _MenuBox(KeepsEnter):
    """Enter runs the command that `make` gives, and so does leaving the menu, unless by Esc."""

    def __init__(
        self, menu: QMenu, session: Session, caption: str, box: TextBox, make: Callable[[str], Command]
    ) -> None:
        super().__init__()
        self._session, self._caption, self._box, self._make = session, caption, box, make
        self._menu, self._saved = menu, self._text()
        self._error = ErrorLabel()
        self.setLayout(column(Label(caption, "caption"), box, self._error, margin=(10, 4), gap=3))
        self.setFocusProxy(box)
        self._error.hide()
        self._entry = QWidgetAction(menu)
        self._entry.setDefaultWidget(self)
        menu.addAction(self._entry)
        box.returnPressed.connect(self._submit)
        menu.aboutToHide.connect(self._leave)
        menu.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """A nudge of the mouse would mark another entry, which then gets the rest of the text and the Enter."""
        return event.type() == QEvent.Type.MouseMove and self._box.hasFocus() and self._box.isModified()

    def take_keyboard(self) -> None:
        self._box.setFocus()
        self._box.selectAll()

    def _text(self) -> str:
        return self._box.marked_text() if isinstance(self._box, SecretBox) else self._box.text()

    def _command(self) -> Command:
        command = self._make(self._text())
        is_shown = isinstance(self._box, SecretBox) and self._box.is_made_public()
        return replace(command, public=True) if is_shown and isinstance(command, WritesText) else command

    def _save(self) -> Refusal | None:
        before, self._saved = self._saved, self._text()
        try:
            refusal = self._session.attempt(self._command())
        except Refusal as unread:
            refusal = unread
        if refusal:
            self._saved = before
        return refusal

    def _submit(self) -> None:
        if refusal := self._save():
            self._box.set_invalid(True)
            self._error.setText(refusal.message)
            self._error.setFixedHeight(self._error.heightForWidth(self._box.width()))
            self._error.show()
            # A menu measures its entries again only when one of them changes.
            self._entry.setText(refusal.message)
        while not refusal and (popup := QApplication.activePopupWidget()):
            popup.close()

    def _leave(self) -> None:
        if self._text() == self._saved:
            return
        if self._box.secret_switch and makes_secret(self._menu.activeAction()):
            # In two steps, an undo of the second would show the new words.
            self._box.secret_switch.setChecked(True)
        if refusal := self._save():
            self._session.refused.emit(Refusal(f"Not saved: {self._caption}. {refusal.message}"), None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._saved = self._text()
        # Alt would close the menu, and save the text before its S has made it secret.
        if event.key() != Qt.Key.Key_Alt:
            super().keyPressEvent(event)


def add_box(
    menu: QMenu,
    session: Session,
    caption: str,
    text: str,
    example: str,
    make: Callable[[str], Command],
    is_secret: bool | None = None,
) -> None:
    """A box to type in. `make` gives the command for its text, and a refusal stands under the box.

    A text that players could read says whether it `is_secret`, and gets the switch.
    """
    if is_secret is None:
        box = TextBox(caption, example)
        box.setText(text)
    else:
        box = SecretBox(session, caption, example)
        box.start_from(text, is_secret)
    box.setMinimumWidth(220 if is_secret is None else 320)
    holder = _MenuBox(menu, session, caption, box, make)
    if len(menu.findChildren(QWidgetAction)) == 1:
        menu.aboutToShow.connect(holder.take_keyboard)
