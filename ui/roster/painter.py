"""Painting one row of the roster, all its columns at once: a call for each cell would cost several times as much."""

from collections.abc import Sequence
from functools import lru_cache

from msgspec.structs import replace
from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.model.cards import Card
from tracker.model.gm_summary import Chip, Column
from tracker.scene.placement import split_number
from ui.context.audience import SECRET_ICON
from ui.roster.tree import Node, RosterRow
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import (
    CENTER,
    RIGHT,
    chip_width,
    paint_bar,
    paint_box,
    paint_card,
    paint_chip,
    paint_name,
    paint_names,
    paint_text,
    text_width,
)
from ui.widgets.avatar import paint_face
from ui.widgets.kept_pictures import paint_kept

ROW_HEIGHT, LOWEST_ROW = 34, 28
WIDTHS = {"health": 112, "number": 54, "chip": 62, "card": 52, "text": 150}
_INDENT = 14
_FOLD_WIDTH = 28
_TELLING_ICONS = (SECRET_ICON, "eye")
_STATUS_LOOKS = {"dead": ("skull", "muted"), "dying": ("warning", "bad")}


def _is_nested(node: Node) -> bool:
    return node.parent is not None and node.parent.kind != "team"


def name_left(node: Node) -> int:
    """Where a node's name starts."""
    return 28 if node.kind == "team" else 32 if node.kind != "combatant" else 44 + _INDENT * _is_nested(node)


def on_fold_mark(node: Node, x: float) -> bool:
    """The row of the dead does nothing but fold, so all of it counts."""
    return node.kind == "dead" or (node.kind != "combatant" and x < _FOLD_WIDTH)


def chip_faces(chips: Sequence[Chip], room: float) -> list[tuple[str | None, str]]:
    """Each chip's icon and text. One that is only a number or an icon is put in words, while there is room."""
    faces: list[tuple[str | None, str]] = [(chip.icon, chip.text) for chip in chips]
    spare = room - sum(chip_width(*face, 11) + 3 for face in faces)
    for place, chip in enumerate(chips):
        worded = any(map(str.isalpha, chip.text))
        words = chip.text if worded else chip.label or chip.meaning
        more = chip_width(None, words, 11) - chip_width(*faces[place], 11)
        # Words that are there already keep their icon, unless it would crowd them out.
        if words and more <= max(spare, 0) and not (worded and (spare >= 0 or chip.icon in _TELLING_ICONS)):
            faces[place], spare = (None, words), spare - more
    return faces


@lru_cache(maxsize=512)
def fitted_chips(chips: tuple[Chip, ...], room: float) -> tuple[tuple[tuple[str | None, str, float], ...], str]:
    """Each chip's icon, text and greatest width; and the words of those that are left with only their icon."""
    fitted, unsaid, x = [], [], 0.0
    rest = _icons_width(chips)
    for chip, (icon, text) in zip(chips, chip_faces(chips, room + 3), strict=True):
        own = chip_width(chip.icon, "", 11) + 3
        rest -= own
        most = min(max(room - x - rest, own), room - x)
        if chip_width(icon, text, 11) > most:
            icon, text = chip.icon, chip.text
        if not text or min(chip_width(icon, text, 11), chip_width(icon, _shortest(text), 11)) > most:
            unsaid.append(chip.text if any(map(str.isalpha, chip.text)) else chip.label or chip.meaning)
            text = ""
        fitted.append((icon, text, most))
        x += min(chip_width(icon, text, 11), most) + 3
    return tuple(fitted), ", ".join(filter(None, unsaid))


def _shortest(text: str) -> str:
    """The least of a chip's text that can still be read. Neither a number nor a lone word is cut."""
    stem, number = split_number(text)
    if number is None:
        return "mm" if " " in text else text
    return f"{stem[:3]}… {number}"


def _icons_width(chips: Sequence[Chip]) -> int:
    return sum(chip_width(chip.icon, "", 11) + 3 for chip in chips)


def _paint_tick(painter: QPainter, face: QRectF) -> None:
    t, badge = theme.tokens(), QRectF(face.right() - 10, face.bottom() - 13, 15, 15)
    paint_box(painter, badge, 7.5, t.good, t.field)
    paint_icon(painter, badge.adjusted(2, 2, -2, -2), "check", t.field)


def _name_and_chips(painter: QPainter, box: QRectF, row: RosterRow, name: str, kind: str) -> None:
    """A combatant's note goes under the name, after the words of any chip that has no room for them."""
    t = theme.tokens()
    font = theme.font(15 if kind == "team" else 14, kind in ("team", "group"))
    plain = t.text if kind == "combatant" and row.status != "dead" else t.muted
    ticked = row.acted and not row.face
    icons = _icons_width(row.chips) + 20 * ticked
    # The name comes first, but never squeezes out every sign of a condition.
    width = min(text_width(name, font), max(box.width() - icons, box.width() * 0.55))
    chips, unsaid = fitted_chips(row.chips, box.width() - width - 5 - 18 * ticked)
    if kind == "combatant" and (note := " · ".join(filter(None, (unsaid, row.note)))):
        paint_names(painter, box.adjusted(0, box.height() / 2 + 1, 0, -1), note, t.muted, theme.font(11))
        box = box.adjusted(0, 0, 0, -box.height() / 3 - 1)
    ink = theme.team_color(row.color) if kind == "team" else plain
    paint_name(painter, QRectF(box.left(), box.top(), width, box.height()), name, ink, font)
    if row.status == "dead":
        painter.fillRect(QRectF(box.left(), round(box.center().y()), width, 1), t.muted)
    x = box.left() + width + 5
    if ticked:
        paint_icon(painter, QRectF(x, box.top(), 14, box.height()), "check", t.good)
        x += 18
    for chip, (icon, text, room) in zip(row.chips, chips, strict=True):
        x += paint_chip(painter, x, box.center().y(), icon, text, chip.tone, 11, room, box.height() - 3) + 3


