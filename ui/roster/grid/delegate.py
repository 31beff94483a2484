"""Painting the grid's cells."""

from PySide6.QtCore import QRect, QRectF
from PySide6.QtGui import QColor, QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem, QTableView

from tracker.model.fields import Field
from tracker.model.gm_summary import Chip
from ui.context.audience import SECRET_ICON
from ui.forms.field_editors import example_for
from ui.roster.grid.model import GridModel
from ui.roster.grid.rows import BlankRow, Cell, is_tick
from ui.roster.model import Index
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, LEFT, chip_width, paint_box, paint_chip, paint_text, text_width
from ui.widgets.item_models import is_selected

ROW_HEIGHT = 28
_CHIP_PX, _GAP = 11, 4
_WIDTHS = {"team": 76, "name": 132, "notes": 220, "group": 100}


def width_of(field: Field, is_pair: bool) -> int:
    short = field.kind in ("number", "flag") and not field.many
    usual = (76 if is_pair else 44) if short else 190 if field.many else 118
    return max(_WIDTHS.get(field.name, usual), text_width(field.label, theme.font(11, True)) + 16)


def offer_box(cell: QRect, offer: str) -> QRectF:
    """Where the chip that takes an offered value stands in its cell."""
    width = min(chip_width(None, f"{offer}?"), cell.width() - 4)
    return QRectF(cell.right() - width - 2, cell.top(), width, cell.height())


def tick_box(cell: QRect) -> QRectF:
    return QRectF(cell.center().x() - 8, cell.center().y() - 7, 16, 16)


def name_width(name: str, mark: Chip | None) -> int:
    return text_width(name, theme.font(14, True)) + (chip_width(mark.icon, mark.text, _CHIP_PX) + _GAP if mark else 0)


def paint_name_cell(painter: QPainter, box: QRectF, name: str, mark: Chip | None) -> None:
    """The Hidden and Alias columns are often scrolled out of sight, so the name carries their mark too."""
    font, room = theme.font(14, True), box.width()
    if mark:
        bare, whole = (chip_width(mark.icon, words, _CHIP_PX) for words in ("", mark.text))
        words, width = (mark.text, whole) if name_width(name, mark) <= room else ("", bare)
        paint_chip(painter, box.right() - width, box.center().y(), mark.icon, words, mark.tone, _CHIP_PX)
        room -= width + _GAP
    paint_text(painter, QRectF(box.x(), box.y(), room, box.height()), name, theme.tokens().text, font)


class GridDelegate(QStyledItemDelegate):
    def __init__(self, model: GridModel, table: QTableView) -> None:
        super().__init__(table)
        self._model, self._table = model, table

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        t, box, current = theme.tokens(), option.rect, self._table.currentIndex()
        cell, field = self._model.cell(index), self._model.columns[index.column()]
        unsaved, text = self._model.unsaved.get(cell), self._model.text(cell)
        blank = isinstance(cell[0], BlankRow)
        if is_selected(self._table, index):
            painter.fillRect(box, t.hover)
        elif blank:
            painter.fillRect(box, t.raised)
        inner = QRectF(box).adjusted(7, 0, -4, 0)
        if unsaved:
            tone = "bad" if unsaved.reason else "warn"
            paint_box(painter, box.adjusted(1, 1, -1, -1), 4, theme.wash(tone), theme.tone(tone), dashed=True)
            paint_text(painter, inner, text, theme.tone(tone), theme.font(14))
        elif blank and field.name != "team":
            example = "Name, or 6 Goon" if field.name == "name" else example_for(field) * (index.row() == current.row())
            paint_text(painter, inner, example, t.muted, theme.font(13))
        elif field.name == "name":
            paint_name_cell(painter, inner, text, self._model.secrecy(cell[0]))
        elif is_tick(field):
            ticked = text == "yes"
            paint_box(painter, tick_box(box), 4, t.accent if ticked else None, None if ticked else t.outline)
            if ticked:
                paint_icon(painter, tick_box(box).adjusted(2, 2, -2, -2), "check", t.on_accent)
        else:
            if offer := self._model.offer(cell):
                chip = offer_box(box, offer)
                paint_chip(painter, chip.left(), chip.center().y(), None, f"{offer}?", "accent", 12, chip.width())
                text *= text_width(text, theme.font(14)) <= chip.left() - inner.left()
            if self._model.is_secret(cell):
                paint_icon(painter, QRectF(inner.left(), inner.top(), 14, inner.height()), SECRET_ICON, t.muted)
                inner.adjust(18, 0, 0, 0)
            align = CENTER if field.kind == "number" else LEFT
            paint_text(painter, inner, text, self._ink(cell, text), theme.font(14), align)
        if index == current:
            paint_box(painter, box, 3, None, t.accent_text if self._table.hasFocus() else t.outline, 2)

    def _ink(self, cell: Cell, text: str) -> QColor:
        if cell[1] == "team":
            return theme.team_color(self._model.colors.get(text or None, 0))
        return theme.tokens().text
