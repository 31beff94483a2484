"""Finding an action by name, and what using it spends."""

from collections.abc import Iterator, Sequence
from typing import Annotated, TypeVar

from tracker.games.d20.action_text import ActionParts
from tracker.games.d20.figures import Counter
from tracker.games.d20.state import D20Scene, Sheet
from tracker.model.records import About, Who
from tracker.scene.name_lookup import shortens
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold, listing, quoted

Named = TypeVar("Named", ActionParts, Counter)
Reaction = Annotated[bool, About("It uses up the reaction, which comes back with the next turn")]


def called(items: Sequence[Named], name: str, owner: str, noun: str, field: str) -> Named:
    """The one with that whole name, or else the only one that it shortens. Raises `Refusal`."""
    found = [each for each in items if each.name == name] or [each for each in items if fold(each.name) == fold(name)]
    fits = found[:1] or [each for each in items if shortens(name, each.name)]
    if len(fits) > 1:
        raise Refusal(f"{quoted(name)} could be {listing((each.name for each in fits), 'or')}.", field)
    if not fits:
        others = f", only {listing(each.name for each in items)}" if items else ""
        raise Refusal(f"{owner} has no {noun} called {quoted(name)}{others}.", field)
    return fits[0]


def action_called(scene: D20Scene, who: Who, name: str) -> ActionParts:
    return called([action.parts for action in scene.sheet(who).actions], name, scene.name(who), "action", "using")


def _counter_of(sheet: Sheet, action: ActionParts) -> Counter | None:
    return next((each for each in sheet.counters if fold(each.name) == fold(action.name)), None)


def why_not_use(scene: D20Scene, who: Who, action: ActionParts, reaction: bool = False) -> Iterator[Forbidden]:
    sheet = scene.sheet(who)
    if reaction and sheet.reaction_used:
        yield Forbidden(f"{scene.name(who)}'s reaction is used.", "reaction")
    if action.recharge and fold(action.recharge_name) in map(fold, sheet.spent):
        yield Forbidden(f"{scene.name(who)}'s {action.name} has not recharged.", "using")
    if (counter := _counter_of(sheet, action)) and not counter.left:
        yield Forbidden(f"{scene.name(who)} has no use of {action.name} left.", "using")
    if action.legendary > sheet.legendary_left:
        yield Forbidden(f"{scene.name(who)} has too few legendary actions left for {action.name}.", "using")


def is_ready(scene: D20Scene, who: Who, action: ActionParts) -> bool:
    return next(why_not_use(scene, who, action), None) is None


def spend_counter(scene: D20Scene, who: Who, counter: Counter, amount: int) -> Counter:
    after = counter.with_left(counter.left - amount)
    scene.update(who, counters=tuple(after if each == counter else each for each in scene.sheet(who).counters))
    return after


def use(scene: D20Scene, who: Who, action: ActionParts, reaction: bool = False) -> None:
    scene.spotlight(who)
    if reaction:
        scene.update(who, reaction_used=True)
    sheet = scene.sheet(who)
    if action.recharge and fold(action.recharge_name) not in map(fold, sheet.spent):
        scene.update(who, spent=(*sheet.spent, action.recharge_name))
    if counter := _counter_of(sheet, action):
        spend_counter(scene, who, counter, 1)
    if action.legendary:
        scene.update(who, legendary_left=max(0, sheet.legendary_left - action.legendary))
