"""A die or a card of the last result, as a button."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QAbstractButton

from tracker.model.cards import Card
from tracker.model.recipe import Draw
from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_card, paint_text, plain_tip
from ui.widgets.kept_pictures import paint_kept
from ui.widgets.painting import keeping_its_number

LARGE, MEDIUM, SMALL = 48, 38, 31
_NAME_HEIGHT = 14
_DROPPED_OPACITY = 0.45
# The corners of each die's outline. Any other, and a sum of several, is a rounded square.
_CORNERS = {4: 3, 8: 4, 10: 4, 12: 5, 20: 6}


def width_of(side: int) -> int:
    return side + 10 if side == LARGE else side


class DrawFace(QAbstractButton):
    """In its owner's team colour. A large one has the owner's name under it."""

    def __init__(self) -> None:
        super().__init__()
        self._side, self._named = 0, False
        self._draw: Draw | None = None
        self._owner = ""
        self._team: int | None = None
        self._chosen = False
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_draw(self, draw: Draw, owner: str, team: int | None, title: str) -> None:
        self._draw, self._owner, self._team = draw, owner, team
        unused = ", which does not count" * draw.dropped
        self.setAccessibleName(f"{title}: {draw.face}{unused}")
        self.setToolTip(plain_tip(f"{title}{unused}. Click to change it."))
        self.update()

    def set_side(self, side: int) -> None:
        self._side, self._named = side, side == LARGE
        self.setFixedSize(width_of(side), side + _NAME_HEIGHT * self._named)

    def set_chosen(self, chosen: bool) -> None:
        if chosen != self._chosen:
            self._chosen = chosen
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._draw is None:
            return
        t, draw, side = theme.tokens(), self._draw, self._side
        box = QRectF((self.width() - side) / 2, 0, side, side)
        with QPainter(self) as painter:
            if self._chosen or self.underMouse():
                paint_box(painter, self.rect(), 7, t.hover, t.accent_text if self._chosen else None, 1.5)
            if draw.is_die:
                painter.setOpacity(_DROPPED_OPACITY if draw.dropped else 1)
                paint_kept(painter, box, _paint_die, (0 if draw.total_of else draw.sides, draw.face, self._team))
                if draw.dropped:
                    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                    painter.setPen(QPen(t.text, 1.5))
                    painter.drawLine(box.bottomLeft() + QPointF(5, -5), box.topRight() + QPointF(-5, 5))
            else:
                card = Card.parse(str(draw.value))
                paint_card(painter, box.adjusted(1, 1, -1, -1), card.rank, card.suit)
            if self._named:
                name = QRectF(1, side - 1, self.width() - 2, _NAME_HEIGHT)
                owner = keeping_its_number(self._owner, name.width(), theme.font(11))
                paint_text(painter, name, draw.total_of or owner or draw.name, t.muted, theme.font(11), CENTER)


def _paint_die(painter: QPainter, place: QRectF, die: tuple[int, str, int | None]) -> None:
    (sides, face, team), box = die, place.adjusted(2, 2, -2, -2)
    color = theme.tokens().outline if team is None else theme.team_color(team)
    corners, fill = _CORNERS.get(sides, 0), theme.faded(color, 0.16)
    radius, center = box.width() / 2, box.center()
    if corners:
        if corners == 3:
            center, radius = center + QPointF(0, radius * 0.22), radius * 1.15
        angles = (2 * math.pi * corner / corners for corner in range(corners))
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        painter.setPen(QPen(color, 2, j=Qt.PenJoinStyle.RoundJoin))
        painter.setBrush(fill)
        painter.drawPolygon(QPolygonF([center + QPointF(math.sin(a), -math.cos(a)) * radius for a in angles]))
        painter.restore()
    else:
        paint_box(painter, box.adjusted(2, 2, -2, -2), 8, fill, color, 2)
    px = round(box.width() * (0.48 if len(face) < 3 else 0.3) * (0.85 if corners in (3, 4) else 1))
    middle = box.translated(center - box.center())
    paint_text(painter, middle, face, theme.tokens().text, theme.font(px, True), CENTER)
