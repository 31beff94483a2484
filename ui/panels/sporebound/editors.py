"""The sheet's editors for a hand and for Germs."""

from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from tracker.commands.roster import Set
from tracker.games.sporebound.germs import EFFECTS, FACES, Germ
from tracker.games.sporebound.hands import Cards, with_spending_flipped
from tracker.model.cards import SUIT_NAMES, SUIT_SIGNS, SUITS, Card
from tracker.model.fields import Field
from tracker.model.records import Who, to_plain
from tracker.scene.field_text import read_cell
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold
from ui.context.session import Session
from ui.forms.field_editors import Choices, Editor, TextEditor
from ui.panels.sporebound.controls import Hand
from ui.widgets import Button, ErrorLabel, Label, clear_layout, column, plain_tip, row
from ui.widgets.entry import TextBox


class HandEditor(TextEditor):
    """Cards are typed, and drawn below. A click takes one out, or in a fight spends it."""

    def __init__(self, session: Session, field: Field) -> None:
        self.hand = Hand(field.label, 32)
        super().__init__(session, field)
        self.entry.setPlaceholderText("Not tracked; e.g. AH 5S KD" if field.optional else "None")
        self.hand.picked.connect(self._clicked)
        self._cards: Cards = ()

    def _hold(self, control: QWidget) -> None:
        self.setLayout(column(control, self.hand, gap=2))
        self.setFocusProxy(control)

    def _owner(self) -> Who | None:
        chosen = self.session.selection
        return chosen[0] if self.field.name == "hand" and len(chosen) == 1 else None

    def _spends_on_a_click(self) -> bool:
        who, session = self._owner(), self.session
        is_theirs = who is not None and session.scene.sheet(who).hand == self._cards
        return is_theirs and (session.fight.history.has_exchange or session.scene.table.revealed)

    def _clicked(self, card: Card) -> None:
        if (who := self._owner()) is not None and self._spends_on_a_click():
            spent = with_spending_flipped(self._cards, self.session.scene.sheet(who).spent, card)
            self.session.do(Set((who,), {"spent": to_plain(spent)}))
            return
        cards = list(self._cards)
        cards.remove(card)
        self.set_value(tuple(cards))
        self.committed.emit()

    def set_value(self, value: Any) -> None:
        self._cards = tuple(value or ())
        super().set_value(self._cards or None)
        self.hand.show_cards(self._cards)
        who = self._owner()
        self.hand.strike_out(() if who is None else self.session.scene.sheet(who).spent)
        click = "spend it, or to give it back" if self._spends_on_a_click() else "take it out"
        self.hand.setAccessibleName(f"{self.field.label}: click a card to {click}")
        self.hand.setToolTip(f"Click a card to {click}. Those that are struck through are spent.")
        self.hand.setVisible(bool(self._cards))


class GermsEditor(Editor):
    """A row for each Germ, and below them the makings of a new one."""

    def __init__(self, session: Session, field: Field) -> None:
        super().__init__(session, field)
        self.setToolTip("")
        self._germs: tuple[Germ, ...] = ()
        self._rows = column(gap=2)
        self.name = TextBox("Name of a new Germ", "e.g. Spines (Hearts, attack)")
        self.card = Choices("Its suit or face card")
        suits = [(f"{SUIT_SIGNS[suit]} {SUIT_NAMES[suit]}", suit) for suit in SUITS]
        self.card.offer(suits + [(f"Royal {rank}", rank) for rank in FACES])
        self.effect = Choices("Its effect")
        self.effect.offer([(effect, effect) for effect in EFFECTS])
        self.amount = TextBox("The Royal Germ's value", "Value: 8")
        self.add = Button("Learn")
        self.error = ErrorLabel()
        self._makings = QWidget()
        self._makings.setLayout(column(self.card, self.effect, self.amount, self.error, self.add, gap=4))
        self.setLayout(column(self._rows, self.name, self._makings, gap=4))
        self.setFocusProxy(self.name)
        for signal in (self.add.clicked, self.name.returnPressed, self.amount.returnPressed):
            signal.connect(self._learn)
        self.name.textChanged.connect(self._unfold)
        self.card.currentIndexChanged.connect(self._unfold)
        self._unfold()

    def _is_whole(self) -> bool:
        """Whether the box holds more than a name."""
        if ":" in self.name.text() or "(" in self.name.text():
            return True
        try:
            Germ.parse(self.name.text())
        except Refusal:
            return False
        return True

    def _unfold(self) -> None:
        self._makings.setVisible(bool(self.name.text()))
        self.name.set_invalid(False)
        for control in (self.card, self.effect):
            control.setVisible(not self._is_whole())
        self.amount.setVisible(self.card.currentData() in FACES and not self._is_whole())
        self.error.hide()

    def _learn(self) -> None:
        if not self.name.text().strip():
            return
        amount = self.amount.text().strip() if self.card.currentData() in FACES else ""
        parts = (self.name.text(), self.card.currentData(), self.effect.currentData(), amount)
        try:
            learned = self.field.load(
                read_cell(self.field, self.name.text(), self.session.scene)
                if self._is_whole()
                else [Germ.parse(":".join(filter(None, parts)))]
            )
        except Refusal as refusal:
            self.error.setText(refusal.message)
            self.error.show()
            self.name.set_invalid(True)
            return
        self.name.setFocus()
        self.name.clear()
        self.amount.clear()
        self.set_value(tuple({fold(germ.name): germ for germ in (*self._germs, *learned)}.values()))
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
