"""Which of the waiting pairs, or who without an opponent, the panel offers next."""

from tracker.games.qags.pairings import NextExchange, waiting_exchanges
from tracker.games.qags.round_list import unpaired
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import Draft

Turn = NextExchange | Who
"""A pair that waits, or someone who has yet to act and is in no such pair."""


def cast_of(turn: Turn) -> tuple[Who, ...]:
    return (turn.actor, *turn.pairing.targets) if isinstance(turn, NextExchange) else (turn,)


class Queue:
    """The order of the rules, except that a gang just lined up comes first, and a skipped turn last."""

    def __init__(self, scene: QagsScene) -> None:
        self._turns: list[Turn] = []
        self._gang: tuple[Who, ...] = ()
        self._target: Who | None = None
        self._skipped: list[Turn] = []
        self._skips_since_step: set[Turn] = set()
        self.follow(scene, afresh=True)

    def follow(self, scene: QagsScene, afresh: bool) -> None:
        waiting = waiting_exchanges(scene)
        self._turns = [*waiting, *unpaired(scene, waiting)]
        self._skips_since_step = set()
        if afresh:
            self._gang, self._skipped = (), []

    def line_up(self, gang: tuple[Who, ...], target: Who) -> None:
        self._gang, self._target = gang, target
        self._skipped = [turn for turn in self._skipped if not self._of_the_gang(turn)]

    def skip(self, draft: Draft) -> None:
        for turn in filter(draft.is_turn, self._turns):
            self._skipped = [*(each for each in self._skipped if each != turn), turn]
            self._skips_since_step.add(turn)

    @property
    def turns(self) -> list[Turn]:
        """In the order in which they are offered."""
        if not (self._skipped or self._gang):
            return list(self._turns)
        places = {turn: place for place, turn in enumerate(self._skipped, 1)}
        return sorted(self._turns, key=lambda turn: (places.get(turn, 0), not self._of_the_gang(turn)))

    @property
    def all_skipped(self) -> bool:
        """Since the last step. Whoever was skipped before that is offered once more."""
        return bool(self._turns) and self._skips_since_step.issuperset(self._turns)

    @property
    def bouts(self) -> list[NextExchange]:
        return [turn for turn in self.turns if isinstance(turn, NextExchange)]

    def is_out_of_turn(self, draft: Draft) -> bool:
        """Whether the rules have another pair next."""
        return any(isinstance(first, NextExchange) and not draft.is_bout(first) for first in self._turns[:1])

    def around(self, who: Who | None) -> list[NextExchange]:
        return [bout for bout in self.bouts if who == bout.actor or who in bout.pairing.targets]

    def outnumbered(self, draft: Draft) -> Who | None:
        """Whichever of a waiting pair has more exchanges to come."""
        if not any(map(draft.is_bout, self.bouts)):
            return None
        return max(draft.cast[:2], key=lambda who: len(self.around(who)))

    def _of_the_gang(self, turn: Turn) -> bool:
        # A melee that both sides have paired is offered once, under either name.
        both = cast_of(turn)[:2]
        return self._target in both and any(who in self._gang for who in both)
