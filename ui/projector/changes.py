"""What happened between two views. Only this starts an animation or the clock, so a secret step cannot."""

from collections.abc import Callable, Hashable
from operator import attrgetter
from typing import Literal, NamedTuple

from tracker.model.gm_summary import FLED
from tracker.model.player_layout import EMPTY_HAND, FACE_DOWN, Portrait, Stage
from tracker.players.view import PlayerView

Happening = Literal["fall", "hit", "flip", "enter", "win"]
Identity = tuple[str, str | None]

_NOT_FALLEN = ("up", "escaped", FLED)
_NO_FACE = (None, FACE_DOWN, EMPTY_HAND)


class Happenings(NamedTuple):
    to: dict[Identity, Happening]
    won: bool


identity: Callable[[Portrait], Identity] = attrgetter("name", "team")


def outcome_of(view: PlayerView) -> str:
    """How the fight ended. Empty while it goes on."""
    return view.ending or (view.stage.banner if view.stage.decided else "")


def _cast(stage: Stage) -> dict[Identity, list[Portrait]]:
    cast: dict[Identity, list[Portrait]] = {}
    for each in stage.portraits:
        cast.setdefault(identity(each), []).append(each)
    return cast


def _winners(stage: Stage) -> set[Identity]:
    return {identity(each) for band in stage.bands if band.mark == "winner" for each in band.portraits[:1]}


def happenings(before: PlayerView, after: PlayerView) -> Happenings:
    """Who fell, was hit, turned a card or appeared, and whether someone won. Namesakes cannot be told apart."""
    found: dict[Identity, Happening] = {}
    earlier = _cast(before.stage)
    for who, alike in _cast(after.stage).items():
        if who not in earlier:
            found[who] = "enter"
        elif (old := earlier[who][0]) is not (new := alike[0]) and len(alike) == len(earlier[who]) == 1:
            if old.status == "up" and new.status not in _NOT_FALLEN:
                found[who] = "fall"
            elif old.card in _NO_FACE and new.card not in _NO_FACE:
                found[who] = "flip"
            elif old.health and new.health and new.health.is_below(old.health):
                found[who] = "hit"
    ended = outcome_of(after) not in ("", outcome_of(before))
    return Happenings(found, ended or bool(_winners(after.stage) - _winners(before.stage)))


def turn_of(stage: Stage) -> Hashable:
    """Differs from one turn to the next."""
    if stage.layout == "sides":
        return tuple((identity(band.portraits[0]), band.mark) for band in stage.bands if band.portraits)
    now = next((at for at, band in enumerate(stage.bands) if band.mark == "now"), None)
    if stage.layout == "steps" or now is not None:
        return stage.heading, now, sum(len(band.portraits) for band in stage.bands[:now] if band.mark == "done")
    return stage.heading, frozenset(identity(each) for each in stage.portraits if each.done)
