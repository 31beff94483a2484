"""Small things painted at any size, for widgets, item delegates and the player screen. Each restores the painter."""

import math
import re
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen, QStaticText, QTextOption

from ui.style import theme
from ui.style.icons import paint_icon, sides_of

# Looking up an enum is slow enough to show in a repaint.
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
CENTER = Qt.AlignmentFlag.AlignCenter
_PLAIN = Qt.TextFormat.PlainText
_UNWRAPPED = QTextOption()
_UNWRAPPED.setWrapMode(QTextOption.WrapMode.NoWrap)
# Our sentences are English, even those that start with an Arabic name.
_UNWRAPPED.setTextDirection(Qt.LayoutDirection.LeftToRight)
_ELIDE = Qt.TextElideMode.ElideRight
_SMOOTH = QPainter.RenderHint.Antialiasing
_NO_PEN = Qt.PenStyle.NoPen
_NO_BRUSH = Qt.BrushStyle.NoBrush
_DASHED = Qt.PenStyle.DashLine

_CAP_HEIGHT = 18
_CAP_PX = 11
_NUMBER_OR_COUNT = re.compile(r" ×?\d{1,4}(?:, \d{1,4}){0,3}$| \(secret\)$")
_LIST = re.compile(r"[,;·] \D")
_TRAILING_NUMBER = re.compile(r"(?<!\d)\d{1,3}$")


@lru_cache(maxsize=2048)
def _measure(text: str, font: QFont) -> tuple[float, float]:
    metrics = QFontMetricsF(font)
    return metrics.horizontalAdvance(text), metrics.height()


@lru_cache(maxsize=2048)
def text_width(text: str, font: QFont) -> int:
    """The width in which `paint_text` shows all of `text`."""
    return math.ceil(_measure(text, font)[0]) + 1 if text else 0


