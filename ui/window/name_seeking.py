"""A name that is typed at the roster, which selects its row as it would in any list."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent

from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted
from ui.context.session import Session
from ui.widgets.button import is_enter
from ui.widgets.keys import CHORD


def called(scene: AnyScene, start: str) -> list[Who]:
    """Those whose name has a word that begins so, the closest first."""
    start = fold(start)
    fits = [each for each in scene if f" {start}" in f" {fold(each.name)}"]
    return [each.id for each in sorted(fits, key=lambda each: not fold(each.name).startswith(start))]


class NameSeeking:
    def __init__(self, session: Session, letters: str = "") -> None:
        self._session, self._letters = session, letters
        self.is_over = False
        if letters:
            self._select()

    def _found(self, more: str = "") -> list[Who]:
        return called(self._session.scene, self._letters + more)

    def _select(self) -> None:
        if found := self._found():
            self._session.select(found[:1])

    def takes(self, event: QKeyEvent, after_a_pause: bool) -> bool:
        """False for a key that is no part of the name. Enter and Esc end it, and must not reach the exchange."""
        if self._letters and (event.key() == Qt.Key.Key_Escape or (is_enter(event) and not after_a_pause)):
            self.is_over = True
            if is_enter(event):
                self._choose()
            return True
        self.is_over = bool(event.modifiers() & CHORD) or not self._goes_on(event.text(), after_a_pause)
        if not self.is_over:
            self._letters += event.text()
            self._select()
        return not self.is_over

    def _goes_on(self, text: str, after_a_pause: bool) -> bool:
        if not (text and text.isprintable()):
            return False
        if after_a_pause or not self._letters:
            return text.isalpha() and bool(self._found(text))
        # Once only one is left, Space chooses them and a digit is a die.
        return text.isalpha() or len(self._found()) != 1

    def _choose(self) -> None:
        if found := self._found():
            self._session.picked.emit(tuple(found[:1]))
        else:
            self._session.refused.emit(Refusal(f"Nobody is called {quoted(self._letters)}."), None)
