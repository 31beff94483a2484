"""One combatant on the player screen, in three sizes: a spotlight, a tile in a list, and a mention in a line."""

import math
from typing import NamedTuple

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.model.player_layout import HEALTH_WORDS, Portrait
from ui.context.faces import public_face
from ui.projector.changes import Happening, Happenings, identity
from ui.projector.fitting import LEADING, size_for, width_of, wrapped
from ui.projector.folding import FoldedPortrait
from ui.projector.labels import SMALLEST_PX, labels_of, labels_width, paint_labels
from ui.projector.pieces import Box, Icon, Mark, Motion, Piece, Plate, paint_played_card
from ui.projector.team_marks import paint_team_mark, team_ink
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, LEFT, paint_bar, paint_box, paint_text
from ui.widgets.avatar import paint_face
from ui.widgets.painting import keeping_its_number

_WORD_TONES = dict(zip(HEALTH_WORDS, ("muted", "bad", "warn", "muted"), strict=True))
_BY_WEIGHT: tuple[Happening, ...] = ("fall", "hit", "flip", "enter")
_MARK = 0.8
"""The room for a team's mark, as a share of the name's type."""
_TWO_LINES = 35
_NOTE_SHARE = 0.4
_LONG_NAME = 12
"""In letters' heights."""


def state_of(portrait: Portrait) -> tuple[str, str]:
    """Their health or status in words, and its tone."""
    if portrait.status != "up":
        return portrait.status.capitalize(), "bad" if portrait.status == "dying" else "muted"
    return (portrait.health.text, _WORD_TONES.get(portrait.health.text, "plain")) if portrait.health else ("", "plain")


class PortraitPiece(Piece, frozen=True):
    """A piece that shows a portrait, and so can fall, be hit, turn its card or enter."""

    portrait: Portrait

    def moved_by(self, happenings: Happenings) -> Happening | None:
        if not isinstance(self.portrait, FoldedPortrait):
            return happenings.to.get(identity(self.portrait))
        kinds = {happenings.to.get(identity(each)) for each in self.portrait.members}
        return next((kind for kind in _BY_WEIGHT if kind in kinds), None)

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        painter.save()
        if motion and motion.kind == "enter":
            painter.setOpacity(motion.progress)
        elif motion and motion.kind in ("hit", "fall"):
            glow, left = theme.faded(theme.tokens().bars[2], 0.35 * motion.swell), 1 - motion.progress
            paint_box(painter, self.box.rect(), min(14, self.box.height / 5), glow)
            if motion.kind == "hit":
                painter.translate(7 * left * math.sin(motion.progress * 6 * math.pi), 0)
            else:
                painter.translate(0, -self.box.height * left**3)
        self._paint(painter, motion)
        painter.restore()

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        raise NotImplementedError

    def _ink(self) -> QColor:
        return team_ink(self.portrait.color if self.portrait.status == "up" else None)

    def _paint_face(self, painter: QPainter, rect: QRectF, square: bool = False, dimmed: bool = False) -> None:
        each = self.portrait
        if isinstance(each, FoldedPortrait) and not each.image_hash:
            margin = rect.width() * 0.12
            paint_icon(painter, rect.adjusted(margin, margin, -margin, -margin), "group", self._ink())
            return
        opacity = painter.opacity()
        painter.setOpacity(opacity * (0.55 if dimmed or each.status != "up" else 1))
        paint_face(painter, rect, public_face(each), self._ink(), square)
        painter.setOpacity(opacity)

    def _name_width(self, px: int) -> float:
        return width_of(self.portrait.name, px, True) + px * (_MARK + (1.1 if self.portrait.done else 0))

    def _paint_name(self, painter: QPainter, line: Box, largest: int, smallest: int) -> float:
        """The team's mark, the name, and a tick if they are done. Returns where these end."""
        each, ink = self.portrait, self._ink()
        px = max(smallest, min(largest, int(largest * line.width / self._name_width(largest))))
        room = line.width - px * (_MARK + (1.1 if each.done else 0))
        name = keeping_its_number(each.name, room + 2, theme.font(px, True))
        width, x = min(room + 2, width_of(name, px, True)), line.x + px * _MARK
        paint_team_mark(painter, line.x + 1, line.middle, px * 0.5, each.color, ink)
        paint_text(painter, QRectF(x, line.y, width, line.height), name, ink, theme.font(px, True))
        if each.done:
            tick = QRectF(x + width + px * 0.2, line.y, px * 0.85, line.height)
            paint_icon(painter, tick, "check", theme.tone("good"))
        return x + width + px * 1.1 * each.done

    def _fraction(self) -> float | None:
        each = self.portrait
        return each.health.fraction if each.health and each.status == "up" else None

    def _paint_state(self, painter: QPainter, line: Box, px: int, bar: float) -> None:
        """A bar that long, if there is one, and then the words."""
        (text, tone), fraction = state_of(self.portrait), self._fraction()
        if fraction is not None and bar:
            thick = max(6, px * 0.52)
            paint_bar(painter, QRectF(line.x, line.middle - thick / 2, bar, thick), fraction)
            line = line.inset(bar + px * 0.5)
        paint_text(painter, line.rect(), text, theme.tone(tone), theme.font(px))


