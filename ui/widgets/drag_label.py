"""The label that follows a drag, and says what a drop would do."""

from PySide6.QtCore import QMimeData, QPoint, QRectF, Qt, QTimer
from PySide6.QtGui import QCursor, QDrag, QDropEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import QWidget

from ui.style import theme
from ui.widgets.painting import paint_box, paint_text, text_width

_HEIGHT, _PADDING, _WIDEST = 32, 12, 420
_BESIDE_POINTER = QPoint(16, 20)


class DragLabel(QWidget):
    """One for each window. Unlike a `QDrag`'s picture, it can change while the drag lasts."""

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self.text, self.hint = "", ""
        self.resting = ("", "")
        """What it says where a drop would do nothing."""
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()

    @staticmethod
    def of(widget: QWidget) -> "DragLabel":
        window = widget.window()
        return window.findChild(DragLabel, options=Qt.FindChildOption.FindDirectChildrenOnly) or DragLabel(window)

    def say(self, text: str, hint: str = "") -> None:
        self.text, self.hint = text, hint
        self.setAccessibleName(text)
        self.resize(self._text_width() + (text_width(hint, theme.font(13)) + 10 if hint else 0) + 2 * _PADDING, _HEIGHT)
        self.setVisible(bool(text))
        self.raise_()
        self.update()

    def stand_by(self, pointer: QPoint) -> None:
        """`pointer` is in the window's coordinates."""
        corner, room = pointer + _BESIDE_POINTER, self._window.size()
        top = corner.y() if corner.y() + _HEIGHT <= room.height() else pointer.y() - _HEIGHT - 8
        self.move(max(0, min(corner.x(), room.width() - self.width())), top)

    def follow_pointer(self) -> None:
        self.stand_by(self._window.mapFromGlobal(QCursor.pos()))

    def _text_width(self) -> int:
        return min(text_width(self.text, theme.font(14, True)), _WIDEST)

    def paintEvent(self, event: QPaintEvent) -> None:
        t, box = theme.tokens(), QRectF(self.rect())
        active = (self.text, self.hint) != self.resting
        with QPainter(self) as painter:
            paint_box(painter, box, 8, t.hover, t.accent_text if active else t.outline)
            words = QRectF(_PADDING, 0, self._text_width(), _HEIGHT)
            paint_text(painter, words, self.text, t.text, theme.font(14, True))
            paint_text(painter, box.adjusted(words.right() + 10, 0, 0, 0), self.hint, t.muted, theme.font(13))


def run_drag(source: QWidget, mime: QMimeData, name: str, hint: str = "") -> None:
    """Drag until the drop. The label shows `name` and `hint` wherever nothing calls `announce_drop`."""
    label, drag = DragLabel.of(source), QDrag(source)
    drag.setMimeData(mime)
    nothing = QPixmap(1, 1)
    nothing.fill(Qt.GlobalColor.transparent)
    drag.setPixmap(nothing)
    label.resting = (name, hint)
    label.say(name, hint)
    label.follow_pointer()
    # Only widgets that take drops hear of the pointer during a drag.
    timer = QTimer(label, interval=30)
    timer.timeout.connect(label.follow_pointer)
    timer.start()
    try:
        drag.exec(Qt.DropAction.MoveAction | Qt.DropAction.CopyAction, Qt.DropAction.CopyAction)
    finally:
        timer.stop()
        timer.deleteLater()
        label.resting = ("", "")
        label.say("")


def announce_drop(target: QWidget, event: QDropEvent, text: str, hint: str = "") -> None:
    """Say what a drop on `target` would do. Call it as the drag enters and moves; empty text means nothing."""
    label = DragLabel.of(target)
    label.say(*((text, hint) if text else label.resting))
    label.stand_by(target.mapTo(target.window(), event.position().toPoint()))


def withdraw_drop(target: QWidget) -> None:
    """Call it as the drag leaves or drops."""
    label = DragLabel.of(target)
    label.say(*label.resting)
