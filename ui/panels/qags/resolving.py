"""Enter, Roll it and Roll all: from the exchange on the cards to a step."""

from collections.abc import Callable

from tracker.games.qags.acting import Rolled
from tracker.scene.command import Command
from ui.context.actions import key_hint
from ui.context.session import Session
from ui.panels.qags.attacking import Attack, plan_attack
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.draft import Draft
from ui.panels.qags.entries import DieBox, PanelBox, Picker
from ui.panels.qags.turns import Turns


class Resolving:
    """`attack` keeps a pairing and loads its first exchange, and `ready` gives the cards the keyboard."""

    def __init__(
        self,
        session: Session,
        board: ExchangeBoard,
        turns: Turns,
        attack: Callable[[Attack | str], None],
        ready: Callable[[], None],
    ) -> None:
        self._session, self._board, self._turns, self._attack, self._ready = session, board, turns, attack, ready

    def command(self) -> Command | str:
        """What Enter would send, without its dice, or a sentence on what is still to choose."""
        draft, scene = self._board.draft, self._session.scene
        if any(who not in scene for who in draft.cast):
            return "Choose who acts."
        if self._turns.round_is_over:
            return f"No exchange is waiting. {key_hint('Ctrl+Return')} ends the round."
        if not draft.gang:
            return draft.command(scene)
        if draft.target is None:
            return "Click whom the gang goes for."
        attack = plan_attack(scene, draft, draft.gang, draft.targets)
        return attack if isinstance(attack, str) else attack.pairing(scene) or "Choose who acts."

    def entered(self, box: PanelBox) -> None:
        """Enter goes on to the next die that has to be typed, and after the last one resolves."""
        awaited = next(filter(self._board.must_be_typed, self._board.dice), None)
        if isinstance(box, DieBox):
            if awaited is None or box.waiting or not box.is_valid():
                self.resolve()
            else:
                self._board.go_to(awaited)
        elif isinstance(box, Picker) or awaited:
            self._ready()
        else:
            self.resolve()

    def resolve(self) -> None:
        # A gang without a die is only lined up.
        typed = bool(self._board.typed_dice())
        if not self._board.draft.gang or (self._line_up() and typed):
            self._play(by_app=False)

    def roll(self) -> None:
        if not self._board.draft.gang or self._line_up():
            self._play(by_app=True)

    def roll_all(self) -> None:
        """Each exchange is a step of its own. A question, such as a roll against death, stops them."""
        if self._board.draft.gang and not self._line_up():
            return
        queue = self._turns.queue
        outnumbered = queue.outnumbered(self._board.draft)
        for _ in range(max(1, len(queue.around(outnumbered)))):
            before = self._session.fight
            self._play(by_app=True)
            rest = queue.around(outnumbered)
            if self._session.fight is before or self._session.fight.pending or not rest:
                return
            self._turns.aside.switch(Draft.of(rest[0]), None)

    def _line_up(self) -> bool:
        """Pair the gang on the cards, and say whether an exchange of theirs has taken its place."""
        draft, command = self._board.draft, self.command()
        if isinstance(command, str):
            self._turns.send(command)
            return False
        self._attack(plan_attack(self._session.scene, draft, draft.gang, draft.targets))
        now = self._board.draft
        return not now.gang and draft.target in now.cast and any(who in now.cast for who in draft.gang)

    def _play(self, by_app: bool) -> None:
        command = self.command()
        if not isinstance(command, Rolled) or self._session.fight.pending:
            self._turns.send(command)
        elif rolled := self._board.with_dice(by_app, insist=self._session.why_not(command) is None):
            self._turns.send(rolled)
