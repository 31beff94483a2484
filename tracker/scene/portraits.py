"""Making the players' portraits of combatants."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.model.gm_summary import Chip
from tracker.model.player_layout import HEALTH_WORDS, Health, Portrait
from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.monograms import monograms

_BAR_STEPS = 20


def _labelled(chip: Chip) -> Chip:
    """Nobody can read an icon or a bare number from across the room."""
    if chip.label:
        return chip
    if any(map(str.isalpha, chip.text)):
        return replace(chip, label=chip.text)
    words = chip.meaning or chip.icon.capitalize()
    return replace(chip, label=words if chip.text in words else f"{words} {chip.text}")


def monograms_in(scene: AnyScene) -> dict[Who, str]:
    """By seniority, so that a newcomer or a move changes nobody's."""
    names = {each.id: each.name for each in scene}
    ids = sorted(names)
    return dict(zip(ids, monograms(tuple(map(names.__getitem__, ids))), strict=True))


class Portraits:
    """Makes portraits from a scene that has already lost its secrets."""

    def __init__(self, scene: AnyScene) -> None:
        self._scene = scene
        self._colors = scene.team_colors()
        self._monograms = monograms_in(scene)

    def of(
        self,
        who: Who,
        *,
        chips: Sequence[Chip] = (),
        card: str | None = None,
        done: bool = False,
        note: str = "",
        resources: Sequence[str] = (),
    ) -> Portrait:
        """`resources`, such as "2 Anchors", are kept only for someone on a players' team."""
        each, players = self._scene[who], self._scene.team_of(who).players
        glance = self._scene.rules.glance(self._scene, who)
        conditions = [Chip("tag", condition.text, label=condition.text) for condition in each.conditions]
        return Portrait(
            name=each.name,
            team=each.team,
            color=self._colors[each.team],
            group=each.group,
            # Where only words or a bar are shown, leaving them out would tell who has a sheet.
            health=self._health(who, glance.shown_health if self.shows_numbers(who) else glance.health),
            status=glance.status,
            chips=(*map(_labelled, chips), *conditions),
            card=card and str(card),
            done=done,
            note=note,
            players=players,
            resources=tuple(resources) if players else (),
            monogram=self._monograms[who],
            image_hash=each.image_hash,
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
