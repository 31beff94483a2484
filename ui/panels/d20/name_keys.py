"""Telling the first letters of a target's name from the play keys."""

from collections.abc import Callable
from time import monotonic

from tracker.scene.name_lookup import shortens
from ui.panels.d20.turn_play import TurnPlay

_AMENDING = "c"
_CHOOSING = "advo"
"""Keys that are still needed while an action waits for its target."""
_NEXT_LETTER_SECONDS = 1.0


class NameKeys:
    def __init__(self, play: TurnPlay) -> None:
        self._play = play
        self._pressed: tuple[str, float, Callable[[], None]] | None = None
        """A key that may have begun a name, when, and what takes it back."""

    def begins_a_name(self, letters: str) -> bool:
        names = (name for each in self._play.scene for name in (each.name, each.alias) if name)
        return letters.isalpha() and any(shortens(letters, name) for name in names)

    def begun_by(self, letter: str, is_play_key: bool) -> str:
        """The letters for the box, if this key belongs to a name."""
        pressed, self._pressed, key = self._pressed, None, letter.lower()
        if pressed and key and monotonic() - pressed[1] < _NEXT_LETTER_SECONDS and self.begins_a_name(pressed[0] + key):
            pressed[2]()
            return pressed[0] + letter
        if not self.begins_a_name(key):
            return ""
        if key in _CHOOSING:
            self._pressed = key, monotonic(), self._play.before_pick()
            return ""
        return letter if self._play.draft.move or not (is_play_key or key == _AMENDING) else ""
