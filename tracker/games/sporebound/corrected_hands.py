"""A hand that the GM corrects in the middle of a fight, and what that means for the cards that were played."""

from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import islice, takewhile

from tracker.commands.history import Amend
from tracker.commands.roster import Set
from tracker.games.sporebound.hands import Cards, could_be, within
from tracker.games.sporebound.rounds import Correct
from tracker.games.sporebound.state import Sheet, SporeScene
from tracker.model.cards import Card
from tracker.model.history import History, Step
from tracker.model.records import Who, to_plain
from tracker.scene.command import Mend

_FURTHEST = 100
"""How many results back a card is looked for."""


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


def mend_for_a_corrected_card(scene: SporeScene, history: History) -> Mend | None:
    """A mistyped card stands in the hand, on the table and in a result. The last step may have corrected just one."""
    step = history.past[-1]
    if step.amends:
        return _in_the_hand(scene, history) or _unspent_discard(scene, step)
    for each in step.before.combatants if step.kind == "edit" else ():
        old, new = each.sheet.hand, each.id in scene and scene.sheet(each.id).hand
        if not (old and new) or old == new:
            continue
        if mend := _on_the_table(scene, each.id, old, new) or _in_a_result(scene, history, each.id, old, new):
            return mend
    return None


def _on_the_table(scene: SporeScene, who: Who, old: Cards, new: Cards) -> Mend | None:
    """It is only offered, since another rank changes the order."""
    sheet = scene.sheet(who)
    if sheet.turn != "due" or not sheet.card or sheet.holds(sheet.card):
        return None
    if (meant := _meant_for(sheet.card, old, new)) is None or not sheet.holds(meant):
        return None
    message = f"{scene.name(who)}’s {sheet.card.face} on the table is no longer in the hand."
    return Mend(message, f"Make it {meant.face}", Correct(who, meant))


def _played(step: Step) -> Iterator[tuple[int, Who, Card]]:
    """Each with its place among the result's cards."""
    cards = enumerate(step.recipe.cards if step.recipe and not step.recipe.struck else ())
    return ((at, each.who, Card.parse(str(each.value))) for at, each in cards if each.face_up and each.who is not None)


def _in_a_result(scene: SporeScene, history: History, who: Who, old: Cards, new: Cards) -> Mend | None:
    """The latest in which they played the card that has left the hand, while it is still spent."""
    results = takewhile(lambda at: not history.steps[at].starts_anew, islice(history.results(), _FURTHEST))
    for back, place in enumerate(results):
        for at, owner, card in _played(history.steps[place]):
            meant = owner == who and not could_be(new, (), card) and _meant_for(card, old, new)
            if meant and meant in scene.sheet(who).spent:
                number = history.steps[history.first_version(place)].round
                message = (
                    f"{scene.name(who)} played the {card.face} in round {number}, and that result still counts it."
                )
                return Mend(message, f"Make it {meant.face}", Amend(cards=(*["?"] * at, str(meant)), back=back))
    return None


def _in_the_hand(scene: SporeScene, history: History) -> Mend | None:
    earlier = history.versions_before(history.done - 1)
    were = {at: card for at, _, card in _played(history.steps[earlier[0]])} if earlier else {}
    for at, who, card in _played(history.past[-1]):
        sheet = scene.sheet(who) if who in scene else None
        if not (sheet and sheet.hand and at in were) or could_be(sheet.hand, (), card):
            continue
        if typed := next(iter(could_be(sheet.hand, sheet.spent, were[at])), None):
            place = sheet.hand.index(typed)
            edits = {"hand": (*sheet.hand[:place], card, *sheet.hand[place + 1 :]), "spent": (*sheet.spent, card)}
            message = f"{scene.name(who)}’s hand still has the {typed.face}, and no {card.face}."
            return Mend(message, "Change it there too", Set((who,), to_plain(edits)))
    return None


def _unspent_discard(scene: SporeScene, amendment: Step) -> Mend | None:
    """A hand that was corrected since keeps its own spent cards, which lack a discard that only the amendment needs."""
    cards = amendment.recipe.cards if amendment.recipe else ()
    for _, who, played in _played(amendment):
        sheet = scene.sheet(who) if who in scene else None
        own = tuple(Card.parse(str(each.value)) for each in cards if each.who == who)
        # With the played card back in the hand, there has been a Refresh.
        if sheet and sheet.hand and own[1:] and played in sheet.spent and len(within(own, sheet.spent)) < len(own):
            discard = next(iter(could_be(sheet.hand, sheet.spent, own[-1])), None)
            if discard:
                spent = to_plain({"spent": (*sheet.spent, discard)})
                return Mend(
                    f"{scene.name(who)}’s discarded {discard.face} is not spent.", "Spend it", Set((who,), spent)
                )
    return None
