"""One player's line in the list of the round."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.games.qags.plans import Acted, Unpair
from tracker.games.qags.round_list import DOING, RoundRow, in_words, short_names
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.base import Drop, DropZone
from ui.panels.chip_menus import add_command
from ui.panels.chips import menu_under
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import RIGHT, paint_box, paint_text, plain_tip, text_width

_NARROW = 300

DropOnOpponent = Callable[[Sequence[Who], Sequence[Who]], Drop | None]


class PlayerLine(DropZone):
    """A click loads this player's fight, and whoever is dropped here attacks them."""

    chosen = Signal(object)

    def __init__(self, session: Session, attack: DropOnOpponent, parent: QWidget) -> None:
        super().__init__(session)
        self.setParent(parent)
        self._attack = attack
        self.row: RoundRow | None = None
        self._looks: object = None
        self.state, self._turn, self._done, self._name_width = "", "", False, 0
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.dropped.connect(self._take_drop)

    def show_row(self, row: RoundRow, turn: str, done: bool, name_width: int) -> None:
        """`turn` is "now", "next" or empty."""
        scene, self.row, self._done, self._name_width = self._session.scene, row, done, name_width
        self._turn = turn
        tally = [f"{verb} {amount}" for verb, amount in (("dealt", row.dealt), ("took", row.took)) if amount]
        self.state = " · ".join(filter(None, (", ".join(tally), turn))) or "done" * done
        words = f"{scene.name(row.who)} {in_words(scene, row.opponents) or self._idle()}"
        colors = scene.team_colors()
        everyone = (row.who, *(ids[0] for ids in row.opponents.values()))
        looks = (words, self.state, done, name_width, [colors[scene[who].team] for who in everyone])
        if looks == self._looks:
            return
        self._looks = looks
        self.setAccessibleName(", ".join(filter(None, (words, self.state))))
        self.setToolTip(plain_tip(self.accessibleName()))
        self.set_outline("accent" if turn == "now" else None)
        self.update()

    def _idle(self) -> str:
        assert self.row
        sheet = self._session.scene.sheet(self.row.who)
        if sheet.status != "up":
            return f"is {sheet.status}"
        if sheet.declaration:
            return f"declares “{sheet.declaration}”"
        scene = self._session.scene
        fought = [who for who in sheet.fought if who in scene]
        return f"fought {short_names(scene, fought)}" if fought else "has acted" if sheet.acted else "has no opponent"

    def _drop(self, ids: Sequence[Who]) -> Drop | None:
        return self._attack(ids, (self.row.who,)) if self.row else None

    def drop_label(self, ids: Sequence[Who]) -> str:
        return drop.label if (drop := self._drop(ids)) else ""

    def _take_drop(self, ids: Sequence[Who]) -> None:
        if (drop := self._drop(ids)) and drop.run:
            drop.run()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if (
            self.row
            and event.button() == Qt.MouseButton.LeftButton
            and self.rect().contains(event.position().toPoint())
        ):
            self.chosen.emit(self.row.who)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if self.row and event.key() == Qt.Key.Key_Space:
            self.chosen.emit(self.row.who)
        else:
            super().keyPressEvent(event)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu_under(self, self._fill)

    def _fill(self, menu: QMenu) -> None:
        assert self.row
        session, ids = self._session, (self.row.who,)
        started = session.scene.sheet(ids[0]).started
        add_command(menu, session, "Take the tick back" if started else "Did something else", Acted(ids, not started))
        for other in list(dict.fromkeys(who for each in self.row.opponents.values() for who in each))[:10]:
            starts = any(other in each.targets for each in session.scene.sheet(ids[0]).pairings)
            command = Unpair(ids, other) if starts else Unpair((other,), ids[0])
            add_command(menu, session, f"Break off with {session.scene.name(other)[:40]}", command)

    def paintEvent(self, event: QPaintEvent) -> None:
        t, scene, row = theme.tokens(), self._session.scene, self.row
        if row is None or row.who not in scene:
            return
        colors, small, plain = scene.team_colors(), theme.font(12), theme.font(13)
        line = QRectF(self.rect()).adjusted(8, 0, -8, 0)
        with QPainter(self) as painter:
            edge = t.text if self.hasFocus() else theme.tone(self._outline) if self._outline else None
            paint_box(painter, self.rect(), 6, t.hover if self.underMouse() else t.raised, edge, 1.5, self._dashed)
            # In two columns the tally gives way to the opponents.
            narrow = self.width() < _NARROW
            state = self._turn if narrow else self.state
            paint_text(painter, line, state, t.accent_text if self._outline else t.muted, small, RIGHT)
            line.setRight(line.right() - text_width(state, small) - 4)
            if self._done:
                paint_icon(painter, QRectF(line.right() - 13, 0, 13, self.height()), "check", t.good)
                line.setRight(line.right() - 17)
            name = QRectF(line.left(), 0, min(self._name_width, self.width() / 3), self.height())
            paint_text(
                painter, name, scene.name(row.who), theme.team_color(colors[scene[row.who].team]), theme.font(13, True)
            )
            line.setLeft(name.right() + 8)
            pieces = [] if row.opponents else [(self._idle(), t.muted)]
            for words, ids in row.opponents.items():
                if not (narrow and words == DOING["melee"]):
                    pieces.append((f"· {words}" if pieces else words, t.muted))
                pieces.append((short_names(scene, ids), theme.team_color(colors[scene[ids[0]].team])))
            for text, ink in pieces:
                if line.width() > 16:
                    paint_text(painter, line, text, ink, plain)
                line.setLeft(line.left() + text_width(text, plain) + 4)
