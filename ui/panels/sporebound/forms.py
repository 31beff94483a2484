"""The two forms that a plain one would serve badly: Interact with its test, and Arbitration's payments."""

from typing import Any, NamedTuple, TypeVar

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from tracker.games.sporebound.actions import Interact
from tracker.games.sporebound.arbitration import Arbitrate, Payment, least_payment
from tracker.games.sporebound.state import same_zone, zones
from tracker.games.sporebound.surroundings import PutInZone, is_secret_zone, secret_zone_misspelt_as, zone_headed_for
from tracker.model.cards import Card
from tracker.model.fields import fields_of
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell, read_number, value_in_words
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.secret_mark import without_mark
from tracker.text.sentences import quoted
from ui.context.overruling import OverruleButton
from ui.context.session import Session
from ui.forms.command_form import add_row, form_layout
from ui.forms.field_editors import Choices
from ui.forms.secret_box import SecretBox
from ui.widgets import Button, ErrorLabel, Label, column, row
from ui.widgets.button import is_enter
from ui.widgets.entry import TextBox
from ui.widgets.keys import is_text_box

# Thirteen of them fit a window of 720 pixels.
_PRICE_HEIGHT = 23
_Box = TypeVar("_Box", bound=TextBox)


class BoardForm(QWidget):
    """A refusal stands above the buttons, and what was typed stays."""

    done = Signal()
    changed = Signal()

    def __init__(self, session: Session) -> None:
        super().__init__()
        self.session = session
        self.error = ErrorLabel(parent=self)
        self.error.hide()
        self._opened_in = self._phase()

    def _phase(self) -> tuple[int, bool, str | None]:
        table = self.session.scene.table
        return table.round, table.revealed, table.arbitration

    def is_outdated(self) -> bool:
        """Whether the fight has gone past the moment for which it was opened."""
        return self._phase() != self._opened_in

    def command(self, force: bool = False) -> Command:
        """As it is filled in. Raises `Refusal`."""
        raise NotImplementedError

    def submit(self, force: bool = False) -> Refusal | None:
        try:
            refusal = self.session.attempt(self.command(force))
        except Refusal as error:
            refusal = error
        self._show(refusal)
        if refusal is None:
            self.done.emit()
        return refusal

    def _show(self, refusal: Refusal | None) -> None:
        self.error.setText(refusal.message if refusal else "")
        self.error.setVisible(refusal is not None)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """A text box has submitted already. A list or a check box has no use for Enter."""
        if is_enter(event) and not is_text_box(self.focusWidget()):
            self.submit()
        else:
            super().keyPressEvent(event)

    def _entry(self, name: str, placeholder: str = "") -> TextBox:
        return self._hooked(TextBox(name, placeholder))

    def _hooked(self, entry: _Box) -> _Box:
        entry.returnPressed.connect(self.submit)
        entry.textChanged.connect(self.changed)
        return entry

    def _button(self, text: str, force: bool) -> Button:
        button = Button(text, "" if force else "Enter", "normal" if force else "primary", parent=self)
        button.clicked.connect(self._force if force else self._agree)
        return button

    def _agree(self) -> None:
        self.submit()

    def _force(self) -> None:
        self.submit(force=True)


