"""The sheet's editors for a hand and for Germs."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.games.sporebound.germs import EFFECTS, FACES, Germ
from tracker.games.sporebound.hands import Cards
from tracker.model.cards import SUIT_NAMES, SUIT_SIGNS, SUITS, Card
from tracker.model.fields import Field
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold
from ui.context.session import Session
from ui.forms.field_editors import Choices, Editor
from ui.panels.sporebound.controls import Hand
from ui.widgets import Button, Label, clear_layout, column, plain_tip, row
from ui.widgets.entry import TextBox


class HandEditor(Editor):
    """Cards are typed, with spaces or commas between them, and drawn below. A click takes one out."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.entry = TextBox(field.label, "Not tracked" if field.optional else "None")
        self.entry.editingFinished.connect(self._finish)
        self.entry.returnPressed.connect(self.submitted)
        self.hand = Hand(f"{field.label}: click a card to take it out", 32)
        self.hand.setToolTip("Click a card to take it out.")
        self.hand.picked.connect(self._take_out)
        self._cards: Cards = ()
        self.setLayout(column(self.entry, self.hand, gap=2))
        self.setFocusProxy(self.entry)

    def _finish(self) -> None:
        if self.entry.isModified():
            self.committed.emit()

    def _take_out(self, card: Card) -> None:
        cards = list(self._cards)
        cards.remove(card)
        self.set_value(tuple(cards))
        self.committed.emit()

    def value(self) -> Any:
        try:
            cards = tuple(Card.parse(word) for word in self.entry.text().replace(",", " ").split())
        except Refusal as refusal:
            raise Refusal(refusal.message, self.field.name) from None
        return None if self.field.optional and not cards else self.field.load(cards)

    def set_value(self, value: Any) -> None:
        self._cards = tuple(value or ())
        self.entry.setText(" ".join(self._cards))
        self.entry.setCursorPosition(0)
        self.hand.show_cards(self._cards)
        self.hand.setVisible(bool(self._cards))

    def is_blank(self) -> bool:
        return not self.entry.text().strip()

    def is_dirty(self) -> bool:
        return self.entry.isModified()


class GermsEditor(Editor):
    """A row for each Germ, and below them the makings of a new one."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.setToolTip("")
        self._germs: tuple[Germ, ...] = ()
        self._rows = column(gap=2)
        self.name = TextBox("Name of a new Germ", "New Germ")
        self.card = Choices("Its suit or face card")
        suits = [(f"{SUIT_SIGNS[suit]} {SUIT_NAMES[suit]}", suit) for suit in SUITS]
        self.card.offer(suits + [(f"Royal {rank}", rank) for rank in FACES])
        self.effect = Choices("Its effect")
        self.effect.offer([(effect, effect) for effect in EFFECTS])
        self.amount = TextBox("The Royal Germ's value", "Value: 8")
        self.add = Button("Learn")
        self.error = Label(role="error", wrap=True)
        self._makings = QWidget()
        self._makings.setLayout(column(self.card, self.effect, self.amount, self.error, self.add, gap=4))
        self.setLayout(column(self._rows, self.name, self._makings, gap=4))
        self.setFocusProxy(self.name)
        for signal in (self.add.clicked, self.name.returnPressed, self.amount.returnPressed):
            signal.connect(self._learn)
        self.name.textChanged.connect(self._unfold)
        self.card.currentIndexChanged.connect(self._unfold)
        self._unfold()

    def _unfold(self) -> None:
        self._makings.setVisible(bool(self.name.text()))
        self.amount.setVisible(self.card.currentData() in FACES)
        self.error.hide()

    def _learn(self) -> None:
        if not self.name.text().strip():
            return
        amount = self.amount.text().strip() if self.card.currentData() in FACES else ""
        parts = (self.name.text(), self.card.currentData(), self.effect.currentData(), amount)
        try:
            germ = Germ.parse(":".join(filter(None, parts)))
        except Refusal as refusal:
            self.error.setText(refusal.message)
            self.error.show()
            return
        self.name.setFocus()
        self.name.clear()
        self.amount.clear()
        self.set_value((*(each for each in self._germs if fold(each.name) != fold(germ.name)), germ))
        self.committed.emit()

    def _unlearn(self, germ: Germ, _checked: bool = False) -> None:
        self.set_value(tuple(each for each in self._germs if each != germ))
        self.committed.emit()

    def value(self) -> Any:
        return self._germs

    def set_value(self, value: Any) -> None:
        if tuple(value or ()) == self._germs:
            return
        self._germs = tuple(value or ())
        clear_layout(self._rows)
        for germ in self._germs:
            remove = Button(role="quiet", icon="close")
            remove.setAccessibleName(f"Unlearn {germ.name}")
            remove.setToolTip(plain_tip(f"Unlearn {germ.name}"))
            remove.setFixedWidth(28)
            remove.clicked.connect(partial(self._unlearn, germ))
            does = Label(f"{germ.sign} {germ.effect}{f' {germ.value}' if germ.royal else ''}", "muted")
            does.setToolTip(germ.description)
            words = column(Label(germ.name, "strong"), does, gap=0)
            self._rows.addLayout(row(words, remove, gap=2))

    def is_blank(self) -> bool:
        return not self._germs
