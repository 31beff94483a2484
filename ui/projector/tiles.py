"""One combatant on the player screen: a tile in a list, or a main combatant."""

import math
import re

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.model.gm_summary import Chip, Tone
from tracker.model.player_layout import HEALTH_WORDS, Portrait
from ui.projector.fitting import size_for, width_of
from ui.projector.folding import NO_TEAM, FoldedPortrait
from ui.projector.pieces import Box, Motion, Piece, paint_played_card
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import chip_width, paint_avatar, paint_bar, paint_box, paint_chip, paint_text

_LARGEST_PX = 60
TWO_LINES = 43
_WORD_TONES = dict(zip(HEALTH_WORDS, ("muted", "bad", "warn", "muted"), strict=True))
_NUMBER = re.compile(r" ×?\d{1,4}$")


def name_size(width: float, height: float) -> float:
    """How large a name can be in a tile of this size, with room left for all else."""
    if height >= TWO_LINES:
        return min(height * 0.4, width / 14, _LARGEST_PX)
    return min(height * 0.56, width / 16)


def _shortened(name: str, width: float, px: int) -> str:
    """A long name keeps its number, which is all that tells it from its fellows."""
    number = _NUMBER.search(name)
    if number is None or width_of(name, px, True) <= width:
        return name
    stem = name[: min(number.start(), int(width / px * 4))]
    while len(stem) > 1 and width_of(f"{stem}…{number[0]}", px, True) > width:
        stem = stem[: len(stem) - max(1, len(stem) // 12)].rstrip()
    return f"{stem}…{number[0]}"


class PortraitPiece(Piece, frozen=True):
    """A piece that shows a portrait, and so can be hit, turn its card or enter."""

    portrait: Portrait
    spent: bool = False

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        painter.save()
        if motion and motion.kind == "enter":
            painter.setOpacity(motion.progress)
        elif motion and motion.kind == "hit":
            glow = theme.faded(theme.tokens().bars[2], 0.3 * math.sin(math.pi * motion.progress))
            paint_box(painter, self.box.rect(), min(14, self.box.height / 5), glow)
        self._paint(painter, motion)
        painter.restore()

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        raise NotImplementedError

    def _ink(self) -> QColor:
        each = self.portrait
        return theme.tokens().muted if each.status != "up" or each.color == NO_TEAM else theme.team_color(each.color)

    def _paint_emblem(self, painter: QPainter, rect: QRectF, motion: Motion | None) -> None:
        each = self.portrait
        painter.save()
        if self.spent or each.done or each.status != "up":
            painter.setOpacity(painter.opacity() * (0.6 if each.card else 1))
        if each.card:
            paint_played_card(painter, rect, each.card, motion)
        elif icon := "skull" if each.status == "dead" else "group" if isinstance(each, FoldedPortrait) else "":
            margin = rect.width() * 0.1
            paint_icon(painter, rect.adjusted(margin, margin, -margin, -margin), icon, self._ink())
        else:
            paint_avatar(painter, rect, each.name, self._ink())
        painter.restore()


class Tile(PortraitPiece, frozen=True):
    """Card or initial, name and chips; then health and the note, on a second line if there is room."""

    px: int = 20
    packed: bool = False
    """On one line, health follows the name instead of standing in a column."""

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        box, px, each = self.box, self.px, self.portrait
        tall = min(box.height * 0.82, px * 2.4)
        wide = tall * 0.74
        emblem = QRectF(box.x + px * 0.4, box.y + (box.height - tall) / 2, wide, tall)
        self._paint_emblem(painter, emblem, motion)
        room = box.inset(wide + px * 0.85, 0, px * 0.4)
        small = max(12, round(px * 0.72))
        if box.height < TWO_LINES:
            self._paint_one_line(painter, room, small)
        elif each.health or each.note or each.status != "up":
            middle = box.y + box.height / 2 + px * 0.14
            self._paint_name(painter, Box(room.x, middle - px * 1.3, room.width, px * 1.3), small)
            self._paint_state(painter, Box(room.x, middle, room.width, px), small, min(px * 5.5, room.width * 0.24))
        else:
            self._paint_name(painter, room, small)

    def _paint_one_line(self, painter: QPainter, room: Box, small: int) -> None:
        each = self.portrait
        wanted = small * (12 if each.note and room.width > 20 * self.px else 5.8)
        state = min(room.width * 0.5, wanted) if each.health or each.note or each.status != "up" else 0
        end = self._paint_name(painter, room.inset(right=state + 4), small)
        left = end - room.x + 3 if self.packed else room.width - state
        self._paint_state(painter, room.inset(left=left), small, small * 2.4)

    def _paint_name(self, painter: QPainter, line: Box, small: int) -> float:
        """Returns where it ends."""
        each, gap = self.portrait, self.px * 0.3
        chip_px = min(28, max(11, round(small * 0.85)))
        tick = self.px + gap if each.done else 0
        icons = min(len(each.chips) * (chip_px * 3.2 + gap), line.width * 0.4)
        room = line.width - tick - icons
        px = size_for(each.name, room, self.px, max(min(self.px, 13), round(self.px * 0.72)), True)
        name = _shortened(each.name, room, px)
        width = min(room, width_of(name, px, True))
        paint_text(painter, QRectF(line.x, line.y, width, line.height), name, self._ink(), theme.font(px, True))
        x = line.x + width + gap
        if each.done:
            paint_icon(painter, QRectF(x, line.y, self.px * 0.9, line.height), "check", theme.tone("good"))
        return _paint_chips(painter, line.inset(left=x + tick - line.x), each.chips, chip_px, gap * 0.7)

    def _paint_state(self, painter: QPainter, line: Box, px: int, bar: float) -> None:
        each, font, x = self.portrait, theme.font(px), line.x
        health = each.health
        text, tone = (health.text, _WORD_TONES.get(health.text, "plain")) if health else ("", "")
        if each.status != "up":
            text, tone = each.status.capitalize(), "muted"
        elif health and health.fraction is not None:
            bar = min(bar if text else max(bar, px * 5), line.width - width_of(text, px) - px * 0.5)
            if bar > px:
                thick = max(6, px * 0.55)
                paint_bar(painter, QRectF(x, line.y + (line.height - thick) / 2, bar, thick), health.fraction)
                x += bar + px * 0.5
        if text:
            paint_text(painter, line.inset(left=x - line.x).rect(), text, theme.tone(tone), font)
            x += width_of(text, px) + px * 0.45
        if each.note and line.right - x > 3 * px:
            note = f"· {each.note}" if text else each.note
            font = theme.font(size_for(note, line.right - x, px, max(12, round(px * 0.8))))
            paint_text(painter, line.inset(left=x - line.x).rect(), note, theme.tone("muted"), font)


def _paint_chips(painter: QPainter, line: Box, chips: tuple[Chip, ...], px: int, gap: float) -> float:
    """Words give way to icons, from the last chip back, and then chips are counted. Returns where they end."""
    shown = [(chip.icon, chip.text, chip.tone) for chip in chips[:8]]

    def rest() -> list[tuple[str, str, Tone]]:
        return [("", f"+{len(chips) - len(shown)}", "muted")] if len(shown) < len(chips) else []

    def excess() -> float:
        return sum(chip_width(icon, text, px) + gap for icon, text, _ in (*shown, *rest())) - gap - line.width

    for at, (icon, text, tone) in reversed(list(enumerate(shown))):
        if len(text) > 3 and (over := excess()) > 0:
            letters = int(len(text) * (1 - (over + px * 1.5) / width_of(text, px, True)))
            shown[at] = (icon, f"{text[:letters].rstrip()}…" if letters > 4 else "", tone)
    while len(shown) > 1 and excess() > 0:
        shown.pop()
    x = line.x
    for icon, text, tone in (*shown, *rest()):
        x += paint_chip(painter, x, line.y + line.height / 2, icon, text, tone, px, line.right - x) + gap
    return x


class MainCombatantTile(PortraitPiece, frozen=True):
    """A side's main combatant, with the total if players may see it. In a low box, all stand on one line."""

    total: str = ""

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        box = self.box.inset(22, 14, 22, 10)
        if box.height < 220:
            wide = box.height * 0.72
            emblem, px = QRectF(box.x, box.y, wide, box.height), round(box.height * 0.5)
            beside = width_of(self.total, px, True)
            total = QRectF(box.right - beside, box.y, beside, box.height)
            self._paint_name(painter, box.inset(wide + 20, 0, beside + 12), 54, centered=False)
        else:
            tall = box.height - 90
            wide, px = tall * 0.72 if self.portrait.card else min(tall, 190), round(tall * 0.42)
            beside = width_of(self.total, px, True) + 28 if self.total else 0
            emblem = QRectF(box.x + (box.width - wide - beside) / 2, box.y, wide, tall)
            total = QRectF(emblem.right() + 28, box.y, beside, tall)
            self._paint_name(painter, box.inset(top=tall + 4), 64, centered=True)
        self._paint_emblem(painter, emblem, motion)
        if not (motion and motion.kind == "flip" and motion.progress < 0.5):
            paint_text(painter, total, self.total, theme.tokens().text, theme.font(px, True))

    def _paint_name(self, painter: QPainter, line: Box, largest: int, centered: bool) -> None:
        each = self.portrait
        if each.chips and not centered:
            _paint_chips(painter, line.inset(top=line.height * 0.65), each.chips, 18, 6)
            line, each = line._replace(height=line.height * 0.68), replace(each, chips=())
        chips = min(line.width * 0.4, sum(chip_width(chip.icon, chip.text, 18) + 10 for chip in each.chips))
        px = size_for(each.name, line.width - chips, largest, 28, True)
        name = _shortened(each.name, line.width - chips, px)
        width = min(line.width - chips, width_of(name, px, True))
        left = line.x + (line.width - chips - width) / 2 * centered
        paint_text(painter, QRectF(left, line.y, width, line.height), name, self._ink(), theme.font(px, True))
        _paint_chips(painter, Box(left + width + 10, line.y, chips - 10, line.height), each.chips, 18, 6)
