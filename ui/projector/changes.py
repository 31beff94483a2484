"""What happened between two views. Only this starts an animation or the clock, so a secret step cannot."""

from collections.abc import Hashable
from typing import Literal

from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN, Portrait, Stage

Happening = Literal["hit", "flip", "enter"]
Identity = tuple[str, str | None]


def identity(portrait: Portrait) -> Identity:
    return portrait.name, portrait.team


def _cast(stage: Stage) -> dict[Identity, list[Portrait]]:
    cast: dict[Identity, list[Portrait]] = {}
    for band in stage.bands:
        for each in band.portraits:
            cast.setdefault(identity(each), []).append(each)
    return cast


def happenings(before: Stage, after: Stage) -> dict[Identity, Happening]:
    """Who was hit, whose card turned over, and who appeared. Two who share an alias cannot be told apart."""
    found: dict[Identity, Happening] = {}
    earlier = _cast(before)
    for who, (new, *namesakes) in _cast(after).items():
        if who not in earlier:
            found[who] = "enter"
        elif not namesakes and len(earlier[who]) == 1:
            old = earlier[who][0]
            if old.card in (None, FACE_DOWN, EMPTY_HAND) and new.card not in (None, FACE_DOWN, EMPTY_HAND):
                found[who] = "flip"
            elif old.health and new.health and new.health.is_below(old.health):
                found[who] = "hit"
    return found


def turn_of(stage: Stage) -> Hashable:
    """Differs from one turn to the next."""
    if stage.layout == "sides":
        return tuple((identity(band.portraits[0]), band.mark) for band in stage.bands if band.portraits)
    if stage.layout == "steps":
        return stage.heading, next((at for at, band in enumerate(stage.bands) if band.mark == "now"), None)
    return stage.heading, frozenset(identity(each) for band in stage.bands for each in band.portraits if each.done)
