"""Too many to show one by one: groups fold into one tile, then teams, and last of all the rest are counted."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.model.gm_summary import Chip
from tracker.model.player_layout import FACE_DOWN, HEALTH_WORDS, Band, Health, Portrait

NO_TEAM = -1
"""The colour of a tile that stands for several teams."""


class FoldedPortrait(Portrait, frozen=True):
    """Several combatants in one tile."""

    members: tuple[Portrait, ...] = ()


def members_of(portrait: Portrait) -> tuple[Portrait, ...]:
    return portrait.members if isinstance(portrait, FoldedPortrait) else (portrait,)


def size_of(bands: Sequence[Band]) -> int:
    return sum(len(band.portraits) for band in bands)


def fold(bands: Sequence[Band], comfortable: int, most: int) -> list[Band]:
    """Groups fold until the tiles are `comfortable`. Teams fold only if there are still more than `most`."""
    folded = _fold_by(list(bands), comfortable, lambda each: each.group)
    if size_of(folded) > most:
        folded = _fold_by(folded, comfortable, lambda each: each.team or "Others")
    if size_of(folded) > most:
        folded = _count_the_rest(folded, most)
    return folded


def _fold_by(bands: list[Band], room: int, name_of: Callable[[Portrait], str | None]) -> list[Band]:
    """The largest first, with all of about their size. Those whose turn it is, and the players' own, come last."""
    excess = size_of(bands) - room
    if excess <= 0:
        return bands
    parties: defaultdict[tuple[int, str | None, str], list[Portrait]] = defaultdict(list)
    for place, band in enumerate(bands):
        for each in band.portraits:
            if name := name_of(each):
                parties[place, each.team, name].append(each)
    swaps: dict[int, Portrait | None] = {}
    queue = [
        ((bands[place].mark == "now", _shows_numbers(party[0])), party, name)
        for (place, _, name), party in parties.items()
        if len(party) > 1
    ]
    needed = ((False, False), 0)
    for rank, party, name in sorted(queue, key=lambda entry: (entry[0], -len(entry[1]))):
        if excess > 0:
            needed = (rank, len(party))
        elif rank != needed[0] or 2 * len(party) <= needed[1]:
            break
        excess -= len(party) - 1
        swaps |= dict.fromkeys(map(id, party)) | {id(party[0]): _crowd(party, name)}
    return [
        replace(band, portraits=tuple(tile for each in band.portraits if (tile := swaps.get(id(each), each))))
        for band in bands
    ]


def _shows_numbers(portrait: Portrait) -> bool:
    return bool(portrait.health and portrait.health.text and portrait.health.fraction is not None)


def _count_the_rest(bands: list[Band], room: int) -> list[Band]:
    if len(bands) > room // 2:
        start = max(
            0, min(next((at for at, band in enumerate(bands) if band.mark == "now"), 0), len(bands) - room // 2)
        )
        kept = bands[start : start + room // 2 - 1]
        rest = [each for band in (*bands[:start], *bands[start + len(kept) :]) for each in band.portraits]
        bands = [*kept, Band((_crowd(rest),))]
    share = max(share for share in range(1, room + 1) if sum(min(len(b.portraits), share) for b in bands) <= room)
    return [
        replace(band, portraits=(*band.portraits[: share - 1], _crowd(band.portraits[share - 1 :])))
        if len(band.portraits) > share
        else band
        for band in bands
    ]


def _crowd(tiles: Sequence[Portrait], name: str | None = None) -> FoldedPortrait:
    members = tuple(each for tile in tiles for each in members_of(tile))
    standing = [each for each in members if each.status == "up"]
    cards = Counter(each.card for each in standing or members)
    acted = sum(each.done for each in standing)
    notes = [f"{cards[FACE_DOWN]} set"] if cards[FACE_DOWN] and len(cards) > 1 else []
    notes += [f"{acted} acted"] if 0 < acted < len(standing) else []
    marked = Counter(kind for each in standing for kind in dict.fromkeys(map(_kind_of, each.chips)))
    return FoldedPortrait(
        name=f"{name} ×{len(members)}" if name else f"{len(members)} more",
        team=members[0].team,
        color=members[0].color if len({each.color for each in members}) == 1 else NO_TEAM,
        health=_health_of(standing, len(members) - len(standing)),
        status="up" if standing else "down",
        chips=tuple(replace(kind, text=f"{kind.text} ×{number}".strip()) for kind, number in marked.most_common(3)),
        card=_card_of(set(cards)),
        done=bool(standing) and acted == len(standing),
        note=", ".join(notes),
        members=members,
    )


def _health_of(standing: Sequence[Portrait], down: int) -> Health | None:
    """Counted from what players could see of each, so that it tells no more."""
    healths = [each.health for each in standing if each.health]
    hurt = sum(each.text != HEALTH_WORDS[-1] if each.fraction is None else each.fraction < 1 for each in healths)
    words = [f"{hurt} hurt"] * bool(hurt) + [f"{down} down"] * bool(down)
    if words:
        return Health(", ".join(words))
    return Health(HEALTH_WORDS[-1]) if healths and len(healths) == len(standing) else None


def _card_of(cards: set[str | None]) -> str | None:
    """The card that they share, or else the rank."""
    if len(cards) > 1:
        cards = {card and card.rstrip("CDHS") for card in cards}
    return cards.pop() if len(cards) == 1 else None


def _kind_of(chip: Chip) -> Chip:
    return Chip(chip.icon, "" if chip.text.isdigit() else chip.text, chip.tone)
