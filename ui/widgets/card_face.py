"""A playing card, painted. Suits are paths, because a font may lack the glyphs or swap in emoji."""

from functools import cache

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen, QPolygonF

from ui.style import theme
from ui.widgets.painting import CENTER, paint_box, paint_text

RANKS = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
ASPECT = 5 / 7

# Below this height pips cannot be counted, so the card shows one large rank and suit.
_FULL_FACE_HEIGHT = 110


def _pairs(*rows: float) -> list[tuple[float, float]]:
    return [(x, y) for y in rows for x in (-1, 1)]


# From -1 to 1, across and down.
_PIPS: dict[str, list[tuple[float, float]]] = {
    "2": [(0, -1), (0, 1)],
    "3": [(0, -1), (0, 0), (0, 1)],
    "4": _pairs(-1, 1),
    "5": [*_pairs(-1, 1), (0, 0)],
    "6": _pairs(-1, 0, 1),
    "7": [*_pairs(-1, 0, 1), (0, -0.5)],
    "8": [*_pairs(-1, 0, 1), (0, -0.5), (0, 0.5)],
    "9": [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, 0)],
    "10": [*_pairs(-1, -1 / 3, 1 / 3, 1), (0, -2 / 3), (0, 2 / 3)],
}


def card_box(rect: QRect | QRectF) -> QRectF:
    """The largest card that fits in the middle of `rect`."""
    height = min(rect.height(), rect.width() / ASPECT)
    box = QRectF(0, 0, round(height * ASPECT), round(height))
    center = QRectF(rect).center()
    box.moveTo(round(center.x() - box.width() / 2), round(center.y() - box.height() / 2))
    return box


def corner_radius(box: QRectF) -> float:
    return max(3, box.width() * 0.09)


def paint_card(
    painter: QPainter,
    rect: QRect | QRectF,
    rank: str | None,
    suit: str | None,
    face_down: bool = False,
    plain: bool = False,
) -> None:
    """A card in the middle of `rect`. Suit is "C", "D", "H", "S" or None; with no rank it is an empty place.

    A `plain` one shows a large rank and suit instead of pips, to be read from afar.
    """
    t = theme.tokens()
    box = card_box(rect)
    if box.height() < 4:
        return
    if rank is None and not face_down:
        paint_box(painter, box, corner_radius(box), None, t.outline, max(1, box.width() / 50), dashed=True)
        return
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    paint_box(painter, box, corner_radius(box), t.card_face, t.card_edge)
    ink = t.card_red if suit in ("D", "H") else t.card_black
    width, height = box.width(), box.height()
    if face_down or rank is None:
        _paint_back(painter, box)
    elif suit is None:
        paint_text(painter, box, rank, ink, theme.font(round(height * 0.42), True), CENTER)
    elif plain or height < _FULL_FACE_HEIGHT:
        top = QRectF(box.left(), box.top() + height * 0.05, width, height * 0.5)
        paint_text(painter, top, rank, ink, theme.font(round(height * 0.39), True), CENTER)
        _paint_suit(painter, box.center().x(), box.top() + height * 0.73, height * 0.31, suit, ink)
    else:
        painter.translate(box.center())
        _paint_full_face(painter, width, height, rank, suit, ink)
    painter.restore()


def _paint_full_face(painter: QPainter, width: float, height: float, rank: str, suit: str, ink: QColor) -> None:
    """Painted around the origin."""
    for _ in range(2):
        corner = QRectF(-width * 0.5, -height * 0.48, width * 0.29, height * 0.17)
        paint_text(painter, corner, rank, ink, theme.font(round(height * 0.118), True), CENTER)
        _paint_suit(painter, corner.center().x(), -height * 0.27, width * 0.11, suit, ink)
        painter.rotate(180)
    if rank in _PIPS:
        for x, y in _PIPS[rank]:
            _paint_suit(painter, x * width * 0.15, y * height * 0.28, width * 0.18, suit, ink, upside_down=y > 0)
    elif rank == "A":
        _paint_suit(painter, 0, 0, width * 0.48, suit, ink)
    else:
        frame = QRectF(-width * 0.25, -height * 0.33, width * 0.5, height * 0.66)
        paint_box(painter, frame, width * 0.04, theme.faded(theme.tokens().accent, 0.22), ink, max(1, width / 110))
        upper = frame.adjusted(0, 0, 0, -height * 0.24)
        paint_text(painter, upper, rank, ink, theme.font(round(height * 0.3), True), CENTER)
        _paint_suit(painter, 0, height * 0.17, width * 0.27, suit, ink)


def _paint_back(painter: QPainter, box: QRectF) -> None:
    t = theme.tokens()
    margin = max(2, round(box.width() * 0.07))
    inner = box.adjusted(margin, margin, -margin, -margin)
    paint_box(painter, inner, corner_radius(box) / 2, t.card_back)
    painter.setClipRect(inner, Qt.ClipOperation.IntersectClip)
    painter.setPen(QPen(theme.faded(t.card_face, 0.25), max(0.8, box.width() / 70)))
    reach = inner.height() / 2
    for step in range(-7, 8):
        x = inner.center().x() + step * inner.width() / 4
        painter.drawLine(QLineF(x - reach, inner.top(), x + reach, inner.bottom()))
        painter.drawLine(QLineF(x + reach, inner.top(), x - reach, inner.bottom()))
    _paint_suit(painter, box.center().x(), box.center().y(), box.width() * 0.4, "D", t.accent)


def _paint_suit(
    painter: QPainter, x: float, y: float, size: float, suit: str, color: QColor, upside_down: bool = False
) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(size / 100, -size / 100 if upside_down else size / 100)
    painter.fillPath(_suit_path(suit), color)
    painter.restore()


@cache
def _suit_path(suit: str) -> QPainterPath:
    """100 units tall, around the origin."""
    path = QPainterPath()
    if suit == "D":
        path.moveTo(0, -52)
        for curve in ((17, -23, 40, 0), (17, 23, 0, 52), (-17, 23, -40, 0), (-17, -23, 0, -52)):
            path.quadTo(*curve)
        return path
    if suit == "C":
        path.addPolygon(QPolygonF([QPointF(0, -26), QPointF(26, 12), QPointF(-26, 12)]))
        for x, y in ((0, -26), (-26, 10), (26, 10)):
            leaf = QPainterPath()
            leaf.addEllipse(QPointF(x, y), 23, 23)
            path = path.united(leaf)
    else:
        tip, bulge, lobe, notch = (48, -20, -54, -25) if suit == "H" else (-50, 9, 38, 16)
        shoulder = tip * 0.45
        path.moveTo(0, tip)
        path.cubicTo(18, shoulder, 47, bulge + shoulder * 1.1, 47, bulge)
        path.cubicTo(47, lobe, 9, lobe, 0, notch)
        path.cubicTo(-9, lobe, -47, lobe, -47, bulge)
        path.cubicTo(-47, bulge + shoulder * 1.1, -18, shoulder, 0, tip)
    if suit == "H":
        return path
    stem = QPainterPath(QPointF(0, 0))
    stem.quadTo(3, 38, 18, 50)
    stem.lineTo(-18, 50)
    stem.quadTo(-3, 38, 0, 0)
    return path.united(stem)