class Tick(Icon, frozen=True):
    """Lies on a tile, beside the name of someone who is done."""


class _TilePlan(NamedTuple):
    lead: Box
    face_x: float | None
    line: Box
    px: int
    wanted: float
    """The width that the details want in the line."""
    below: Box | None
    """Where they go instead, if they get a line of their own."""
    details_px: int


class Tile(PortraitPiece, frozen=True):
    """Card, face, name, conditions and health. Conditions take a second line where they need one."""

    slides = True
    px: int = 20
    lead: str = ""
    """Stands where there is no card, such as an initiative."""
    lead_width: float = 0
    longest_bar: float = math.inf

    def in_parts(self) -> list[Piece]:
        """Where the tick moves nothing else, it is a piece of its own: the end of a round then repaints only ticks."""
        box, px, each = self.box, self.px, self.portrait
        if not each.done or each.card or self.lead_width or self.lead or each.note or labels_of(each):
            return [self]
        left = self._face_side() + px * 0.85
        if left + self._name_width(px) + self._state_width(px, 4) + px * 1.2 > box.width * 0.8:
            return [self]
        tick = Box(box.x + left + self._name_width(px) - px * 0.9, box.y, px * 0.85, box.height)
        return [replace(self, portrait=replace(each, done=False)), Tick(tick, "check", "good")]

    def _face_side(self) -> float:
        return min(self.box.height * 0.82, self.box.width / 6)

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        box, each, side, plan = self.box, self.portrait, self._face_side(), self._plan()
        if each.card:
            paint_played_card(
                painter, QRectF(plan.lead.x, box.middle - side / 2, plan.lead.width, side), each.card, motion
            )
        elif self.lead:
            font = theme.font(size_for(self.lead, plan.lead.width, round(self.px * 0.85), SMALLEST_PX, True), True)
            paint_text(painter, plan.lead.rect(), self.lead, theme.tone("muted"), font, CENTER)
        if plan.face_x is not None:
            self._paint_face(painter, QRectF(plan.face_x, box.middle - side / 2, side, side))
        between = self._paint_line(painter, plan.line, plan.px, plan.wanted)
        self._paint_details(painter, plan.below or between, plan.details_px)

    def _plan(self) -> _TilePlan:
        box, px, each, side = self.box, self.px, self.portrait, self._face_side()
        room = box.inset(px * 0.4, 0, px * 0.5)
        lead, face_x = room._replace(width=max(self.lead_width, side * 0.72 if each.card else 0)), None
        room = room.inset(lead.width + px * 0.4 if lead.width else 0)
        # In a narrow tile a card leaves no room for a face.
        if not lead.width or box.width > 15 * px:
            face_x, room = room.x, room.inset(side + px * 0.45)
        labels, small = labels_of(each), max(SMALLEST_PX, round(px * 0.74))
        more = labels_width(labels, small) + (width_of(each.note, small) + small if each.note else 0)
        # In a low tile two lines are small, so the bar goes first.
        wanted = self._name_width(px) + more + self._state_width(px, 3 if box.height >= 48 else 0) + px * 0.7
        if more and box.height >= _TWO_LINES and wanted > room.width:
            px, upper = min(px, round(box.height * 0.46)), room.inset(0, 1, 0, box.height * 0.46)
            line, lower = upper.inset(top=max(0, upper.height - px * 1.4)), room.inset(0, box.height * 0.53, 0, 2)
            return _TilePlan(lead, face_x, line, px, 0, lower, min(small, max(SMALLEST_PX, round(lower.height * 0.66))))
        return _TilePlan(lead, face_x, room, px, labels_width(labels, small), None, small)

    @property
    def has_bar(self) -> bool:
        return self._fraction() is not None

    def bar_length(self) -> float:
        """0 if there is no room for one."""
        plan = self._plan()
        bar, state_px = self._fit_state(plan.line, plan.px, plan.wanted)
        return bar * round(state_px * 0.88)

    def _state_width(self, px: int, bar: float) -> float:
        """With a bar of that many letters' height."""
        text, px = state_of(self.portrait)[0], round(px * 0.88)
        if self._fraction() is None:
            return width_of(text, px)
        # Numbers get a column of one width, so that the bars line up.
        return (px * (bar + 0.5) if bar else 0) + (max(width_of(text, px), px * 3 * bool(bar)) if text else 0)

    def _fit_state(self, line: Box, px: int, wanted: float) -> tuple[float, int]:
        """The bar's length in letters' heights, and the type size."""
        # A long name is set smaller or cut. Alone without a bar, its owner would look fallen.
        name = self._name_width(px)
        name = min(name, line.width * 0.5) if name > px * _LONG_NAME else name
        text, spare = state_of(self.portrait)[0], line.width - name - wanted - px * 0.7
        bars = (bar for bar in (4, 2.5) if self._state_width(px, bar) <= min(spare, line.width * 0.5))
        bar = next(bars, 0)
        # The name gives way a little, before its owner is left without a bar.
        if not bar and (not text or self._state_width(px, 2) <= min(spare + name * 0.25, line.width * 0.5)):
            bar = 2
        state_px = px if spare >= self._state_width(px, bar) else max(SMALLEST_PX + 2, round(px * 0.8))
        return min(bar, self.longest_bar / round(state_px * 0.88)), state_px

    def _paint_line(self, painter: QPainter, line: Box, px: int, wanted: float) -> Box:
        """The name at the left and health at the right. Returns the room between, `wanted` wide if it can be."""
        bar, state_px = self._fit_state(line, px, wanted)
        state = min(line.width * 0.6, self._state_width(state_px, bar))
        small = round(state_px * 0.88)
        self._paint_state(painter, line.inset(line.width - state, right=-1), small, bar * small)
        line = line.inset(right=state + px * 0.3)
        name = line.inset(right=min(wanted, line.width * 0.45) + px * 0.4 * bool(wanted))
        end = self._paint_name(painter, name, px, max(min(px, 13), round(px * 0.7)))
        return line.inset(end + px * 0.4 - line.x)

    def _paint_details(self, painter: QPainter, line: Box, px: int) -> None:
        labels, note = labels_of(self.portrait), self.portrait.note
        if note:
            # Smaller labels are better than a note that is cut short.
            sizes = range(px, max(SMALLEST_PX, round(px * 0.7)) - 1, -1)
            px = next(
                (each for each in sizes if labels_width(labels, each) + width_of(note, each) + 3 <= line.width), px
            )
        # Conditions that do not fit are counted, but a Zone would be gone without a trace.
        kept = min(width_of(note, px) + 4, line.width * _NOTE_SHARE) if note and line.width >= 10 * px else 0
        room = line.inset(paint_labels(painter, line.inset(right=kept), labels, px) - line.x + 3)
        if note and room.width >= min(3 * px, width_of(note, px)):
            font = theme.font(size_for(note, room.width, px, max(SMALLEST_PX, round(px * 0.8))))
            paint_text(painter, room.rect(), note, theme.tone("muted"), font)


