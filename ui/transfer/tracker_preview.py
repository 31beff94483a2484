"""Another tracker's file before it is imported: the things in it to tick, and who would join."""

from functools import partial
from typing import Any

from PySide6.QtCore import QAbstractTableModel, Qt
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QTableView, QWidget

from tracker.commands.enlist import Recruit
from tracker.model.fields import Field
from tracker.scene.scene import AnyBaseRules
from tracker.text.sentences import fold
from tracker.transfer.import_plan import ImportPlan, Progress, for_encounter
from tracker.transfer.trackers.creature import Pickable, TrackerFile
from tracker.transfer.trackers.recruiting import plan_for_encounter, plan_for_library
from ui.context.session import Session
from ui.context.tasks import Turns, each_in_turns
from ui.transfer.preview import ImportPreview, Planner
from ui.transfer.progress import Tell
from ui.transfer.table_view import PreviewTable
from ui.widgets import Button, Label, column, plain_tip, row, scrolled
from ui.widgets.entry import TextBox
from ui.widgets.item_models import ROOT, Index

_ROLE = Qt.ItemDataRole
_TEXT_ROLES = (_ROLE.DisplayRole, _ROLE.ToolTipRole)
_CHECKED, _UNCHECKED = Qt.CheckState.Checked, Qt.CheckState.Unchecked
_SHOWN_FIELDS = ("name", "team", "hp", "ac", "initiative", "alias", "hidden", "conditions")
_NOT_IN_THE_DETAILS = ("name", "team", "max_hp", "notes")
_LIST_WIDTH = 300


def _in_words(recruit: Recruit, field: Field) -> str:
    value = recruit.fields.get(field.name)
    most = recruit.fields.get(f"max_{field.name}")
    if field.name == "name" and recruit.count:
        return f"{recruit.count} × {value}"
    if most is not None:
        return str(most) if value in (None, most) else f"{value}/{most}"
    if isinstance(value, dict):
        return ", ".join(f"{name.capitalize()} {number:+}" for name, number in value.items())
    if isinstance(value, list | tuple):
        return ", ".join(each["text"] if isinstance(each, dict) else str(each) for each in value)
    return "yes" if value is True else "" if value is None else str(value)


def _sheet_in_words(recruit: Recruit, rules: AnyBaseRules) -> str:
    """All that was read of one creature, to be checked against its source."""
    figures, lists = [], []
    for name, field in rules.fields.items():
        if name in recruit.fields and name not in _NOT_IN_THE_DETAILS and (words := _in_words(recruit, field)):
            if name == "actions":
                lists += recruit.fields[name]
            elif field.many or field.kind == "numbers":
                lists.append(f"{field.label}: {words}")
            else:
                figures.append(f"{field.label} {words}".replace(" ", "\N{NO-BREAK SPACE}"))
    return "\n".join(filter(None, ("  ·  ".join(figures), *lists)))


class _Newcomers(QAbstractTableModel):
    """Those who would join, in the columns that any of them has a value for."""

    def __init__(self, rules: AnyBaseRules, parent: QWidget) -> None:
        super().__init__(parent)
        self._rules = rules
        self.recruits: tuple[Recruit, ...] = ()
        self._fields: list[Field] = []

    def show(self, recruits: tuple[Recruit, ...]) -> None:
        self.beginResetModel()
        given = {name for each in recruits for name in each.fields}
        self.recruits, self._fields = recruits, [self._rules.fields[name] for name in _SHOWN_FIELDS if name in given]
        self.endResetModel()

    def rowCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self.recruits)

    def columnCount(self, parent: Index = ROOT) -> int:
        return 0 if parent.isValid() else len(self._fields)

    def data(self, index: Index, role: int = _ROLE.DisplayRole) -> Any:
        if role not in _TEXT_ROLES or not index.isValid():
            return None
        text = _in_words(self.recruits[index.row()], self._fields[index.column()])
        return text[:200] if role == _ROLE.DisplayRole else plain_tip(text[:1000])

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _ROLE.DisplayRole) -> Any:
        across = orientation == Qt.Orientation.Horizontal and 0 <= section < len(self._fields)
        return self._fields[section].label if across and role == _ROLE.DisplayRole else None


def _height_of(table: QTableView) -> int:
    """With no room to spare below its rows, so that the details follow them."""
    rows = min(table.model().rowCount(), 100) * table.verticalHeader().defaultSectionSize()
    return rows + table.horizontalHeader().sizeHint().height() + table.horizontalScrollBar().sizeHint().height() + 4


class _TickList(QListWidget):
    """A click anywhere on a row ticks it."""

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if item := self.itemAt(event.position().toPoint()):
            self.setCurrentItem(item)
            item.setCheckState(_UNCHECKED if item.checkState() == _CHECKED else _CHECKED)

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """The first of the two clicks has ticked it already."""


