"""The GM's card: the link and its code, who is seated, and what to try when no phone gets through."""

import sys
from functools import partial

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QGuiApplication, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from tracker.server.addresses import LOOPBACK
from tracker.text.sentences import counted
from ui.context.faces import face_of
from ui.context.tasks import Turns, start_task
from ui.phones.hosting import Hosting
from ui.style import theme
from ui.widgets import Avatar, Button, FlowLayout, Label, NameLabel, Surface, clear_layout, column, plain_tip, row

_QUIET_ZONE = 4
_MODULE_PX = 3
_MOST_ROWS = 60
_SEATS_IN_A_TURN = 4
_LAPSE_MS = 5000
_WARNING = "A new link frees every seat,\nand all must scan again."
_ADVICE = (
    "No phone has connected yet. If the page does not load:\n"
    "• Let Fracas through this computer's firewall.\n"
    "• Put the phone on the same Wi-Fi.\n"
    "• Guest Wi-Fi keeps devices apart. Use a hotspot."
)
_NO_NETWORK = "This link works only on this computer. Join a network, and open this card again."


class QrCode(QWidget):
    """Black on white in either theme, since not every camera reads the reverse."""

    def __init__(self) -> None:
        super().__init__()
        self.modules: tuple[tuple[int, ...], ...] = ()
        self.setAccessibleName("QR code of the link")

    def set_modules(self, modules: tuple[tuple[int, ...], ...]) -> None:
        self.modules = modules
        side = (len(modules) + 2 * _QUIET_ZONE) * _MODULE_PX
        self.setFixedSize(side, side)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), Qt.GlobalColor.white)
            for y, modules in enumerate(self.modules, _QUIET_ZONE):
                for x in (x for x, dark in enumerate(modules, _QUIET_ZONE) if dark):
                    painter.fillRect(x * _MODULE_PX, y * _MODULE_PX, _MODULE_PX, _MODULE_PX, Qt.GlobalColor.black)


class _SeatRow(Surface):
    def __init__(self) -> None:
        super().__init__("raised")
        self.avatar, self.name, self.state = Avatar(size=28), NameLabel(role="strong"), Label(role="muted")
        self.unseat = Button("Unseat", role="quiet")
        layout = row(self.avatar, column(self.name, self.state, gap=0), self.unseat, margin=(8, 3, 4, 3))
        layout.setStretch(1, 1)
        self.setLayout(layout)


