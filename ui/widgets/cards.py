"""Playing cards as widgets."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from ui.style import theme
from ui.widgets.button import is_enter
from ui.widgets.card_face import ASPECT, RANKS, card_box, corner_radius, paint_card
from ui.widgets.double_clicks import ignore_second_click
from ui.widgets.layouts import FlowLayout
from ui.widgets.painting import paint_box

_RANK_NAMES = {"J": "Jack", "Q": "Queen", "K": "King", "A": "Ace"}
_SUIT_NAMES = {"C": "clubs", "D": "diamonds", "H": "hearts", "S": "spades"}
_RANK_KEYS = {rank: rank for rank in RANKS} | {"T": "10", "0": "10"}
_RING = 3


class CardWidget(QAbstractButton):
    """One card, `height` pixels tall. A clickable one emits `clicked`; any other lets the mouse through."""

    def __init__(
        self,
        rank: str | None = None,
        suit: str | None = None,
        face_down: bool = False,
        *,
        height: int = 72,
        clickable: bool = False,
        parent: QWidget | None = None,
    ) -> None:
        super().__init__(parent)
        self.setFixedSize(round(height * ASPECT) + 2 * _RING, height + 2 * _RING)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self._selected = self.is_spent = False
        self.set_clickable(clickable)
        self.set_card(rank, suit, face_down)

    def set_card(self, rank: str | None, suit: str | None = None, face_down: bool = False) -> None:
        self.rank, self.suit, self.face_down = rank, suit, face_down
        if face_down or rank is None:
            self.setAccessibleName("Face-down card" if face_down else "No card")
        else:
            self.setAccessibleName(_RANK_NAMES.get(rank, rank) + (f" of {_SUIT_NAMES[suit]}" if suit else ""))
        self.update()

    def set_clickable(self, clickable: bool) -> None:
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents, not clickable)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if clickable else Qt.FocusPolicy.NoFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor if clickable else Qt.CursorShape.ArrowCursor)

    def set_selected(self, selected: bool) -> None:
        self._selected = selected
        self.update()

    def set_spent(self, spent: bool) -> None:
        if spent != self.is_spent:
            self.is_spent = spent
            self.setAccessibleDescription("Spent" * spent)
            self.update()

    def sizeHint(self) -> QSize:
        return self.minimumSize()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if is_enter(event):
            self.click()
        else:
            super().keyPressEvent(event)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self.isDown():
            ignore_second_click(self, event)
        super().mouseReleaseEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        t = theme.tokens()
        box = card_box(self.rect().adjusted(_RING, _RING, -_RING, -_RING))
        with QPainter(self) as painter:
            if self.is_spent or not self.isEnabled():
                painter.setOpacity(0.4)
            paint_card(painter, box, self.rank, self.suit, self.face_down)
            if self.is_spent:
                painter.setOpacity(1)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(t.muted)
                painter.drawLine(box.bottomLeft(), box.topRight())
            marked = self._selected or self.hasFocus()
            if marked or (self.underMouse() and self.isEnabled()):
                paint_box(painter, self.rect(), corner_radius(box) + 2, None, t.accent_text if marked else t.outline, 2)


class CardPicker(QWidget):
    """The 13 ranks. A click emits `picked`, as does a rank's key (T or 0 for ten) while a card has the focus."""

    picked = Signal(str)

    def __init__(self, *, height: int = 38, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.setAccessibleName("Pick a card")
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Minimum)
        self.cards = {rank: CardWidget(rank, height=height, clickable=True) for rank in RANKS}
        layout = FlowLayout(self, gap=0)
        for rank, card in self.cards.items():
            card.clicked.connect(partial(self._pick, rank))
            layout.addWidget(card)
        self.setFocusProxy(self.cards[RANKS[0]])

    def set_selected(self, rank: str | None) -> None:
        for each, card in self.cards.items():
            card.set_selected(each == rank)

    def _pick(self, rank: str, _checked: bool = False) -> None:
        self.picked.emit(rank)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        rank = _RANK_KEYS.get(event.text().upper())
        if rank and not event.modifiers() & (Qt.KeyboardModifier.ControlModifier | Qt.KeyboardModifier.AltModifier):
            self.cards[rank].click()
        else:
            super().keyPressEvent(event)
