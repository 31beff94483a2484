"""The list of a library's items, from which they are dragged."""

from collections.abc import Sequence
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QEvent,
    QMimeData,
    QModelIndex,
    QRectF,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import QFocusEvent, QKeyEvent, QPainter
from PySide6.QtWidgets import QListView, QStyledItemDelegate, QStyleOptionViewItem

from tracker.disk.images import image_path
from tracker.library.entries import Entry, Item
from tracker.library.images import image_of, takes_an_image
from tracker.library.lookup import source_of
from tracker.library.summary import summary
from tracker.ruleset.definition import AnyRuleSet
from tracker.text.refusal import Refusal
from ui.library.drag import LIBRARY_MIME, to_mime
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import announcing, chip_width, paint_avatar, paint_box, paint_chip, paint_text, plain_tip
from ui.widgets.avatar import Face, paint_face
from ui.widgets.button import is_enter
from ui.widgets.drag_label import run_drag
from ui.widgets.item_models import ROOT, Index, is_hovered, is_selected

_ROW_HEIGHT = 48
_ICONS = {"party": "star", "group": "group", "weapon": "sword", "armor": "shield"}
_ROLE = Qt.ItemDataRole
_OWN_KEYS = (Qt.Key.Key_Delete, Qt.Key.Key_F2)


class ItemListModel(QAbstractListModel):
    def __init__(self, rules: AnyRuleSet, parent: QListView) -> None:
        super().__init__(parent)
        self._rules = rules
        self.items: list[Item] = []
        self.count: int | None = None
        """How many the search asks for."""
        self._details: dict[int, tuple[str, bool]] = {}

    def show(self, items: list[Item], count: int | None) -> None:
        self.beginResetModel()
        self.items, self.count, self._details = items, count, {}
        self.endResetModel()

    def heading(self, row: int) -> str:
        return f"{self.count} × {self.items[row].name}" if self.count else self.items[row].name

    def detail(self, row: int) -> tuple[str, bool]:
        """The second line, and whether it is a fault."""
        if row not in self._details:
            try:
                self._details[row] = summary(self._rules, self.items[row]), False
            except Refusal as refusal:
                self._details[row] = refusal.message, True
        return self._details[row]

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.items)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if not index.isValid():
            return None
        if role == _ROLE.DisplayRole:
            return self.heading(index.row())
        if role == _ROLE.ToolTipRole:
            return plain_tip(f"{self.heading(index.row())}\n{self.detail(index.row())[0][:600]}")
        if role == _ROLE.AccessibleDescriptionRole:
            return "Example. " * self.items[index.row()].example + self.detail(index.row())[0]
        return None

    def flags(self, index: Index) -> Qt.ItemFlag:
        drags = index.isValid() and isinstance(self.items[index.row()], Entry)
        return super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled if drags else super().flags(index)

    def mimeTypes(self) -> list[str]:
        return [LIBRARY_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        item = self.items[indexes[0].row()] if indexes else None
        return to_mime(item, self.count) if isinstance(item, Entry) else QMimeData()


class _Delegate(QStyledItemDelegate):
    def __init__(self, item_list: "ItemList") -> None:
        super().__init__(item_list)
        self._view, self._model = item_list, item_list.shown

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(120, _ROW_HEIGHT)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        t, item = theme.tokens(), self._model.items[index.row()]
        box = QRectF(option.rect).adjusted(0, 1, 0, -1)
        if is_selected(self._view, index):
            focused = self._view.hasFocus()
            paint_box(painter, box, 7, t.raised, t.accent_text, 2 if focused else 1)
        elif is_hovered(self._view, option.rect):
            paint_box(painter, box, 7, t.raised)
        badge = QRectF(box.left() + 8, box.center().y() - 13, 26, 26)
        if isinstance(item, Entry) and takes_an_image(item) and (path := image_path(image_of(item))):
            paint_face(painter, badge, Face(item.name[:1], path), t.muted)
        elif item.kind in _ICONS:
            paint_icon(painter, badge.adjusted(3, 3, -3, -3), _ICONS[item.kind], t.muted)
        else:
            paint_avatar(painter, badge, item.name, t.muted)
        top = QRectF(badge.right() + 10, box.top() + 5, box.right() - badge.right() - 18, 19)
        detail, faulty = self._model.detail(index.row())
        paint_text(painter, top.translated(0, 18), detail[:200], t.bad if faulty else t.muted, theme.font(12))
        if (source := source_of(item)) != "library":
            top.setRight(top.right() - chip_width(None, source, 10) - 6)
            paint_chip(painter, top.right() + 6, top.center().y(), None, source, "muted", 10)
        paint_text(painter, top, self._model.heading(index.row()), t.text, theme.font(theme.BODY_PX, True))


class ItemList(QListView):
    """Enter uses the current item, F2 edits it and Del deletes it. Letters go to the search."""

    use = Signal()
    edit_asked = Signal()
    delete_asked = Signal()
    typed = Signal(str)

    def __init__(self, rules: AnyRuleSet) -> None:
        super().__init__()
        self.shown = ItemListModel(rules, self)
        self.setModel(self.shown)
        self.setItemDelegate(_Delegate(self))
        self.setAccessibleName("Library items")
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setDragDropMode(QListView.DragDropMode.DragOnly)
        self.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.doubleClicked.connect(self.use)

    def startDrag(self, actions: Qt.DropAction) -> None:
        index = self.currentIndex()
        if isinstance(self.current(), Entry):
            run_drag(self, self.shown.mimeData([index]), self.shown.heading(index.row()), "Drop on a team or a group")

    def current(self) -> Item | None:
        index = self.currentIndex()
        return self.shown.items[index.row()] if index.isValid() else None

    def choose(self, row: int) -> None:
        self.setCurrentIndex(self.shown.index(max(0, min(row, len(self.shown.items) - 1))))

    def announce_current(self) -> None:
        if announcing.is_listening() and (row := self.currentIndex().row()) >= 0:
            announcing.announce(self, f"{self.shown.heading(row)}: {self.shown.detail(row)[0][:200]}")

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        self.announce_current()

    def event(self, event: QEvent) -> bool:
        # In the rest of the window these keys act on the roster's selection.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and event.key() in _OWN_KEYS:
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.use.emit()
        elif event.key() in _OWN_KEYS:
            (self.edit_asked if event.key() == Qt.Key.Key_F2 else self.delete_asked).emit()
        elif event.text().isalnum():
            self.typed.emit(event.text())
        else:
            super().keyPressEvent(event)
