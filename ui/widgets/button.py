"""A button that shows its key, and says why when it cannot be used."""

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton, QSizePolicy, QWidget

from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets.double_clicks import ignore_second_click
from ui.widgets.label import plain_tip
from ui.widgets.painting import (
    CENTER,
    LEFT,
    key_cap_width,
    paint_box,
    paint_key_cap,
    paint_name,
    paint_text,
    text_width,
)

_HEIGHT = 32
_RADIUS = 7
_PADDING = 12
_ICON = 16
_GAP = 7
_KEY_GAP = 6
_OVERRULE = "Press to overrule this, as the GM."


def is_enter(event: QKeyEvent) -> bool:
    """Enter alone: a chord such as Ctrl+Enter belongs to the window."""
    bare = not event.modifiers() & ~Qt.KeyboardModifier.KeypadModifier
    return bare and event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)


class Button(QPushButton):
    """Its role is normal, primary, quiet or danger. `key` is only a hint: the caller binds it.

    With a reason (see `set_reason`) a press emits `blocked` instead of `clicked`. Qt's own disabled buttons take
    neither clicks nor the focus, so they cannot explain themselves.
    """

    blocked = Signal()

    def __init__(
        self,
        text: str = "",
        key: str = "",
        role: str = "normal",
        icon: str | None = None,
        *,
        checkable: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.key, self.role = key, role
        self.reason: str | None = None
        self.can_overrule = False
        self.repeats = False
        """Whether a double click counts as two clicks."""
        self.keeps_key = False
        """For a name whose key cannot be guessed: squeezed, it is the name that is cut, before its number."""
        self._icon = icon
        self._text = self._tip = ""
        # For a button that has the keyboard before its window is active.
        self._ring = True
        self.setFont(theme.font(theme.BODY_PX, True))
        self.setCheckable(checkable)
        self.setAutoDefault(False)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(text or icon or "")
        self.setText(text)

    def text(self) -> str:
        return self._text

    def setText(self, text: str) -> None:
        if text != self._text:
            self._text = text
            super().setText(text.replace("&", "&&"))
        if text:
            self.setAccessibleName(text)

    def setToolTip(self, tip: str) -> None:
        """A reason takes this tooltip's place while it lasts. Pass users' text through `plain_tip`."""
        if tip != self._tip and not self.reason:
            super().setToolTip(tip)
            # A screen reader falls back on the tooltip, but is not told when that changes.
            if self.accessibleDescription() in ("", self._tip):
                self.setAccessibleDescription(tip)
        self._tip = tip

    def set_key(self, key: str) -> None:
        if key != self.key:
            self.key = key
            self.updateGeometry()
            self.update()

    def set_role(self, role: str) -> None:
        if role != self.role:
            self.role = role
            self.update()

    def set_icon(self, icon: str | None) -> None:
        if icon != self._icon:
            self._icon = icon
            self.updateGeometry()
            self.update()

    def set_reason(self, reason: str | None, can_overrule: bool = False) -> None:
        """Why the button cannot be used now, or None if it can."""
        state = (reason or None, bool(reason) and can_overrule)
        if state == (self.reason, self.can_overrule):
            return
        if bool(reason) != bool(self.reason):
            self.update()
        self.reason, self.can_overrule = state
        why = f"{reason}\n{_OVERRULE}" if self.can_overrule else reason or ""
        super().setToolTip(plain_tip(why) or self._tip)
        self.setAccessibleDescription(why or self._tip)
        if reason:
            self.setDown(False)

    def click(self) -> None:
        if not self.reason:
            super().click()
        elif self.isEnabled():
            self.blocked.emit()

    def animateClick(self) -> None:
        if self.reason:
            self.click()
        else:
            super().animateClick()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if not self.reason or event.button() != Qt.MouseButton.LeftButton:
            super().mousePressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        pressed = event.button() == Qt.MouseButton.LeftButton and self.rect().contains(event.position().toPoint())
        if pressed and not self.repeats:
            ignore_second_click(self, event)
        if self.reason and pressed:
            self.click()
        else:
            super().mouseReleaseEvent(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event) or (self.reason and event.key() == Qt.Key.Key_Space):
            if not event.isAutoRepeat():
                self.click()
        else:
            super().keyPressEvent(event)

    def focusInEvent(self, event: QFocusEvent) -> None:
        # The ring is for the keyboard; after a click it would look like a chosen mode.
        if event.reason() not in (Qt.FocusReason.ActiveWindowFocusReason, Qt.FocusReason.PopupFocusReason):
            self._ring = event.reason() != Qt.FocusReason.MouseFocusReason
        super().focusInEvent(event)

    def _label_width(self) -> int:
        icon = (_ICON + (_GAP if self._text else 0)) if self._icon else 0
        return icon + text_width(self._text, self.font())

    def _key_width(self) -> int:
        return _KEY_GAP + key_cap_width(self.key) if self.key else 0

    def sizeHint(self) -> QSize:
        if not self._text and not self.key:
            return QSize(_HEIGHT, _HEIGHT)
        return QSize(2 * _PADDING + self._label_width() + self._key_width(), _HEIGHT)

    def minimumSizeHint(self) -> QSize:
        return QSize(min(self.sizeHint().width(), 56), _HEIGHT)

    def _colors(self) -> tuple[QColor | None, QColor | None, QColor, QColor]:
        """Fill, edge, label and key hint."""
        t = theme.tokens()
        lit = self.underMouse() or self.isDown()
        if self.reason or not self.isEnabled():
            return None, t.accent_text if self.isChecked() else t.border, t.muted, t.muted
        if self.role == "primary":
            return t.accent_hover if lit else t.accent, None, t.on_accent, theme.mix(t.on_accent, t.accent, 0.25)
        edge = t.accent_text if self.isChecked() else None
        if self.role == "quiet":
            return t.hover if lit else None, edge, t.text if lit or self.isChecked() else t.muted, t.muted
        # The edge keeps a button's shape on a raised surface, which has its colour.
        return t.hover if lit else t.raised, edge or t.border, t.bad if self.role == "danger" else t.text, t.muted

    def paintEvent(self, event: QPaintEvent) -> None:
        fill, edge, ink, hint = self._colors()
        box = QRectF(self.rect())
        label, key = self._label_width(), self._key_width()
        # Squeezed, it gives up padding, then the hint, and only then the words.
        padding = max(6 if self._text else 0, min(_PADDING, (box.width() - label - key) / 2))
        if label + key + 2 * padding > box.width() and not self.keeps_key:
            key = 0
        inner = box.adjusted(padding, 0, -min(padding, 8) if key else -padding, 0)
        with QPainter(self) as painter:
            paint_box(painter, box, _RADIUS, fill, edge, 1.5 if self.isChecked() else 1)
            if self._ring and self.hasFocus():
                paint_box(painter, box, _RADIUS, None, theme.tokens().text, 2)
            if self.isDown():
                painter.translate(0, 1)
            if key:
                paint_key_cap(painter, inner.right(), inner.center().y(), self.key, hint)
                inner.adjust(0, 0, -key, 0)
            elif label < inner.width():
                inner.adjust((inner.width() - label) / 2, 0, 0, 0)
                inner.setWidth(label)
            if self._icon:
                paint_icon(painter, QRectF(inner.left(), 0, _ICON, box.height()), self._icon, ink)
                inner.adjust(_ICON + _GAP, 0, 0, 0)
            if self._text:
                paint = paint_name if self.keeps_key else paint_text
                paint(painter, inner, self._text, ink, self.font(), LEFT if key or self._icon else CENTER)
