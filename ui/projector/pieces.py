"""What the picture is made of. Pieces are values, so comparing two pictures tells what to repaint."""

import math
from collections.abc import Sequence
from typing import ClassVar, Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from tracker.model.cards import Card
from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN
from tracker.model.records import Record
from ui.projector.changes import Happening, Happenings
from ui.projector.fitting import LEADING, width_of, wrapped
from ui.projector.team_marks import paint_team_mark, team_ink
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, LEFT, RIGHT, paint_box, paint_card, paint_text

Mark = Literal["now", "next", "done", "winner"] | None

CAPTION = 34
"""The height of a caption such as NOW."""

_ALIGN: dict[str, Qt.AlignmentFlag] = {"left": LEFT, "center": CENTER, "right": RIGHT}


class Box(NamedTuple):
    """A place on the canvas, which is at least 1280 by 720 whatever the screen's pixels."""

    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    @property
    def middle(self) -> float:
        return self.y + self.height / 2

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def strip(self, height: float) -> "Box":
        """Its top part."""
        return Box(self.x, self.y, self.width, height)

    def rect(self) -> QRectF:
        return QRectF(*self)


class Motion(NamedTuple):
    """What is happening to a piece, and how far it has got, from 0 to 1."""

    kind: Happening
    progress: float

    @property
    def swell(self) -> float:
        """From 0 up to 1 and back."""
        return math.sin(math.pi * self.progress)


class Piece(Record, frozen=True, cache_hash=True):
    """Paints nothing outside its box."""

    slides: ClassVar[bool] = False
    """It often comes again unchanged, in another place or under another piece, so its picture is worth keeping."""

    box: Box

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        raise NotImplementedError

    def moved_by(self, happenings: Happenings) -> Happening | None:
        return None


class Words(Piece, frozen=True):
    text: str
    px: int
    tone: str = "plain"
    bold: bool = False
    align: Literal["left", "center", "right"] = "left"

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        font = theme.font(self.px, self.bold)
        paint_text(painter, self.box.rect(), self.text, theme.tone(self.tone), font, _ALIGN[self.align])


def caption(box: Box, text: str, tone: str = "muted") -> Words:
    """Such as NOW, at the top left of `box`."""
    return Words(Box(box.x + 2, box.y, width_of(text, 22, True), CAPTION - 6), text, 22, tone, True)


def paragraph(box: Box, text: str, sizes: Sequence[int], tone: str = "plain", bold: bool = False) -> list[Piece]:
    """Centered lines, in the first of `sizes` that holds them all."""
    lines, px = wrapped(text, box.width, box.height, sizes, bold)
    step = px * LEADING
    top = box.middle - step * len(lines) / 2
    return [
        Words(Box(box.x, top + at * step, box.width, step), line, px, tone, bold, "center")
        for at, line in enumerate(lines)
    ]


class TeamName(Piece, frozen=True):
    """A team's mark and name, which say what that mark means elsewhere."""

    text: str
    color: int
    px: int

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        ink, box = team_ink(self.color), self.box
        paint_team_mark(painter, box.x + 2, box.middle, self.px * 0.62, self.color, ink)
        paint_text(painter, box.inset(self.px).rect(), self.text, ink, theme.font(self.px, True))


class Icon(Piece, frozen=True):
    name: str
    tone: str = "muted"

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        paint_icon(painter, self.box.rect(), self.name, theme.tone(self.tone))


class Plate(Piece, frozen=True):
    """What a band or a row stands on."""

    slides = True
    mark: Mark = None

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        t, rect, radius = theme.tokens(), self.box.rect(), min(14, self.box.height / 5)
        if self.mark in ("now", "winner"):
            fill = theme.mix(t.raised if t.dark else t.panel, t.accent, 0.3 * motion.swell if motion else 0)
            paint_box(painter, rect, radius, fill, t.accent if t.dark else t.bars[1], min(3, self.box.height / 14))
        elif self.mark == "next":
            paint_box(painter, rect, radius, t.panel, t.outline, 2)
        else:
            paint_box(painter, rect, radius, theme.mix(t.window, t.panel, 0.45) if self.mark == "done" else t.panel)

    def moved_by(self, happenings: Happenings) -> Happening | None:
        return "win" if self.mark == "winner" and happenings.won else None


class Pill(Piece, frozen=True):
    """Words on a rounded ground, which is bright if they are `urgent`."""

    slides = True
    text: str
    px: int
    urgent: bool = False

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        t, pad = theme.tokens(), self.box.height / 3
        fill, ink = (t.accent, t.on_accent) if self.urgent else (theme.wash("accent"), t.accent_text)
        paint_box(painter, self.box.rect(), self.box.height / 2, fill)
        paint_text(painter, self.box.inset(pad, 0, pad).rect(), self.text, ink, theme.font(self.px, True), CENTER)


class Headline(Piece, frozen=True):
    """The count, the winner or the ending. At a win it grows into place."""

    text: str
    px: int

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        rect = self.box.rect()
        painter.save()
        if motion:
            scale = 1 - 0.5 * (1 - motion.progress) ** 3
            painter.translate(rect.center())
            painter.scale(scale, scale)
            painter.translate(-rect.center())
        paint_text(painter, rect, self.text, theme.tone("accent"), theme.font(self.px, True), CENTER)
        painter.restore()

    def moved_by(self, happenings: Happenings) -> Happening | None:
        return "win" if happenings.won else None


class Pip(Piece, frozen=True):
    """One beat of the count to three."""

    number: int
    called: bool

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        t, rect = theme.tokens(), self.box.rect()
        fill, edge = (t.accent, None) if self.called else (None, t.outline)
        paint_box(painter, rect, rect.height() / 2, fill, edge, 2)
        font = theme.font(round(rect.height() * 0.52), True)
        paint_text(painter, rect, str(self.number), t.on_accent if self.called else t.muted, font, CENTER)


def paint_played_card(painter: QPainter, rect: QRectF, card: str, motion: Motion | None) -> None:
    """A card that may be turning over."""
    painter.save()
    if motion and motion.kind == "flip":
        card = FACE_DOWN if motion.progress < 0.5 else card
        painter.translate(rect.center())
        painter.scale(max(0.04, abs(1 - 2 * motion.progress)), 1)
        painter.translate(-rect.center())
    if card in (FACE_DOWN, EMPTY_HAND):
        paint_card(painter, rect, None, None, face_down=card == FACE_DOWN)
    else:
        paint_card(painter, rect, Card(card).rank, Card(card).suit, plain=True)
    painter.restore()
