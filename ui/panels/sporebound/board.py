"""The round, painted: the teams while cards are set, then the steps as bands."""

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QDrag,
    QHelpEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
)
from PySide6.QtWidgets import QApplication, QScrollArea, QToolTip, QWidget

from tracker.games.sporebound.actions import describe
from tracker.games.sporebound.hands import face, step_of
from tracker.games.sporebound.state import SporeScene
from tracker.games.sporebound.views import marks
from tracker.model.records import Who
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.panels.sporebound.bands import GUTTER, HEADING, BoardBand, arrange, bands_of
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, chip_width, paint_box, paint_card, paint_chip, paint_text, plain_tip, text_width

_CHIP_PX = 10
_MOST_SPOKEN = 12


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


class RoundBoard(QWidget):
    """One widget for all tiles, so that a step costs the same with 400 combatants as with 13."""

    clicked = Signal(int)

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self.bands: list[BoardBand] = []
        self.tiles: dict[Who, QRect] = {}
        self._boxes: list[QRect] = []
        self._cursor: Who | None = None
        self._targets: tuple[Who, ...] = ()
        self._pressed: tuple[Who, QPoint] | None = None
        self.spoken = ""
        """What a screen reader was last told."""
        self.setAccessibleName("Round board")

    def refresh(self) -> None:
        self.bands = bands_of(self._session.scene)
        self.setAccessibleDescription("\n".join(map(self._band_in_words, self.bands)))
        self._arrange()

    def mark(self, cursor: Who | None, targets: tuple[Who, ...], asked: str) -> None:
        """Ring the cursor and the targets. Tiles are only paint, so a screen reader is told of the marked ones."""
        self._cursor, self._targets = cursor, targets
        marked = targets[:_MOST_SPOKEN] or (() if cursor is None else (cursor,))
        words = "\n".join((asked, *map(self.summary, marked)))
        if words != self.spoken:
            self.spoken = words
            QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(self, words))
        self.update()

    def _band_in_words(self, band: BoardBand) -> str:
        scene = self._session.scene
        names = listing(map(scene.name, band.members), most=_MOST_SPOKEN)
        if band.title or band.mark == "LATE":
            return f"{band.title or 'Without a turn'}: {names}"
        step = f"Step {step_of(scene.sheet(band.members[0]).card)}"
        return f"{step}, {band.mark.lower()}: {names}" if band.mark else f"{step}: {names}"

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

    def _arrange(self) -> None:
        self._boxes, self.tiles = arrange(self.bands, self.width())
        self.setMinimumHeight(max((box.bottom() + 1 for box in self._boxes), default=0))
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
        t, scene, box = theme.tokens(), self._session.scene, self.tiles[who]
        sheet = scene.sheet(who)
        over = sheet.turn in ("taken", "lost")
        if who == self._cursor:
            paint_box(painter, box, 6, t.hover, t.text, 1.5)
        elif who in self._targets:
            paint_box(painter, box, 6, None, t.accent_text, 1.5, dashed=True)
        tall = min(box.height() - 4, 34)
        card = QRect(box.x() + 4, box.y() + (box.height() - tall) // 2, 25, tall)
        painter.setOpacity(0.5 if over else 1)
        paint_card(painter, card, sheet.card and sheet.card.rank, sheet.card and sheet.card.suit)
        painter.setOpacity(1)
        if sheet.card is None and sheet.turn != "none":
            paint_icon(painter, card.adjusted(5, 0, -5, 0), "minus", t.muted)
        line = QRect(card.right() + 7, box.center().y() - 16, box.width() - 39, 17)
        name, bold, small = scene.name(who), theme.font(13, True), theme.font(11)
        paint_text(painter, line, name, t.muted if over else theme.team_color(color), bold)
        health = f"{sheet.hp}+{sheet.defense} HP" if sheet.defense else f"{sheet.hp} HP"
        spot = line.adjusted(text_width(name, bold) + 4, 1, 0, 0)
        line.translate(0, 16)
        if spot.width() < text_width(health, small):
            # A long name has the first line to itself.
            spot = QRect(line)
            line.setLeft(line.left() + text_width(health, small) + 4)
        paint_text(painter, spot, health, t.guard if sheet.defense else t.muted, small)
        note, tone = note_on(scene, who, now)
        chips = marks(scene, who)
        # A chip's word goes before the Zone's name, but not before a declaration.
        kept = 0 if tone == "muted" else text_width(note.split(" · ")[0], theme.font(12))
        spelled = line.width() >= kept + sum(chip_width(chip.icon, chip.text, _CHIP_PX) + 3 for chip in chips)
        for chip in chips:
            text = chip.text if spelled else f"R{sheet.escapes_after}" if chip.icon == "escape" else ""
            middle = line.center().y() + 1
            taken = paint_chip(painter, line.left(), middle, chip.icon, text, chip.tone, _CHIP_PX, line.width())
            line.setLeft(line.left() + taken + 3)
        if line.width() > 20:
            paint_text(painter, line, note, theme.tone(tone), theme.font(12))
