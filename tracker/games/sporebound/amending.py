"""Declared actions and turns, as an amendment changes them."""

from msgspec.structs import replace

from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import face, step_of, unspent, value_of
from tracker.games.sporebound.state import DeclaredAction, SporeScene, current_step, steps
from tracker.model.cards import DECK, SUIT_NAMES, Card
from tracker.model.history import History, Step
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

_PLAYED = "played:"
ORDER_STANDS = "the order stands as it was played; undo to play it again"

_PROPER_NAMES = {"refresh": "Refresh", "emergency-refresh": "Emergency Refresh"}


def result_with_card_of(scene: SporeScene, history: History, who: Who) -> Step | None:
    """Where `who` has played their card in this round."""
    for step in history.results_of_round(scene.table.round):
        if step.recipe and any(each.who == who and each.key.startswith(_PLAYED) for each in step.recipe.cards):
            return step
    return None


def regained_turns(scene: SporeScene, played: SporeScene) -> list[Who]:
    """Someone who would not have Flinched or fallen has declared nothing, and nor has one who would not have helped.

    It matters once play is at their step.
    """
    reached, waiting = current_step(played)
    due = [
        (step_of(each.sheet.card), each.id)
        for each in (scene if played.table.revealed else ())
        if each.sheet.turn == "due" and not each.sheet.action and each.id in played
        if played.sheet(each.id).turn != "due" or (played.sheet(each.id).card is None and each.id not in waiting)
        if not (waiting and step_of(each.sheet.card) > reached)
    ]
    return [who for step, who in due if step == min(due)[0]]


def pass_regained_turn(scene: SporeScene, played: SporeScene, who: Who) -> None:
    (reached, waiting), sheet = current_step(played), scene.sheet(who)
    if waiting and step_of(sheet.card) == reached:
        scene.update(who, action=DeclaredAction("pass"))
    else:
        scene.update(who, turn="taken", spent=sheet.spending(sheet.card))


def as_played(scene: SporeScene, who: Who, action: DeclaredAction) -> DeclaredAction:
    """Shows the action's cards in the result. Unless one of them or its target is amended, it stays as it is."""
    sheet = scene.sheet(who)
    if action.kind != "pass" and scene.is_struck_out(who):
        # The turn is used, or all later ones would have been out of turn.
        name = action.germ.name if action.germ else _PROPER_NAMES.get(action.kind, action.kind)
        scene.say("Struck out: ", who, f"'s {name}", detail="it counts as a Pass")
        action = DeclaredAction("pass")
    if action.kind == "germ":
        action = replace(action, targets=scene.known_targets(who, action.targets))
    elif len(action.targets) == 1 and action.kind in ("attack", "defend"):
        action = replace(action, targets=(scene.known_target(who, action.targets[0], action.kind != "attack"),))
    if sheet.card is None:
        return action
    card = scene.known_card(f"{_PLAYED}{who}", who, sheet.card, sheet.turn == "due")
    if card == sheet.card and sheet.turn == "due" and not sheet.holds(card):
        scene.say(who, f" has no {card.face} left, so no card is spent")
    if card == sheet.card and action.discard is None:
        return action
    if card != sheet.card:
        _tell_if_not_held(scene, who, card)
        _tell_if_out_of_order(scene, who, sheet.card, card)
    if action.germ is None:
        scene.update(who, card=card)
        return replace(action, value=value_of(card))
    if card != sheet.card:
        # A rank alone mends the rank, and leaves the suit on which the Germ depends.
        card = sheet.identify(card)
        card = card if card.suit else Card(card.rank + (sheet.card.suit or ""))
        scene.update(who, card=card)
    return _germ_with(scene, who, action, action.germ, card)


def helping_card(scene: SporeScene, helper: Who, card: Card) -> Card:
    """Shows the card that a helper discards in the result, where it can be amended."""
    meant = scene.known_card(f"{_PLAYED}{helper}:help", helper, card, face_up=True)
    if meant != card:
        _tell_if_not_held(scene, helper, meant)
    return meant


def _tell_if_not_held(scene: SporeScene, who: Who, card: Card, beside: Card | None = None) -> None:
    """An amendment is the GM's word, so it stands. It may be a slip, or the hand may have been corrected since."""
    if not scene.sheet(who).holds(card, beside):
        scene.say(who, f" has no {card.face} left in the hand as it was typed then")


def _tell_if_out_of_order(scene: SporeScene, who: Who, played: Card, meant: Card) -> None:
    """The steps are not played again, so who Flinched or fell first may no longer fit the cards."""
    low, high = sorted(map(step_of, (played, meant)))
    others = (ids for step, ids in steps(scene, ("due", "taken", "lost")).items() if low < high and low <= step <= high)
    if passed := [each for ids in others for each in ids if each != who]:
        told = f"'s {meant.face} would change the order with {listing(map(scene.name, passed), most=3)}"
        scene.say(who, told, detail=ORDER_STANDS)


def _germ_with(scene: SporeScene, who: Who, action: DeclaredAction, germ: Germ, card: Card) -> DeclaredAction:
    if royal := germ.royal:
        if not action.forced and (card.rank != royal.rank or royal.suit not in (None, card.suit)):
            needs = f"{germ.name} is a Royal Germ, and needs {royal.face}, not {card.face}"
            raise Refusal(f"{needs}. Undo the step to declare something else.", "cards")
        return action
    if card.suit == germ.suit:
        discard = None
    elif action.discard:
        discard = scene.known_card(f"discard:{who}", who, action.discard)
    elif action.forced:
        discard = None
    else:
        needs = f"{germ.name} needs {SUIT_NAMES[germ.suit or '']} or a discard"
        discard = _ask_for_a_discard(scene, who, card, needs)
    if discard and discard != action.discard:
        _tell_if_not_held(scene, who, discard, card)
    return replace(action, discard=discard, value=min(value_of(card), value_of(discard or card)))


def _ask_for_a_discard(scene: SporeScene, who: Who, played: Card, needs: str) -> Card:
    sheet = scene.sheet(who)
    left = unspent(sheet.hand or (), sheet.spending(played))
    held = f" The hand has {listing(map(face, left), most=14)}." if left else ""
    return scene.card(f"discard:{who}", f"{needs}. Which card does {scene.name(who)} discard?{held}", who, left or DECK)
