"""Whose card or action the next key gives. It moves on by itself."""

from tracker.games.sporebound.state import SporeScene, current_step
from tracker.model.records import Who


def awaited(scene: SporeScene) -> list[Who]:
    """Who has yet to set a card or, after the reveal, to declare in the current step."""
    if scene.table.revealed:
        return [who for who in current_step(scene)[1] if scene.sheet(who).action is None]
    if scene.table.arbitration:
        return []
    return [each.id for each in scene if each.sheet.status == "up" and each.sheet.turn != "set"]


class Cursor:
    def __init__(self, scene: SporeScene) -> None:
        self._scene = scene
        self._on_phones: frozenset[Who] = frozenset()
        self.awaited = awaited(scene)
        self.who: Who | None = next(iter(self.awaited), None)

    def follow(self, scene: SporeScene, on_phones: frozenset[Who] = frozenset(), by_phone: bool = False) -> None:
        """Catch up with a step, an undo included. A phone's step moves it only off someone whom that step changed."""
        self._on_phones = on_phones
        old, before = self._scene, set(self.awaited)
        self._scene, self.awaited = scene, awaited(scene)
        first = min(self.awaited, key=on_phones.__contains__, default=None)
        taken_back = [who for who in self.awaited if who not in before and who in old]
        if (old.table.round, old.table.revealed) != (scene.table.round, scene.table.revealed):
            self.who = first
        elif taken_back and not by_phone:
            self.who = taken_back[0]
        elif self.who is None or self.who not in scene:
            self.who = first
        elif self.who not in self.awaited and (
            (before != set(self.awaited) and not by_phone) or old.sheet(self.who) != scene.sheet(self.who)
        ):
            self.move_on()

    def move_on(self) -> None:
        """To the next who is awaited, going round. Those who play from a phone come last."""
        ids, waiting = self._scene.ids(), set(self.awaited)
        start = ids.index(self.who) + 1 if self.who is not None and self.who in self._scene else 0
        ahead = (who for who in ids[start:] + ids[:start] if who in waiting)
        self.who = min(ahead, key=self._on_phones.__contains__, default=None)
