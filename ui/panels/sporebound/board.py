"""The round, painted: the teams while cards are set, then the steps as bands."""

from collections.abc import Collection, Hashable, Iterator

from PySide6.QtCore import QEvent, QMargins, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QDragEnterEvent,
    QDragLeaveEvent,
    QDragMoveEvent,
    QDropEvent,
    QHelpEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QScrollArea, QToolTip, QWidget

from tracker.engine.regained_turns import unplayed_turns
from tracker.games.sporebound.hands import face, step_of
from tracker.model.records import Who
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.panels.base import Drop
from ui.panels.form_picks import FormPicks
from ui.panels.sporebound.attacking import drop_attack
from ui.panels.sporebound.bands import GUTTER, HEADING, BoardBand, arrange, bands_of
from ui.panels.sporebound.tiles import chips_of, looks_of, note_on, paint_tile
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, paint_box, paint_text, plain_tip, text_width
from ui.widgets.drag_label import announce_drop, run_drag, withdraw_drop

_MOST_SPOKEN = 12
# Letters and chips may reach a little beyond a low tile.
_SPILL = QMargins(0, 1, 0, 1)

_Part = tuple[QRect, Hashable]
"""Where a band or a tile is, and all that its painting depends on."""


class RoundBoard(QWidget):
    """One widget for all tiles, so that a step costs the same with 400 combatants as with 13."""

    clicked = Signal(int)
    menu_wanted = Signal(int, QPoint)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.bands: list[BoardBand] = []
        self.tiles: dict[Who, QRect] = {}
        self._boxes: list[QRect] = []
        self.regained: Collection[Who] = ()
        self._cursor: Who | None = None
        self._targets: tuple[Who, ...] = ()
        self._pressed: tuple[Who, QPoint] | None = None
        self._room = 0
        self._shown: set[_Part] = set()
        self.setAcceptDrops(True)
        self._asked = ""
        self.setAccessibleName("Round board")
        self._for_forms = FormPicks(self, session)

    def refresh(self) -> None:
        """Follow it with `mark`, which repaints."""
        self.regained = unplayed_turns(self._session.fight).keys()
        self.bands = bands_of(self._session.scene, self.regained)
        self.setAccessibleDescription("\n".join(map(self._band_in_words, self.bands)))
        self._arrange()

    def mark(self, cursor: Who | None, targets: tuple[Who, ...], asked: str) -> None:
        """Ring the cursor and the targets."""
        self._cursor, self._targets, self._asked = cursor, targets, asked
        self._repaint_changes()

    @property
    def spoken(self) -> str:
        """Tiles are only paint, so a screen reader is told of the marked ones, on a line each."""
        marked = self._targets[:_MOST_SPOKEN] or (() if self._cursor is None else (self._cursor,))
        return "\n".join((self._asked, *(self.summary(who).replace("\n", ", ") for who in marked)))

    def _parts_within(self, area: QRect) -> Iterator[_Part]:
        scene = self._session.so_far
        colors = scene.team_colors()
        for band, box in zip(self.bands, self._boxes, strict=True):
            if not box.intersects(area):
                continue
            first, now = band.members[0], band.mark == "NOW"
            gutter = self.tiles[first].y(), self.tiles[first].height()
            yield box, (band.title, band.goal, band.mark, colors[scene[first].team], gutter)
            for who in band.members:
                if self.tiles[who].intersects(area):
                    ring = who == self._cursor, who in self._targets
                    yield (
                        self.tiles[who],
                        (looks_of(scene, who, self._call_to(who, now)), colors[scene[who].team], ring),
                    )

    def _call_to(self, who: Who, now: bool) -> str:
        """What the GM is waiting for from them, if anything."""
        if who in self.regained:
            return "gets a turn back"
        sheet = self._session.scene.sheet(who)
        return "to declare" if now and sheet.turn == "due" and not sheet.action else ""

    def _repaint_changes(self) -> None:
        """A step changes few tiles. Those out of sight are painted when they are scrolled to."""
        before, self._shown = self._shown, set(self._parts_within(QRect(0, -self.y(), self.width(), self._room)))
        for box, _ in before ^ self._shown:
            self.update(box + _SPILL)
        if not (before and self._shown):
            self.update()

    def moveEvent(self, event: QMoveEvent) -> None:
        """Scrolling shows parts that were not noted."""
        self._shown = set()

    def _band_in_words(self, band: BoardBand) -> str:
        scene = self._session.scene
        names = listing(map(scene.name, band.members), most=_MOST_SPOKEN)
        if band.title or band.mark == "LATE":
            return f"{band.title or 'Without a turn'}: {names}"
        step = f"Step {step_of(scene.sheet(band.members[0]).card)}"
        return f"{step}, {band.mark.lower()}: {names}" if band.mark else f"{step}: {names}"

    def summary(self, who: Who) -> str:
        """All that a tile shows, in words."""
        scene = self._session.so_far
        sheet = scene.sheet(who)
        card = "no card" if sheet.turn == "none" else face(sheet.card)
        health = f"{sheet.hp}/{sheet.max_hp} HP" + (f", Defense {sheet.defense}" if sheet.defense else "")
        lines = [f"{scene.name(who)}: {card}", health, note_on(scene, who, self._call_to(who, False))[0]]
        return "\n".join(filter(None, lines + [chip.meaning for chip in chips_of(scene, who)]))

    def tile_after(self, who: Who | None, way: int, sideways: bool) -> Who:
        """Where an arrow key leads. `way` is 1 for right or down, and -1 for left or up."""
        order = list(self.tiles)
        if who is None or who not in self.tiles:
            return order[0 if way > 0 else -1]
        return order[(order.index(who) + way) % len(order)] if sideways else self._neighbor(who, down=way > 0)

    def _neighbor(self, who: Who, down: bool) -> Who:
        """The nearest tile in the row below or above."""
        here, band, way = self.tiles[who], self._box_of(who), 1 if down else -1
        column = ((other, box) for other, box in self.tiles.items() if band.left() <= box.x() <= band.right())
        beyond = [(other, box) for other, box in column if (box.y() - here.y()) * way > 0]
        if beyond:
            return min(beyond, key=lambda tile: (abs(tile[1].y() - here.y()), abs(tile[1].x() - here.x())))[0]
        # At the end of a column, play goes on in the other.
        order = list(self.tiles)
        return order[min(max(order.index(who) + way, 0), len(order) - 1)]

    def _box_of(self, who: Who) -> QRect:
        return next(box for band, box in zip(self.bands, self._boxes, strict=True) if who in band.members)

    def keep_in_view(self, area: QScrollArea) -> None:
        """Scroll to the cursor's band, or to its tile if the band is too tall."""
        who, bar, room = self._cursor, area.verticalScrollBar(), area.viewport().height()
        if who is None or who not in self.tiles:
            return
        box = self._box_of(who)
        if box.height() > room:
            box = self.tiles[who]
        elif self._session.scene.table.revealed:
            # The next step shows as well, where there is room.
            box = box.adjusted(0, 0, 0, min(self.tiles[who].height() + 8, room - box.height()))
        bar.setValue(min(max(bar.value(), box.bottom() + 1 - room), box.top()))

    def fit_into(self, height: int) -> None:
        if height != self._room:
            self._room, self._shown = height, set()
            self._arrange()
            self.update()

    def _arrange(self) -> None:
        self._boxes, self.tiles = arrange(self.bands, self.width(), self._room)
        self.setMinimumHeight(max((box.bottom() + 1 for box in self._boxes), default=0))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._shown = set()
        if event.size().width() != event.oldSize().width():
            self._arrange()

    def _at(self, point: QPoint) -> Who | None:
        return next((who for who, box in self.tiles.items() if box.contains(point)), None)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        who = self._at(point) if event.button() == Qt.MouseButton.LeftButton else None
        self._pressed = None if who is None else (who, point)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is None:
            return
        who, start = self._pressed
        if (event.position().toPoint() - start).manhattanLength() > 2 * QApplication.startDragDistance():
            self._pressed = None
            if who in self.tiles:
                run_drag(self, self._session.to_mime([who]), self._session.scene.name(who))

    def _drop_at(self, event: QDropEvent) -> Drop:
        ids, target = self._session.from_mime(event.mimeData()), self._at(event.position().toPoint())
        return Drop("") if not ids or target is None or target in ids else drop_attack(self._session, ids, (target,))

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._session.from_mime(event.mimeData()):
            event.acceptProposedAction()

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        announce_drop(self, event, self._drop_at(event).label)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        withdraw_drop(self)

    def dropEvent(self, event: QDropEvent) -> None:
        withdraw_drop(self)
        if run := self._drop_at(event).run:
            event.acceptProposedAction()
            run()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed[0] in self.tiles and not self._for_forms.takes(pressed[0]):
            self.clicked.emit(pressed[0])

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        if (who := self._at(event.pos())) is not None:
            self.menu_wanted.emit(who, event.globalPos())

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            who = self._at(event.pos())
            QToolTip.showText(event.globalPos(), "" if who is None else plain_tip(self.summary(who)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, exposed = self._session.scene, event.region()
        colors = scene.team_colors()
        with QPainter(self) as painter:
            if not self.bands:
                empty = "Nobody is up." if len(scene) else "Add combatants to the roster, then set their cards here."
                paint_text(painter, self.rect(), empty, theme.tokens().muted, theme.font(13), CENTER)
            for band, box in zip(self.bands, self._boxes, strict=True):
                if exposed.intersects(box):
                    self._paint_band(painter, band, box, colors[scene[band.members[0]].team])
                    for who in band.members:
                        if exposed.intersects(self.tiles[who] + _SPILL):
                            self._paint_tile(painter, who, colors[scene[who].team], band.mark == "NOW")

    def _paint_band(self, painter: QPainter, band: BoardBand, box: QRect, color: int) -> None:
        t, now = theme.tokens(), band.mark == "NOW"
        fill, edge = (None, t.border) if band.mark == "done" else (t.raised, t.accent_text if now else None)
        paint_box(painter, box, 8, fill, edge, 2 if now else 1)
        gutter = QRect(box.x() + 2, self.tiles[band.members[0]].y(), GUTTER - 2, self.tiles[band.members[0]].height())
        if band.title:
            line, font = QRect(box.x() + 9, box.y() + 5, box.width() - 18, HEADING - 7), theme.font(12, True)
            paint_text(painter, line, band.title, theme.team_color(color), font)
            line.setLeft(line.left() + text_width(band.title, font) + 10)
            if line.width() > 30:
                paint_text(painter, line, band.goal, t.muted, theme.font(12))
        elif band.mark == "done":
            paint_icon(painter, gutter.adjusted(12, 0, -12, 0), "check", t.muted)
        else:
            paint_text(painter, gutter, band.mark, t.accent_text if now else t.muted, theme.font(11, True), CENTER)

    def _paint_tile(self, painter: QPainter, who: Who, color: int, now: bool) -> None:
        t, scene, box = theme.tokens(), self._session.so_far, self.tiles[who]
        if who == self._cursor:
            paint_box(painter, box, 6, t.hover, t.text, 1.5)
        elif who in self._targets:
            paint_box(painter, box, 6, None, t.accent_text, 1.5, dashed=True)
        paint_tile(painter, scene, who, box, color, self._call_to(who, now))
