"""The two widgets that paint the show: the players' window and the GM's preview."""

from functools import lru_cache

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer, Signal
from PySide6.QtGui import (
    QCloseEvent,
    QEnterEvent,
    QHideEvent,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QMoveEvent,
    QPainter,
    QPaintEvent,
    QRegion,
    QResizeEvent,
    QShowEvent,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from tracker.players.view import PlayerView
from ui.context.tasks import Turns, each_in_turns, start_task
from ui.projector.backdrop import backdrop
from ui.projector.pieces import Box, Piece
from ui.projector.screens import SMALLEST_WIDTH
from ui.projector.show import CANVAS, Show
from ui.projector.stamps import HINTS, Stamps
from ui.style import theme
from ui.widgets import chip_width, paint_box, paint_chip

TITLE = "Fracas player screen"
LARGE_PREVIEW_KEY = "Shift+F5"
_MANY_BOXES = 60
_BANDS = 4
_TAG_RISE = 14
_OVERRIDE = QEvent.Type.ShortcutOverride
# The preview costs as much to paint as the screen itself, so it waits until the step is in sight.
_PREVIEW_LAG_MS = 30


class _Surface(QWidget):
    """Paints the canvas as large as fits, and after a step only what has changed."""

    margin = 0

    def __init__(self, show: Show, stamps: Stamps | None = None) -> None:
        super().__init__()
        self._show, self._stamps = show, stamps
        self._backdrop: tuple[object, QImage | None] = (None, None)
        """The scaled image, and what it was made from."""
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        show.damaged.connect(self._repaint_boxes)

    def _transform(self) -> QTransform:
        canvas, edges = self._show.canvas, 2 * self.margin
        scale = min((self.width() - edges) / canvas.width, (self.height() - edges) / canvas.height)
        left, top = (self.width() - canvas.width * scale) / 2, (self.height() - canvas.height * scale) / 2
        return QTransform(scale, 0, 0, scale, round(left), round(top))

    def _repaint_boxes(self, boxes: list[Box]) -> None:
        if len(boxes) > _MANY_BOXES or self._show.canvas in boxes:
            self.update()
        elif self.isVisible():
            placing = _placing(self._transform())
            for box in boxes:
                self.update(_pixels(placing, box))

    def _paint_backdrop(self, painter: QPainter, place: QRect) -> None:
        wanted, ratio = self._show.backdrop, self.devicePixelRatioF()
        key = (wanted, place.size() * ratio, theme.tokens())
        if key != self._backdrop[0]:
            self._backdrop = (key, backdrop(wanted[0], key[1], key[2], wanted[1]) if wanted else None)
        if (image := self._backdrop[1]) is not None:
            painter.drawImage(place, image)

    def _pieces(self) -> list[Piece]:
        return self._show.pieces

    def _paint_pieces(self, painter: QPainter, region: QRegion) -> None:
        transform = self._transform()
        self._paint_backdrop(painter, _pixels(_placing(transform), self._show.canvas))
        painter.save()
        painter.setRenderHints(HINTS)
        placing = _placing(transform)
        for piece in self._pieces():
            if region.intersects(pixels := _pixels(placing, piece.box)):
                # A tall letter must not stray into a neighbor, which is not painted again with it.
                painter.resetTransform()
                painter.setClipRect(pixels)
                motion = self._show.motion_of(piece)
                if self._stamps and piece.slides and not motion:
                    self._stamps.paint(painter, piece, pixels.topLeft().toPointF(), transform.m11())
                else:
                    painter.setTransform(transform)
                    piece.paint(painter, motion)
        painter.restore()

    def showEvent(self, event: QShowEvent) -> None:
        self._show.watch(self, True)

    def hideEvent(self, event: QHideEvent) -> None:
        # A minimized window may still be shared in a video call.
        if not event.spontaneous():
            self._show.watch(self, False)


def _placing(transform: QTransform) -> tuple[float, float, float]:
    return transform.m11(), transform.dx(), transform.dy()


@lru_cache(maxsize=1024)
def _pixels(placing: tuple[float, float, float], box: Box) -> QRect:
    """Remembered, since every repaint asks it of every piece."""
    scale, left, top = placing
    return QTransform(scale, 0, 0, scale, left, top).mapRect(box.rect()).toAlignedRect()


class PlayerScreen(_Surface):
    """It has no parent, children or tooltip, so that no dialog or menu can open on it."""

    closed = Signal()
    activated = Signal()
    """Some systems give a window the keyboard although it declines."""
    key_pressed = Signal(object)
    """On Wayland it cannot even give the keyboard back."""
    appeared = Signal()
    moved = Signal()

    def __init__(self, show: Show) -> None:
        super().__init__(show, Stamps())
        self._painted = False
        self.setWindowFlag(Qt.WindowType.WindowDoesNotAcceptFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_ShowWithoutActivating)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setAttribute(Qt.WidgetAttribute.WA_QuitOnClose, False)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.PreventContextMenu)
        self.setWindowTitle(TITLE)
        self.setAccessibleName(TITLE)
        self.setMinimumSize(SMALLEST_WIDTH, SMALLEST_WIDTH * 9 // 16)

    def get_ready_for(self, view: PlayerView) -> None:
        """The end of a round may lay every row out anew, which is then only a matter of copying stamps."""
        start_task(self, each_in_turns(self._show.pieces_for(view), self._stamp_ahead))

    def _stamp_ahead(self, piece: Piece) -> None:
        if self._stamps and piece.slides:
            self._stamps.image_of(piece, self, self._transform().m11())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._show.set_shape(self.width(), self.height())

    def moveEvent(self, event: QMoveEvent) -> None:
        self.moved.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.ActivationChange and self.isActiveWindow():
            self.activated.emit()

    def event(self, event: QEvent) -> bool:
        if event.type() == _OVERRIDE:
            # The box that the GM types in decides whether a key is a shortcut, once the key is handed on.
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self.key_pressed.emit(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """Leaves Tab to `keyPressEvent`."""
        return False

    def closeEvent(self, event: QCloseEvent) -> None:
        self.closed.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        first = not self._painted and (handle := self.windowHandle()) is not None and handle.isExposed()
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.tokens().window)
            self._paint_pieces(painter, QRegion() if first else event.region())
        if first:
            self._painted = True
            start_task(self, self._paint_in_bands())
            self.appeared.emit()

    def _paint_in_bands(self) -> Turns[None]:
        """No piece has a stamp yet, and painting them all at once would keep the GM's next key waiting."""
        yield
        for band in range(_BANDS):
            top, bottom = (self.height() * each // _BANDS for each in (band, band + 1))
            self.update(0, top, self.width(), bottom - top)
            yield


class ScreenPreview(_Surface):
    """The same picture in small, with a tag while players are not seeing the fight.

    Under the pointer it shows what the curtain covers, which the GM may want to check before lifting it.
    """

    margin, tag_size = 3, 11
    clicked = Signal()

    def __init__(self, show: Show) -> None:
        super().__init__(show)
        self.tag = ""
        self._damage: list[Box] = []
        self._lag = QTimer(self, singleShot=True, interval=_PREVIEW_LAG_MS)
        self._lag.timeout.connect(self._catch_up)
        show.view_changed.connect(self._repaint_if_peeking)
        self.setAccessibleName("Preview of the player screen")
        self.setToolTip("Click to enlarge it")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)

    def _repaint_boxes(self, boxes: list[Box]) -> None:
        self._damage += boxes
        if not self._lag.isActive():
            self._lag.start()

    def _catch_up(self) -> None:
        boxes, self._damage = list(dict.fromkeys(self._damage)), []
        super()._repaint_boxes(boxes)

    @property
    def _covers_a_fight(self) -> bool:
        return self._show.curtain and self._show.card is None and self._show.view is not None

    @property
    def peeking(self) -> bool:
        return self._covers_a_fight and self.underMouse()

    def _pieces(self) -> list[Piece]:
        return self._show.pieces_for(self._show.view) if self._show.view and self.peeking else self._show.pieces

    def _repaint_if_peeking(self) -> None:
        if self.peeking:
            self.update()

    def enterEvent(self, event: QEnterEvent) -> None:
        self._repaint_if_peeking()

    def leaveEvent(self, event: QEvent) -> None:
        if self._show.curtain:
            self.update()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        event.accept()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint()):
            self.clicked.emit()

    def set_tag(self, tag: str) -> None:
        self.tag = tag
        self.setAccessibleDescription(tag)
        # Not all of it, which would stall the opening of the player screen.
        for top in (0, self.height() - 2 * _TAG_RISE):
            self.update(0, top, self.width(), 2 * _TAG_RISE)

    def sizeHint(self) -> QSize:
        return QSize(300, round(300 * CANVAS.height / CANVAS.width))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), 8, theme.tokens().window, theme.tokens().border)
            self._paint_pieces(painter, event.region())
            size = self.tag_size
            if self._covers_a_fight:
                words, tone = (
                    ("Behind the curtain", "warn")
                    if self.peeking
                    else (f"Point here or press {LARGE_PREVIEW_KEY} to look behind", "muted")
                )
                paint_chip(
                    painter, (self.width() - chip_width(None, words, size)) // 2, _TAG_RISE, None, words, tone, size
                )
            if self.tag:
                left = self.width() - chip_width(None, self.tag, size) - 5
                paint_chip(painter, left, self.height() - _TAG_RISE, None, self.tag, "muted", size)
