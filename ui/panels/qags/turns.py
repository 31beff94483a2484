"""Which exchange is on the cards after each step: the next one, the same, or one that an undo has brought back."""

from collections import deque
from copy import deepcopy

from tracker.games.qags.likely_words import would_shoot
from tracker.games.qags.pairings import NextExchange, players
from tracker.model.history import Step
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.called_dice import CalledDice
from ui.panels.qags.draft import Draft
from ui.panels.qags.left_drafts import LeftDrafts
from ui.panels.qags.queue import Queue, Turn

_MOST_KEPT = 50


class Turns:
    def __init__(self, session: Session, board: ExchangeBoard) -> None:
        self._session, self._board = session, board
        self.queue = Queue(session.scene)
        self.called, self.left = CalledDice(), LeftDrafts()
        self._dice_of_the_last_round = 0, CalledDice()
        self._sent: tuple[str, Draft] | None = None
        """The title of the step that the panel has asked for, and its draft."""
        self._played = deque[tuple[Step, Draft]](maxlen=_MOST_KEPT)
        self._last_step, self._round = session.fight.history.to_undo, session.scene.table.round

    @property
    def all_pairs_fought(self) -> bool:
        return not self.queue.bouts and any(each.sheet.acted for each in self._session.scene)

    @property
    def round_is_over(self) -> bool:
        """Nobody has a turn left, and the GM has not begun to set up one more exchange."""
        draft = self._board.draft
        untouched = draft.suggested and not (draft.cast or draft.kind_chosen)
        return untouched and (self.queue.all_skipped or (not self.queue.turns and self.all_pairs_fought))

    @property
    def _has_typed_die(self) -> bool:
        return self._board.has_typed_die or bool(self.called.waiting)

    def change_cards(self, new: Draft, clicked: Who | None = None) -> dict[Who, str]:
        """Set aside what was typed and chosen for players who leave the cards. Returns the dice for `new`."""
        scene, old, typed = self._session.scene, self._board.draft, self._board.typed_dice()
        seats = players(scene)
        # The same exchange goes on, with another player in it.
        is_mended = new is old or (old.clicked in new.cast and old.clicked not in seats)
        for who in () if is_mended else old.cast:
            if who in seats and who not in new.cast:
                self.left.leave(scene, who, old)
        leaving = {who: die for who, die in typed.items() if who in seats and who not in new.cast}
        newcomer = clicked if clicked in seats and clicked not in typed else None
        self.called.set_aside(leaving, newcomer, is_mended or (self._board.die_is_early and not old.changes))
        return self._waiting_dice(new) | typed

    def _waiting_dice(self, draft: Draft) -> dict[Who, str]:
        """Not a die that belongs to another exchange, which was left with it."""
        return self.called.take([who for who in draft.cast if not self.left.waits_for(self._session.scene, who)])

    def unresolved_die(self) -> str:
        """What leaving the encounter would lose. An open question has saved the dice that led to it."""
        fight = self._session.fight
        typed = not (fight.pending or fight.encounter.ending) and self._has_typed_die
        return "A die is typed, but its exchange is not resolved. Enter resolves it." if typed else ""

    def doubt_about_ending(self) -> str:
        """Why ending the round now may be a slip. Empty if nothing says so."""
        scene, history = self._session.scene, self._session.fight.history
        if self._has_typed_die:
            dice = (
                f"{scene.name(who)}’s {die}" for who, die in (self._board.typed_dice() | self.called.waiting).items()
            )
            which = f": {named}" if (named := listing(dice, most=4)) else ""
            return f"A die was typed, but its exchange was not resolved in round {scene.table.round}{which}."
        last = history.to_undo
        just_begun = last is not None and last.round != scene.table.round
        return f"Nobody had acted in round {scene.table.round}." if just_begun and self.queue.turns else ""

    def send(self, command: Command | str) -> None:
        """Run the command of the exchange on the cards, or show why there is none."""
        if isinstance(command, str):
            self._session.refused.emit(Refusal(command), None)
            return
        if not self._session.fight.pending:
            self._sent = (command.title(self._session.scene), deepcopy(self._board.draft))
            self._board.done_typing.emit()
        self._session.do(command)

    def suggest(self) -> None:
        """Make the next turn ready."""
        self.called.settle(self._board.draft.cast, self._board.typed_dice())
        self._board.load(self._draft_for(next(iter(self.queue.turns), None)))
        self._board.edited.emit()
        if called := self._waiting_dice(self._board.draft):
            self._board.retype(called)

    def _draft_for(self, turn: Turn | None) -> Draft:
        scene = self._session.scene
        if turn is not None and (left := self.left.take_for_turn(scene, turn)):
            return left
        if isinstance(turn, NextExchange):
            return Draft.of(turn)
        # A player says what they do. A foe with nothing but a gun shoots.
        shoots = turn is not None and not scene.team_of(turn).players and would_shoot(scene.sheet(turn))
        return Draft("shoot" if shoots else "melee", turn, suggested=True, offered=turn is not None)

    def skip(self) -> None:
        """Once all who are left are skipped, the end of the round is offered. Skipping that begins with them again."""
        if self.round_is_over:
            self.back_to_first()
        elif not self._session.fight.pending:
            self.change_cards(Draft())
            self.queue.skip(self._board.draft)
            if self.queue.all_skipped:
                self._board.load(Draft(suggested=True))
                self._board.edited.emit()
            else:
                self.suggest()

    def back_to_first(self) -> None:
        if not self._session.fight.pending:
            self.queue.follow(self._session.scene, afresh=True)
            self.suggest()

    def follow_step(self) -> None:
        scene = self._session.scene
        self._board.draft.forget_the_missing(scene)
        self.queue.follow(scene, afresh=scene.table.round != self._round)
        self._forget_stale_dice()
        if self._session.fight.pending or not self._moves_on():
            self._board.edited.emit()
        else:
            self.suggest()

    def _forget_stale_dice(self) -> None:
        """Those of an earlier round, and of whoever has since rolled by a line or a phone, or fallen."""
        scene, history = self._session.scene, self._session.fight.history
        step = history.to_undo
        if scene.table.round != self._round:
            # They come back if the end of the round is taken back.
            earlier, self._dice_of_the_last_round = self._dice_of_the_last_round, (self._round, self.called)
            self.called = earlier[1] if earlier[0] == scene.table.round < self._round else CalledDice()
        elif step and step.recipe and step is not self._last_step and history.to_redo is None:
            self.called.forget(each.who for each in step.recipe.draws)
        self.called.forget([who for who in self.called.waiting if who not in scene or scene.sheet(who).status != "up"])

    def _moves_on(self) -> bool:
        """Whether the step has finished with what is on the cards."""
        history, scene, draft = self._session.fight.history, self._session.scene, self._board.draft
        step, sent, self._sent = history.to_undo, self._sent, None
        is_new, self._last_step = step is not self._last_step, step
        new_round, self._round = scene.table.round != self._round, scene.table.round
        if is_new and step and sent and step.title == sent[0]:
            self._played.append((step, sent[1]))
            return True
        if is_new and (undone := self._draft_of(history.to_redo)):
            # An undo brings the exchange back as it was set up, to be rolled again.
            self.change_cards(Draft())
            self._board.load(deepcopy(undone))
            self._board.draft.forget_the_missing(scene)
            return False
        if is_new and draft.gang:
            # They were selected for something else, such as damage.
            return True
        redone = self._draft_of(step) is not None
        died = is_new and any(scene.sheet(who).status == "dead" for who in draft.cast)
        return not self._board.touched and (draft.suggested or new_round or redone or died)

    def _draft_of(self, step: Step | None) -> Draft | None:
        return next((draft for played, draft in reversed(self._played) if played is step), None)
