"""A card that was mistyped has decided its owner's earlier fights too, and the GM may want those amended as well."""

from collections.abc import Iterator
from typing import NamedTuple

from tracker.commands.history import Amend
from tracker.engine.fight import Fight
from tracker.model.cards import Card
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


def _changed_cards(fight: Fight) -> Iterator[tuple[Who, Card, Card]]:
    """Of the last step, be it an amendment or an edit: whose, the old card and the new one."""
    history, last = fight.history, fight.history.done - 1
    step, first = history.steps[last], history.first_version(last)
    if first != last:
        had = _cards(history, max(at for at in range(first, last) if history.first_version(at) == first))
        for who, now in _cards(history, last).items():
            if who is not None and who in had:
                yield who, Card.parse(str(had[who].value)), Card.parse(str(now.value))
    elif not step.is_result and len(step.before.combatants) == len(step.after.combatants) == 1:
        fields = (column.field for column in fight.rules.columns if column.style == "card")
        for field in fields:
            was, card = (getattr(each.combatants[0].sheet, field) for each in (step.before, step.after))
            if was and card:
                yield step.after.combatants[0].id, was, card


def earlier_card(fight: Fight) -> EarlierCard | None:
    """If the step just made has changed a card that earlier results still have."""
    history = fight.history
    for who, was, now in _changed_cards(fight) if history.done else ():
        amend = None
        for back, place in _results_before(history, history.first_version(history.done - 1)) if was != now else ():
            if who in (cards := _cards(history, place)):
                if cards[who].face != was.face:
                    break
                amend = Amend(cards=(*["?"] * list(cards).index(who), str(now)), back=back)
        if amend:
            return EarlierCard(who, was.face, amend)
    return None
