"""An Enter that follows another too closely for the GM to have seen what the first one did."""

from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent

from tracker.engine.amendable import headline
from tracker.engine.fight import Fight
from tracker.text.sentences import quoted
from ui.context.window_context import WindowContext
from ui.widgets.button import is_enter

_TOO_SOON_MS = 250


class _Press(NamedTuple):
    time: int
    fight: Fight
    """As it stood just before."""
    editing: bool


class DoubleEnter:
    """In play the second counts, since a quick GM may mean it, and a notice offers to take it back."""

    def __init__(self, context: WindowContext) -> None:
        self._context = context
        self._first: _Press | None = None
        """The last key, if it was Enter."""

    def swallows(self, event: QKeyEvent, editing: bool) -> bool:
        """Call it for each key. The GM is `editing` in a box outside the exchange, such as a name's in the roster."""
        first, self._first, session = self._first, None, self._context.session
        if session is None or not is_enter(event) or event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier:
            return False
        self._first = _Press(event.timestamp(), session.fight, editing)
        if first is None or not 0 < event.timestamp() - first.time < _TOO_SOON_MS:
            return False
        if editing or session.fight is first.fight:
            return False
        if first.editing:
            return True
        QTimer.singleShot(0, session, partial(self._doubt, session.fight))
        return False

    def _doubt(self, before: Fight) -> None:
        session = self._context.session
        if session and session.fight is before:
            # Its refusal would cover the first one's result.
            session.refusal_withdrawn.emit()
        elif session and session.fight.history.done == before.history.done + 1 and not before.pending:
            step = session.fight.history.steps[before.history.done]
            session.doubted.emit(f"Enter was pressed twice, which also played {quoted(headline(step), 60)}.")
