"""A card that was mistyped has decided its owner's earlier fights too, and the GM may want those amended as well."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.commands.history import Amend
from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.model.recipe import Draw
from tracker.model.records import Who


class EarlierCard(NamedTuple):
    who: Who
    face: str
    amend: Amend
    """For the first result that has it. The later ones follow that."""


def _cards(history: History, place: int) -> dict[Who | None, Draw]:
    recipe = history.steps[place].recipe
    return {each.who: each for each in recipe.cards} if recipe else {}


def _results_before(history: History, first: int) -> Iterator[tuple[int, int]]:
    """In the order of play, the latest first. Of each: its `back`, and the place of its latest version."""
    found = {}
    for back, place in enumerate(history.results()):
        if history.steps[place].kind in ("restart", "outside"):
            break
        found[history.first_version(place)] = back, place
    return (found[at] for at in sorted(found, reverse=True) if at < first)


def earlier_card(fight: Fight) -> EarlierCard | None:
    """If the amendment just made has changed a card that earlier results still have."""
    history, last = fight.history, fight.history.done - 1
    if last < 0 or (first := history.first_version(last)) == last:
        return None
    had = _cards(history, max(at for at in range(first, last) if history.first_version(at) == first))
    for who, now in _cards(history, last).items():
        if who is None or who not in had or had[who].face == now.face:
            continue
        amend = None
        for back, place in _results_before(history, first):
            if who in (cards := _cards(history, place)):
                if cards[who].face != had[who].face:
                    break
                amend = Amend(cards=(*["?"] * list(cards).index(who), str(now.value)), back=back)
        if amend:
            return EarlierCard(who, had[who].face, amend)
    return None
