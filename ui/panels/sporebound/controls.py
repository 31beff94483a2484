"""What stands under the board: cards to click, and rows of buttons. Their widgets are reused from step to step."""

from collections import Counter
from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import Any

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from tracker.games.sporebound.hands import Cards, step_of, unspent
from tracker.model.cards import BARE_RANKS, Card
from tracker.text.refusal import Forbidden
from ui.panels.sporebound.choice import Option
from ui.style import theme
from ui.widgets import Button, CardWidget, FlowLayout, plain_tip, text_width

# A click must leave the keyboard with the board, whose keys these buttons show.
BY_TAB_ONLY = Qt.FocusPolicy.TabFocus
_ACROSS = 4
_ROW = 32
_GAP = 4
_WIDEST = 180
_BESIDE_A_NAME = 44
"""A key cap and the least padding."""


class _NarrowButton(Button):
    """A long name must not squeeze the buttons beside it."""

    def sizeHint(self) -> QSize:
        return super().sizeHint().boundedTo(QSize(_WIDEST, _ROW))


def board_button(text: str, key: str = "", role: str = "normal", icon: str | None = None) -> Button:
    button = _NarrowButton(text, key, role, icon)
    button.setFocusPolicy(BY_TAB_ONLY)
    return button


class Hand(QWidget):
    """Cards to click: those of a hand, or one of each rank."""

    picked = Signal(object)

    def __init__(self, name: str, height: int = 36) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.widgets: list[CardWidget] = []
        self.cards: Cards = ()
        self._height = height
        self._flow = FlowLayout(self, gap=0)

    def show_cards(self, cards: Cards | None, selected: Card | None = None) -> None:
        self.cards = tuple(sorted(BARE_RANKS if cards is None else cards, key=step_of))
        while len(self.widgets) < len(self.cards):
            widget = CardWidget(height=self._height, clickable=True)
            widget.setFocusPolicy(BY_TAB_ONLY)
            widget.clicked.connect(partial(self._pick, len(self.widgets)))
            self._flow.addWidget(widget)
            self.widgets.append(widget)
        for widget, card in zip(self.widgets, self.cards, strict=False):
            widget.set_card(card.rank, card.suit)
            widget.set_selected(card == selected)
        for place, widget in enumerate(self.widgets):
            widget.setVisible(place < len(self.cards))
        self._fit()

    def strike_out(self, spent: Cards) -> None:
        left = Counter(unspent(self.cards, spent))
        for widget, card in zip(self.widgets, self.cards, strict=False):
            left[card] -= 1
            widget.set_spent(left[card] < 0)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def _fit(self) -> None:
        # A form's layout does not pass on that the height depends on the width.
        self.setMinimumHeight(self._flow.heightForWidth(self.width()))

    def _pick(self, place: int, _checked: bool = False) -> None:
        self.picked.emit(self.cards[place])


class Buttons(QWidget):
    """Options, up to four to a row. One that the rules forbid says why, and can still be pressed, to overrule them."""

    picked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.options: Sequence[Option] = ()
        self._buttons: list[Button] = []
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._grid.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._rows, self._across = 1, 0

    def offer(self, options: Sequence[Option], chosen: Sequence[Any] = (), primary: str = "") -> None:
        self.options = options
        while len(self._buttons) < len(options):
            button, place = board_button(""), len(self._buttons)
            button.setFont(theme.font(13, True))
            button.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            button.clicked.connect(partial(self._pick, place))
            button.blocked.connect(partial(self._pick, place))
            self._buttons.append(button)
            self._across = 0
        rows = max(self._rows, ceil(len(options) / self._most_across(options)))
        # A row that is kept free anyway gives long names more room.
        self._arrange(ceil(len(options) / rows) if len(options) > 3 else _ACROSS)
        for button, option in zip(self._buttons, options, strict=False):
            button.setText(option.label)
            button.set_key(option.key)
            button.keeps_key = option.key.isdigit()
            button.set_role("primary" if option.value in chosen or option.label == primary else "normal")
            button.set_icon("check" if option.value in chosen else None)
            button.setToolTip(plain_tip(option.label))
            reason = option.refusal.message if option.refusal else None
            button.set_reason(reason, isinstance(option.refusal, Forbidden))
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(options))
        self.setFixedHeight(rows * (_ROW + _GAP) - _GAP)
        self.setVisible(bool(options))

    def _most_across(self, options: Sequence[Option]) -> int:
        """Names that would be cut short take a third row, as nine or ten do anyway."""
        names = (text_width(each.label, theme.font(13, True)) for each in options if each.key.isdigit())
        fitting = self.width() // (max(names, default=0) + _BESIDE_A_NAME)
        return min(_ACROSS, max(int(fitting), ceil(len(options) / 3), 2))

    def _arrange(self, across: int) -> None:
        if across != self._across:
            self._across = across
            for place, button in enumerate(self._buttons):
                self._grid.addWidget(button, *divmod(place, across))

    def keep_rows(self, rows: int) -> None:
        """Take the room of that many rows even with fewer, so that what is above does not jump."""
        self._rows = rows

    def press(self, key: str) -> bool:
        """Pick the option with that key, if there is one."""
        place = next((place for place, option in enumerate(self.options) if key and option.key == key), None)
        if place is not None:
            self._pick(place)
        return place is not None

    def _pick(self, place: int, _checked: bool = False) -> None:
        self.picked.emit(self.options[place].value)
