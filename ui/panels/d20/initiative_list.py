"""A box for each initiative total, to type down as the players call them out."""

from collections import Counter
from functools import partial
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from tracker.commands.history import Undo
from tracker.commands.roster import Set
from tracker.games.d20.state import D20Scene
from tracker.model.records import Who
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal
from tracker.text.sentences import shortened, signed
from ui.context.session import Session
from ui.style import theme
from ui.widgets import Label, NameLabel, column, row, scrolled
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.keys import type_by_position

_STEPS = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Roller(NamedTuple):
    """Someone with a total of their own, or a group that shares one."""

    ids: tuple[Who, ...]
    name: str
    players: bool


def rollers(scene: D20Scene) -> list[Roller]:
    """The players come first."""
    blocks: dict[object, list[Who]] = {}
    for each in scene:
        shares = each.group and scene.house.group_initiative == "shared" and not scene.team_of(each.id).players
        if not each.sheet.is_out:
            blocks.setdefault((each.team, each.group, each.sheet.initiative) if shares else each.id, []).append(each.id)

    groups = Counter(scene[ids[0]].group for ids in blocks.values() if ids[1:])

    def roller(ids: list[Who]) -> Roller:
        first = scene[ids[0]]
        name = f"{shortened(first.group or '', 22)} ×{len(ids)}" if ids[1:] else shortened(first.name, 26)
        if ids[1:] and groups[first.group] > 1:
            name = f"{shortened(first.name, 22)} and {len(ids) - 1} more"
        return Roller(tuple(ids), name, scene.team_of(first.id).players)

    return sorted(map(roller, blocks.values()), key=lambda each: not each.players)


class _Row(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.box, self.name, self.bonus = TextBox("Initiative"), NameLabel(role="strong"), Label(role="muted")
        self.box.setFixedWidth(64)
        self.box.setAlignment(Qt.AlignmentFlag.AlignCenter)
        type_by_position(self.box)
        self.setLayout(row(self.box, self.name, self.bonus, None, gap=10))


class InitiativeList(QWidget):
    finished = Signal()
    """Enter was pressed after the last of the players, or the last of all."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._rows: dict[tuple[Who, ...], _Row] = {}
        self._rollers: list[Roller] = []
        self._column, body = column(gap=3), QWidget()
        body.setLayout(column(self._column, None))
        self._area = scrolled(body)
        self._area.setMinimumHeight(40)
        self.setLayout(column(self._area))

    @property
    def boxes(self) -> list[TextBox]:
        return [self._rows[each.ids].box for each in self._rollers]

    def refresh(self) -> None:
        scene, before = self._session.scene, self._rollers
        self._rollers, colors = rollers(scene), scene.team_colors()
        for ids in self._rows.keys() - {each.ids for each in self._rollers}:
            gone = self._rows.pop(ids)
            gone.box.setModified(False)
            gone.hide()
            gone.deleteLater()
        for place, each in enumerate(self._rollers):
            if each.ids not in self._rows:
                self._rows[each.ids] = _Row()
                self._rows[each.ids].box.editingFinished.connect(partial(self._commit, each.ids))
            line, first = self._rows[each.ids], scene[each.ids[0]]
            if before != self._rollers:
                self._column.insertWidget(place, line)
                line.show()
            line.name.setText(each.name)
            line.name.set_color(theme.team_color(colors[first.team]))
            line.bonus.setText(f"d20 {signed(first.sheet.initiative_bonus)}" if first.sheet.initiative_bonus else "")
            line.box.setAccessibleName(f"Initiative of {each.name}")
            line.box.setPlaceholderText("Total" if scene.team_of(first.id).types_dice else "Roll")
            total = "" if first.sheet.initiative is None else str(first.sheet.initiative)
            if not line.box.isModified() and line.box.text() != total:
                line.box.setText(total)
        if before != self._rollers:
            for earlier, later in zip(self.boxes, self.boxes[1:], strict=False):
                QWidget.setTabOrder(earlier, later)

    def awaited(self, players_only: bool = False) -> TextBox | None:
        """The box to type in next."""
        rows = [(each, box) for each, box in zip(self._rollers, self.boxes, strict=True)]
        blank = [box for each, box in rows if not box.text() and (each.players or not players_only)]
        return next(iter([box for _, box in rows if box.isModified()] + blank), None)

    def box_of(self, who: Who) -> TextBox | None:
        return next((line.box for ids, line in self._rows.items() if who in ids), None)

    def go_to(self, box: TextBox) -> None:
        box.setFocus()
        box.selectAll()
        self._area.ensureWidgetVisible(box)

    def commit_all(self) -> bool:
        """Whether everything typed was taken."""
        return all(self._commit(each.ids) for each in list(self._rollers))

    def _commit(self, ids: tuple[Who, ...]) -> bool:
        session, line = self._session, self._rows.get(ids)
        if line is None or ids[0] not in session.scene or not line.box.isModified():
            return True
        try:
            total = read_cell(session.rules.fields["initiative"], line.box.text(), session.scene)
            line.box.setModified(False)
            same = total == session.scene.sheet(ids[0]).initiative
            taken = same or session.do(Set(ids, {"initiative": total}))
        except Refusal as refusal:
            session.refused.emit(refusal, None)
            taken = False
        line.box.setModified(not taken)
        line.box.set_invalid(not taken)
        return taken

    def keyPressEvent(self, event: QKeyEvent) -> None:
        boxes = self.boxes
        place = next((place for place, box in enumerate(boxes) if box.hasFocus()), None)
        step = _STEPS.get(Qt.Key(event.key()))
        if place is None:
            super().keyPressEvent(event)
        elif event.key() == Qt.Key.Key_Escape and self._session.fight.pending:
            self._session.do(Undo())
        elif event.key() == Qt.Key.Key_Escape and boxes[place].isModified():
            boxes[place].setModified(False)
            boxes[place].set_invalid(False)
            self.refresh()
        elif step:
            self.go_to(boxes[max(0, min(len(boxes) - 1, place + step))])
        elif not is_enter(event):
            super().keyPressEvent(event)
        elif boxes[place].isModified():
            boxes[place].selectAll()
        elif [each.players for each in self._rollers[place + 1 : place + 2]] == [self._rollers[place].players]:
            self.go_to(boxes[place + 1])
        else:
            self.finished.emit()
