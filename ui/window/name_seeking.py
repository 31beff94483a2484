"""A name that is typed at the roster, which selects its row as it would in any list."""

from PySide6.QtGui import QKeyEvent

from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.sentences import fold
from ui.context.session import Session
from ui.widgets.button import is_enter
from ui.widgets.keys import CHORD


def called(scene: AnyScene, start: str) -> list[Who]:
    """Those whose name has a word that begins so, the closest first."""
    start = fold(start)
    fits = [each for each in scene if f" {start}" in f" {fold(each.name)}"]
    return [each.id for each in sorted(fits, key=lambda each: not fold(each.name).startswith(start))]


class NameSeeking:
    def __init__(self, session: Session, letters: str) -> None:
        self._session, self._letters = session, letters
        self._select()

    def _select(self) -> None:
        if found := called(self._session.scene, self._letters):
            self._session.select(found[:1])

    def takes(self, event: QKeyEvent) -> bool:
        """False for a key that ends the name. Enter chooses whoever was found, and must not play the exchange."""
        text, session = event.text(), self._session
        if is_enter(event) and self._letters:
            self._letters = ""
            session.picked.emit(session.selection)
            return True
        is_in_a_name = text.isalpha() or len(called(session.scene, self._letters)) > 1
        if not (self._letters and text and text.isprintable() and is_in_a_name) or event.modifiers() & CHORD:
            return False
        self._letters += text
        self._select()
        return True
