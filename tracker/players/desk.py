"""Where the phones' acts queue for the one write path."""

import re
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from functools import partial
from typing import NamedTuple

from tracker.commands.history import Reply
from tracker.engine.engine import Engine
from tracker.engine.fight import Fight
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.model.reuse import Kept
from tracker.players.acts import GONE, NOT_HERE, Act, checked, read_act
from tracker.players.seats import SeatViews
from tracker.players.view import with_hidden
from tracker.scene.command import Command
from tracker.text.refusal import Refusal

_ASK_THE_GM = "That did not go through, so ask the GM."
_CREDIT = re.compile(r"From (.+)'s phone")


def phone_of(step: Step) -> str | None:
    """The name of whoever played it from a phone."""
    return next((found[1] for line in step.log if (found := _CREDIT.fullmatch(line.text))), None)


class _Ticket(NamedTuple):
    act: Act
    error: Future[str | None]


class _MustWait(Exception):
    """A question is open."""


class _Held(Exception):
    """The step would cost the GM something half typed."""


class _Told(Refusal):
    """A refusal that players may read. Any other may come of a secret."""


def _tried(fight: Fight, command: Command) -> Fight:
    engine = Engine(fight)
    with suppress(Refusal):
        engine.do(command)
    return engine.fight


class Desk:
    """Any thread may `submit`. All else is for the thread that owns the engine."""

    def __init__(
        self, wake: Callable[[], object], publish: Callable[[], object], tell_the_gm: Callable[[str], object]
    ) -> None:
        """`wake` asks that thread to call `work`. `publish` is called after a step, before its phone is answered."""
        self._wake, self._publish, self._tell_the_gm = wake, publish, tell_the_gm
        self._arrived: deque[_Ticket] = deque()
        self._waiting: deque[_Ticket] = deque()
        self._held: deque[_Ticket] = deque()
        self._seen: tuple[Fight, SeatViews] | None = None
        self._without_the_withheld = Kept[Fight]()
        self._engine: Engine | None = None
        self.closed = ""
        """While it holds a sentence, every act is refused with it."""
        self.withheld: frozenset[Who] = frozenset()
        """Those whom the phones do not see yet."""
        self.would_spoil: Callable[[Callable[[], Fight]], bool] = lambda after: False
        """Holds an act back until `retry_held`. It can ask for the fight as the act would leave it."""

    def submit(self, act: Act) -> Future[str | None]:
        """The future holds None once the step is saved, or else why it was refused."""
        self._arrived.append(ticket := _Ticket(act, Future()))
        self._wake()
        return ticket.error

    def use(self, engine: Engine | None) -> None:
        """What was meant for another encounter is refused."""
        self._engine = engine
        for queue in (self._waiting, self._held, self._arrived):
            while queue:
                queue.popleft().error.set_result(GONE)

    def views(self) -> SeatViews | None:
        if self._engine is None:
            return None
        fight = self._engine.fight
        if self.withheld:
            fight = self._without_the_withheld.of((fight, self.withheld), partial(with_hidden, fight, self.withheld))
        return self._views_of(fight)

    def _views_of(self, fight: Fight) -> SeatViews:
        if self._seen is None or self._seen[0] is not fight:
            self._seen = fight, SeatViews(fight)
        return self._seen[1]

    @property
    def has_work(self) -> bool:
        return bool(self._arrived) or self._wait_is_over

    @property
    def _wait_is_over(self) -> bool:
        return bool(self._waiting) and not (self._engine and self._engine.fight.pending)

    @property
    def holds_any(self) -> bool:
        return bool(self._held)

    def retry_held(self) -> None:
        while self._held:
            self._arrived.appendleft(self._held.pop())
        self._wake()

    def work(self) -> None:
        """Deal with one act. Those that waited for a question go first."""
        if not self.has_work:
            return
        waited = self._wait_is_over
        ticket = (self._waiting if waited else self._arrived).popleft()
        try:
            ticket.error.set_result(self._carry_out(ticket.act))
        except _MustWait:
            (self._waiting.appendleft if waited else self._waiting.append)(ticket)
        except _Held:
            self._held.append(ticket)
        except BaseException:
            ticket.error.set_result(_ASK_THE_GM)
            raise

    def _carry_out(self, act: Act) -> str | None:
        if self.closed or self._engine is None:
            return self.closed or NOT_HERE
        try:
            self._engine.do_for(lambda fight: self._command(fight, act))
        except _Told as refusal:
            return refusal.message
        except Refusal as refusal:
            name = self._views_of(self._engine.fight).names.get(act.character, "A player")
            self._tell_the_gm(f"{name}'s phone was refused. {refusal.message}")
            return _ASK_THE_GM
        finally:
            self._publish()
        return None

    def _command(self, fight: Fight, act: Act) -> tuple[Command, str]:
        views = self._views_of(fight)
        try:
            command = read_act(views, act)
            if fight.pending and not isinstance(command, Reply):
                raise _MustWait
            command = checked(views, act, command)
            if self.would_spoil(lambda: _tried(fight, command)):
                raise _Held
            act.begin()
        except Refusal as refusal:
            raise _Told(refusal.message) from None
        name = fight.encounter.cast[views.seats[act.character]].name
        return command, f"{'Answered from' if fight.pending else 'From'} {name}'s phone"
