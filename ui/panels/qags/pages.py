"""The cards, or in their place the order of action or a rare verb's form."""

from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from tracker.model.records import Who
from ui.context.session import Session
from ui.widgets import column

if TYPE_CHECKING:
    from ui.forms.command_form import CommandForm
    from ui.panels.qags.more import RarePage
    from ui.panels.qags.order import OrderPage


class Pages(QWidget):
    """What is out of sight at first is imported and built when first used, so that the window paints sooner."""

    turned = Signal()
    place_opened = Signal()
    """The GM chose someone in the order of action."""

    def __init__(self, session: Session, cards: QWidget) -> None:
        super().__init__()
        self._session = session
        self.current = self._cards = cards
        self._order: OrderPage | None = None
        self._rare: RarePage | None = None
        self._column = column(cards)
        self.setLayout(self._column)

    @property
    def at_cards(self) -> bool:
        return self.current is self._cards

    @property
    def at_order(self) -> bool:
        return self.current is self._order

    @property
    def at_form(self) -> bool:
        return self.current is self._rare

    @property
    def order(self) -> "OrderPage":
        if self._order is None:
            from ui.panels.qags.order import OrderPage

            self._order = OrderPage(self._session)
            self._order.hide()
            self._order.list.opened.connect(self.place_opened)
            self._column.addWidget(self._order)
        return self._order

    def _turn_to(self, page: QWidget) -> None:
        if page is not self.current:
            self.current.hide()
            self.current = page
            page.show()
        self.turned.emit()

    def show_cards(self) -> None:
        self._turn_to(self._cards)

    def toggle_order(self) -> None:
        self._turn_to(self._cards if self.at_order else self.order)

    def open_form(self, verb: str, who: tuple[Who, ...]) -> "CommandForm":
        from ui.forms.way_back import offer_the_way_back

        if self.at_form and self._rare and (old := self._rare.form):
            offer_the_way_back(old, partial(self.open_form, old.verb, ()))
        if self._rare is None:
            from ui.panels.qags.more import RarePage

            self._rare = RarePage(self._session)
            self._rare.closed.connect(self.show_cards)
            self._column.addWidget(self._rare)
        form = self._rare.open(verb, who)
        self._turn_to(self._rare)
        return form
