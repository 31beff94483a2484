"""The roster as a Qt model. It announces changed rows rather than reset, so selection, scroll and folds survive."""

import json
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from operator import attrgetter
from typing import Any

from msgspec.structs import replace
from PySide6.QtCore import QAbstractItemModel, QMimeData, QModelIndex, QPersistentModelIndex, Qt, Signal

from tracker.model.encounter import AnyCombatant
from tracker.model.gm_summary import Chip, Glance
from tracker.model.records import Who
from tracker.model.reuse import KeptEach
from tracker.scene.scene import AnyScene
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
_ROWS_MIME = "application/x-fracas-roster-rows"
_NAME = attrgetter("id", "name")
_BLANK = RosterRow("", 0)


def _same_names(one: AnyScene, other: AnyScene) -> bool:
    """A row's face and cells also depend on the others' names, and on the teams' colours."""
    return one.team_colors() == other.team_colors() and list(map(_NAME, one)) == list(map(_NAME, other))


class RosterModel(QAbstractItemModel):
    """Column 0 is the name; the rule set's columns follow."""

    reshaping = Signal()
    reshaped = Signal()
    """Rows have come, gone or moved."""
    joined = Signal(object)
    """The ids of those who are new to the encounter."""
    refused_changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.columns = session.rules.columns
        self._filter = ""
        self.refused: dict[tuple[Key, int], tuple[str, str]] = {}
        """Text that a cell did not take, and why. It stays until it is mended or taken back."""
        self._last_refusal = ""
        self._spared: set[Who] = set()
        """Those who keep their row should they die, so that no row moves under the pointer."""
        self._dead = KeptEach[AnyCombatant, Who | None]()
        self._round = session.rules.round(session.scene.table)
        self._marks: Mapping[Who, Chip] = {}
        self._present = set(session.scene.ids())
        self._top: list[Node] = []
        self._shape: Shape = ((), ())
        self._nodes: dict[Key, Node] = {}
        self._places: dict[Key, int] = {}
        self._by_place: list[Node] = []
        self._parents: list[QModelIndex] = []
        self._rows: dict[Key, RosterRow] = {}
        self._colors: dict[str | None, int] = {}
        self._scene = session.scene
        self._glance_at: Callable[[Who], Glance] = partial(session.rules.glance, session.scene)
        self._follow()
        session.changed.connect(self._follow)
        session.refused.connect(self._note_refusal)

    def set_marks(self, marks: Mapping[Who, Chip]) -> None:
        """Only those of rows that someone has looked at are read. The caller must not change them afterwards."""
        old, self._marks = self._marks, marks
        for who in [key for key in self._rows if isinstance(key, int)]:
            if old.get(who) != marks.get(who):
                del self._rows[who]
                self._announce(who)

    def _announce(self, key: Key) -> None:
        self.dataChanged.emit(self.index_of(key), self.index_of(key, len(self.columns)))

    def _announce_change(self, key: Key, old: RosterRow) -> None:
        """The end of a round changes every row, but mostly just the tick beside its name."""
        new = self.row(self._nodes[key])
        if new == old:
            return
        if isinstance(key, int) and replace(old, acted=new.acted) == new:
            self.dataChanged.emit(name := self.index_of(key), name)
        else:
            self._announce(key)

    def set_filter(self, text: str) -> None:
        self._filter = text
        self._follow()

    def hold_rows(self, held: bool) -> None:
        """While rows are held, those who die are not folded away before the round ends."""
        late = any(who in self.session.scene and self._glance_at(who).status == "dead" for who in self._spared)
        self._spared = {who for who, _, _, dead in self._shape[1] if not dead} if held else set()
        if late and not held:
            self._follow()

    def _id_if_dead(self, each: AnyCombatant) -> Who | None:
        return each.id if self._glance_at(each.id).status == "dead" else None

    def node(self, index: Index) -> Node | None:
        return self._by_place[index.internalId()] if index.isValid() else None

    def index_of(self, key: Key, column: int = 0) -> QModelIndex:
        return self.createIndex(self._nodes[key].row, column, self._places[key]) if key in self._nodes else ROOT

    def nodes(self) -> list[Node]:
        return self._by_place

    def node_for(self, key: Key) -> Node | None:
        return self._nodes.get(key)

    def row(self, node: Node) -> RosterRow:
        if node.key not in self._rows:
            mark = self._marks.get(node.ids[0]) if node.kind == "combatant" else None
            self._rows[node.key] = row_of(self._scene, node, self._colors[node.team], self._glance_at, mark)
        return self._rows[node.key]

    def _follow(self) -> None:
        scene, earlier, glanced = self.session.so_far, self._scene, self._glance_at
        self._scene, self._colors = scene, scene.team_colors()
        # A combatant counts in up to three rows.
        self._glance_at = cache(partial(scene.rules.glance, scene))
        before_round, self._round = self._round, scene.rules.round(scene.table)
        if self._round != before_round:
            self._spared = {who for who in self._spared if who in scene and self._glance_at(who).status != "dead"}
        # Only rows that someone has looked at can be out of date.
        seen, self._rows = self._rows, {}
        dead = self._dead.of(tuple(scene), self._id_if_dead, (scene.table, scene.house))
        shape = shape_of(scene, self._filter, (set(dead) - self._spared).__contains__)
        if shape == self._shape:
            if _same_names(scene, earlier):
                for who in (key for key in seen if isinstance(key, int)):
                    if scene[who] is earlier[who] and self._glance_at(who) == glanced(who):
                        self._rows[who] = seen[who]
            for key in [key for key in seen if key not in self._rows]:
                self._announce_change(key, seen[key])
        else:
            self._reshape(shape, seen)
        before, self._present = self._present, set(scene.ids())
        if newcomers := [who for who in scene.ids() if who not in before]:
            self.joined.emit(newcomers)

    def _reshape(self, shape: Shape, seen: dict[Key, RosterRow]) -> None:
        """Rows that are gone first move to the end, in one change of layout, and are then announced as removed.

        Without that announcement, a view that was editing one of them could never edit again.
        """
        self.reshaping.emit()
        # Listeners may still read the old rows, whose combatants may be gone from the scene.
        self._rows = {key: seen.get(key) or _BLANK for key in self._nodes}
        self.layoutAboutToBeChanged.emit()
        held = self.persistentIndexList()
        keys = [self._by_place[index.internalId()].key for index in held]
        staying, teams = grow(shape), len(shape[0])
        gone = [key for key in self._nodes if key not in staying]
        leaving = {key: Node("dead", key, None, None, None, row) for row, key in enumerate(gone, teams)}
        self._shape, self._rows = shape, dict.fromkeys(gone, _BLANK)
        self._hold(staying | leaving)
        moved = [self.index_of(key, index.column()) for key, index in zip(keys, held, strict=True)]
        self.changePersistentIndexList(held, moved)
        self.layoutChanged.emit()
        if gone:
            self.beginRemoveRows(ROOT, teams, teams + len(gone) - 1)
            self._hold(staying)
            self._rows = {}
            self.endRemoveRows()
            self.take_back([cell for cell in self.refused if cell[0] not in staying])
        self.reshaped.emit()

    def _hold(self, nodes: dict[Key, Node]) -> None:
        self._nodes, self._by_place = nodes, list(nodes.values())
        self._places = {key: place for place, key in enumerate(nodes)}
        self._top = [node for node in self._by_place if node.parent is None]
        self._parents = [self.index_of(node.parent.key) if node.parent else ROOT for node in self._by_place]

    def index(self, row: int, column: int, parent: Index = ROOT) -> QModelIndex:
        """Qt asks this and `parent` a dozen times for each changed row."""
        if parent.isValid():
            children = [] if parent.column() else self._by_place[parent.internalId()].children
        else:
            children = self._top
        if 0 <= row < len(children) and 0 <= column <= len(self.columns):
            return self.createIndex(row, column, self._places[children[row].key])
        return ROOT

    def parent(self, index: Index = ROOT) -> QModelIndex:  # type: ignore[override]
        return self._parents[index.internalId()] if index.isValid() else ROOT

    def rowCount(self, parent: Index = ROOT) -> int:
        node = self.node(parent)
        return len(self._top) if node is None else 0 if parent.column() else len(node.children)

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
            return _FIXED if node.kind == "dead" else _EDITABLE
        settable = node.kind == "combatant" and self.session.rules.fields[self.columns[column - 1].field].settable
        return _EDITABLE if settable else _FIXED

    def data(self, index: Index, role: int = _DISPLAY) -> Any:
        if role not in (_DISPLAY, _EDIT, _TIP, _SPOKEN) or (node := self.node(index)) is None:
            return None
        row, column = self.row(node), index.column()
        if role == _EDIT and (node.key, column) in self.refused:
            return self.refused[node.key, column][0]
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
        # A team's or a group's empty cell says nothing: it has no health to lack.
        spoken = role == _SPOKEN and (text or node.kind == "combatant")
        return f"{shown.title} {text or 'none'}" if spoken else text

    def setData(self, index: Index, value: Any, role: int = _EDIT) -> bool:
        return role == _EDIT and isinstance(value, str) and self.enter(index, value)

    def enter(self, index: Index, value: str, public: bool = False) -> bool:
        """With `public`, players may read it although the cell's text was secret."""
        node = self.node(index)
        if node is None or self.flags(index) != _EDITABLE:
            return False
        self.take_back([(node.key, index.column())])
        is_unchanged = value.strip() == self.data(index, _EDIT) and not public
        if is_unchanged or self._carry_out(node, index.column(), value, public):
            return True
        if node.key in self._nodes:
            self.refused[node.key, index.column()] = (value, self._last_refusal)
            self._announce(node.key)
            self.refused_changed.emit()
        return False

    def _carry_out(self, node: Node, column: int, text: str, public: bool) -> bool:
        session = self.session
        try:
            if column:
                edit = edit_cell(session.rules, session.scene, node.ids[0], self.columns[column - 1], text)
                return session.do(replace(edit, public=True) if public else edit)
            return session.do(rename(session.scene, node, text))
        except Refusal as refusal:
            session.refused.emit(refusal, None)
            return False

    def _note_refusal(self, refusal: Refusal) -> None:
        self._last_refusal = refusal.message

    def take_back(self, cells: Sequence[tuple[Key, int]]) -> None:
        for cell in cells:
            if self.refused.pop(cell, None):
                self.refused_changed.emit()

    # There is no removeRows on purpose: after a drag, the view would call it and delete what was moved.

    def mimeTypes(self) -> list[str]:
        return [COMBATANTS_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        wanted = {who for index in indexes if (node := self.node(index)) for who in node.ids}
        mime = self.session.to_mime([who for who in self.session.scene.ids() if who in wanted])
        keys = [node.key for node in map(self.node, indexes) if node]
        mime.setData(_ROWS_MIME, json.dumps([id(self), keys]).encode())
        return mime

    def dragged_nodes(self, mime: QMimeData) -> list[Node]:
        """The rows in a drag, as they are now: a team may have gained or lost members since it was picked up."""
        owner, rows = json.loads(bytes(mime.data(_ROWS_MIME).data()) or b"[0, []]")
        own = [tuple(key) if isinstance(key, list) else key for key in rows]
        keys = own if owner == id(self) else self.session.from_mime(mime)
        return [self._nodes[key] for key in dict.fromkeys(keys) if key in self._nodes]

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction | Qt.DropAction.CopyAction
