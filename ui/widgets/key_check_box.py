"""A check box that shows its key."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QCheckBox

from ui.style import theme
from ui.widgets.painting import key_cap_width, paint_key_cap


class KeyCheckBox(QCheckBox):
    """`key` is only a hint: the caller binds it."""

    def __init__(self, text: str, key: str) -> None:
        super().__init__(text.replace("&", "&&"))
        self.key = key

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(key_cap_width(self.key) + 4 if self.key else 0, 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.key:
            with QPainter(self) as painter:
                paint_key_cap(painter, self.width() - 2, self.height() / 2, self.key, theme.tokens().muted)
