"""The order of turns, with now and next. A click picks a target, and a drag settles a tie."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPoint, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
)
from PySide6.QtWidgets import QApplication, QListWidget, QStyledItemDelegate, QStyleOptionViewItem

from tracker.games.d20.order import turn_order, up_next
from tracker.games.d20.state import D20Scene
from tracker.games.d20.turns import Reorder
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.form_picks import FormPicks
from ui.style import theme
from ui.widgets import (
    RIGHT,
    chip_width,
    key_cap_width,
    paint_bar,
    paint_box,
    paint_chip,
    paint_key_cap,
    paint_name,
    paint_text,
    plain_tip,
    text_width,
)
from ui.widgets.drag_label import announce_drop, run_drag, withdraw_drop
from ui.widgets.layouts import viewport_of

_HEIGHTS = {False: 23, True: 32}
_TOTAL = 28
_ROOMY = 300
_SHORT_NAME = 12
ADDING = Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.ShiftModifier


class Turn(NamedTuple):
    who: Who
    total: int | None
    name: str
    color: int
    mark: str
    """Now, Next or nothing."""
    done: bool
    health: tuple[int, int] | None
    states: tuple[str, ...]

    def __str__(self) -> str:
        health = self.health and f"{self.health[0]}/{self.health[1]} HP"
        return ", ".join(filter(None, (f"{self.total} {self.name}", self.mark, health, *self.states)))


def turns_of(scene: D20Scene) -> list[Turn]:
    colors, marks = scene.team_colors(), {up_next(scene): "Next", scene.table.turn: "Now"}

    def turn(who: Who) -> Turn:
        each, sheet, mark = scene[who], scene.sheet(who), marks.get(who, "")
        flags = {
            f"Dying {sheet.death_successes}✓ {sheet.death_failures}✗": sheet.status == "dying",
            sheet.shown_status.capitalize(): sheet.status == "stable" or sheet.is_out,
            "Surprised": sheet.surprised,
            "Hidden": each.hidden,
            "Concentrating": bool(sheet.concentration),
        }
        states = (*(word for word in flags if flags[word]), *(condition.text for condition in each.conditions))
        health = None if "hp" in sheet.unset else (sheet.hp, sheet.max_hp)
        done = sheet.turn in ("had", "waits") and not mark
        return Turn(who, sheet.initiative, each.name, colors[each.team], mark, done, health, states)

    return [turn(who) for who in turn_order(scene, with_current=True)]


class _Painter(QStyledItemDelegate):
    def __init__(self, view: "OrderList") -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex) -> QSize:
        return QSize(0, _HEIGHTS[self._view.wide])

    def paint(
        self, painter: QPainter, option: QStyleOptionViewItem, index: QModelIndex | QPersistentModelIndex
    ) -> None:
        view, t = self._view, theme.tokens()
        turn, box = view.turns[index.row()], QRectF(option.rect).adjusted(0, 1, -2, -1)
        aimed = turn.who in view.targets
        fill = theme.wash("accent") if turn.mark == "Now" else t.hover if aimed or turn.who == view.hovered else None
        if fill or aimed:
            paint_box(painter, box, 6, fill, t.text if aimed else None)
        px, middle = 15 if view.wide else 13, box.center().y()
        total = QRectF(box.left(), box.top(), _TOTAL, box.height())
        paint_text(painter, total, str(turn.total), t.muted if turn.done else t.text, theme.font(px - 1, True), RIGHT)
        left, right = total.right() + 9, box.right() - 4
        if turn.who in view.pointed:
            paint_key_cap(painter, right, middle, "Space", t.text)
            right -= key_cap_width("Space")
        elif tag := view.chances.get(turn.who) or turn.mark:
            right -= chip_width("", tag, 11)
            paint_chip(painter, right, middle, "", tag, "accent" if tag == "Now" else "plain", 11)
        roomy = box.width() > _ROOMY
        if roomy:
            right = box.right() - 56
            if turn.health:
                figures = QRectF(right - 64, box.top(), 64, box.height())
                paint_text(painter, figures, "{}/{}".format(*turn.health), t.muted, theme.font(13), RIGHT)
                right = figures.left()
        font, hurt = theme.font(px, not turn.done), turn.health and turn.health[0] < turn.health[1]
        width = min(text_width(turn.name, font), right - left - 3)
        paint_name(painter, QRectF(left, box.top(), width, box.height()), turn.name, theme.team_color(turn.color), font)
        if turn.health and hurt and not (roomy or aimed):
            paint_bar(painter, QRectF(left, box.bottom() - 2, 56, 2), turn.health[0] / turn.health[1])
        left += width + 6
        for state in turn.states:
            if roomy:
                left += paint_chip(painter, left, middle, "", state, "warn", 11, right - left) + 3
            elif right > left:
                paint_text(painter, QRectF(left, box.top(), right - left, box.height()), state, t.warn, theme.font(11))
                left += text_width(state, theme.font(11)) + 5


class OrderList(QListWidget):
    picked = Signal(object, bool)
    """Who was clicked, and whether with Ctrl or Shift."""
    hovered_changed = Signal()
    menu_wanted = Signal(object, QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.turns: list[Turn] = []
        self.targets: Sequence[Who] = ()
        self.chances: Mapping[Who, str] = {}
        self.pointed: Sequence[Who] = ()
        self.hovered: Who | None = None
        self.wide = False
        self._pressed: tuple[Who, QPoint] | None = None
        self.setAccessibleName("Order of turns")
        self.setItemDelegate(_Painter(self))
        self.setUniformItemSizes(True)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self._for_forms = FormPicks(self, session)
        self.setVerticalScrollMode(QListWidget.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QListWidget { background: transparent; border: none; padding: 0; }")
        self.setMouseTracking(True)
        self.setAcceptDrops(True)
        viewport_of(self).setCursor(Qt.CursorShape.PointingHandCursor)

    def minimumSizeHint(self) -> QSize:
        return QSize(120, _HEIGHTS[False])

    def sizeHint(self) -> QSize:
        return self.minimumSizeHint()

    def show_turns(self, scene: D20Scene, wide: bool) -> None:
        before, self.turns = self.turns, turns_of(scene)
        while self.count() > len(self.turns):
            self.takeItem(self.count() - 1)
        self.addItems([""] * (len(self.turns) - self.count()))
        for place, turn in enumerate(self.turns):
            if before[place : place + 1] != [turn]:
                self.item(place).setText(str(turn))
                self.item(place).setToolTip(plain_tip(str(turn)) if turn.states or len(turn.name) > _SHORT_NAME else "")
        if wide != self.wide:
            self.wide = wide
            self.reset()
        if [turn.who for turn in before if turn.mark == "Now"] != [t.who for t in self.turns if t.mark == "Now"]:
            for mark in ("Next", "Now"):
                self.bring_into_sight(next((turn.who for turn in self.turns if turn.mark == mark), None))
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """The panel moves the target with the arrows, and has a use for the letters."""
        event.ignore()

    def show_aim(self, targets: Sequence[Who], chances: Mapping[Who, str], pointed: Sequence[Who] = ()) -> None:
        """`pointed` are those whom Space would put into the area, or take out."""
        if (targets, chances, pointed) != (self.targets, self.chances, self.pointed):
            self.targets, self.chances, self.pointed = targets, chances, pointed
            self.viewport().update()

    def bring_into_sight(self, who: Who | None) -> None:
        for place, turn in enumerate(self.turns):
            if turn.who == who:
                self.scrollToItem(self.item(place))

    def _who_at(self, point: QPoint) -> Who | None:
        index = self.indexAt(point)
        return self.turns[index.row()].who if index.isValid() else None

    # The mouse

    def _hover(self, who: Who | None) -> None:
        if who != self.hovered:
            self.hovered = who
            self.viewport().update()
            self.hovered_changed.emit()

    def viewportEvent(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Leave:
            self._hover(None)
        return super().viewportEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        who, self._pressed = self._who_at(point), None
        if who is not None and event.button() == Qt.MouseButton.LeftButton:
            self._pressed = (who, point)
        elif who is not None and event.button() == Qt.MouseButton.RightButton:
            self.menu_wanted.emit(who, event.globalPosition().toPoint())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second click must not take a target out of an area again."""

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        point, session = event.position().toPoint(), self._session
        self._hover(self._who_at(point))
        if self._pressed and (point - self._pressed[1]).manhattanLength() > QApplication.startDragDistance():
            who, self._pressed = self._pressed[0], None
            if who in session.scene:
                run_drag(self, session.to_mime([who]), session.scene.name(who), "Drop among equal totals")

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed[0] == self._who_at(event.position().toPoint()) and not self._for_forms.takes(pressed[0]):
            self.picked.emit(pressed[0], bool(event.modifiers() & ADDING))

    # Drops

    def _drop(self, event: QDropEvent) -> tuple[Reorder | None, str]:
        scene, ids = self._session.scene, self._session.from_mime(event.mimeData())
        over, order = self._who_at(event.position().toPoint()), [turn.who for turn in self.turns]
        if len(ids) != 1 or ids[0] not in order or over is None or over == ids[0]:
            return None, ""
        who, total = ids[0], scene.sheet(ids[0]).initiative
        if scene.sheet(over).initiative != total:
            return None, "Only equal totals can change places."
        if order.index(over) < order.index(who):
            return Reorder(who, over), f"{scene.name(who)} goes before {scene.name(over)}"
        later = [each for each in order[order.index(over) + 1 :] if scene.sheet(each).initiative == total]
        return Reorder(who, later[0] if later else None), f"{scene.name(who)} goes after {scene.name(over)}"

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        event.setAccepted(bool(self._session.from_mime(event.mimeData())))

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        announce_drop(self.viewport(), event, self._drop(event)[1])
        event.accept()

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        if command := self._drop(event)[0]:
            event.accept()
            self._session.do(command)
