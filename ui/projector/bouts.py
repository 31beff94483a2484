"""Who stands on which side when there is no order of turns, and who faces whom."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.player_layout import Facing, Portrait, Stage
from tracker.model.reuse import KeptEach


class Bout(NamedTuple):
    """All who are linked by facings, on two sides."""

    left: tuple[Portrait, ...]
    right: tuple[Portrait, ...]
    doing: str = ""
    """What one side does to the other. Empty for a melee, and for a tangle that each one's note explains."""
    leftwards: bool = False
    now: bool = False


def left_team(portraits: Sequence[Portrait]) -> set[int]:
    """The colours of those at the left: the players, or else the first team."""
    players = {each.color for each in portraits if each.players}
    everyone = {each.color for each in portraits}
    return players if players and players != everyone else {min(everyone)}


def bout_of(facings: Sequence[Facing], portraits: Sequence[Portrait], left: set[int]) -> Bout:
    places = sorted({place for each in facings for place in (each.actor, *each.targets)})
    at_left = {place for place in places if portraits[place].color in left}
    if len(at_left) in (0, len(places)):
        # They are all of one side, so those who started it stand at the left.
        at_left = {each.actor for each in facings} - {place for each in facings for place in each.targets}
        at_left = at_left or {facings[0].actor}
    kinds = {("", False) if each.mutual else (each.doing, each.actor not in at_left) for each in facings}
    across = all((each.actor in at_left) != (place in at_left) for each in facings for place in each.targets)
    plain = across and len(kinds) == 1 and 1 in (len(at_left), len(places) - len(at_left))
    doing, leftwards = kinds.pop() if plain else ("", False)

    lefts = [portraits[place] for place in places if place in at_left]
    rights = [portraits[place] for place in places if place not in at_left]
    if plain:
        lefts, rights = _without_notes_of(rights[0], lefts), _without_notes_of(lefts[0], rights)
    return Bout(tuple(lefts), tuple(rights), doing, leftwards, any(each.now for each in facings))


def _without_notes_of(opponent: Portrait, side: list[Portrait]) -> list[Portrait]:
    """A note that names the opponent only repeats what the layout shows."""
    return [replace(each, note="") if opponent.name in each.note else each for each in side]


_bouts = KeptEach[tuple[list[Facing], list[Portrait]], Bout]()


def bouts_of(stage: Stage, left: set[int], most: float) -> tuple[list[Bout], list[Portrait]]:
    """The bouts, and those who are up and in none. If there are over `most`, there are none."""
    portraits, leaders = stage.portraits, dict[int, int]()

    def leader(place: int) -> int:
        while (above := leaders.setdefault(place, place)) != place:
            leaders[place] = leaders[above]
            place = above
        return place

    for each in stage.facings:
        for place in each.targets:
            leaders[leader(place)] = leader(each.actor)
    linked: dict[int, list[Facing]] = {}
    for each in stage.facings:
        linked.setdefault(leader(each.actor), []).append(each)
    if len(linked) > most:
        linked, leaders = {}, {}
    free = [each for place, each in enumerate(portraits) if place not in leaders and each.status == "up"]
    places = ((facings, [at for each in facings for at in (each.actor, *each.targets)]) for facings in linked.values())
    # By those at the left, so that a player's row does not move when an opponent falls.
    ordered = sorted(places, key=lambda bout: min((portraits[at].color not in left, at) for at in bout[1]))
    casts = [(facings, [portraits[at] for at in cast]) for facings, cast in ordered]
    return _bouts.of(casts, lambda cast: bout_of(cast[0], portraits, left), left), free
