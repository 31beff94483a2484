"""Players' dice that are typed, while their exchange is not on the cards."""

from collections.abc import Collection, Iterable, Mapping
from typing import NamedTuple

from tracker.model.records import Who


class _Loan(NamedTuple):
    """A die that was typed on one player's card, and went with a click to another's."""

    owner: Who
    holder: Who
    die: str


class CalledDice:
    """A player often calls out a die before the GM clicks them, so it goes along from a card that was only offered.

    If it is typed over there, it was the first player's after all, and waits for them.
    """

    def __init__(self) -> None:
        self.waiting: dict[Who, str] = {}
        self._loan: _Loan | None = None

    def set_aside(self, leaving: Mapping[Who, str], clicked: Who | None, is_anyones: bool) -> None:
        """`leaving` are the dice of those who leave the cards. `clicked` is a player who comes onto them.

        With `is_anyones`, the GM has not said whose the die is.
        """
        loan, dice = self._loan, dict(leaving)
        if loan and loan.holder in dice:
            self._loan = None
            if dice[loan.holder] == loan.die:
                del dice[loan.holder]
                is_anyones = True
            dice[loan.owner] = loan.die
        self.waiting |= dice
        if dice and is_anyones and clicked is not None and clicked not in self.waiting:
            owner = next(iter(dice))
            self._loan = _Loan(owner, clicked, self.waiting.pop(owner))
            self.waiting[clicked] = self._loan.die

    def settle(self, cast: Collection[Who], typed: Mapping[Who, str]) -> None:
        """The cards are done with `cast`, and held these dice."""
        if (loan := self._loan) and loan.holder in cast:
            self._loan = None
            if typed.get(loan.holder) != loan.die:
                self.waiting[loan.owner] = loan.die

    def take(self, cast: Collection[Who]) -> dict[Who, str]:
        return {who: self.waiting.pop(who) for who in cast if who in self.waiting}

    def forget(self, rollers: Iterable[Who | None]) -> None:
        gone = set(rollers)
        self.waiting = {who: die for who, die in self.waiting.items() if who not in gone}
