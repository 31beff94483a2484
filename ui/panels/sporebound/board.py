"""The round, painted: the teams while cards are set, then the steps as bands."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QDrag, QHelpEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QApplication, QToolTip, QWidget

from tracker.records import Who
from tracker.rules.sporebound.actions import describe
from tracker.rules.sporebound.hands import face
from tracker.rules.sporebound.showing import marks
from tracker.rules.sporebound.state import SporeScene, steps
from ui import theme
from ui.icons import paint_icon
from ui.kit import CENTER, paint_box, paint_card, paint_chip, paint_text, plain_tip, text_width
from ui.session import Session

_TILE_HEIGHT = 42
_NARROWEST_TILE = {False: 135, True: 170}
_GUTTER = 44
_HEADING = 20
_PAD = 3
_GAP = 4
_CHIP_PX = 10


class Band(NamedTuple):
    """A team with its goal, or a step with its mark."""

    members: list[Who]
    title: str = ""
    goal: str = ""
    mark: str = ""


def bands_of(scene: SporeScene) -> list[Band]:
    if not scene.table.revealed:
        teams: dict[str | None, list[Who]] = {}
        for each in scene:
            if each.sheet.status == "up" or each.sheet.turn == "set":
                teams.setdefault(each.team, []).append(each.id)
        return [Band(ids, team.label, team.goal or "") for ids in teams.values() for team in [scene.team_of(ids[0])]]
    bands, ahead = [], ["NEXT", "NOW"]
    for members in steps(scene, ("due", "taken", "lost")).values():
        over = all(scene.sheet(who).turn != "due" for who in members)
        bands.append(Band(members, mark="done" if over else ahead.pop() if ahead else ""))
    if late := [each.id for each in scene if each.sheet.turn == "none" and each.sheet.status == "up"]:
        bands.append(Band(late, mark="WAITS"))
    return bands


def note_on(scene: SporeScene, who: Who, now: bool) -> tuple[str, str]:
    """A tile's second line, and its tone."""
    sheet = scene.sheet(who)
    if sheet.status != "up":
        return sheet.status, "muted"
    if sheet.action:
        return describe(scene, who, sheet.action), "good"
    if now and sheet.turn == "due":
        return " · ".join(filter(None, ("to declare", sheet.zone))), "accent"
    return sheet.zone or "", "muted"


