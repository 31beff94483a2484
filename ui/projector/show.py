"""What the players are shown at this moment. The screen and the preview both paint it, so they cannot differ."""

from collections.abc import Callable, Iterable
from pathlib import Path

from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, QVariantAnimation, Signal
from shiboken6 import isValid

from tracker.disk.images import image_path
from tracker.model.reuse import Kept
from tracker.players.view import PlayerView
from ui.projector.changes import Happening, happenings, turn_of
from ui.projector.link_card import LinkCard, link_card
from ui.projector.picture import at_rest, clock_face, compose, curtain
from ui.projector.pieces import Box, Motion, Piece

CANVAS = Box(0, 0, 1280, 720)
_MOTION_MS = 550


class Show(QObject):
    """It asks `source` for the view only while something is watching."""

    damaged = Signal(object)
    """The boxes that need painting again."""
    view_changed = Signal()
    """Also while the curtain covers it."""

    def __init__(self, source: Callable[[], PlayerView | None], parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._source = source
        self._watchers: set[QObject] = set()
        self._moving: dict[Piece, Happening] = {}
        self._still: list[Piece] = []
        self._composed = Kept[list[Piece]]()
        self.view: PlayerView | None = None
        self.canvas = CANVAS
        self.pieces: list[Piece] = []
        self.backdrop: tuple[Path, bool] | None = None
        """Its file, and whether it is dimmed."""
        self.card: LinkCard | None = None
        self.curtain = self._blank = False
        self.clock = False
        self.animated = True
        self.turn = QElapsedTimer()
        self.turn.start()
        self.ticker = QTimer(self, singleShot=True, timerType=Qt.TimerType.PreciseTimer)
        self.ticker.timeout.connect(self._present)
        self.animation = QVariantAnimation(self)
        self.animation.setStartValue(0.0)
        self.animation.setEndValue(1.0)
        self.animation.setDuration(_MOTION_MS)
        self.animation.valueChanged.connect(self._move)
        self.animation.finished.connect(self._settle)

    def watch(self, surface: QObject, watching: bool) -> None:
        was_watched = self._watched()
        (self._watchers.add if watching else self._watchers.discard)(surface)
        if not self._watched():
            self.ticker.stop()
            self._settle()
        elif not was_watched:
            self._take(self._source())
            self._compose()

    def _watched(self) -> bool:
        # Qt sends no hide event to a widget that is deleted while visible.
        self._watchers = set(filter(isValid, self._watchers))
        return bool(self._watchers)

    def refresh(self) -> None:
        """The fight has changed, though perhaps not for the players."""
        if not self._watched() or (view := self._source()) == self.view:
            return
        before = self.view
        self._take(view)
        self._compose()
        self.view_changed.emit()
        if before and view and self.animated and not self._covered():
            self._animate(before, view)

    def start_over(self) -> None:
        """Another encounter is open, or none."""
        self.view = self._source() if self._watched() else None
        self.turn.restart()
        self._compose()

    def set_curtain(self, drawn: bool, blank: bool = False) -> None:
        """A `blank` one shows neither the title nor the backdrop."""
        self.curtain, self._blank = drawn, drawn and blank
        self._compose()

    def set_card(self, card: LinkCard | None) -> None:
        """Show a link in place of the fight or the curtain, until this is called with None."""
        self.card = card
        self._compose()

    def _covered(self) -> bool:
        return self.curtain or self.card is not None

    def set_clock(self, running: bool) -> None:
        self.clock = running
        self.turn.restart()
        self._compose()

    def set_animated(self, animated: bool) -> None:
        self.animated = animated
        self._settle()

    def set_shape(self, width: int, height: int) -> None:
        """Take the proportions of a screen."""
        scale = min(max(1, width) / CANVAS.width, max(1, height) / CANVAS.height)
        canvas = Box(0, 0, round(max(1, width) / scale), round(max(1, height) / scale))
        if canvas != self.canvas:
            self.canvas = canvas
            self._compose()
            self.damaged.emit([canvas])

    def motion_of(self, piece: Piece) -> Motion | None:
        kind = self._moving.get(piece) if self._moving else None
        return Motion(kind, self.animation.currentValue()) if kind else None

    def _take(self, view: PlayerView | None) -> None:
        if not (view and self.view and turn_of(view.stage) == turn_of(self.view.stage)):
            self.turn.restart()
        self.view = view

    def _compose(self) -> None:
        if not self._watched():
            return
        self._settle()
        view = None if self._blank else self.view
        path = image_path(view.backdrop_hash) if view else None
        backdrop = (path, not self.curtain or self.card is not None) if path else None
        if backdrop != self.backdrop:
            self.backdrop = backdrop
            self.damaged.emit([self.canvas])
        if self.card:
            self._still = link_card(self.card, self.canvas)
        elif self.curtain:
            self._still = curtain(self.canvas, view.title if view else None, path is not None)
        elif self.view is None:
            self._still = at_rest(self.canvas, "sword", "Fracas")
        else:
            self._still = self.pieces_for(self.view)
        self._present()

    def pieces_for(self, view: PlayerView) -> list[Piece]:
        """Remembered, since the view at the end of a round is composed ahead."""
        given = view, self.canvas, self.clock
        return self._composed.of(given, lambda: compose(*given))

    def _present(self) -> None:
        before, self.pieces = self.pieces, self._still
        self.ticker.stop()
        if self.clock and self.view and not self._covered() and self._watched():
            seconds, part = divmod(self.turn.elapsed(), 1000)
            self.pieces = [*self._still, clock_face(self.canvas, seconds)]
            self.ticker.start(1000 - part)
        self._mark_for_repaint(set(before).symmetric_difference(self.pieces))

    def _animate(self, before: PlayerView, after: PlayerView) -> None:
        found = happenings(before, after)
        if found.to or found.won:
            self._moving = {piece: kind for piece in self.pieces if (kind := piece.moved_by(found))}
            self.animation.start()

    def _move(self) -> None:
        self._mark_for_repaint(self._moving)

    def _settle(self) -> None:
        self.animation.stop()
        moved, self._moving = self._moving, {}
        self._mark_for_repaint(moved)

    def _mark_for_repaint(self, pieces: Iterable[Piece]) -> None:
        if boxes := [piece.box for piece in pieces]:
            self.damaged.emit(boxes)
