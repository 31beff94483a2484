"""Too many to show one by one: groups fold into one tile, then teams, and last of all the rest are counted."""

from bisect import bisect_right
from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from msgspec.structs import replace

from tracker.model.gm_summary import Chip
from tracker.model.player_layout import FACE_DOWN, HEALTH_WORDS, Health, Portrait
from ui.projector.team_marks import NO_TEAM

COMFORTABLE = 40
"""With more than this on the screen, groups fold."""
_PARTY = 8

Portraits = Sequence[Portrait]


class FoldedPortrait(Portrait, frozen=True):
    """Several combatants in one tile."""

    members: tuple[Portrait, ...] = ()


def members_of(portrait: Portrait) -> tuple[Portrait, ...]:
    return portrait.members if isinstance(portrait, FoldedPortrait) else (portrait,)


def fold(lists: Sequence[Portraits], comfortable: int, most: int) -> list[Portraits]:
    """Groups fold until all lists together have `comfortable` tiles, and teams if there are still over `most`."""
    folded = _fold_by(list(lists), comfortable, lambda each: each.group)
    if _size_of(folded) > most:
        folded = _fold_by(folded, comfortable, lambda each: each.team or "Others")
    if _size_of(folded) > most:
        folded = _count_the_rest(folded, most)
    return folded


def _size_of(lists: Sequence[Portraits]) -> int:
    return sum(map(len, lists))


def _fold_by(lists: list[Portraits], room: int, name_of: Callable[[Portrait], str | None]) -> list[Portraits]:
    """The largest first, with all of about their size. The players' own come last, and only if they are a crowd."""
    excess = _size_of(lists) - room
    if excess <= 0:
        return lists
    parties: defaultdict[tuple[int, str | None, str], list[Portrait]] = defaultdict(list)
    for place, portraits in enumerate(lists):
        for each in portraits:
            if name := name_of(each):
                parties[place, each.team, name].append(each)
    swaps: dict[int, Portrait | None] = {}
    queue = [
        (party[0].players, party, name)
        for (_, _, name), party in parties.items()
        if len(party) > (_PARTY if party[0].players else 1)
    ]
    needed = (False, 0)
    for rank, party, name in sorted(queue, key=lambda entry: (entry[0], -len(entry[1]))):
        if excess > 0:
            needed = (rank, len(party))
        elif rank != needed[0] or 2 * len(party) <= needed[1]:
            break
        excess -= len(party) - 1
        swaps |= dict.fromkeys(map(id, party)) | {id(party[0]): _crowd(party, name)}
    return [[tile for each in portraits if (tile := swaps.get(id(each), each))] for portraits in lists]


def _count_the_rest(lists: list[Portraits], room: int) -> list[Portraits]:
    """Each list keeps at least one tile."""
    shares = range(1, room + 1)
    share = max(1, bisect_right(shares, room, key=lambda share: sum(min(len(each), share) for each in lists)))
    return [[*each[: share - 1], _crowd(each[share - 1 :])] if len(each) > share else each for each in lists]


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
        chips=tuple(replace(kind, label=f"{kind.label} ×{number}") for kind, number in marked.most_common(3)),
        card=_card_of(set(cards)),
        done=bool(standing) and acted == len(standing),
        note=", ".join(notes),
        players=all(each.players for each in members),
        image_hash=members[0].image_hash if len({each.image_hash for each in members}) == 1 else None,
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
    """Without its number: "On fire 4" and "On fire 6" are counted together."""
    label = chip.label or chip.text
    return Chip(chip.icon, tone=chip.tone, label=label.removesuffix(f" {chip.text}") if chip.text.isdigit() else label)
