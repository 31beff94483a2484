"""The roster as a Qt model. It announces changed rows rather than reset, so selection, scroll and folds survive."""

from collections.abc import Sequence
from functools import cache, partial
from typing import Any

from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt, Signal

from tracker.text.refusal import Refusal
from ui.context.session import COMBATANTS_MIME, Session
from ui.roster.cells import edit_cell, rename
from ui.roster.tree import Key, Node, RosterRow, Shape, grow, row_of, shape_of
from ui.widgets import plain_tip

Index = QModelIndex | QPersistentModelIndex
ROOT = QModelIndex()

# Looking up an enum is slow enough to show in a repaint.
_DISPLAY, _EDIT, _TIP = Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole, Qt.ItemDataRole.ToolTipRole
_SPOKEN, _ALIGN = Qt.ItemDataRole.AccessibleTextRole, Qt.ItemDataRole.TextAlignmentRole
_FLAG = Qt.ItemFlag
_FIXED = _FLAG.ItemIsEnabled | _FLAG.ItemIsSelectable | _FLAG.ItemIsDragEnabled | _FLAG.ItemIsDropEnabled
_EDITABLE = _FIXED | _FLAG.ItemIsEditable
_EMPTY_SPACE = _FLAG.ItemIsDropEnabled
_BLANK = RosterRow("", 0)


class RosterModel(QAbstractItemModel):
    """Column 0 is the name; the rule set's columns follow."""

    reshaped = Signal()
    """Rows have come, gone or moved."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.columns = session.rules.columns
        self._filter = ""
        self._shape: Shape = ((), ())
        self._nodes: dict[Key, Node] = {}
        self._places: dict[Key, int] = {}
        self._by_place: list[Node] = []
        self._rows: dict[Key, RosterRow] = {}
        self._colors: dict[str | None, int] = {}
        self._follow()
        session.changed.connect(self._follow)

    def set_filter(self, text: str) -> None:
        self._filter = text
        self._follow()

    def node(self, index: Index) -> Node | None:
        return self._by_place[index.internalId()] if index.isValid() else None

    def index_of(self, key: Key, column: int = 0) -> QModelIndex:
        return self.createIndex(self._nodes[key].row, column, self._places[key]) if key in self._nodes else ROOT

    def nodes(self) -> list[Node]:
        return self._by_place

    def row(self, node: Node) -> RosterRow:
        if node.key not in self._rows:
            self._rows[node.key] = row_of(self.session.scene, node, self._colors[node.team], self._glance_at)
        return self._rows[node.key]

    def _follow(self) -> None:
        scene = self.session.scene
        self._colors = scene.team_colors()
        # A combatant counts in up to three rows.
        self._glance_at = cache(partial(scene.rules.glance, scene))
        # Only rows that someone has looked at can be out of date.
        seen, self._rows = self._rows, {}
        shape = shape_of(scene, self._filter)
        if shape != self._shape:
            self._reshape(shape, seen)
            return
        for key, old in seen.items():
            if self.row(self._nodes[key]) != old:
                self.dataChanged.emit(self.index_of(key), self.index_of(key, len(self.columns)))

    def _reshape(self, shape: Shape, seen: dict[Key, RosterRow]) -> None:
        # Listeners may still read the old rows, whose combatants may be gone from the scene.
        self._rows = {key: seen.get(key) or _BLANK for key in self._nodes}
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        keys = [self._by_place[index.internalId()].key for index in held]
        self._shape, self._nodes, self._rows = shape, grow(shape), {}
        self._by_place = list(self._nodes.values())
        self._places = {key: place for place, key in enumerate(self._nodes)}
        moved = [self.index_of(key, index.column()) for key, index in zip(keys, held, strict=True)]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
        self.reshaped.emit()

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        if not (0 <= row < self.rowCount(parent) and 0 <= column <= len(self.columns)):
            return ROOT
        node = self.node(parent)
        return self.createIndex(row, column, self._places[node.children[row].key] if node else row)

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        node = self.node(index)
        return self.index_of(node.parent.key) if node and node.parent else ROOT

    def rowCount(self, parent: Index = ROOT) -> int:
        node = self.node(parent)
        return len(self._shape[0]) if node is None else 0 if parent.column() else len(node.children)

    def columnCount(self, parent: Index = ROOT) -> int:
        return len(self.columns) + 1

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _DISPLAY) -> Any:
        if not 0 <= section <= len(self.columns):
            return None
        if role == _ALIGN:
            centered = section and self.columns[section - 1].style not in ("health", "text")
            return Qt.AlignmentFlag.AlignVCenter | Qt.AlignmentFlag["AlignHCenter" if centered else "AlignLeft"]
        return (self.columns[section - 1].title if section else "Name").upper() if role == _DISPLAY else None

    def flags(self, index: Index) -> Qt.ItemFlag:
        node, column = self.node(index), index.column()
        if node is None:
            return _EMPTY_SPACE
        if column == 0:
            return _EDITABLE
        settable = node.kind == "combatant" and self.session.rules.fields[self.columns[column - 1].field].settable
        return _EDITABLE if settable else _FIXED

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _TIP, _SPOKEN) or (node := self.node(index)) is None:
            return None
        row, column = self.row(node), index.column()
        if column == 0:
            if role in (_TIP, _SPOKEN):
                return plain_tip("\n".join(row.described())) if role == _TIP else ", ".join(row.described())
            return row.name
        text, shown = row.texts[column - 1] if row.texts else "", self.columns[column - 1]
        if role == _TIP:
            numeric = node.kind == "combatant" and shown.style in ("health", "number", "chip")
            return plain_tip(f"{shown.title}: double-click, then 12 sets it, -5 and +3 change it" if numeric else text)
        if role == _EDIT and shown.style == "health":
            return text.partition("/")[0]
        return f"{shown.title} {text or 'none'}" if role == _SPOKEN else text

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        node = self.node(index)
        if node is None or role != _EDIT or not isinstance(value, str) or self.flags(index) != _EDITABLE:
            return False
        if value.strip() == self.data(index, _EDIT):
            return True
        scene, column = self.session.scene, index.column()
        try:
            if column:
                return self.session.do(
                    edit_cell(self.session.rules, scene, node.ids[0], self.columns[column - 1], value)
                )
            return self.session.do(rename(scene, node, value))
        except Refusal as refusal:
            self.session.refused.emit(refusal, None)
            return False

    # There is no removeRows on purpose: after a drag, the view would call it and delete what was moved.

    def mimeTypes(self) -> list[str]:
        return [COMBATANTS_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        wanted = {who for index in indexes if (node := self.node(index)) for who in node.ids}
        return self.session.to_mime([who for who in self.session.scene.ids() if who in wanted])

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