class PhonesCard(QWidget):
    def __init__(self, hosting: Hosting) -> None:
        super().__init__()
        self._hosting, self._shown_link = hosting, ""
        self.rows: dict[str, _SeatRow] = {}
        self._seats_allowed = 0
        self.code, self.link = QrCode(), Label(role="muted", wrap=True)
        self.invite = Button(role="primary")
        self.invite.clicked.connect(lambda: hosting.invite(not hosting.inviting))
        self.lock, self.pause = Button(), Button()
        self.lock.clicked.connect(lambda: hosting.set_locked(not hosting.server.keys.locked))
        self.pause.clicked.connect(lambda: hosting.set_paused(not hosting.paused))
        self.copy, self.renew, self.turn_off = Button("Copy link"), Button("New link"), Button("Turn off")
        self.copy.clicked.connect(self._copy)
        self.renew.clicked.connect(self._renew)
        self.renew.setToolTip(plain_tip("Ends the old link, and frees every seat."))
        # It takes the link's place, so that no button moves.
        self._warning = Label(_WARNING, "error", wrap=True)
        self._warning.hide()
        self.lapse = QTimer(self, singleShot=True, interval=_LAPSE_MS)
        self.lapse.timeout.connect(self._reset_buttons)
        self.advice, self.summary = Label(role="muted", wrap=True), Label(role="caption")
        self._addresses, self._seats = FlowLayout(), column(gap=4)
        self._others = QWidget()
        self._others.setLayout(column(Label("Or try another of its addresses:", "muted"), self._addresses, gap=4))
        self._offer_addresses()
        top = row(self.code, column(self.copy, self.renew, self.turn_off, None, gap=6))
        switches = row(self.lock, self.pause, gap=6)
        parts = (top, self._warning, self.link, self.invite, switches, self.advice, self._others, self.summary)
        self.setLayout(column(*parts, self._seats, None, margin=(0, 0, 4, 0), gap=6))
        hosting.changed.connect(self._refresh)
        theme.changed.connect(self._refresh)
        self._show_controls()
        start_task(self, self._add_seats())

    def _add_seats(self) -> Turns[None]:
        """Once the card is in the window, where its rows are styled only once."""
        while self._seats_allowed <= len(self.rows):
            yield
            self._seats_allowed += _SEATS_IN_A_TURN
            self._show_seats()
        self._seats_allowed = sys.maxsize

    def _offer_addresses(self) -> None:
        hosting, addresses = self._hosting, self._hosting.addresses()
        if hosting.address not in addresses:
            hosting.use_address(addresses[0])
        self._address_buttons = {address: Button(address, checkable=True) for address in addresses}
        for address, button in self._address_buttons.items():
            button.clicked.connect(lambda _checked=False, address=address: hosting.use_address(address))
            self._addresses.addWidget(button)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self._hosting.link)
        self.copy.setText("Copied")
        self.lapse.start()

    def _renew(self) -> None:
        """It cannot be undone, so with anyone seated it takes a second press."""
        keys = self._hosting.server.keys
        if self._warning.isHidden() and any(map(keys.is_taken, self.rows)):
            self._warning.setMinimumHeight(self.link.height())
            self.link.hide()
            self._warning.show()
            self.renew.setText("Yes, new link")
            self.lapse.start()
        else:
            self._hosting.renew()

    def _reset_buttons(self) -> None:
        self.copy.setText("Copy link")
        self.renew.setText("New link")
        self._warning.hide()
        self.link.show()

    def _refresh(self) -> None:
        self._show_controls()
        self._show_seats()

    def _show_controls(self) -> None:
        hosting = self._hosting
        if hosting.link != self._shown_link:
            self._shown_link = hosting.link
            self.code.set_modules(hosting.code())
            self.link.setText(hosting.link.replace("/t/", "/t/\n"))
            self._reset_buttons()
        self.invite.setText("Take it off the player screen" if hosting.inviting else "Show it on the player screen")
        self.lock.setText("Unlock seats" if hosting.server.keys.locked else "Lock seats")
        self.pause.setText("Resume all" if hosting.paused else "Pause all")
        self.advice.setText(_NO_NETWORK if hosting.address == LOOPBACK else _ADVICE)
        self.advice.setHidden(hosting.ever_connected)
        self._others.setHidden(hosting.ever_connected or len(self._address_buttons) < 2)
        for address, button in self._address_buttons.items():
            button.setChecked(address == hosting.address)

    def _show_seats(self) -> None:
        hosting = self._hosting
        views, keys, (connected, watching) = hosting.desk.views(), hosting.server.keys, hosting.server.present
        if views is None or hosting.session is None:
            return
        scene = hosting.session.scene
        seats = [each for each, who in views.seats.items() if who in scene]
        listed = seats if len(seats) <= _MOST_ROWS else list(filter(keys.is_taken, seats))
        listed = listed[: self._seats_allowed]
        if listed != list(self.rows) or not self._seats.count():
            if not self.rows or listed[: len(self.rows)] != list(self.rows):
                clear_layout(self._seats)
                self.rows = {}
            for character in listed[len(self.rows) :]:
                each = self.rows[character] = _SeatRow()
                each.unseat.clicked.connect(partial(self._unseat, character))
                self._seats.addWidget(each)
            if not seats:
                hint = "Mark a team as the players' in its menu, and its members become seats."
                self._seats.addWidget(Label(hint, "muted", wrap=True))
        colors = scene.team_colors()
        for character, each in self.rows.items():
            who, taken = views.seats[character], keys.is_taken(character)
            name, here = scene.name(who), taken and character in connected
            each.avatar.set_avatar(
                name, theme.team_color(colors[scene[who].team]) if here else None, face_of(scene, who)
            )
            each.name.setText(name)
            each.state.setText("Connected" if here else "Dropped out" if taken else "Free")
            each.set_outline("warn" if taken and not here else None)
            each.unseat.setVisible(taken)
            each.unseat.setAccessibleName(f"Unseat {name}")
        seated = f"{sum(map(keys.is_taken, seats))} of {counted(len(seats), 'seat')} taken" if seats else "No seats"
        self.summary.setText(f"{seated} · {watching} watching" if watching else seated)

    def _unseat(self, character: str, _checked: bool = False) -> None:
        self._hosting.unseat(character)