class Board(QWidget):
    """One widget for all tiles, so that a step costs the same with 400 combatants as with 13."""

    clicked = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.bands: list[Band] = []
        self.tiles: dict[Who, QRect] = {}
        self._boxes: list[QRect] = []
        self._cursor: Who | None = None
        self._targets: tuple[Who, ...] = ()
        self._pressed: tuple[Who, QPoint] | None = None
        self.setAccessibleName("Round board")

    def refresh(self) -> None:
        self.bands = bands_of(self._session.scene)
        self._arrange()

    def mark(self, cursor: Who | None, targets: tuple[Who, ...]) -> None:
        self._cursor, self._targets = cursor, targets
        self.setAccessibleDescription("" if cursor is None else self.summary(cursor))
        self.update()

    def summary(self, who: Who) -> str:
        """All that a tile shows, in words."""
        scene = self._session.scene
        sheet = scene.sheet(who)
        card = "no card" if sheet.turn == "none" else face(sheet.card)
        health = f"{sheet.hp}/{sheet.max_hp} HP" + (f", Defense {sheet.defense}" if sheet.defense else "")
        lines = [f"{scene.name(who)}: {card}", health, note_on(scene, who, False)[0]]
        return "\n".join(filter(None, lines + [chip.meaning for chip in marks(scene, who)]))

    def neighbor(self, who: Who, down: bool) -> Who:
        """The nearest tile in the row below or above."""
        here = self.tiles[who]
        beyond = [(w, box) for w, box in self.tiles.items() if (box.y() > here.y() if down else box.y() < here.y())]
        by_distance = sorted(beyond, key=lambda tile: (abs(tile[1].y() - here.y()), abs(tile[1].x() - here.x())))
        return by_distance[0][0] if by_distance else who

    def band_box(self, who: Who) -> QRect:
        return next(box for band, box in zip(self.bands, self._boxes, strict=True) if who in band.members)

    def _arrange(self) -> None:
        revealed = self._session.scene.table.revealed
        left, top = (_GUTTER, _PAD) if revealed else (_PAD, _HEADING)
        room = self.width() - left - _PAD
        across = max(1, room // _NARROWEST_TILE[revealed])
        self.tiles, self._boxes, y = {}, [], 0
        for band in self.bands:
            # A step of one or two has room to spell everything out.
            width = room // (min(across, len(band.members)) if revealed else across)
            for place, who in enumerate(band.members):
                line, column = divmod(place, across)
                self.tiles[who] = QRect(left + column * width, y + top + line * _TILE_HEIGHT, width, _TILE_HEIGHT)
            height = top + -(-len(band.members) // across) * _TILE_HEIGHT + _PAD
            self._boxes.append(QRect(0, y, self.width(), height))
            y += height + _GAP
        self.setMinimumHeight(max(y - _GAP, 0))
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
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
            drag = QDrag(self)
            drag.setMimeData(self._session.to_mime([who]))
            drag.setPixmap(self.grab(self.tiles.get(who, QRect(0, 0, 1, 1))))
            drag.exec(Qt.DropAction.MoveAction)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed, self._pressed = self._pressed, None
        if pressed and pressed[0] in self.tiles:
            self.clicked.emit(pressed[0])

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent):
            who = self._at(event.pos())
            QToolTip.showText(event.globalPos(), "" if who is None else plain_tip(self.summary(who)), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        scene, exposed = self._session.scene, event.rect()
        colors = scene.team_colors()
        with QPainter(self) as painter:
            if not self.bands:
                empty = "Nobody is up." if len(scene) else "Add combatants to the roster, then set their cards here."
                paint_text(painter, self.rect(), empty, theme.tokens().muted, theme.font(13), CENTER)
            for band, box in zip(self.bands, self._boxes, strict=True):
                if box.intersects(exposed):
                    self._paint_band(painter, band, box, colors[scene[band.members[0]].team])
                    for who in band.members:
                        if self.tiles[who].intersects(exposed):
                            self._paint_tile(painter, who, colors[scene[who].team], band.mark == "NOW")

    def _paint_band(self, painter: QPainter, band: Band, box: QRect, color: int) -> None:
        t, now = theme.tokens(), band.mark == "NOW"
        fill, edge = (None, t.border) if band.mark == "done" else (t.raised, t.accent_text if now else None)
        paint_box(painter, box, 8, fill, edge, 2 if now else 1)
        gutter = QRect(box.x() + 2, box.y() + _PAD, _GUTTER - 2, _TILE_HEIGHT)
        if band.title:
            line, font = QRect(box.x() + 9, box.y() + 2, box.width() - 18, _HEADING - 2), theme.font(12, True)
            paint_text(painter, line, band.title, theme.team_color(color), font)
            line.setLeft(line.left() + text_width(band.title, font) + 10)
            if line.width() > 30:
                paint_text(painter, line, band.goal, t.muted, theme.font(12))
        elif band.mark == "done":
            paint_icon(painter, gutter.adjusted(14, 0, -14, 0), "check", t.muted)
        else:
            paint_text(painter, gutter, band.mark, t.accent_text if now else t.muted, theme.font(11, True), CENTER)

    def _paint_tile(self, painter: QPainter, who: Who, color: int, now: bool) -> None:
        t, scene, box = theme.tokens(), self._session.scene, self.tiles[who]
        sheet = scene.sheet(who)
        over = sheet.turn in ("taken", "lost")
        if who == self._cursor:
            paint_box(painter, box, 6, t.hover, t.text, 1.5)
        elif who in self._targets:
            paint_box(painter, box, 6, None, t.accent_text, 1.5, dashed=True)
        card = QRect(box.x() + 5, box.y() + 4, 25, 34)
        painter.setOpacity(0.5 if over else 1)
        paint_card(painter, card, sheet.card and sheet.card.rank, sheet.card and sheet.card.suit)
        painter.setOpacity(1)
        if sheet.card is None and sheet.turn != "none":
            paint_icon(painter, card.adjusted(5, 0, -5, 0), "minus", t.muted)
        line = QRect(card.right() + 7, box.y() + 3, box.width() - 42, 18)
        health = f"{sheet.hp}+{sheet.defense}" if sheet.defense else str(sheet.hp)
        name, bold, small = scene.name(who), theme.font(13, True), theme.font(11)
        width = min(text_width(name, bold), line.width() - text_width(health, small) - 4)
        ink = t.muted if over else theme.team_color(color)
        paint_text(painter, QRect(line.x(), line.y(), width, line.height()), name, ink, bold)
        if text_width(f"{health} HP", small) <= line.width() - width - 4:
            health += " HP"
        paint_text(painter, line.adjusted(width + 4, 1, 0, 0), health, t.guard if sheet.defense else t.muted, small)
        line.translate(0, 18)
        note, tone = note_on(scene, who, now)
        chips = marks(scene, who)
        spelled = line.width() >= 85 * len(chips) + text_width(note, theme.font(12))
        for chip in chips:
            text = chip.text if spelled else f"R{sheet.escapes_after}" if chip.icon == "escape" else ""
            middle = line.center().y() + 1
            taken = paint_chip(painter, line.left(), middle, chip.icon, text, chip.tone, _CHIP_PX, line.width())
            line.setLeft(line.left() + taken + 3)
        if line.width() > 20:
            paint_text(painter, line, note, theme.tone(tone), theme.font(12))
