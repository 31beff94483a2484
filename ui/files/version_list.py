"""A list whose rows have a heading and a few wrapped lines."""

import math

from PySide6.QtCore import QModelIndex, QPersistentModelIndex, QPointF, QSize, Qt
from PySide6.QtGui import QFont, QPainter, QStaticText, QTextOption, QTransform
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from ui.style import theme

Index = QModelIndex | QPersistentModelIndex

_MARGIN = 8


class VersionList(QListWidget):
    """An item's text is its heading, a line break, and the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Earlier versions")
        self.setItemDelegate(_Rows(self))
        self.setResizeMode(QListWidget.ResizeMode.Adjust)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)


class _Rows(QStyledItemDelegate):
    """Qt's own wrapping measures without the style sheet's padding, and so cuts off the last line."""

    def __init__(self, view: QListWidget) -> None:
        super().__init__(view)
        self._view = view

    def _paragraphs(self, index: Index) -> list[tuple[QStaticText, QFont]]:
        heading, _, rest = str(index.data()).partition("\n")
        wrapping = QTextOption()
        wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        paragraphs = [(QStaticText(heading), theme.font(13, True)), (QStaticText(rest), theme.font(13))]
        for text, font in paragraphs:
            text.setTextFormat(Qt.TextFormat.PlainText)
            text.setTextOption(wrapping)
            text.setTextWidth(self._view.viewport().width() - 2 * _MARGIN)
            text.prepare(QTransform(), font)
        return paragraphs

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, math.ceil(sum(text.size().height() for text, _ in self._paragraphs(index))) + 2 * _MARGIN)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        self._view.style().drawControl(QStyle.ControlElement.CE_ItemViewItem, option, painter, self._view)
        at, tokens = QPointF(option.rect.topLeft()) + QPointF(_MARGIN, _MARGIN), theme.tokens()
        painter.save()
        for (text, font), color in zip(self._paragraphs(index), (tokens.text, tokens.muted), strict=True):
            painter.setFont(font)
            painter.setPen(color)
            painter.drawStaticText(at, text)
            at += QPointF(0, text.size().height())
        painter.restore()
