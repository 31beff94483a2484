"""Players call their dice in any order, so what is typed for one exchange waits while the GM is at another."""

from copy import deepcopy
from typing import NamedTuple

from tracker.games.qags.pairings import bouts, players
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from tracker.text.sentences import signed
from ui.panels.qags.board import ExchangeBoard
from ui.panels.qags.draft import CROWDS, Draft


class Cards(NamedTuple):
    """What the cards hold."""

    draft: Draft
    dice: dict[Who, str]
    is_early: bool = False
    """The die was typed on cards that were only offered, so the GM may have yet to say whose it is."""


class _Left(NamedTuple):
    draft: Draft
    dice: dict[Who, str]
    progress: object
    pairings: object


class _Loan(NamedTuple):
    """An early die that went along with a click. If it is typed over there, it was its `owner`'s after all."""

    source: dict[Who, str]
    owner: Who
    holder: Who
    die: str


def _progress(scene: QagsScene, who: Who) -> object:
    sheet = scene.sheet(who)
    return scene.table.round, sheet.status, sheet.started, sheet.fought


class SetAside:
    """An exchange waits for whoever acts in it, until they have acted or the round ends.

    If they are paired anew or their opponent dies, their own die and changes still go to their next one.
    """

    def __init__(self, board: ExchangeBoard) -> None:
        self._board = board
        self._left: dict[Who, _Left] = {}
        self._loan: _Loan | None = None

    def copy(self) -> "SetAside":
        other = SetAside(self._board)
        other._left, other._loan = deepcopy((self._left, self._loan))
        return other

    def on_the_cards(self) -> Cards:
        board = self._board
        return Cards(board.draft, board.typed_dice(), board.die_is_early and not board.draft.changes)

    def _waiting(self) -> dict[Who, _Left]:
        scene = self._board.scene
        return {
            who: left for who, left in self._left.items() if who in scene and left.progress == _progress(scene, who)
        }

    def _is_whole(self, who: Who, left: _Left) -> bool:
        scene, cast = self._board.scene, left.draft.cast
        are_there = all(each in scene and not scene.sheet(each).is_out for each in cast)
        return are_there and who in cast and left.pairings == scene.sheet(who).pairings

    def dice(self) -> dict[Who, str]:
        waiting = (each for left in self._waiting().values() for each in left.dice.items())
        return {who: die for who, die in waiting if who in self._board.scene}

    def notes(self) -> dict[Who, str]:
        """Such as "die 9, −2, against Thug 5", for each who has something waiting."""
        scene, notes = self._board.scene, {}
        for who, left in self._waiting().items():
            die, changes = left.dice.get(who), left.draft.changes_of(who)
            word, mod = changes.get("word"), changes.get("mod")
            others = [each for each in left.draft.cast if each != who] if self._is_whole(who, left) else []
            is_new = len(others) == 1 and not any(left.draft.is_bout(each) for each in bouts(scene))
            against = is_new and f"against {scene.name(others[0])}"
            parts = (die and f"die {die}", word and f"with {word}", mod and signed(mod), against)
            notes[who] = ", ".join(part for part in parts if part)
        return notes

    def settle(self, cards: Cards) -> _Loan | None:
        """The cards are done with. Returns the loan if they still held its die."""
        loan = self._loan
        if loan is None or loan.holder not in (*cards.draft.cast, *cards.dice):
            return None
        self._loan = None
        if cards.dice.get(loan.holder) == loan.die:
            return loan
        loan.source[loan.owner] = loan.die
        return None

    def leave(self, cards: Cards) -> dict[Who, str]:
        """Returns the dice as they are kept."""
        scene, draft, dice = self._board.scene, cards.draft, dict(cards.dice)
        is_chosen = draft.changes or draft.kind_chosen or not (draft.suggested or len(draft.cast) < 2)
        if dice or is_chosen:
            # A mere look at another opponent leaves nothing waiting for someone who has acted.
            for who in (who for who in _owners(scene, draft) if dice or draft.changes or not scene.sheet(who).acted):
                self._left[who] = _Left(deepcopy(draft), dice, _progress(scene, who), scene.sheet(who).pairings)
        return dice

    def load(self, draft: Draft, resume: bool, dice: dict[Who, str] | None = None) -> None:
        """Put `draft` on the cards with what waits for those who act in it. With `resume`, even another exchange."""
        board, dice, waiting = self._board, dict(dice or {}), self._waiting()
        for who in (who for who in draft.acting if who in waiting):
            left = self._left.pop(who)
            is_the_same = (left.draft.kind, left.draft.cast) == (draft.kind, draft.cast)
            if (resume or is_the_same) and self._is_whole(who, left):
                self._left = {other: each for other, each in self._left.items() if each.dice is not left.dice}
                if draft.clicked is not None:
                    left.draft.clicked, left.draft.offered, left.draft.wants_target = draft.clicked, False, True
                    left.draft.suggested = False
                draft, dice = left.draft, dice | left.dice
                break
            draft.adopt_changes(left.draft, who)
            dice |= {who: left.dice[who]} if who in left.dice else {}
        board.show_with(draft, dice)

    def switch(self, new: Draft, clicked: Who | None, resume: bool = False, old: Cards | None = None) -> None:
        """From one exchange to another. `old` is what the cards held before a step put something else on them."""
        scene, now, dice = self._board.scene, self.on_the_cards(), {}
        if old and now.draft is new:
            dice = dict(now.dice)
        elif old and now.draft is not old.draft:
            self.leave(now)
        old, seats = old or now, players(scene)
        goes_on = _goes_on(scene, old.draft, new)
        dice |= {who: die for who, die in old.dice.items() if goes_on and who in new.cast}
        dodging = old.draft.kind in CROWDS
        leaving = [
            who for who in old.dice if who in seats and who not in dice and (who == old.draft.actor or not dodging)
        ]
        loan = None if self._loan and self._loan.holder in dice else self.settle(old)
        kept = self._go_on(old, new, leaving) if goes_on else self.leave(old)
        is_anyones = leaving and (loan or goes_on or old.is_early)
        if is_anyones and clicked is not None and clicked in seats and not self._has_a_die(clicked, dice, kept):
            die = dice[clicked] = kept.pop(leaving[0])
            self._loan = loan._replace(holder=clicked) if loan else _Loan(kept, leaving[0], clicked, die)
        self.load(new, resume and not goes_on, dice)

    def _go_on(self, old: Cards, new: Draft, leaving: list[Who]) -> dict[Who, str]:
        """Those who stay keep their changes, and those who leave only their dice, which are returned."""
        for who in new.cast:
            new.adopt_changes(old.draft, who)
        dice = {who: old.dice[who] for who in leaving}
        self._left |= {who: _Left(Draft(), dice, _progress(self._board.scene, who), None) for who in leaving}
        return dice

    def _has_a_die(self, who: Who, staying: dict[Who, str], just_left: dict[Who, str]) -> bool:
        left = self._waiting().get(who)
        return who in staying or (left is not None and left.dice is not just_left and who in left.dice)


def _goes_on(scene: QagsScene, old: Draft, new: Draft) -> bool:
    """Whether it is the same exchange with someone else in it: the same player acts, or the foe who was clicked."""
    foe_stays = old.clicked in new.cast and old.clicked not in players(scene)
    return new is old or foe_stays or not set(_owners(scene, old)).isdisjoint(new.acting)


def _owners(scene: QagsScene, draft: Draft) -> list[Who]:
    """The players who act in it, or else whoever does."""
    seats = players(scene)
    return [who for who in draft.acting if who in seats] or list(draft.acting[:1])
