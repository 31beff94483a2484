"""The phones' server, tied to whichever encounter is open. Acts are carried out on the window's thread."""

from functools import partial

import segno
from PySide6.QtCore import QElapsedTimer, QObject, Qt, QTimer, Signal

from tracker.players.desk import Desk
from tracker.players.seats import SeatViews
from tracker.server.addresses import addresses_of, usual_host
from tracker.server.listener import Server
from tracker.server.streams import Showing
from ui.context.garbage import collect_if_due
from ui.context.notices import Deliberate
from ui.context.session import Session
from ui.context.window_context import WindowContext
from ui.phones.undo_clashes import UndoClashNotice

# In a burst of acts the widgets catch up this often, and not after each.
_REDRAW_MS = 150
_HELD_MS = 250
_TIDY_MS = 10_000
_PAUSE_NOTICE, _INVITATION_NOTICE, _REFUSAL_NOTICE = "phones-paused", "phones-code", "phones-refused"


class Hosting(QObject):
    changed = Signal()
    """Something on the GM's card has."""
    invitation_changed = Signal(object)
    _acts_arrived = Signal()
    _phones_changed = Signal()

    def __init__(self, context: WindowContext, curtain: bool) -> None:
        """Raises `Refusal` if it cannot listen."""
        super().__init__()
        self._context, self._curtain = context, curtain
        self.session: Session | None = None
        self._clashes: UndoClashNotice | None = None
        self.paused = self.inviting = self.ever_connected = False
        tell_the_gm = partial(context.notices.post, _REFUSAL_NOTICE, "warn")
        self.desk = Desk(self._acts_arrived.emit, self._publish, tell_the_gm)
        self.server = Server(self.desk.submit, Showing(), usual_host(), changed=self._phones_changed.emit)
        self.address = self.addresses()[0]
        self._views: SeatViews | None = None
        self._stopped = False
        self._undrawn = QElapsedTimer()
        # One act at each turn of the event loop, so that the GM's keys get theirs in between.
        self._next = QTimer(self, singleShot=True, interval=0)
        self._next.timeout.connect(self._work)
        self._retry = QTimer(self, singleShot=True, interval=_HELD_MS)
        self._retry.timeout.connect(self.desk.retry_held)
        # The server's thread makes garbage even while the window sleeps.
        self._tidy = QTimer(self, interval=_TIDY_MS)
        self._tidy.timeout.connect(collect_if_due)
        self._tidy.start()
        self._acts_arrived.connect(self._next.start, Qt.ConnectionType.QueuedConnection)
        self._phones_changed.connect(self._count_phones, Qt.ConnectionType.QueuedConnection)
        context.session_changed.connect(self._follow_session)
        self._follow_session()

    def stop(self) -> None:
        """Acts that still wait get no answer, so their phones send them again when there is a server."""
        self.set_paused(False)
        self.invite(False)
        self._stopped = True
        self._next.stop()
        self._retry.stop()
        self._tidy.stop()
        self.server.stop()
        self._watch_for_clashes(None)
        self._context.session_changed.disconnect(self._follow_session)
        if self.session:
            self.session.stored.disconnect(self._stepped)
            self.session.withheld_changed.disconnect(self._update)
            self.session.on_phones = frozenset()
            self.session.catch_up(by_phone=True)

    # The link

    def addresses(self) -> list[str]:
        return addresses_of(self.server.host)

    @property
    def link(self) -> str:
        return self.server.link(self.address)

    def code(self) -> tuple[tuple[int, ...], ...]:
        return tuple(map(tuple, segno.make(self.link, micro=False).matrix))

    def use_address(self, address: str) -> None:
        self.address = address
        self.invite(self.inviting)

    def renew(self) -> None:
        self.server.keys.renew()
        self.invite(self.inviting)

    def invite(self, inviting: bool) -> None:
        """Put the code on the player screen, or take it off."""
        self.inviting = inviting
        self.invitation_changed.emit((self.link, self.code()) if inviting else None)
        offer = Deliberate("Show the fight", partial(self.invite, False))
        self._remind(_INVITATION_NOTICE, inviting, "The player screen shows the phones' code.", offer)

    # The seats

    def unseat(self, character: str) -> None:
        self.server.keys.unseat(character)
        self._update()

    def set_locked(self, locked: bool) -> None:
        self.server.keys.lock(locked)
        self._update()

    def set_paused(self, paused: bool) -> None:
        self.paused = paused
        self._remind(
            _PAUSE_NOTICE, paused, "The phones are paused.", Deliberate("Resume", partial(self.set_paused, False))
        )

    def set_curtain(self, drawn: bool) -> None:
        self._curtain = drawn
        self._update()

    def _remind(self, key: str, holds: bool, message: str, offer: Deliberate) -> None:
        if holds:
            self._context.notices.post(key, "accent", message, [offer])
        else:
            self._context.notices.clear(key)
        self._update()

    # Following the fight

    def _follow_session(self) -> None:
        self.session = self._context.session
        self._watch_for_clashes(self.session)
        if self.session:
            self.session.stored.connect(self._stepped)
            self.session.withheld_changed.connect(self._update)
            self.desk.would_spoil = self.session.would_spoil_typing
        self.desk.use(self.session.engine if self.session else None)
        self._update()

    def _watch_for_clashes(self, session: Session | None) -> None:
        if self._clashes:
            self._clashes.close()
        self._clashes = UndoClashNotice(session, self._context.notices) if session else None

    def _stepped(self) -> None:
        self._update()
        if self.desk.has_work:
            self._next.start()

    def _publish(self) -> None:
        self.desk.withheld = self.session.withheld if self.session else frozenset()
        # A phone's own step is in the engine before the session hears of it, and has to be shown.
        if not (self.session and self.session.held_at and self.session.engine.fight is self.session.fight):
            self._views = self.desk.views()
        self.server.show(Showing(self._views, self._curtain, self.paused, self.inviting))

    def _update(self) -> None:
        self.desk.closed = "The curtain is drawn." if self._curtain else "The GM has paused the phones." * self.paused
        self._publish()
        self._count_phones()

    def _count_phones(self) -> None:
        if self._stopped:
            return
        (connected, watching), views = self.server.present, self.desk.views()
        self.ever_connected = self.ever_connected or bool(connected or watching)
        if self.session and views:
            playing = () if self.paused else connected & views.seats.keys()
            self.session.on_phones = frozenset(views.seats[each] for each in playing)
        self.changed.emit()

    def _work(self) -> None:
        if self._stopped:
            return
        if not self._undrawn.isValid():
            self._undrawn.start()
        try:
            self.desk.work()
        finally:
            asking = self.session is not None and self.session.engine.fight.pending is not self.session.fight.pending
            if asking or not self.desk.has_work or self._undrawn.hasExpired(_REDRAW_MS):
                self._undrawn.invalidate()
                if self.session:
                    self.session.catch_up(by_phone=True)
            if self.desk.has_work:
                self._next.start()
            if self.desk.holds_any:
                self._retry.start()
