"""The menu's entries. Nothing else of the phones is loaded, and nothing listens, until the GM turns them on."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QObject, Signal

from tracker.text.refusal import Refusal
from ui.context.actions import Action
from ui.context.notices import Deliberate
from ui.context.tasks import Task, Turns, imported
from ui.context.window_context import WindowContext

if TYPE_CHECKING:
    from ui.phones.drop_outs import DropOutNotice
    from ui.phones.hosting import Hosting

_NOTICE = "phones"
_LEFT_ON = "phones_left_on"


class Phones(QObject):
    switched = Signal(bool)
    """They have been turned on or off."""
    invitation_changed = Signal(object)
    """The link and its QR code's rows, for the player screen, or None."""

    def __init__(self, context: WindowContext) -> None:
        super().__init__(context)
        self._context, self._curtain = context, False
        self.hosting: Hosting | None = None
        self._drop_outs: DropOutNotice | None = None
        self._starting = Task(self)
        context.session_changed.connect(self._starting.cancel)
        entries = [
            Action("phones", "Phones…", self.show_card, "Players", section=1, enabled=context.has_session),
            Action(
                "pause-phones",
                "Pause the phones",
                self._toggle_pause,
                "Players",
                section=1,
                enabled=lambda: self.hosting is not None,
                checked=lambda: bool(self.hosting and self.hosting.paused),
            ),
        ]
        context.actions.offer("phones", entries)
        context.session_changed.connect(self._offer_to_resume)
        self._offer_to_resume()

    def _offer_to_resume(self) -> None:
        """It only asks, and only once, since the computer may be on a stranger's network by now."""
        context = self._context
        if context.session and self.hosting is None and context.settings.get(_LEFT_ON, bool, False):
            context.settings.set(_LEFT_ON, False)
            message = "The phones were on last time, and are off."
            context.notices.post(_NOTICE, "accent", message, [Deliberate("Turn them on", self.show_card)])

    def show_card(self) -> None:
        if not self._starting.running:
            self._starting.start(self._show_card())

    def _show_card(self) -> Turns[None]:
        yield from imported("segno", "tracker.players.desk", "tracker.server.listener")
        from ui.phones.card import PhonesCard
        from ui.phones.drop_outs import DropOutNotice
        from ui.phones.hosting import Hosting

        if self._context.session is None:
            return
        if self.hosting is None:
            try:
                self.hosting = Hosting(self._context, self._curtain)
            except Refusal as refusal:
                self._context.notices.post(_NOTICE, "bad", refusal.message)
                return
            self.hosting.invitation_changed.connect(self.invitation_changed)
            self._drop_outs = DropOutNotice(self.hosting, self._context.notices, self.show_card)
            self._context.notices.clear(_NOTICE)
            self._context.settings.set(_LEFT_ON, True)
            self.switched.emit(True)
            yield
        card = PhonesCard(self.hosting)
        card.turn_off.clicked.connect(self._turn_off)
        self._context.show_page("Phones", card)

    def set_curtain(self, drawn: bool) -> None:
        self._curtain = drawn
        if self.hosting:
            self.hosting.set_curtain(drawn)

    def _toggle_pause(self) -> None:
        if self.hosting:
            self.hosting.set_paused(not self.hosting.paused)

    def _turn_off(self) -> None:
        self._context.page_finished.emit()
        self._context.settings.set(_LEFT_ON, False)
        self.shut_down()

    def shut_down(self) -> None:
        self._starting.cancel()
        hosting, self.hosting = self.hosting, None
        if hosting:
            hosting.stop()
            self.switched.emit(False)
        drop_outs, self._drop_outs = self._drop_outs, None
        if drop_outs:
            drop_outs.close()
