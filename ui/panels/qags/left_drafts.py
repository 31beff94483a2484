"""Exchanges that the GM had set up for a player, and left for another player's."""

from copy import deepcopy

from tracker.games.qags.pairings import NextExchange
from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import Draft
from ui.panels.qags.queue import Turn, cast_of


def _plans(scene: QagsScene, who: Who) -> object:
    sheet = scene.sheet(who)
    return scene.table.round, sheet.pairings, sheet.fought, sheet.started, sheet.acted


class LeftDrafts:
    """Each lasts until its player acts or is paired anew, someone in it dies, or the round ends."""

    def __init__(self) -> None:
        self._left: dict[Who, tuple[Draft, object]] = {}

    def waits_for(self, scene: QagsScene, who: Who) -> bool:
        draft, plans = self._left.get(who, (None, None))
        if draft is None or any(each not in scene or scene.sheet(each).status == "dead" for each in draft.cast):
            return False
        return plans == _plans(scene, who)

    def leave(self, scene: QagsScene, who: Who, draft: Draft) -> None:
        if draft.changes or draft.kind_chosen or (not draft.suggested and len(draft.cast) > 1 and not draft.gang):
            self._left[who] = deepcopy(draft), _plans(scene, who)

    def take(self, scene: QagsScene, who: Who) -> Draft | None:
        return self._left.pop(who)[0] if self.waits_for(scene, who) else None

    def take_for_turn(self, scene: QagsScene, turn: Turn) -> Draft | None:
        """What was left for whoever acts in it. A shot at them is not their turn."""
        acting = cast_of(turn)[: 2 if isinstance(turn, NextExchange) and turn.pairing.kind == "melee" else 1]
        fitting = (who for who, (draft, _) in self._left.items() if who in acting or draft.is_turn(turn))
        return next(filter(None, (self.take(scene, who) for who in list(fitting))), None)
