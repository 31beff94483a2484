"""Making the players' portraits of combatants."""

from collections.abc import Sequence

from tracker.model.gm_summary import Chip
from tracker.model.player_layout import HEALTH_WORDS, Health, Portrait
from tracker.model.records import Who
from tracker.scene.scene import AnyScene

_BAR_STEPS = 20


class Portraits:
    """Makes portraits from a scene that has already lost its secrets."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._colors = scene.team_colors()

    def of(
        self, who: Who, *, chips: Sequence[Chip] = (), card: str | None = None, done: bool = False, note: str = ""
    ) -> Portrait:
        each = self._scene[who]
        glance = self._scene.rules.glance(self._scene, who)
        conditions = [Chip("tag", condition.text) for condition in each.conditions]
        return Portrait(
            name=each.name,
            team=each.team,
            color=self._colors[each.team],
            group=each.group,
            health=self._health(who, glance.health),
            status=glance.status,
            chips=(*chips, *conditions),
            card=card and str(card),
            done=done,
            note=note,
        )

    def shows_numbers(self, who: Who) -> bool:
        """Whether numbers that would give away `who`'s health may be shown."""
        return self._scene.team_of(who).shown_health == "numbers"

    def _health(self, who: Who, health: tuple[int, int] | None) -> Health | None:
        shown = self._scene.team_of(who).shown_health
        if health is None or shown == "nothing":
            return None
        now, most = health
        fraction = min(now / most, 1.0) if most else 0.0
        if shown == "words":
            return Health(HEALTH_WORDS[0 if now <= 0 else 3 if now >= most else 2 if fraction > 0.5 else 1])
        if shown == "bar":
            # An exact fraction such as 7/13 would give both numbers away.
            return Health(fraction=-(-_BAR_STEPS * min(now, most) // most) / _BAR_STEPS if most else 0.0)
        return Health(f"{now}/{most}", fraction)
