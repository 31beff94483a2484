"""What the picture is made of. Pieces are values, so comparing two pictures tells what to repaint."""

from typing import Literal, NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from tracker.model.cards import Card
from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN
from tracker.model.records import Record
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, LEFT, RIGHT, paint_box, paint_card, paint_text

Mark = Literal["now", "next", "done", "winner"] | None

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

    def inset(self, left: float = 0, top: float = 0, right: float = 0, bottom: float = 0) -> "Box":
        return Box(self.x + left, self.y + top, self.width - left - right, self.height - top - bottom)

    def rect(self) -> QRectF:
        return QRectF(*self)


class Motion(NamedTuple):
    """What is happening to a piece, and how far it has got, from 0 to 1."""

    kind: Literal["hit", "flip", "enter"]
    progress: float


class Piece(Record, frozen=True):
    """Paints nothing outside its box."""

    box: Box

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        raise NotImplementedError


class Words(Piece, frozen=True):
    text: str
    px: int
    tone: str = "plain"
    bold: bool = False
    align: Literal["left", "center", "right"] = "left"

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        font = theme.font(self.px, self.bold)
        paint_text(painter, self.box.rect(), self.text, theme.tone(self.tone), font, _ALIGN[self.align])


class Icon(Piece, frozen=True):
    name: str
    tone: str = "muted"

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        paint_icon(painter, self.box.rect(), self.name, theme.tone(self.tone))


class Plate(Piece, frozen=True):
    """What a band or a row stands on."""

    mark: Mark = None

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        t, radius = theme.tokens(), min(14, self.box.height / 5)
        if self.mark in ("now", "winner"):
            edge = t.accent if t.dark else t.bars[1]
            paint_box(painter, self.box.rect(), radius, t.raised if t.dark else t.panel, edge, 3)
        else:
            fill = theme.mix(t.window, t.panel, 0.45) if self.mark == "done" else t.panel
            paint_box(painter, self.box.rect(), radius, fill)


class Pill(Piece, frozen=True):
    """A banner's words."""

    text: str
    px: int

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        paint_box(painter, self.box.rect(), self.box.height / 2, theme.wash("accent"))
        room = self.box.inset(16, 0, 16).rect()
        paint_text(painter, room, self.text, theme.tone("accent"), theme.font(self.px, True), CENTER)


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
    """A portrait's card, which may be turning over."""
    painter.save()
    if motion and motion.kind == "flip":
        card = FACE_DOWN if motion.progress < 0.5 else card
        painter.translate(rect.center())
        painter.scale(max(0.04, abs(1 - 2 * motion.progress)), 1)
        painter.translate(-rect.center())
    if card in (FACE_DOWN, EMPTY_HAND):
        paint_card(painter, rect, None, None, face_down=card == FACE_DOWN)
    else:
        paint_card(painter, rect, Card(card).rank, Card(card).suit)
    painter.restore()
