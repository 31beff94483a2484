"""Which exchange is on the cards after each step: the next one, the same, or one that an undo has brought back."""

from collections import deque
from copy import deepcopy

from tracker.games.qags.likely_words import would_shoot
from tracker.games.qags.pairings import NextExchange
from tracker.games.qags.rounds import EndRound
from tracker.model.history import Step
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing
from ui.context.session import Session
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.draft import Draft
from ui.panels.qags.queue import Queue, Turn
from ui.panels.qags.set_aside import SetAside

_MOST_KEPT = 50


class Turns:
    def __init__(self, session: Session, board: ExchangeBoard) -> None:
        self._session, self._board = session, board
        self.queue = Queue(session.scene)
        self.aside = SetAside(board)
        self._sent: tuple[str, Draft] | None = None
        """The title of the step that the panel has asked for, and its draft."""
        self._played = deque[tuple[Step, Draft]](maxlen=_MOST_KEPT)
        self._last_step, self._round = session.fight.history.to_undo, session.scene.table.round
        self._asking = session.fight.pending is not None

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
        return self._board.has_typed_die or bool(self.aside.dice())

    def unresolved_die(self) -> str:
        """What leaving the encounter would lose. An open question has saved the dice that led to it."""
        fight = self._session.fight
        typed = not (fight.pending or fight.encounter.ending) and self._has_typed_die
        return "A die is typed, but its exchange is not resolved. Enter resolves it." if typed else ""

    def end_round(self) -> None:
        """No die goes into the next round. It waits in this one, in case the end is taken back."""
        doubt = self._doubt_about_ending()
        if self._board.has_typed_die and not self._session.why_not(EndRound()):
            self._leave_the_cards()
            self._board.load(Draft(suggested=True))
        self._session.do_in_doubt(EndRound(), doubt)

    def _doubt_about_ending(self) -> str:
        """Why ending the round now may be a slip. Empty if nothing says so."""
        scene, history = self._session.scene, self._session.fight.history
        if self._has_typed_die:
            dice = (f"{scene.name(who)}’s {die}" for who, die in (self._board.typed_dice() | self.aside.dice()).items())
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
        self.aside.settle(self.aside.on_the_cards())
        self.aside.load(self._draft_for(next(iter(self.queue.turns), None)), resume=True)

    def _draft_for(self, turn: Turn | None) -> Draft:
        scene = self._session.scene
        if isinstance(turn, NextExchange):
            return Draft.of(turn)
        # A player says what they do. A foe with nothing but a gun shoots.
        shoots = turn is not None and not scene.team_of(turn).players and would_shoot(scene.sheet(turn))
        return Draft("shoot" if shoots else "melee", turn, suggested=True, offered=turn is not None)

    def _leave_the_cards(self) -> None:
        self.aside.settle(cards := self.aside.on_the_cards())
        self.aside.leave(cards)

    def skip(self) -> None:
        """Once all who are left are skipped, the end of the round is offered. Skipping that begins with them again."""
        if self.round_is_over:
            self.back_to_first()
        elif not self._session.fight.pending:
            self._leave_the_cards()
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
        was_asking, self._asking = self._asking, self._session.fight.pending is not None
        if self._asking or not self._moves_on():
            self._board.edited.emit()
            if was_asking and not self._asking:
                # The question was taken back, so the next number mends a die and is not the foe's.
                self._board.retype(self._board.typed_dice())
        else:
            self.suggest()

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
            self._leave_the_cards()
            self._board.load(deepcopy(undone))
            self._board.draft.forget_the_missing(scene)
            return False
        if is_new and (draft.gang or self._is_only_selected(draft)):
            # They were selected for something else, such as damage.
            return True
        redone = self._draft_of(step) is not None
        gone = is_new and any(scene.sheet(who).is_out for who in draft.cast)
        typed = is_new and step is not None and self._has_acted_by_a_line(draft, step)
        return not self._board.touched and (draft.suggested or new_round or redone or gone or typed)

    def _has_acted_by_a_line(self, draft: Draft, step: Step) -> bool:
        waited = (each.id for each in step.before.combatants if each.id == draft.actor and not each.sheet.acted)
        is_a_line = isinstance(self._session.given, str) and bool(self._session.given)
        return is_a_line and any(self._session.scene.sheet(who).acted for who in waited)

    def _is_only_selected(self, draft: Draft) -> bool:
        """Someone who has acted was clicked, and nothing more was set up for them."""
        is_alone = draft.clicked is not None and tuple(draft.cast) == (draft.clicked,)
        is_bare = is_alone and not (draft.kind_chosen or self._board.touched)
        return is_bare and all(self._session.scene.sheet(who).acted for who in draft.cast)

    def _draft_of(self, step: Step | None) -> Draft | None:
        return next((draft for played, draft in reversed(self._played) if played is step), None)
