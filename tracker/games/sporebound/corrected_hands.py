"""A hand that the GM corrects in the middle of a fight, and what that means for the cards that were played."""

from collections import Counter
from collections.abc import Iterable
from itertools import takewhile

from tracker.games.sporebound.hands import Cards, could_be, within
from tracker.games.sporebound.rounds import Correct
from tracker.games.sporebound.state import Sheet, SporeScene
from tracker.model.cards import Card
from tracker.model.records import Who
from tracker.scene.command import Mend


def _less(cards: Cards, others: Cards) -> Cards:
    return tuple((Counter(cards) - Counter(others)).elements())


def _meant_for(card: Card, old: Cards, new: Cards) -> Card | None:
    """What takes its place. Of two that differ, only one of its rank or suit. More are a new deal."""
    gone, come = _less(old, new), _less(new, old)
    typed = next(iter(could_be(gone, (), card)), None)
    if typed is None or len(new) != len(old):
        return None
    if len(come) == 1:
        return come[0]
    meant = new[old.index(typed)]
    is_alike = meant.rank == typed.rank or (meant.suit and meant.suit == typed.suit)
    return meant if is_alike and meant in come and len(come) == 2 < len(new) else None


def _is_amended(before: Sheet, after: Sheet) -> bool:
    return before.turn == after.turn and after.turn in ("taken", "lost") and before.card != after.card


def _keeps_cards_spent(change: tuple[Sheet, Sheet]) -> bool:
    """A Refresh shows by its price also where no card was marked as spent."""
    before, after = change
    gives_back = before.hand == after.hand and len(after.spent) < len(before.spent) and not _is_amended(before, after)
    return not (gives_back or before.vulnerable != after.vulnerable or after.anchors < before.anchors)


def _unmarked(before: Sheet, after: Sheet) -> Cards:
    """The cards that this change has left used but not marked as spent, since they are not in the hand."""
    if before.hand != after.hand and len(after.spent) < len(before.spent):
        return _less(before.spent, after.spent)
    if after.card and _is_amended(before, after):
        return (after.card,)
    is_used = before.turn in ("set", "due") and after.turn in ("taken", "lost")
    return (before.card,) if is_used and before.card and not before.holds(before.card) else ()


def spent_of(new: Cards, now: Sheet, changes: Iterable[tuple[Sheet, Sheet]]) -> Cards:
    """Of a hand that is typed anew. `changes` are those of its sheet, the latest first."""
    recent = list(takewhile(_keeps_cards_spent, changes))
    old = now.hand or next((before.hand for before, _ in recent if before.hand), ())
    unmarked = (card for each in recent for card in _unmarked(*each) if not could_be(now.hand or (), (), card))
    used = (*now.spent, *unmarked)
    kept = within(new, used)
    corrected = (_meant_for(card, old, new) for card in _less(used, kept))
    return within(new, (*kept, *filter(None, corrected)))


def mend_of_the_card_on_the_table(scene: SporeScene, who: Who, before: Sheet) -> Mend | None:
    """It is only offered, since another rank changes the order."""
    sheet = scene.sheet(who)
    if not (sheet.turn == "due" and sheet.card and sheet.hand and before.hand) or sheet.holds(sheet.card):
        return None
    if (meant := _meant_for(sheet.card, before.hand, sheet.hand)) is None or not sheet.holds(meant):
        return None
    message = f"{scene.name(who)}’s {sheet.card.face} on the table is no longer in the hand."
    return Mend(message, f"Make it {meant.face}", Correct(who, meant))
