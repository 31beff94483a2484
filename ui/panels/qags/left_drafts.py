"""Exchanges that the GM had set up for a player, and left for another player's."""

from copy import deepcopy

from tracker.games.qags.state import QagsScene
from tracker.model.records import Who
from ui.panels.qags.draft import Draft
from ui.panels.qags.queue import Turn


def _plans(scene: QagsScene, who: Who) -> object:
    sheet = scene.sheet(who)
    return scene.table.round, sheet.pairings, sheet.fought, sheet.started, sheet.acted


class LeftDrafts:
    """Each lasts until its player acts or is paired anew, someone in it dies, or the round ends."""

    def __init__(self) -> None:
        self._left: dict[Who, tuple[Draft, object]] = {}

    def leave(self, scene: QagsScene, who: Who, draft: Draft) -> None:
        if draft.changes or (not draft.suggested and len(draft.cast) > 1 and not draft.gang):
            self._left[who] = deepcopy(draft), _plans(scene, who)

    def take(self, scene: QagsScene, who: Who) -> Draft | None:
        draft, plans = self._left.pop(who, (None, None))
        if draft is None or any(each not in scene or scene.sheet(each).status == "dead" for each in draft.cast):
            return None
        return draft if plans == _plans(scene, who) else None

    def take_for_turn(self, scene: QagsScene, turn: Turn) -> Draft | None:
        fitting = (who for who, (draft, _) in self._left.items() if turn == who or draft.is_turn(turn))
        return None if (who := next(fitting, None)) is None else self.take(scene, who)