@lru_cache(maxsize=1024)
def keeping_its_number(name: str, width: float, font: QFont) -> str:
    """A long name is cut before its number, which is all that tells it from its fellows, or its "(secret)"."""
    number = _NUMBER_OR_COUNT.search(name)
    if number is None or text_width(name, font) <= width:
        return name
    stem = name[: max(1, min(number.start(), int(width / font.pixelSize() * 4)))]
    while len(stem) > 1 and text_width(f"{stem}…{number[0]}", font) > width:
        stem = stem[: len(stem) - max(1, len(stem) // 12)].rstrip()
    whole = f"{stem}…{number[0]}"
    return whole if text_width(whole, font) <= width else stem + number[0].lstrip()


@cache
def _shares(align: Qt.AlignmentFlag) -> tuple[float, float]:
    """How much of the spare width and height goes before the text."""
    flag = Qt.AlignmentFlag
    across = 1 if align & flag.AlignRight else 0.5 if align & flag.AlignHCenter else 0
    return across, 1 if align & flag.AlignBottom else 0.5 if align & flag.AlignVCenter else 0


@lru_cache(maxsize=1024)
def _typeset(text: str, font: QFont, width: float, _scale: float) -> tuple[QStaticText, float, float]:
    """Most of the cost of text is in fitting and shaping it, and the same words come again at every repaint.

    Qt shapes a text anew whenever its scale differs from the last time's, so each scale has its own.
    """
    shown = text.replace("\n", " ")
    if _measure(shown, font)[0] > width:
        shown = QFontMetricsF(font).elidedText(shown, _ELIDE, width)
    typeset = QStaticText(shown)
    typeset.setTextFormat(_PLAIN)
    typeset.setTextOption(_UNWRAPPED)
    return typeset, *_measure(shown, font)


def paint_text(
    painter: QPainter, rect: QRect | QRectF, text: str, color: QColor, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> None:
    """One line of plain text, ending in an ellipsis if it does not fit."""
    if not text:
        return
    x, y, room, height = sides_of(rect)
    typeset, width, line = _typeset(text, font, room, painter.worldTransform().m11())
    across, down = _shares(align)
    painter.save()
    painter.setFont(font)
    painter.setPen(color)
    painter.drawStaticText(QPointF(x + (room - width) * across, y + (height - line) * down), typeset)
    painter.restore()


def paint_name(
    painter: QPainter, rect: QRect | QRectF, name: str, color: QColor, font: QFont, align: Qt.AlignmentFlag = LEFT
) -> None:
    """As `paint_text`, for a text that ends in a combatant's name."""
    paint_text(painter, rect, keeping_its_number(name, rect.width(), font), color, font, align)


def paint_names(painter: QPainter, rect: QRect | QRectF, names: str, color: QColor, font: QFont) -> None:
    """Such as "fights Goon 1, 3". A list of unlike names is cut at its end, or the number would seem another's."""
    (paint_text if _LIST.search(names) else paint_name)(painter, rect, names, color, font)


def paint_box(
    painter: QPainter,
    rect: QRect | QRectF,
    radius: float,
    fill: QColor | None,
    edge: QColor | None = None,
    width: float = 1,
    dashed: bool = False,
) -> None:
    """A rounded rectangle whose edge lies inside `rect`."""
    box = QRectF(rect)
    painter.save()
    painter.setRenderHint(_SMOOTH)
    painter.setBrush(_NO_BRUSH if fill is None else fill)
    if edge is None:
        painter.setPen(_NO_PEN)
    else:
        pen = QPen(edge, width)
        if dashed:
            pen.setStyle(_DASHED)
        painter.setPen(pen)
        box.adjust(width / 2, width / 2, -width / 2, -width / 2)
    painter.drawRoundedRect(box, radius, radius)
    painter.restore()


def paint_bar(painter: QPainter, rect: QRect | QRectF, fraction: float, color: QColor | None = None) -> None:
    """A health bar that fills `rect`: green, amber from a half down, red from a quarter down."""
    box = QRectF(rect)
    radius = box.height() / 2
    paint_box(painter, box, radius, theme.tokens().track)
    if fraction > 0:
        if color is None:
            healthy, hurt, failing = theme.tokens().bars
            color = healthy if fraction > 0.5 else hurt if fraction > 0.25 else failing
        # The last point of health must still show.
        box.setWidth(min(box.width(), max(box.height(), box.width() * fraction)))
        paint_box(painter, box, radius, color)


def key_cap_width(key: str) -> int:
    return max(_CAP_HEIGHT, text_width(key, theme.font(_CAP_PX)) + 9)


def paint_key_cap(painter: QPainter, right: float, center_y: float, key: str, color: QColor) -> None:
    """A key's name in the outline of a key, so that a digit is never taken for a figure."""
    width = key_cap_width(key)
    box = QRectF(round(right - width), round(center_y - _CAP_HEIGHT / 2), width, _CAP_HEIGHT)
    paint_box(painter, box, 4, None, theme.faded(color, 0.55))
    paint_text(painter, box, key, color, theme.font(_CAP_PX), CENTER)


def chip_height(px: float = 12) -> int:
    return round(px * 1.8)


def _chip_parts(icon: str | None, text: str, px: float) -> tuple[int, int]:
    """A chip's padding at each end, and the room its icon takes."""
    return round(px * (0.6 if text else 0.32)), round(px * (1.5 if text else 1.17)) if icon else 0


def chip_width(icon: str | None, text: str, px: float = 12) -> int:
    padding, icon_room = _chip_parts(icon, text, px)
    return 2 * padding + icon_room + text_width(text, theme.font(px, True))


def paint_chip(
    painter: QPainter,
    x: float,
    center_y: float,
    icon: str | None,
    text: str,
    tone: str = "plain",
    px: float = 12,
    max_width: float | None = None,
    max_height: float = math.inf,
) -> int:
    """A pill with an icon, text or both, and the width it took. Squeezed, it elides, drops its text, then vanishes."""
    width, height = chip_width(icon, text, px), min(chip_height(px), max_height)
    padding, icon_room = _chip_parts(icon, text, px)
    if max_width is not None and width > max_width:
        width = int(max_width)
        if width < 2 * padding + icon_room + 2 * px:
            return paint_chip(painter, x, center_y, icon, "", tone, px, max_width, max_height) if icon and text else 0
    color = theme.tone(tone)
    box = QRectF(x, round(center_y - height / 2), width, height)
    paint_box(painter, box, height / 2, theme.wash(tone))
    if icon:
        paint_icon(painter, QRectF(x + padding, box.top(), round(px * 1.17), height), icon, color)
    paint_names(painter, box.adjusted(padding + icon_room, 0, -padding, 0), text, color, theme.font(px, True))
    return width


def monogram(name: str) -> str:
    """What tells this name from its fellows: "3" for Thug 3, "A" for Ann."""
    name = name.strip().removeprefix("The ")
    if number := _TRAILING_NUMBER.search(name):
        return number.group()
    return next((letter.upper()[0] for letter in name if letter.isalnum()), name[:1] or "?")


def paint_avatar(painter: QPainter, rect: QRect | QRectF, name: str, color: QColor) -> None:
    """A ring around the name's initial or trailing number, in the middle of `rect`."""
    side = min(rect.width(), rect.height())
    box = QRectF(0, 0, side, side)
    box.moveCenter(QRectF(rect).center())
    mark = monogram(name)
    paint_box(painter, box, side / 2, None, color, max(1.5, side / 18))
    paint_text(painter, box, mark, color, theme.font(round(side * (0.46 if len(mark) < 3 else 0.34)), True), CENTER)
