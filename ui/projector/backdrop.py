"""An encounter's backdrop at the size of a surface, dimmed so that text on it can be read."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QColor, QImage, QPainter

from ui.style.tokens import Tokens

_OPACITY = 0.36
# The brightest and the darkest grey on which every colour of text still has a contrast of 4.5 to 1.
_BRIGHTEST = QColor("#383838")
_DARKEST = QColor("#e4e4e4")


def backdrop(path: Path, size: QSize, theme: Tokens, dimmed: bool) -> QImage | None:
    """It fills `size`, and loses what sticks out. None if the file cannot be read."""
    image = QImage(str(path))
    if image.isNull():
        return None
    fill, smooth = Qt.AspectRatioMode.KeepAspectRatioByExpanding, Qt.TransformationMode.SmoothTransformation
    image, result = image.scaled(size, fill, smooth), QImage(size, QImage.Format.Format_RGB32)
    result.fill(theme.window)
    with QPainter(result) as painter:
        painter.setOpacity((_OPACITY if theme.dark else _OPACITY / 2) if dimmed else 1)
        painter.drawImage((size.width() - image.width()) // 2, (size.height() - image.height()) // 2, image)
        if dimmed:
            # Capping the highlights leaves more of a dark picture than dimming it for the sake of its brightest spot.
            modes = QPainter.CompositionMode
            painter.setOpacity(1)
            painter.setCompositionMode(modes.CompositionMode_Darken if theme.dark else modes.CompositionMode_Lighten)
            painter.fillRect(result.rect(), _BRIGHTEST if theme.dark else _DARKEST)
    return result