class TrackerPreview(ImportPreview):
    def __init__(self, session: Session, source: str, file: TrackerFile, parent: QWidget) -> None:
        super().__init__(session, source, parent)
        self._file = file
        self.things, self.search = _TickList(), TextBox("Find in the file", "Find, such as goblin")
        self.things.setAccessibleName("What to import")
        self.things.setUniformItemSizes(True)
        self.things.setSpacing(3)
        self.things.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.every, self.none = Button("Tick all shown"), Button("Tick none")
        chooser = QWidget(self)
        chooser.setFixedWidth(_LIST_WIDTH)
        chooser.setLayout(column(self.search, row(self.every, self.none), self.things, gap=6))
        chooser.setVisible(len(file.pickables) > 1)
        self.newcomers, self.table = _Newcomers(session.rules, self), PreviewTable("Who would join")
        self._set_up_table()
        self._invitation = Label("Tick an encounter, a party or creatures to see who would join.", "muted")
        self._invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._heading, self.details = Label(role="title"), Label(wrap=True)
        self.details.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._joining = QWidget(self)
        joining = column(self.table, self._heading, scrolled(self.details), gap=6)
        joining.setStretch(0, 1)
        joining.setStretch(2, 1)
        self._joining.setLayout(joining)
        sides = row(chooser, self._joining, self._invitation, gap=12)
        for place in (1, 2):
            sides.setStretch(place, 1)
        self.body.addLayout(sides, 1)
        self.hint.setText(f"Read as {file.program}.")
        self.search.textChanged.connect(self._filter)
        self.every.clicked.connect(lambda: self._tick_all(True))
        self.none.clicked.connect(lambda: self._tick_all(False))
        (self.add if file.is_one_list else self.things).setFocus()

    def prepare(self, tell: Tell) -> Turns[None]:
        yield from each_in_turns(self._file.pickables, self._list)
        self.things.itemChanged.connect(self.replan)
        yield from super().prepare(tell)

    def _list(self, thing: Pickable) -> None:
        whole = self._file.is_one_list
        item = QListWidgetItem(thing.name if whole else f"{thing.name}  ·  {thing.summary}", self.things)
        item.setToolTip(plain_tip(item.text()))
        item.setCheckState(_CHECKED if whole else _UNCHECKED)

    def _set_up_table(self) -> None:
        self.table.setModel(self.newcomers)
        self.table.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.table.selectionModel().currentRowChanged.connect(self._show_details)
        self.table.verticalHeader().hide()
        header = self.table.horizontalHeader()
        header.setDefaultAlignment(Qt.AlignmentFlag.AlignLeft)
        header.setStretchLastSection(True)
        header.setResizeContentsPrecision(30)

    def _show_details(self) -> None:
        index = self.table.currentIndex()
        recruit = self.newcomers.recruits[index.row()] if index.isValid() else None
        self._heading.setText(recruit.name if recruit else "")
        self.details.setText(_sheet_in_words(recruit, self.session.rules) if recruit else "")

    def _items(self) -> list[QListWidgetItem]:
        return [self.things.item(place) for place in range(self.things.count())]

    def _filter(self, text: str) -> None:
        for item in self._items():
            item.setHidden(fold(text) not in fold(item.text()))

    def _tick_all(self, wanted: bool) -> None:
        self.things.blockSignals(True)
        for item in self._items():
            if not (wanted and item.isHidden()):
                item.setCheckState(_CHECKED if wanted else _UNCHECKED)
        self.things.blockSignals(False)
        self.replan()

    def _picked(self) -> list[Pickable]:
        ticks = (item.checkState() == _CHECKED for item in self._items())
        return [each for each, ticked in zip(self._file.pickables, ticks, strict=True) if ticked]

    def head_count(self) -> int:
        return sum(len(each.creatures) for each in self._picked())

    def encounter_planner(self) -> Planner:
        file, picked, scene, known = self._file, self._picked(), self.session.scene, self.known

        def plan(progress: Progress) -> ImportPlan:
            if not picked:
                return ImportPlan(remarks=file.remarks)
            return for_encounter(plan_for_encounter(file, picked, scene, known, progress), scene)

        return plan

    def show_plan(self, plan: ImportPlan) -> None:
        picked = self._picked()
        self.newcomers.show(plan.recruits)
        for place in range(self.newcomers.columnCount() - 1):
            self.table.resizeColumnToContents(place)
            self.table.setColumnWidth(place, min(self.table.columnWidth(place) + 12, 220))
        self.table.setCurrentIndex(self.newcomers.index(0, 0))
        self._show_details()
        self.table.setMaximumHeight(_height_of(self.table))
        self._joining.setVisible(bool(picked))
        self._invitation.setVisible(not picked)
        self.keep.setText("Save to the library" if picked else "Save all to the library")
        super().show_plan(plan)

    def library_planner(self) -> Planner:
        picked = self._picked() or self._file.pickables
        return partial(plan_for_library, self._file, picked, self.session.rules, self.known)
