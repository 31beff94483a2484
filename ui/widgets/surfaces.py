"""Rounded backgrounds for other widgets."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QFrame, QLayout, QSizePolicy, QWidget

from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets.button import Button
from ui.widgets.label import Label
from ui.widgets.layouts import clear_layout, row
from ui.widgets.painting import paint_box

_RADIUS = 9
_BANNER_ICONS = {"good": "check", "warn": "warning", "bad": "warning", "fire": "fire", "guard": "shield"}


class Surface(QFrame):
    """A "panel" lies on the window, and a "raised" surface on a panel."""

    def __init__(self, role: str = "panel", layout: QLayout | None = None, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._raised = role == "raised"
        self._outline: str | None = None
        self._dashed = False
        if layout is not None:
            self.setLayout(layout)

    def set_outline(self, tone: str | None, dashed: bool = False) -> None:
        """Ring it, as a winner or a place to drop."""
        if (tone, dashed) != (self._outline, self._dashed):
            self._outline, self._dashed = tone, dashed
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        t = theme.tokens()
        edge = theme.tone(self._outline) if self._outline else None
        fill = t.raised if self._raised else t.panel
        with QPainter(self) as painter:
            # Most repaints are of what stands on it, and need not trace the whole rounded edge.
            if self.rect().adjusted(4, 4, -4, -4).contains(event.rect()):
                painter.fillRect(event.rect(), fill)
            else:
                paint_box(painter, self.rect(), _RADIUS, fill, edge, 1.5, self._dashed)


class Banner(QFrame):
    """A message in the window, where a dialog would interrupt. It is hidden while it has none."""

    dismissed = Signal()

    def __init__(
        self,
        tone: str = "warn",
        message: str = "",
        buttons: Sequence[QWidget] = (),
        dismissable: bool = True,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Maximum)
        self.label = Label(wrap=True)
        self.label.setMinimumHeight(32)
        self.close_button = Button(role="quiet", icon="close", parent=self)
        self.close_button.setAccessibleName("Dismiss")
        self.close_button.setVisible(dismissable)
        self.close_button.clicked.connect(self.dismiss)
        self._buttons = row()
        self._body = row(self.label, self._buttons)
        self._body.setStretch(0, 1)
        self._row = row(self._body, self.close_button)
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self._set(tone, message, buttons)
        if not message:
            self.hide()

    def show_message(self, tone: str, message: str, buttons: Sequence[QWidget] = ()) -> None:
        """Replace what it says. The last message's buttons are deleted, unless given again."""
        self._set(tone, message, buttons)
        self.setVisible(bool(message))

    def set_stacked(self, stacked: bool) -> None:
        """Put the buttons under the message, one below the other, for a narrow place."""
        way = QBoxLayout.Direction.TopToBottom if stacked else QBoxLayout.Direction.LeftToRight
        self._body.setDirection(way)
        self._buttons.setDirection(way)
        # A wide button reaches under it.
        self._row.setAlignment(
            self.close_button, Qt.AlignmentFlag.AlignTop if stacked else Qt.AlignmentFlag.AlignVCenter
        )
        self._row.invalidate()

    def one_line_width(self) -> int:
        """The width at which the message needs no second line."""
        text = self.label.fontMetrics().horizontalAdvance(self.message())
        return self.sizeHint().width() - self.label.sizeHint().width() + text + 8

    def message(self) -> str:
        return self.label.text()

    def first_button(self) -> QWidget | None:
        item = self._buttons.itemAt(0)
        return item.widget() if item else None if self.close_button.isHidden() else self.close_button

    def dismiss(self) -> None:
        self.hide()
        self.dismissed.emit()

    def _set(self, tone: str, message: str, buttons: Sequence[QWidget]) -> None:
        self.tone = tone
        self.label.setText(message)
        self.setAccessibleName(message)
        self._row.setContentsMargins(38 if tone in _BANNER_ICONS else 12, 5, 6, 5)
        for button in buttons:
            self._buttons.removeWidget(button)
        clear_layout(self._buttons)
        for button in buttons:
            self._buttons.addWidget(button)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        color = theme.tone(self.tone)
        with QPainter(self) as painter:
            paint_box(painter, self.rect(), _RADIUS, theme.wash(self.tone), theme.faded(color, 0.45))
            if self.tone in _BANNER_ICONS:
                paint_icon(painter, QRectF(12, 0, 18, self.height()), _BANNER_ICONS[self.tone], color)