class Row(Tile, frozen=True):
    """A tile on its own plate, in the column of those who are next or done."""

    mark: Mark = None

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        Plate(self.box, self.mark).paint(painter, None)
        super().paint(painter, motion)


class Spotlight(PortraitPiece, frozen=True):
    """A large picture and card, with the words below them, or in a low box beside them."""

    total: str = ""
    """A High card side's, if players may see it."""
    centered: bool = False

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        each, margin = self.portrait, min(20, self.box.height / 11)
        box, labels = self.box.inset(margin, margin, margin, margin), labels_of(each)
        health = bool(state_of(each)[0]) or self._fraction() is not None
        # In shares of the name's type: the name, health, the labels and the note.
        shares = (1.3, 0.85 * health, 0.8 * min(2, (len(labels) + 2) // 3), 0.65 * bool(each.note))
        if box.height >= 210 and box.height > box.width * 0.55:
            px = min(56 if self.centered else 52, round(box.height / 7))
            # Two who face each other get pictures of one size, whatever is written below them.
            words = px * max(sum(shares), 2.1 * self.centered) + 8
            side = min(box.height - words, box.width / self._emblems_width(1), 400)
            box = box.inset(top=(box.height - words - side) / 2)
            indent = (box.width - self._emblems_width(side)) / 2 if self.centered else 0
            self._paint_emblems(painter, box.inset(indent), side, motion)
            room = box.inset(top=side + 8)
        else:
            side = min(box.height, box.width * 0.44 / self._emblems_width(1), box.width * 0.38, 280)
            self._paint_emblems(painter, box.inset(top=(box.height - side) / 2), side, motion)
            room = box.inset(self._emblems_width(side) + margin + 4)
            px = min(52, int(box.height / sum(shares)), round(room.width / 6))
            room = room.inset(top=(box.height - px * sum(shares)) / 2)
        name, state, marks, note = (
            Box(room.x, room.y + px * sum(shares[:at]), room.width, px * share) for at, share in enumerate(shares)
        )
        bar, state_px = min(px * 3.6, state.width * 0.5), round(px * 0.58)
        if centered := self.centered and room.x == box.x:
            taken = width_of(state_of(each)[0], state_px) + (bar + state_px / 2) * (self._fraction() is not None)
            state = state.inset(max(0, state.width - taken) / 2 - 1)
            name = name.inset(max(0, name.width - self._name_width(px) - px * _MARK) / 2)
            marks = marks.inset(max(0, marks.width - labels_width(labels, round(px * 0.45))) / 2)
        self._paint_name(painter, name, px, round(px * 0.5))
        self._paint_state(painter, state, state_px, bar)
        paint_labels(painter, marks, labels, max(SMALLEST_PX, round(px * 0.45)))
        if each.note:
            to_the_foot = note._replace(height=max(note.height, box.y + box.height - note.y))
            self._paint_note(painter, to_the_foot, round(px * 0.48), centered)

    def _paint_note(self, painter: QPainter, room: Box, largest: int, centered: bool) -> None:
        sizes = range(max(largest, SMALLEST_PX), SMALLEST_PX - 1, -1)
        lines, px = wrapped(self.portrait.note, room.width, room.height, sizes)
        for place, line in enumerate(lines):
            at = QRectF(room.x, room.y + place * px * LEADING, room.width, px * LEADING)
            paint_text(painter, at, line, theme.tone("muted"), theme.font(px), CENTER if centered else LEFT)

    def _emblems_width(self, side: float) -> float:
        return side * (1 + 0.56 * bool(self.portrait.card) + 0.6 * bool(self.total))

    def _paint_emblems(self, painter: QPainter, at: Box, side: float, motion: Motion | None) -> None:
        self._paint_face(painter, QRectF(at.x, at.y, side, side), square=True)
        x, top, tall = at.x + side, at.y + side * 0.32, side * 0.68
        if card := self.portrait.card:
            paint_played_card(painter, QRectF(x + side * 0.07, top, side * 0.49, tall), card, motion)
            x += side * 0.56
        if self.total and not (motion and motion.kind == "flip" and motion.progress < 0.5):
            font = theme.font(size_for(self.total, side * 0.56, round(side * 0.42), SMALLEST_PX, True), True)
            paint_text(painter, QRectF(x, top, side * 0.6, tall), self.total, theme.tokens().text, font, CENTER)


class Mention(PortraitPiece, frozen=True):
    """A face or card, a name and a few words, in a running line."""

    slides = True
    px: int
    words: str = ""
    spent: bool = False

    def wanted_width(self) -> float:
        return self._emblem_width() + self._name_room() + width_of(self.words, self.px) + self.px * 0.35

    def _emblem_width(self) -> float:
        return self.px * (1.35 if self.portrait.card else 1.7)

    def _name_room(self) -> float:
        return min(self._name_width(self.px), self.px * 12)

    def _paint(self, painter: QPainter, motion: Motion | None) -> None:
        box, px = self.box, self.px
        if card := self.portrait.card:
            paint_played_card(painter, QRectF(box.x, box.y + 1, px * 1.1, box.height - 2), card, motion)
        else:
            self._paint_face(painter, QRectF(box.x + 1, box.middle - px * 0.7, px * 1.4, px * 1.4), dimmed=self.spent)
        room = box.inset(self._emblem_width())
        self._paint_name(painter, room._replace(width=self._name_room()), px, px)
        words = room.inset(self._name_room() + px * 0.3)
        paint_text(painter, words.rect(), self.words, theme.tone("muted"), theme.font(px))
