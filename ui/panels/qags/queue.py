"""Which of the waiting pairs the panel offers next."""

from tracker.games.qags.pairings import NextExchange, bouts
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import Draft


class Queue:
    """The order of action, except that a gang just lined up comes first, and a skipped pair last."""

    def __init__(self, scene: QagsScene) -> None:
        self.bouts = list(bouts(scene))
        self._gang: tuple[Who, ...] = ()
        self._skipped: list[NextExchange] = []

    def follow(self, scene: QagsScene, afresh: bool) -> None:
        self.bouts = list(bouts(scene))
        if afresh:
            self._gang, self._skipped = (), []

    def line_up(self, gang: tuple[Who, ...]) -> None:
        self._gang = gang
        self._skipped = [bout for bout in self._skipped if not self._of_the_gang(bout)]

    def skip(self, draft: Draft) -> None:
        for bout in filter(draft.is_bout, self.bouts):
            self._skipped = [*(each for each in self._skipped if each != bout), bout]

    @property
    def upcoming(self) -> NextExchange | None:
        places = {bout: place for place, bout in enumerate(self._skipped, 1)}
        return min(self.bouts, key=lambda bout: (places.get(bout, 0), not self._of_the_gang(bout)), default=None)

    def _of_the_gang(self, bout: NextExchange) -> bool:
        # A melee that both sides have paired is offered once, under either name.
        return bout.actor in self._gang or (bout.pairing.kind == "melee" and bout.pairing.targets[0] in self._gang)
