"""The card under the board: what is being asked, of whom, and all that they hold."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from tracker.games.sporebound.hands import Cards, step_of
from tracker.model.records import Who
from tracker.text.sentences import counted
from ui.context.session import Session
from ui.panels.chip_menus import field_menu
from ui.panels.chips import menu_under
from ui.panels.sporebound.choice import Option
from ui.panels.sporebound.controls import board_button
from ui.panels.sporebound.own_chips import own_chips
from ui.panels.turn_card import TurnCard
from ui.style import theme
from ui.widgets import CENTER, column, paint_box, paint_text, plain_tip

_CARD = QSize(27, 17)
_MOST_CARDS = 9


class HandLine(QAbstractButton):
    """The cards that are left, small. A click edits the hand."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session = session
        self._who: Who | None = None
        self.cards: Cards = ()
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.clicked.connect(self._edit)

    def show_hand(self, who: Who | None) -> None:
        left = None if who is None else self._session.scene.sheet(who).left
        self._who, self.cards = who, tuple(sorted(left or (), key=step_of))
        self.setAccessibleName(f"{counted(len(self.cards), 'card')} left: {' '.join(card.face for card in self.cards)}")
        self.setToolTip(plain_tip(self.accessibleName()))
        self.setVisible(left is not None)
        self.updateGeometry()
        self.update()

    def _edit(self) -> None:
        if self._who is not None:
            menu_under(self, field_menu(self._session, self._who, "hand"))

    def sizeHint(self) -> QSize:
        return QSize((min(len(self.cards), _MOST_CARDS) or 3) * _CARD.width(), _CARD.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        t, font, hidden = theme.tokens(), theme.font(11, True), len(self.cards) - _MOST_CARDS + 1
        with QPainter(self) as painter:
            if not self.cards:
                paint_text(painter, self.rect(), "No card left", t.warn, theme.font(12))
            for place, card in enumerate(self.cards[:_MOST_CARDS]):
                box = QRectF(place * _CARD.width(), 0, _CARD.width() - 2, _CARD.height())
                if hidden > 1 and place == _MOST_CARDS - 1:
                    paint_text(painter, box, "…", t.muted, font, CENTER)
                else:
                    paint_box(painter, box, 3, t.card_face, t.accent_text if self.hasFocus() else t.card_edge)
                    paint_text(
                        painter,
                        box.adjusted(-2, 0, 2, 0),
                        card.face,
                        t.card_red if card.suit in ("D", "H") else t.card_black,
                        font,
                        CENTER,
                    )


class PromptCard(QWidget):
    """Beside what is asked stand up to two options, whose values are called."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.options: Sequence[Option] = ()
        self._buttons = [board_button("", role="quiet") for _ in range(2)]
        for place, button in enumerate(self._buttons):
            button.setFont(theme.font(12, True))
            button.setFixedHeight(26)
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
            button.clicked.connect(partial(self._pick, place))
        self.hand = HandLine(session)
        self.card = TurnCard(session, own_chips, self._buttons, (self.hand,))
        self.label = self.card.title
        self.label.setFont(theme.font(13, True))
        self.setLayout(column(self.card))

    def ask(self, who: Who | None, text: str, options: Sequence[Option], tone: str = "plain") -> None:
        self.card.show_turn(who, text, tone)
        self.hand.show_hand(who)
        self.options = options
        for button, option in zip(self._buttons, options, strict=False):
            button.setText(option.label)
            button.set_key(option.key)
            button.set_role("primary" if option.key == "Enter" else "quiet")
        for place, button in enumerate(self._buttons):
            button.setVisible(place < len(options))

    def press(self, key: str) -> bool:
        found = [option for option in self.options if option.key == key]
        if found:
            found[0].value()
        return bool(found)

    def _pick(self, place: int, _checked: bool = False) -> None:
        self.options[place].value()
