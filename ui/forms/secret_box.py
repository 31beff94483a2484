"""The box for a text that players could read, such as an order."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QCheckBox, QWidget

from tracker.scene.gm_texts import public_words
from tracker.text.secret_mark import SECRET_MARK, has_mark, marked_if, without_mark
from tracker.text.sentences import fold
from ui.context.session import Session
from ui.style import theme
from ui.widgets.entry import SECRET_KEY, TextBox
from ui.widgets.painting import key_cap_width, paint_key_cap

_GAP = 6


class SecretBox(TextBox):
    """The switch is inside it, so that the text is decided before anyone has read it."""

    def __init__(self, session: Session, name: str, placeholder: str, parent: QWidget | None = None) -> None:
        super().__init__(name, placeholder, parent)
        self._session, self._first_text = session, ""
        self._was_secret = self._was_switched = False
        self.secret = self.secret_switch = QCheckBox("Secret", self)
        self.secret.setToolTip(f"Players are not shown this. Ending the text with {SECRET_MARK} does the same")
        # The cell would close if the switch took the keyboard.
        self.secret.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.secret.setCursor(Qt.CursorShape.ArrowCursor)
        self.secret.clicked.connect(self._note_switch)
        self.secret.toggled.connect(lambda: self.update())
        self.textEdited.connect(self._follow_text)

    def _note_switch(self) -> None:
        self._was_switched = True
        self.setModified(True)
        self._describe()

    def _follow_text(self, text: str) -> None:
        """Whoever leaves a secret Zone for a public one is seen there, unless the GM says otherwise."""
        if self._was_secret and not self._was_switched:
            fight, text = self._session.fight, text.strip()
            is_known = text != self._first_text and fold(text) in public_words(fight.rules, fight.encounter)
            self.secret.setChecked(not is_known)

    def without_switch(self, text: str) -> None:
        """For a text that players never read, or always do."""
        self._was_secret = False
        self.setText(text)
        self.secret.setChecked(False)
        self.secret.hide()
        self._make_room()
        self.setAccessibleDescription(self.placeholderText())

    def start_from(self, text: str, is_secret: bool) -> None:
        """`text` has the mark if it was refused while the switch was on."""
        self._was_secret, self._was_switched, self._first_text = is_secret, has_mark(text), text
        self.secret.show()
        self._make_room()
        if without_mark(text) != self.text():
            self.setText(without_mark(text))
        self.secret.setChecked(is_secret or self.text() != text)
        self._describe()

    def _describe(self) -> None:
        is_secret = self.secret.isChecked()
        self.setAccessibleDescription(
            f"Secret. {SECRET_KEY} twice shows it" if is_secret else f"Public. {SECRET_KEY} makes it secret"
        )

    @property
    def only_the_switch_was_clicked(self) -> bool:
        """That click brought the keyboard here, and none has landed in the text."""
        return self._clicked_into

    def marked_text(self) -> str:
        bare = without_mark(self.text())
        return marked_if(True, bare) if bare.strip() and self.secret.isChecked() else self.text()

    def is_made_public(self) -> bool:
        is_unticked = self._was_secret and self._was_switched and not self.secret.isChecked()
        return is_unticked and not has_mark(self.text())

    def _make_room(self) -> None:
        """The key gets room only while the box has the keyboard."""
        key = (key_cap_width(SECRET_KEY) + _GAP) * self.hasFocus()
        self.setTextMargins(0, 0, 0 if self.secret.isHidden() else self.secret.sizeHint().width() + _GAP + key, 0)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self._make_room()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        self._make_room()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.hasFocus() and not self.secret.isHidden() and not self.secret.isChecked():
            with QPainter(self) as painter:
                paint_key_cap(painter, self.secret.x() - _GAP, self.height() / 2, SECRET_KEY, theme.tokens().muted)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        width = self.secret.sizeHint().width()
        self.secret.setGeometry(self.width() - width - _GAP, 1, width, self.height() - 2)
