"""Avatars and chips as widgets."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from ui.style import theme
from ui.widgets.avatar import Face, paint_face
from ui.widgets.painting import chip_height, chip_width, paint_avatar, paint_chip


class Avatar(QWidget):
    """Someone's face in a ring, or with no face a name's initial or number. With no colour it is muted."""

    def __init__(
        self, name: str = "", color: QColor | None = None, size: int = 30, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setFixedSize(size, size)
        self.set_avatar(name, color)

    def set_avatar(self, name: str, color: QColor | None = None, face: Face | None = None) -> None:
        self._name, self._color, self.face = name, color, face
        self.setAccessibleName(name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = theme.tokens().muted if self._color is None else theme.current(self._color)
        with QPainter(self) as painter:
            if self.face:
                paint_face(painter, self.rect(), self.face, color)
            else:
                paint_avatar(painter, self.rect(), self._name, color)


class ChipWidget(QWidget):
    """A pill with an icon, text or both."""

    def __init__(
        self, icon: str | None = None, text: str = "", tone: str = "plain", px: int = 12, parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self._px = px
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.set_chip(icon, text, tone)

    def set_chip(self, icon: str | None, text: str, tone: str = "plain") -> None:
        self._icon, self._text, self._tone = icon, text, tone
        self.setAccessibleName(f"{icon or ''} {text}".strip())
        self.updateGeometry()
        self.update()

    def text(self) -> str:
        return self._text

    def sizeHint(self) -> QSize:
        return QSize(chip_width(self._icon, self._text, self._px), chip_height(self._px))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint().boundedTo(QSize(5 * self._px, chip_height(self._px)))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_chip(painter, 0, self.height() / 2, self._icon, self._text, self._tone, self._px, self.width())
