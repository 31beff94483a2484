"""The winner's order, and whom it binds."""

from collections.abc import Iterator, Mapping
from typing import Annotated

from msgspec.structs import replace

from tracker.games.highcard.state import HighCardScene, Sheet, Table, is_hidden_fight
from tracker.model.encounter import Combatant
from tracker.model.records import About, Text, Who
from tracker.scene.command import Command, WritesText
from tracker.scene.disguises import secret_name_matcher
from tracker.scene.gm_texts import GmText, holds
from tracker.scene.scene import named
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import listing


def _release(scene: HighCardScene, who: Who, earlier: Combatant[Sheet] | None) -> None:
    """Back under the order that they had, which is as secret as it was."""
    order, seen = (earlier.sheet.order, earlier.sheet.last_public_order) if earlier else (None, None)
    scene.update(who, order=order, last_public_order=seen)
    if earlier and order and holds(earlier.secret_texts, order) and not holds(scene[who].secret_texts, order):
        scene.put(replace(scene[who], secret_texts=(*scene[who].secret_texts, order)))


def rebind_order(scene: HighCardScene, before: Table, earlier: Mapping[Who, Combatant[Sheet]] | None = None) -> None:
    """The result has changed since `before`. Its order stands, and binds the losers, only if the same side wins.

    `earlier` has everyone as they would be without that order.
    """
    if not (before.order and before.result):
        return
    for who in before.result[1].members:
        if scene.sheet(who).order == before.order:
            _release(scene, who, (earlier or {}).get(who))
    result = scene.table.result
    if result and result[0].main == before.result[0].main:
        for who in result[1].members:
            scene.update(who, order=before.order)
        if result[1].main != before.result[1].main:
            scene.say(result[0].main, "'s order binds ", *named(result[1].members), " instead")
    else:
        scene.set_table(order=None)
        scene.say(before.result[0].main, "'s order lapses")


def order_detail(scene: HighCardScene) -> str:
    assert scene.table.result
    winner, loser = scene.table.result
    return f"won {winner.total} to {loser.total}; it binds {listing(map(scene.name, loser.members), most=40)}"


class GiveOrder(WritesText, frozen=True):
    """The winner gives one simple order, which binds the whole losing side alike."""

    # It is no exchange of its own, so the fight stays the last result and its cards can still be amended.
    verb = "order"
    text: Annotated[Text, About("The order")]

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        result = scene.table.result
        if result is None:
            later = "Nobody has won a fight that is on the table. For an earlier one, type into the loser’s Order cell."
            yield Refusal("A draw gives no order." if scene.table.resolved else later)
            return
        if scene.sheet(result[0].main).object:
            yield Forbidden(f"{scene.name(result[0].main)} is an object, and just ignores the loser.")
        if scene.table.order:
            yield Forbidden(f"The winner gives only one order, and {scene.name(result[0].main)} has given it.")

    def run(self, scene: HighCardScene) -> None:
        assert scene.table.result
        winner, loser = scene.table.result
        scene.set_table(order=self.text)
        secret = self.declared_secret(scene)
        for each in map(scene.__getitem__, loser.members):
            was_secret = holds(each.secret_texts, each.sheet.order or "")
            seen = each.sheet.last_public_order if was_secret else each.sheet.order
            scene.update(each.id, order=self.text, last_public_order=seen if secret else None)
        scene.say(winner.main, f" orders: “{self.text}”", detail=order_detail(scene), public=not is_hidden_fight(scene))

    def declared_secret(self, scene: HighCardScene) -> bool:
        """Each order is judged by itself, even if the same words were an order before."""
        if (declared := super().declared_secret(scene)) is not None:
            return declared
        return is_hidden_fight(scene) or bool(secret_name_matcher(scene.freeze()).named_in(self.text))

    def writes(self, scene: HighCardScene, text: GmText) -> bool:
        result = scene.table.result
        if not isinstance(text.owner, int):
            return text.kind == "table"
        # Words that players already read under this name stay public.
        bound = result is not None and text.owner in result[1].members
        return bound and text.kind == "sheet" and scene.sheet(text.owner).last_public_order != self.text


class ClearOrders(Command, frozen=True):
    """Clear everyone's order."""

    verb = "clear-orders"

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if not any(each.sheet.order for each in scene):
            yield Refusal("Nobody is under an order.")

    def run(self, scene: HighCardScene) -> None:
        for who in scene.ids():
            scene.update(who, order=None)
        scene.say("All orders are cleared")