class InteractForm(BoardForm):
    def __init__(self, session: Session, who: Who, test: bool, text: str = "") -> None:
        super().__init__(session)
        self._who, self._turn = who, session.scene.sheet(who).turn
        self._doubted_zone = self._doubted_text = ""
        self.text = self._entry("What they do", "Such as: force the door")
        self.text.setText(text)
        here = session.scene.sheet(who).zone
        others = [zone.name for zone in zones(session.scene) if not same_zone(zone.name, here)]
        self.zone = self._hooked(SecretBox(session, "Move to", " or ".join(others[:3]) or "A new Zone"))
        self.zone.start_from("", bool(here and is_secret_zone(session.scene, here)))
        self.carry = Choices("Pick up")
        self.carry.offer([("Nobody", None), *((each.name, each.id) for each in session.scene if each.id != who)])
        self.carry.currentIndexChanged.connect(self.changed)
        self.test = QCheckBox("Simple Test")
        self.test.setAccessibleName("Simple Test")
        self.test.setChecked(test)
        self.test.toggled.connect(self.changed)
        self.against = self._entry("The Storyteller's card", "against a random card")
        self.against.textEdited.connect(lambda: self.test.setChecked(True))
        self.overrule = OverruleButton(self)
        self.overrule.clicked.connect(self._force)
        self.overrule.hide()
        grid = form_layout()
        for label, control in (("What", self.text), ("Move to", self.zone), ("Pick up", self.carry)):
            add_row(grid, label, control)
        buttons = row(self._button("Declare", force=False), self.overrule)
        helping = Label("If a test fails, you are asked who helps.", "muted")
        self.setLayout(column(grid, row(self.test, self.against), helping, self.error, buttons, None))
        self.setFocusProxy(self.text)
        for before, after in ((self.text, self.zone), (self.zone, self.carry), (self.carry, self.test)):
            self.setTabOrder(before, after)

    def _mend_a_secret_zone(self) -> Refusal | None:
        """Once for each spelling. As a new Zone, players would read it."""
        typed, doubted = without_mark(self.zone.text().strip()), self._doubted_zone
        if typed == doubted or not (meant := secret_zone_misspelt_as(self.session.scene, typed)):
            return None
        self._doubted_zone = typed
        self.zone.start_from(meant, is_secret=True)
        self.zone.setFocus()
        self.zone.selectAll()
        return Refusal(
            f"{quoted(typed)} is no Zone. Enter moves to the secret {quoted(meant)}; type it again if it is new."
        )

    def _offer_the_move(self) -> Refusal | None:
        """Once for each description. By itself it moves nobody, and would still spend the turn."""
        text, scene = self.text.text().strip(), self.session.scene
        if self.zone.text().strip() or text == self._doubted_text:
            return None
        if not (meant := zone_headed_for(scene, self._who, text)):
            return None
        self._doubted_text = text
        self.zone.start_from(meant, is_secret_zone(scene, meant))
        self.zone.setFocus()
        self.zone.selectAll()
        return Refusal(f"Enter also moves them to {quoted(meant)}. Rub it out if they stay.")

    def _keep_the_zone_secret(self) -> Refusal | None:
        """The move is only declared, so a Zone that is ticked is made secret in a step before it."""
        name = without_mark(typed := self.zone.marked_text().strip())
        if name == typed:
            return None
        self.zone.start_from(name, is_secret=True)
        return None if is_secret_zone(self.session.scene, name) else self.session.attempt(PutInZone(name, secret=True))

    def fill_in(self, command: Interact) -> None:
        for name, entry in (("text", self.text), ("move", self.zone), ("against", self.against)):
            entry.setText(value_in_words(fields_of(Interact)[name], getattr(command, name), self.session.scene))
        self.zone.start_from(self.zone.text(), bool(command.move and is_secret_zone(self.session.scene, command.move)))
        self._doubted_text = self.text.text().strip()
        self.carry.setCurrentIndex(max(0, self.carry.findData(command.carry)))
        self.test.setChecked(command.test or command.against is not None)

    def is_outdated(self) -> bool:
        scene = self.session.scene
        return super().is_outdated() or (self._who in scene and scene.sheet(self._who).turn != self._turn)

    def command(self, force: bool = False) -> Command:
        fields, test = fields_of(Interact), self.test.isChecked()
        typed = {"text": self.text, "move": self.zone} | ({"against": self.against} if test else {})
        values = {name: read_cell(fields[name], entry.text(), self.session.scene) for name, entry in typed.items()}
        return Interact(self._who, carry=self.carry.currentData(), test=test, force=force, **values)

    def submit(self, force: bool = False) -> Refusal | None:
        if refusal := self._offer_the_move() or self._mend_a_secret_zone() or self._keep_the_zone_secret():
            self._show(refusal)
            return refusal
        refusal = super().submit(force)
        self.overrule.setVisible(isinstance(refusal, Forbidden))
        return refusal


class Price(NamedTuple):
    damage: TextBox
    cards: TextBox
    waive: QCheckBox


class ArbitrationForm(BoardForm):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.terms = self._entry("Terms", "What is agreed")
        self.prices: dict[Who, Price] = {}
        grid = QGridLayout()
        grid.setSpacing(2)
        grid.setColumnStretch(0, 1)
        for place, title in enumerate(("Who pays", "Damage", "Cards", "Waived")):
            grid.addWidget(Label(title, "caption"), 0, place)
        for line, each in enumerate((each for each in session.scene if each.sheet.status == "up"), 1):
            price = self.prices[each.id] = Price(
                self._entry(f"Damage paid by {each.name}", "0"),
                self._entry(f"Cards paid by {each.name}", "none left" if each.sheet.left == () else "one card"),
                QCheckBox(),
            )
            for box, width in ((price.damage, 64), (price.cards, 120)):
                box.setFixedSize(width, _PRICE_HEIGHT)
                box.setStyleSheet("QLineEdit, QLineEdit:focus { padding: 0 6px }")
            price.cards.setText(", ".join(least_payment(each.sheet)))
            price.waive.setAccessibleName(f"Waive the card for {each.name}")
            price.waive.setChecked(each.sheet.left == ())
            price.waive.toggled.connect(price.cards.setDisabled)
            for place, widget in enumerate((Label(each.name), *price)):
                grid.addWidget(widget, line, place)
        buttons = row(self._button("All players agree", force=False), self._button("Storyteller forces it", force=True))
        self.setLayout(column(self.terms, buttons, self.error, grid, None))
        self.setFocusProxy(self.terms)

    def command(self, force: bool = False) -> Command:
        scene = self.session.scene
        if not self.terms.text().strip():
            raise Refusal("Say what the terms are.", "text")
        damage: dict[str, Any] = {}
        cards: list[Payment] = []
        prices = {who: price for who, price in self.prices.items() if who in scene}
        for who, price in prices.items():
            name = scene.name(who)
            if price.damage.text().strip():
                damage[name] = read_number(price.damage.text(), f"{name}'s damage")
            if not price.waive.isChecked():
                cards += [
                    Payment(f"{name}:{Card.parse(card)}") for card in price.cards.text().replace(",", " ").split()
                ]
        waive = tuple(who for who, price in prices.items() if price.waive.isChecked())
        return Arbitrate(self.terms.text().strip(), damage, tuple(cards), waive, force=force)
