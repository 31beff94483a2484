"""The small boxes of the panel: a die, a number, and a Word or weapon that can be typed or chosen."""

import random
from collections.abc import Callable

from PySide6.QtCore import QRect, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QMenu

from tracker.model.questions import Question
from tracker.model.records import Who
from tracker.scene.field_text import read_number
from tracker.text.refusal import Refusal
from ui.panels.chips import menu_under
from ui.style import theme
from ui.style.icons import paint_icon
from ui.widgets import CENTER, paint_box, paint_text
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.keys import type_by_position

_D20 = Question("die", "die", "", sides=20)
_OPENER = 28
ROLL_KEY, ROLL_ALL_KEY = "r", "t"


class PanelBox(TextBox):
    """Keeps Enter from the panel, which would otherwise resolve the exchange a second time."""

    entered = Signal()

    def __init__(self, name: str, placeholder: str = "") -> None:
        super().__init__(name, placeholder)
        # A drop belongs to the card that it stands on.
        self.setAcceptDrops(False)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not is_enter(event):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.entered.emit()


class RingedBox(PanelBox):
    _next = False

    def mark_next(self, is_next: bool) -> None:
        """Ring it: a digit typed now would land here."""
        if is_next != self._next:
            self._next = is_next
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._next and not self.hasFocus():
            with QPainter(self) as painter:
                paint_box(painter, self.rect(), 7, None, theme.tokens().accent_text, 2)


class NumberBox(RingedBox):
    def __init__(self, name: str, placeholder: str, width: int = 44) -> None:
        super().__init__(name, placeholder)
        self.setAlignment(CENTER)
        self.setFixedWidth(width)


class DieBox(RingedBox):
    """A typed die always wins. Left empty, it is rolled by the app unless its team's dice are `wanted`."""

    def __init__(self, px: int) -> None:
        super().__init__("d20")
        type_by_position(self)
        self.wanted = self.rolls = False
        self._owner: object = None
        self.roller: Who | None = None
        self.on_to_next_die: Callable[[], bool] = lambda: False
        self.setAlignment(CENTER)
        self.setFont(theme.font(px, True))
        self.setStyleSheet("QLineEdit { padding: 0 }")

    def assign(self, owner: object, name: str, wanted: bool, rolls: bool = True, roller: Who | None = None) -> None:
        """Whose die it is. What was typed for someone else goes."""
        if (owner != self._owner or not rolls) and self.text():
            self.clear()
        if (wanted and rolls, rolls) != (self.wanted, self.rolls):
            self.update()
        self._owner, self.wanted, self.rolls = owner, wanted and rolls, rolls
        self.roller = roller
        self.setAccessibleName(f"d20 of {name}")
        self.setEnabled(rolls)

    @property
    def waiting(self) -> bool:
        return self.wanted and not self.text().strip()

    def die(self, by_app: bool = False) -> int | None:
        """None leaves it to the rules. Raises `Refusal`."""
        text = self.text().strip()
        if by_app and not text:
            return random.randint(1, _D20.sides)
        if not text:
            return None
        _D20.check(number := read_number(text, "A d20"))
        return number

    def is_valid(self) -> bool:
        try:
            self.die()
        except Refusal:
            return False
        return True

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A letter is a play key until a die is begun, and those that roll are even then."""
        letter = event.text().lower()
        if letter.isalpha() and (letter in (ROLL_KEY, ROLL_ALL_KEY) or not self.text()):
            event.ignore()
        elif letter in (" ", ",") and self.text():
            self.on_to_next_die()
        else:
            super().keyPressEvent(event)

    def focusNextPrevChild(self, forward: bool) -> bool:
        """The number that is typed after a die and Tab is the next die, and would otherwise become a Word's Number."""
        return (forward and bool(self.text()) and self.on_to_next_die()) or super().focusNextPrevChild(forward)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if not (self.text() or self.hasFocus()):
            hint = "type it" if self.wanted else "app rolls" if self.rolls else "no die"
            with QPainter(self) as painter:
                paint_text(painter, self.rect(), hint, theme.tokens().muted, theme.font(13), CENTER)


class Picker(PanelBox):
    """Reads as a line of text, such as "Broadsword +4". Type over it, or choose from its menu."""

    left = Signal()
    menu_closed = Signal()

    def __init__(self, name: str, fill: Callable[[QMenu], None]) -> None:
        super().__init__(name)
        self._fill = fill
        self.setFixedHeight(25)
        self.setStyleSheet(
            "QLineEdit { padding: 0 2px; border-radius: 5px }"
            'QLineEdit[invalid="false"]:!focus:!hover { background: transparent; border-color: transparent }'
        )
        self.setProperty("invalid", False)
        self.setTextMargins(0, 0, _OPENER, 0)

    @property
    def opener(self) -> QRect:
        """Where the arrow is. Painting it costs a fraction of a button's start-up."""
        return QRect(self.width() - _OPENER, 0, _OPENER, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        with QPainter(self) as painter:
            paint_icon(painter, self.opener.adjusted(6, 0, -6, 0), "chevron-down", theme.tokens().muted)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        on_arrow = self.opener.contains(event.position().toPoint())
        self.setCursor(Qt.CursorShape.ArrowCursor if on_arrow else Qt.CursorShape.IBeamCursor)
        super().mouseMoveEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.opener.contains(event.position().toPoint()):
            self.open_menu()
        else:
            super().mousePressEvent(event)

    def show_value(self, text: str) -> None:
        self.setPlaceholderText(text)
        self.setAccessibleDescription(text)

    def open_menu(self) -> QMenu:
        (menu := menu_under(self, self._fill)).aboutToHide.connect(self.menu_closed)
        return menu

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Down:
            self.open_menu()
        else:
            super().keyPressEvent(event)

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        if self.text():
            self.left.emit()
