"""Text that is never read as markup, since names come from users and their files."""

from functools import lru_cache
from textwrap import fill

from PySide6.QtCore import QEvent, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QColor, QEnterEvent, QFont, QFontMetrics, QMouseEvent, QPainter, QPaintEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget

from ui.style import theme
from ui.widgets import announcing
from ui.widgets.painting import paint_name, paint_text, text_width

# Size, bold and tone.
_ROLES = {
    "body": (theme.BODY_PX, False, "plain"),
    "strong": (theme.BODY_PX, True, "plain"),
    "muted": (13, False, "muted"),
    "caption": (11, True, "muted"),
    "title": (17, True, "plain"),
    "big": (28, True, "plain"),
    "error": (13, False, "bad"),
}
_TIP_WIDTH = 80
# An invisible joiner keeps Qt from taking these for the start of a tag or an entity.
_DEFUSED = str.maketrans({"<": "<\u2060", "&": "&\u2060"})
_NARROWEST = 24


def plain_tip(text: str) -> str:
    """`text` as a tooltip that shows it letter for letter. Qt would otherwise guess that "<b>Bo" is markup.

    It is no HTML, since a screen reader is given a widget's tooltip as its description.
    """
    if len(text) > _TIP_WIDTH:
        # Qt does not wrap a plain tooltip.
        text = "\n".join(line if len(line) <= _TIP_WIDTH else fill(line, _TIP_WIDTH) for line in text.split("\n"))
    return text.translate(_DEFUSED)


@lru_cache(maxsize=256)
def _wrapped_height(text: str, font: QFont, width: int) -> int:
    """A layout asks again and again."""
    flags = Qt.TextFlag.TextWordWrap.value | Qt.TextFlag.TextDontClip.value
    return QFontMetrics(font).boundingRect(QRect(0, 0, width, 0), flags, text).height()


class Label(QLabel):
    """Plain text in a role: body, strong, muted, caption (in capitals), title, big or error.

    Unless it wraps it is one line, which elides rather than widen its layout and then shows in full as a tooltip.
    """

    def __init__(self, text: str = "", role: str = "body", wrap: bool = False, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        px, bold, self._tone = _ROLES[role]
        self._color: QColor | None = None
        self._full_tip = ""
        font = QFont(theme.font(px, bold))
        if role == "caption":
            font.setCapitalization(QFont.Capitalization.AllUppercase)
        self.setFont(font)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setWordWrap(wrap)
        self.setText(text)

    def set_tone(self, tone: str) -> None:
        if (tone, None) != (self._tone, self._color):
            self._tone, self._color = tone, None
            self.update()

    def set_color(self, color: QColor | None) -> None:
        """A team's or tone's colour goes on following the theme. None returns to the label's tone."""
        if color is not self._color:
            self._color = color
            self.update()

    def color(self) -> QColor:
        if not self.isEnabled():
            return theme.tokens().muted
        return theme.tone(self._tone) if self._color is None else theme.current(self._color)

    def one_line(self) -> str:
        """What is painted, and then cut at its end if need be."""
        return self.text()

    def is_elided(self) -> bool:
        return not self.wordWrap() and self.sizeHint().width() > self.width()

    def sizeHint(self) -> QSize:
        if self.wordWrap():
            return super().sizeHint()
        line = QSize(text_width(self.text().replace("\n", " "), self.font()), self.fontMetrics().height())
        return line.grownBy(self.contentsMargins())

    def minimumSizeHint(self) -> QSize:
        hint = super().minimumSizeHint() if self.wordWrap() else self.sizeHint()
        return QSize(min(hint.width(), _NARROWEST), hint.height())

    def heightForWidth(self, width: int) -> int:
        if not self.wordWrap():
            return -1
        margins = self.contentsMargins()
        room = max(1, width - margins.left() - margins.right())
        return _wrapped_height(self.text(), self.font(), room) + margins.top() + margins.bottom()

    def enterEvent(self, event: QEnterEvent) -> None:
        if self.toolTip() in ("", self._full_tip):
            self._full_tip = plain_tip(self.text()) if self.is_elided() else ""
            self.setToolTip(self._full_tip)

    def leaveEvent(self, event: QEvent) -> None:
        if self.toolTip() == self._full_tip:
            self.setToolTip("")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self.wordWrap():
                painter.setPen(self.color())
                painter.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
                align = self.alignment()
                if self.heightForWidth(self.width()) > self.height():
                    # Of a text that is too tall, the start matters most.
                    align = align & Qt.AlignmentFlag.AlignHorizontal_Mask | Qt.AlignmentFlag.AlignTop
                painter.drawText(self.contentsRect(), align.value | Qt.TextFlag.TextWordWrap.value, self.text())
            else:
                paint_text(painter, self.contentsRect(), self.one_line(), self.color(), self.font(), self.alignment())


class ErrorLabel(Label):
    """Why something was refused. A screen reader says it as it comes into sight."""

    def __init__(self, text: str = "", parent: QWidget | None = None) -> None:
        self._said = ""
        super().__init__(text, "error", wrap=True, parent=parent)

    def setText(self, text: str) -> None:
        super().setText(text)
        self._say_soon()

    def complain(self, text: str) -> None:
        """Show it and say it, even if it is what stood there."""
        self._said = ""
        self.setText(text)
        self.show()

    def showEvent(self, event: QShowEvent) -> None:
        self._say_soon()

    def _say_soon(self) -> None:
        if (self._said or self.text()) and announcing.is_listening():
            QTimer.singleShot(0, self, self._say)

    def _say(self) -> None:
        said, self._said = self._said, self.text() * self.isVisible()
        if self._said != said:
            announcing.announce(self, self._said)


class NameLabel(Label):
    """A combatant's name on one line, which keeps its number when it is cut short."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            paint_name(painter, self.contentsRect(), self.text(), self.color(), self.font(), self.alignment())


class FieldLabel(Label):
    """A click on it goes to its control. The typing that follows would otherwise land wherever the keyboard was."""

    def __init__(self, text: str, control: QWidget, wrap: bool = False) -> None:
        super().__init__(text, "muted", wrap)
        self._control = control

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._control.setFocus(Qt.FocusReason.MouseFocusReason)
