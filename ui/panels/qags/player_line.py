"""One player's line in the list of the round."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QContextMenuEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu, QWidget

from tracker.games.qags.plans import Acted, Unpair
from tracker.games.qags.round_list import DOING, RoundRow, in_words, short_names
from tracker.games.qags.state import Sheet
from tracker.model.records import Who
from ui.context.session import Session
from ui.panels.base import Drop, DropZone
from ui.panels.chip_menus import add_command
from ui.panels.chips import menu_under
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import RIGHT, paint_box, paint_name, paint_names, paint_text, plain_tip, text_width
from ui.widgets.kept_pictures import paint_kept

_NARROW = 300

DropOnOpponent = Callable[[Sequence[Who], Sequence[Who]], Drop | None]


class _Words(NamedTuple):
    name: str
    color: int
    name_width: int
    opponents: tuple[tuple[str, str, int], ...]
    """What is done, to whom, and the colour of their team."""
    idle: str
    turn: str
    state: str
    done: bool
    briefly: str
    """The state in a narrow line: the first of what waits for them, or else the turn."""


class PlayerLine(DropZone):
    """A click loads this player's fight, and whoever is dropped here attacks them."""

    chosen = Signal(object)

    def __init__(self, session: Session, attack: DropOnOpponent, parent: QWidget) -> None:
        super().__init__(session)
        self.setParent(parent)
        self._attack = attack
        self.row: RoundRow | None = None
        self._given: object = None
        self._words: _Words | None = None
        self.state = ""
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.dropped.connect(self._take_drop)

    def show_row(self, row: RoundRow, turn: str, done: bool, name_width: int, waiting: str) -> None:
        """`turn` is "now", "next" or empty. `waiting` is what has been typed for them and set aside."""
        scene, self.row = self._session.scene, row
        cast = [scene[who] for ids in ((row.who,), *row.told.values()) for who in ids]
        given = (row, turn, waiting, done, name_width, cast, scene.frame.teams, scene.frame.color_order)
        # Without opponents, the words may name anyone who was fought.
        if given == self._given and row.opponents:
            return
        self._given, colors = given, scene.team_colors()
        tally = [f"{verb} {amount}" for verb, amount in (("dealt", row.dealt), ("took", row.took)) if amount]
        self.state = " · ".join(filter(None, (waiting or ", ".join(tally), turn))) or "done" * done
        idle = "" if row.opponents else self._idle()
        foes = tuple((does, short_names(scene, ids), colors[scene[ids[0]].team]) for does, ids in row.told.items())
        briefly = waiting.partition(",")[0] or turn
        words = _Words(cast[0].name, colors[cast[0].team], name_width, foes, idle, turn, self.state, done, briefly)
        if words == self._words:
            return
        self._words = words
        told = f"{words.name} {in_words(scene, row.told) or idle}"
        self.setAccessibleName(", ".join(filter(None, (told, self.state))))
        self.setToolTip(plain_tip(self.accessibleName()))
        self.set_outline("accent" if turn == "now" else None)
        self.update()

    def _idle(self) -> str:
        assert self.row
        sheet: Sheet = self._session.scene.sheet(self.row.who)
        if not sheet.fights:
            return sheet.state_in_words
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
        if self._words is None:
            return
        # In two columns the tally gives way to the opponents.
        words = self._words._replace(state=self._words.briefly) if self.width() < _NARROW else self._words
        edge = "plain" if self.hasFocus() else self._outline
        with QPainter(self) as painter:
            paint_kept(painter, self.rect(), _paint_line, (words, edge, self._dashed, self.underMouse()))


def _paint_line(painter: QPainter, box: QRectF, looks: tuple[_Words, str | None, bool, bool]) -> None:
    words, edge, dashed, hovered = looks
    t, small, plain, line = theme.tokens(), theme.font(12), theme.font(13), box.adjusted(8, 0, -8, 0)
    paint_box(painter, box, 6, t.hover if hovered else t.raised, theme.tone(edge) if edge else None, 1.5, dashed)
    paint_text(painter, line, words.state, t.accent_text if words.turn == "now" else t.muted, small, RIGHT)
    line.setRight(line.right() - text_width(words.state, small) - 4)
    if words.done:
        paint_icon(painter, QRectF(line.right() - 13, 0, 13, box.height()), "check", t.good)
        line.setRight(line.right() - 17)
    name = QRectF(line.left(), 0, min(words.name_width, box.width() / 3), box.height())
    paint_name(painter, name, words.name, theme.team_color(words.color), theme.font(13, True))
    line.setLeft(name.right() + 8)
    pieces = [(words.idle, t.muted)] if words.idle else []
    for does, names, color in words.opponents:
        if not (box.width() < _NARROW and does == DOING["melee"]):
            pieces.append((f"· {does}" if pieces else does, t.muted))
        pieces.append((names, theme.team_color(color)))
    for text, ink in pieces:
        if line.width() > 16:
            paint_names(painter, line, text, ink, plain)
        line.setLeft(line.left() + text_width(text, plain) + 4)
