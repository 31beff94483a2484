"""Ctrl+Z on a campaign's page, which has no history of its own: the changes made during this visit, last first."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from ui.context.actions import Action, always
from ui.context.window_context import WindowContext


class _Change(NamedTuple):
    title: str
    undo: Callable[[], object]
    possible: Callable[[], bool]


class PageUndo:
    def __init__(self, context: WindowContext, run: Callable[[Callable[[], object]], None]) -> None:
        """`run` carries an undo out, and tells of a refusal."""
        self._context, self._run = context, run
        self._changes: list[_Change] = []

    def forget(self) -> None:
        self._changes = []

    def note(self, title: str, undo: Callable[[], object], possible: Callable[[], bool] = always) -> Callable[[], None]:
        """Returns what takes this change back, for a notice's button."""
        self._changes.append(change := _Change(title, undo, possible))
        self._offer()
        return partial(self._take_back, change)

    def _take_back(self, change: _Change) -> None:
        # Also if it is refused, or it would bar the way to the earlier ones.
        self._changes = [each for each in self._changes if each is not change]
        self._offer()
        change.undo()

    def _offer(self) -> None:
        last = self._changes[-1] if self._changes else None
        action = Action(
            "undo-party",
            last.title if last else "Undo",
            lambda: last and self._run(partial(self._take_back, last)),
            "Edit",
            ("Ctrl+Z",),
            enabled=lambda: last in self._changes and last is not None and last.possible(),
            why_not="There is nothing to undo.",
        )
        if self._context.session is None:
            self._context.actions.offer("campaign", [action])
