"""A card that takes the whole screen, with a link and its QR code."""

from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter

from ui.projector.fitting import size_for
from ui.projector.pieces import Box, Motion, Piece, Words, paragraph

_QUIET_ZONE = 4

Modules = tuple[tuple[int, ...], ...]


class LinkCard(NamedTuple):
    heading: str
    link: str
    code: Modules
    """The QR code's rows without its border, such as `tuple(map(tuple, segno.make(link).matrix))`."""
    hint: str = ""


class Code(Piece, frozen=True):
    """Black on white in either theme, since not every camera reads the reverse."""

    modules: Modules

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        unit = self.box.width / (len(self.modules) + 2 * _QUIET_ZONE)
        left, top = self.box.x + _QUIET_ZONE * unit, self.box.y + _QUIET_ZONE * unit
        painter.save()
        # Smoothing would draw light seams between the modules.
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        painter.fillRect(self.box.rect(), Qt.GlobalColor.white)
        for y, row in enumerate(self.modules):
            for x in (x for x, dark in enumerate(row) if dark):
                painter.fillRect(QRectF(left + x * unit, top + y * unit, unit, unit), Qt.GlobalColor.black)
        painter.restore()


def link_card(card: LinkCard, canvas: Box) -> list[Piece]:
    room = canvas.inset(48, (canvas.height - 680) / 2, 48, (canvas.height - 680) / 2)
    return [
        *paragraph(room.strip(76), card.heading, (54, 40, 28), bold=True),
        Code(Box(canvas.width / 2 - 230, room.y + 88, 460, 460), card.code),
        Words(
            room.inset(top=560).strip(60), card.link, size_for(card.link, room.width, 40, 16), "accent", align="center"
        ),
        *paragraph(room.inset(top=622), card.hint, (28, 21), "muted"),
    ]
