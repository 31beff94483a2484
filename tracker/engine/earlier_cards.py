"""A card that was mistyped has decided its owner's earlier fights too, and the GM may want those amended as well."""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from tracker.commands.history import Amend
from tracker.commands.roster import Set
from tracker.engine.fight import Fight
from tracker.model.cards import Card
from tracker.model.history import History
from tracker.model.recipe import Draw
from tracker.model.records import Who


class EarlierCard(NamedTuple):
    who: Who
    face: str
    mend: Amend | Set
    """Amends the first result that has that card, which the later ones follow. Or else it edits the sheet."""


def _cards(history: History, place: int) -> dict[Who | None, Draw]:
    recipe = history.steps[place].recipe
    return {each.who: each for each in recipe.cards} if recipe else {}


class _Played(NamedTuple):
    first: int
    """The place of the result's first version."""
    back: int
    place: int
    """Among the result's cards."""
    face: str


def _cards_played(history: History, who: Who) -> Iterator[_Played]:
    """Since the last restart, in the order of play. A card that came from the sheet follows an earlier amendment."""
    results = takewhile(lambda each: not history.steps[each[1]].starts_anew, enumerate(history.results()))
    amended: dict[str, str] = {}
    for first, back, latest in sorted((history.first_version(at), back, at) for back, at in results):
        if who in (cards := _cards(history, latest)):
            face, at_first = cards[who].face, _cards(history, first).get(who, cards[who]).face
            if face != at_first:
                amended[at_first] = face
            yield _Played(first, back, list(cards).index(who), amended.get(at_first, face))


def _changed_cards(fight: Fight, field: str) -> Iterator[tuple[Who, Card]]:
    """Of the last step, be it an amendment or an edit: whose card it has changed, and to what."""
    history, last = fight.history, fight.history.done - 1
    step, first = history.steps[last], history.first_version(last)
    if first != last:
        had = _cards(history, history.versions_before(last)[-1])
        for who, now in _cards(history, last).items():
            if who is not None and who in had and had[who].face != now.face:
                yield who, Card.parse(str(now.value))
    elif not step.is_result and len(step.before.combatants) == len(step.after.combatants) == 1:
        was, card = (getattr(each.combatants[0].sheet, field) for each in (step.before, step.after))
        if card and card != was:
            yield step.after.combatants[0].id, card


def _in_earlier_results(history: History, who: Who, now: Card) -> EarlierCard | None:
    found, first = None, history.first_version(history.done - 1)
    fought = (each for each in _cards_played(history, who) if history.steps[each.first].kind == "exchange")
    for each in reversed([each for each in fought if each.first < first]):
        if each.face == now.face or (found and each.face != found.face):
            break
        found = EarlierCard(who, each.face, Amend(cards=(*["?"] * each.place, str(now)), back=each.back))
    return found


def earlier_card(fight: Fight) -> EarlierCard | None:
    """If the step just made has changed a card, and earlier results or the sheet still have another."""
    field = next((column.field for column in fight.rules.columns if column.style == "card"), None)
    if field is None or not fight.history.done:
        return None
    for who, now in (each for each in _changed_cards(fight, field) if each[0] in fight.encounter.cast):
        if found := _in_earlier_results(fight.history, who, now):
            return found
        if (held := getattr(fight.encounter.cast[who].sheet, field)) and held != now:
            return EarlierCard(who, held.face, Set((who,), {field: str(now)}))
    return None