def _paint_health(painter: QPainter, box: QRectF, health: tuple[tuple[int, int], str, bool]) -> None:
    (now, most), text, summary = health
    t, font = theme.tokens(), theme.font(13)
    bar = min(52, box.width() - 12 - text_width(text, font))
    left = box.left() + 6
    if bar >= 16:
        paint_bar(painter, QRectF(left, box.center().y() - 4, bar, 8), now / most if most else 0)
        left += bar + 6
    ink = t.muted if summary else t.text
    paint_text(painter, QRectF(left, box.top(), box.right() - left, box.height()), text, ink, font)


def _cell(painter: QPainter, box: QRectF, column: Column, row: RosterRow, place: int, summary: bool) -> None:
    t = theme.tokens()
    value, text = row.values[place], row.texts[place]
    if column.style == "health" and row.status != "up":
        icon, tone = _STATUS_LOOKS.get(row.status, (None, "warn"))
        words = row.status.capitalize()
        if row.health and row.health[0] and chip_width(icon, f"{words} {text}") <= box.width() - 4:
            words += f" {text}"
        paint_chip(painter, box.left() + 4, box.center().y(), icon, words, tone, 12, box.width() - 4)
    elif column.style == "health" and row.health:
        paint_kept(painter, box, _paint_health, (row.health, text, summary))
    elif column.style == "chip" and value and row.status != "dead":
        x = box.center().x() - min(chip_width(column.icon, text), box.width()) / 2
        paint_chip(painter, x, box.center().y(), column.icon, text, column.tone, 12, box.width())
    elif summary or column.style == "chip":
        return
    elif column.style == "card":
        face = QRectF(box.center().x() - 11, box.top() + 2, 22, box.height() - 4)
        card = value if isinstance(value, Card) else None
        paint_card(painter, face, card.rank if card else None, card.suit if card else None)
    elif column.style == "text":
        if text in row.secret_texts:
            paint_icon(painter, QRectF(box.left() + 6, box.top(), 14, box.height()), SECRET_ICON, t.muted)
            box = box.adjusted(18, 0, 0, 0)
        paint_text(painter, box.adjusted(6, 0, -4, 0), text, t.text, theme.font(13))
    else:
        paint_text(painter, box, text if value else "–", t.text if value else t.muted, theme.font(13), CENTER)


def _paint_combatant(painter: QPainter, cell: QRectF, looks: tuple[RosterRow, int]) -> None:
    row, left = looks
    if row.face:
        color = theme.tokens().muted if row.status == "dead" else theme.team_color(row.color)
        side = min(26, cell.height() - 4)
        face = QRectF(left - 20 - side / 2, cell.center().y() - side / 2, side, side)
        paint_face(painter, face, row.face, color)
        if row.acted:
            _paint_tick(painter, face)
    _name_and_chips(painter, cell.adjusted(left, 0, -2, 0), row, row.name, "combatant")


def paint_row(
    painter: QPainter, cells: Sequence[QRectF], columns: Sequence[Column], node: Node, row: RosterRow, folded: bool
) -> None:
    """`cells` are the boxes of the name and of each column. With no `columns`, it paints only the name's."""
    t, first, left = theme.tokens(), cells[0], name_left(node)
    if node.kind == "combatant":
        paint_kept(painter, first, _paint_combatant, (replace(row, health=None, values=(), texts=()), left))
    else:
        box, mark = first.adjusted(left, 0, -2, 0), QRectF(left - 20, first.top(), 14, first.height())
        ink = theme.team_color(row.color) if node.kind == "team" else t.muted
        paint_icon(painter, mark, "chevron-right" if folded else "chevron-down", ink)
        if not (node.kind == "group" and folded):
            box.setRight(cells[-1].right() - 8)
            note = min(text_width(row.note, theme.font(13)), box.width() / 2)
            paint_text(painter, box.adjusted(box.width() - note, 0, 0, 0), row.note, t.muted, theme.font(13), RIGHT)
            _name_and_chips(painter, box.adjusted(0, 0, -note - 8, 0), row, row.name, node.kind)
            return
        _name_and_chips(painter, box, row, f"{row.name} ×{len(node.ids)}", node.kind)
    for place, column in enumerate(columns):
        _cell(painter, cells[place + 1], column, row, place, node.kind == "group")


def paint_refused(painter: QPainter, cell: QRectF, text: str) -> None:
    """Text that was typed into a cell and not taken."""
    t, box = theme.tokens(), cell.adjusted(1, 3, -1, -3)
    paint_box(painter, box, 5, t.field, t.bad, dashed=True)
    paint_text(painter, box.adjusted(5, 0, -3, 0), text, t.bad, theme.font(13))
