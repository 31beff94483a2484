"""Adding up both sides at "three", and again if they change after it."""

from collections.abc import Sequence

from msgspec.structs import replace

from tracker.games.highcard.orders import rebind_order
from tracker.games.highcard.state import HighCardScene, Side, total, value
from tracker.model.cards import BARE_RANKS, Card
from tracker.model.log import RECOUNT, Fact, Part
from tracker.text.sentences import counted


def _tally(scene: HighCardScene, cards: Sequence[Card], cause: str = "") -> None:
    """Fix both totals and tell the result."""
    sides = [
        replace(side, card=card, total=total(card, len(side.supporters)))
        for side, card in zip(scene.table.sides, cards, strict=True)
    ]
    scene.set_table(sides=tuple(sides))
    sums = "; ".join(f"{scene.name(side.main)}: {sum_of(side)}" for side in sides)
    parts: list[Part]
    if result := scene.table.result:
        winner, loser = result
        parts = [winner.main, " beats ", loser.main]
        facts = [Fact("win", who) for who in winner.members] + [Fact("loss", who) for who in loser.members]
    else:
        parts = [sides[0].main, " and ", sides[1].main, " draw"]
        facts = [Fact("draw", who) for side in sides for who in side.members]
    scene.say(*parts, detail=sums, public=True, facts=[replace(each, cause=cause) for each in facts])


def call_three(scene: HighCardScene) -> None:
    cards = []
    for side in scene.table.sides:
        who = side.main
        if held := scene.sheet(who).card:
            card = scene.known_card(f"card:{who}", who, held)
        else:
            card = scene.card(f"card:{who}", f"{scene.name(who)}'s card?", who, BARE_RANKS)
        scene.update(who, card=card)
        cards.append(card)
    _tally(scene, cards)


def sum_of(side: Side) -> str:
    """Such as "K (13) + 2 supporters = 15"."""
    if side.card is None:
        return ""
    rank = side.card.rank if side.card.rank.isdigit() else f"{side.card.rank} ({value(side.card)})"
    helpers = (side.total or 0) - value(side.card)
    return f"{rank} + {counted(helpers, 'supporter')} = {side.total}" if helpers else rank


def change_sides(scene: HighCardScene, sides: Sequence[Side]) -> None:
    """After "three", which only the GM's ruling allows, the result and the order follow the new sides."""
    before = scene.table
    scene.set_table(sides=tuple(sides))
    if not before.resolved:
        return
    _tally(scene, [side.card for side in sides if side.card], RECOUNT)
    rebind_order(scene, before)
