"""Which of the waiting pairs the panel offers next."""

from tracker.games.qags.pairings import NextExchange, bouts
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import Draft


class Queue:
    """The order of the rules, except that a gang just lined up comes first, and a skipped pair last."""

    def __init__(self, scene: QagsScene) -> None:
        self._bouts = list(bouts(scene))
        self._gang: tuple[Who, ...] = ()
        self._target: Who | None = None
        self._skipped: list[NextExchange] = []

    def follow(self, scene: QagsScene, afresh: bool) -> None:
        self._bouts = list(bouts(scene))
        if afresh:
            self._gang, self._skipped = (), []

    def line_up(self, gang: tuple[Who, ...], target: Who) -> None:
        self._gang, self._target = gang, target
        self._skipped = [bout for bout in self._skipped if not self._of_the_gang(bout)]

    def skip(self, draft: Draft) -> None:
        for bout in filter(draft.is_bout, self._bouts):
            self._skipped = [*(each for each in self._skipped if each != bout), bout]

    @property
    def bouts(self) -> list[NextExchange]:
        """Those that wait, in the order in which they are offered."""
        places = {bout: place for place, bout in enumerate(self._skipped, 1)}
        return sorted(self._bouts, key=lambda bout: (places.get(bout, 0), not self._of_the_gang(bout)))

    def around(self, who: Who | None) -> list[NextExchange]:
        return [bout for bout in self.bouts if who in (bout.actor, *bout.pairing.targets)]

    def outnumbered(self, draft: Draft) -> Who | None:
        """Whichever of a waiting pair has more exchanges to come."""
        if not any(map(draft.is_bout, self._bouts)):
            return None
        return max(draft.cast[:2], key=lambda who: len(self.around(who)))

    def _of_the_gang(self, bout: NextExchange) -> bool:
        # A melee that both sides have paired is offered once, under either name.
        both = (bout.actor, bout.pairing.targets[0])
        return self._target in both and any(who in self._gang for who in both)
