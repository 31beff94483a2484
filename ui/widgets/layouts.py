"""Short ways to lay out widgets."""

from collections.abc import Iterator
from contextlib import contextmanager

from PySide6.QtCore import QPoint, QRect, QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import (
    QAbstractScrollArea,
    QBoxLayout,
    QHBoxLayout,
    QLayout,
    QLayoutItem,
    QScrollArea,
    QVBoxLayout,
    QWidget,
)

Item = QWidget | QLayout | int | None
Margin = int | tuple[int, int] | tuple[int, int, int, int]


def row(*items: Item, margin: Margin = 0, gap: int = 8) -> QHBoxLayout:
    """An int is a space and None a stretch. A margin is one number, (across, down) or (left, top, right, bottom)."""
    layout = QHBoxLayout()
    _fill(layout, items, margin, gap)
    return layout


def column(*items: Item, margin: Margin = 0, gap: int = 8) -> QVBoxLayout:
    """Like `row`, downwards."""
    layout = QVBoxLayout()
    _fill(layout, items, margin, gap)
    return layout


def _fill(layout: QBoxLayout, items: tuple[Item, ...], margin: Margin, gap: int) -> None:
    left, top, right, bottom = ((margin,) * 4 if isinstance(margin, int) else margin * 2)[:4]
    layout.setContentsMargins(left, top, right, bottom)
    layout.setSpacing(gap)
    for item in items:
        if item is None:
            layout.addStretch(1)
        elif isinstance(item, int):
            layout.addSpacing(item)
        elif isinstance(item, QLayout):
            layout.addLayout(item)
        else:
            layout.addWidget(item)


def viewport_of(area: QAbstractScrollArea) -> QWidget:
    """Use it for the first mention of a viewport. For `viewport()` PySide would build every class of widget."""
    return area.findChild(QWidget, "qt_scrollarea_viewport") or area.viewport()


def scrolled(widget: QWidget) -> QScrollArea:
    """`widget` at the full width of a see-through area that scrolls up and down."""
    area = QScrollArea()
    area.setWidgetResizable(True)
    area.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    area.setWidget(widget)
    widget.setAutoFillBackground(False)
    viewport_of(area).setAutoFillBackground(False)
    return area


@contextmanager
def laid_out_once(*widgets: QWidget) -> Iterator[None]:
    """Qt lays out the whole window again for each child that is shown. Within this, it waits for the last."""
    layouts = [layout for widget in widgets if (layout := widget.layout()) is not None]
    for layout in layouts:
        layout.setEnabled(False)
    try:
        yield
    finally:
        for layout in layouts:
            layout.setEnabled(True)


class Sealed(QWidget):
    """Fills the room that it is given with `layout`, and never asks for more.

    Any label's new text has Qt lay out everything around it again, up to the window. This stops that.
    """

    def __init__(self, layout: QLayout) -> None:
        super().__init__()
        self._inside = QWidget(self)
        self._inside.setLayout(layout)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._inside.resize(event.size())


def clear_layout(layout: QLayout) -> None:
    """Remove and delete all that is in it. Safe from a slot of one of those widgets."""
    while layout.count() and (item := layout.takeAt(0)) is not None:
        if (widget := item.widget()) is not None:
            widget.hide()
            widget.deleteLater()
        elif (inner := item.layout()) is not None:
            clear_layout(inner)
            inner.deleteLater()


class FlowLayout(QLayout):
    """Left to right, and on to a new line when one is full."""

    def __init__(self, parent: QWidget | None = None, gap: int = 6) -> None:
        super().__init__(parent)
        self._items: list[QLayoutItem] = []
        self.setContentsMargins(0, 0, 0, 0)
        self.setSpacing(gap)

    def addItem(self, item: QLayoutItem) -> None:
        self._items.append(item)
        self.invalidate()

    def count(self) -> int:
        return len(self._items)

    def itemAt(self, index: int) -> QLayoutItem | None:
        return self._items[index] if 0 <= index < len(self._items) else None

    def takeAt(self, index: int) -> QLayoutItem | None:
        if not 0 <= index < len(self._items):
            return None
        item = self._items.pop(index)
        self.invalidate()
        return item

    def expandingDirections(self) -> Qt.Orientation:
        return Qt.Orientation(0)

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        margins = self.contentsMargins()
        places = self._places(width - margins.left() - margins.right())
        return max((place.bottom() + 1 for _, place in places), default=0) + margins.top() + margins.bottom()

    def sizeHint(self) -> QSize:
        hints = [item.sizeHint() for item in self._items if not item.isEmpty()]
        width = sum(hint.width() for hint in hints) + self.spacing() * max(0, len(hints) - 1)
        return QSize(width, max((hint.height() for hint in hints), default=0)).grownBy(self.contentsMargins())

    def minimumSize(self) -> QSize:
        size = QSize(0, 0)
        for item in self._items:
            size = size.expandedTo(item.minimumSize())
        return size.grownBy(self.contentsMargins())

    def setGeometry(self, rect: QRect) -> None:
        super().setGeometry(rect)
        inner = rect.marginsRemoved(self.contentsMargins())
        for item, place in self._places(inner.width()):
            item.setGeometry(place.translated(inner.topLeft()))

    def _places(self, width: int) -> list[tuple[QLayoutItem, QRect]]:
        places = []
        x = y = line_height = 0
        for item in self._items:
            if item.isEmpty():
                continue
            size = item.sizeHint()
            size.setWidth(max(0, min(size.width(), width)))
            if x and x + size.width() > width:
                x, y, line_height = 0, y + line_height + self.spacing(), 0
            places.append((item, QRect(QPoint(x, y), size)))
            x += size.width() + self.spacing()
            line_height = max(line_height, size.height())
        return places
