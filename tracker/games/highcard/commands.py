"""A fight of High card: the call, the count to three, the result and the order."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.highcard.dealing import Deal
from tracker.games.highcard.state import HighCardScene, Side, Table, fight_in_sight, is_hidden_fight, total, value
from tracker.model.cards import BARE_RANKS, Card
from tracker.model.log import Fact, Part
from tracker.model.records import About, Text, Who
from tracker.scene.command import Command, WritesText
from tracker.scene.disguises import secret_name_matcher
from tracker.scene.gm_texts import GmText, holds
from tracker.scene.scene import named
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted, listing

NO_COUNT = "No count is running."
COUNT_WORDS = ("", "One", "Two")


def _during_the_count(scene: HighCardScene, too_late: str) -> Iterator[Refusal]:
    if not scene.table.sides:
        yield Refusal(NO_COUNT)
    elif scene.table.resolved:
        yield Forbidden(too_late)


def _may_support(scene: HighCardScene, supporters: Sequence[Who], mains: Sequence[Who]) -> Iterator[Refusal]:
    for who in supporters:
        if who in mains:
            yield Refusal(f"{scene.name(who)} is a main combatant, and cannot support.", "who")
        if scene.sheet(who).object:
            yield Forbidden(f"{scene.name(who)} is an object, and an object never supports.", "who")


def _without(side: Side, leaving: Sequence[Who]) -> Side:
    gone = set(leaving)
    return replace(side, supporters=tuple(who for who in side.supporters if who not in gone))


def _tally(scene: HighCardScene, cards: Sequence[Card], counts: bool) -> None:
    """Fix both totals and tell the result. Only a result that `counts` is one more win, loss or draw."""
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
    scene.say(*parts, detail=sums, public=True, facts=facts if counts else ())


def _three(scene: HighCardScene) -> None:
    cards = []
    for side in scene.table.sides:
        who = side.main
        if held := scene.sheet(who).card:
            card = scene.known_card(f"card:{who}", who, held)
        else:
            card = scene.card(f"card:{who}", f"{scene.name(who)}'s card?", who, BARE_RANKS)
        scene.update(who, card=card)
        cards.append(card)
    _tally(scene, cards, counts=True)


def sum_of(side: Side) -> str:
    """Such as "K (13) + 2 supporters = 15"."""
    if side.card is None:
        return ""
    rank = side.card.rank if side.card.rank.isdigit() else f"{side.card.rank} ({value(side.card)})"
    helpers = (side.total or 0) - value(side.card)
    return f"{rank} + {counted(helpers, 'supporter')} = {side.total}" if helpers else rank


def _change_sides(scene: HighCardScene, sides: Sequence[Side]) -> None:
    """After "three", which only the GM's ruling allows, the result and the order follow the new sides."""
    before = scene.table
    scene.set_table(sides=tuple(sides))
    if not before.resolved:
        return
    _tally(scene, [side.card for side in sides if side.card], counts=False)
    rebind_order(scene, before)


def rebind_order(scene: HighCardScene, before: Table) -> None:
    """The result has changed since `before`. Its order stands, and binds the losers, only if the same side wins."""
    if not (before.order and before.result):
        return
    for who in before.result[1].members:
        if scene.sheet(who).order == before.order:
            scene.update(who, order=None)
    result = scene.table.result
    if result and result[0].main == before.result[0].main:
        for who in result[1].members:
            scene.update(who, order=before.order)
        if result[1].main != before.result[1].main:
            scene.say(result[0].main, "'s order binds ", *named(result[1].members), " instead")
    else:
        scene.set_table(order=None)
        scene.say(before.result[0].main, "'s order lapses")


class Combat(Command, frozen=True):
    """A points at B and starts the count to three. They are the main combatants."""

    verb = "combat"
    target_fields = ("target", "caller")
    exchange = True
    caller: Annotated[Who, About("Who calls combat", label="A")]
    target: Annotated[Who, About("Whom they point at", label="B")]
    backers: Annotated[tuple[Who, ...], About("Who support A from the start")] = ()
    opponents: Annotated[tuple[Who, ...], About("Who support B from the start")] = ()
    now: Annotated[bool, About('Skip the count, and go straight to "three"')] = False

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if self.caller == self.target:
            yield Refusal(f"{scene.name(self.caller)} cannot call combat on themselves.", "target")
        if both := set(self.backers) & set(self.opponents):
            yield Refusal(f"{scene.name(min(both))} cannot be on both sides.", "opponents")
        if scene.table.counting:
            yield Forbidden("Another count is running.")
        if scene.sheet(self.caller).object:
            yield Forbidden(f"{scene.name(self.caller)} is an object, and an object never calls combat.", "caller")
        yield from _may_support(scene, self.backers + self.opponents, (self.caller, self.target))

    @property
    def sides(self) -> tuple[Side, Side]:
        return Side(self.caller, self.backers), Side(self.target, self.opponents)

    def supporters(self, scene: HighCardScene) -> Sequence[tuple[Who, ...]]:
        return self.backers, self.opponents

    def with_supporters(self, sides: Sequence[tuple[Who, ...]]) -> Self:
        return replace(self, backers=sides[0], opponents=sides[1])

    def run(self, scene: HighCardScene) -> None:
        scene.table = Table(self.sides, last_public_fight=fight_in_sight(scene))
        for who in (self.caller, self.target, *self.backers, *self.opponents):
            scene.spotlight(who)
        scene.say(self.caller, " calls combat on ", self.target, public=True)
        for side in scene.table.sides:
            if side.supporters:
                scene.say("For ", side.main, ": ", *named(side.supporters))
        if self.now:
            _three(scene)

    def title(self, scene: HighCardScene) -> str:
        if self.now:
            return f"{scene.name(self.caller)} against {scene.name(self.target)}"
        return f"{scene.name(self.caller)} calls combat"


class Support(Command, frozen=True):
    """Join a main combatant's side during the count, for +1 each. Supporting again changes sides."""

    verb = "support"
    exchange = True
    who: Names
    main: Annotated[Who, About("The main combatant whom they join")]

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        yield from _during_the_count(scene, 'After "three" nobody joins.')
        mains = [side.main for side in scene.table.sides]
        if self.main not in mains:
            yield Refusal(f"There is no third side: support {' or '.join(map(scene.name, mains))}.", "main")
        yield from _may_support(scene, self.who, mains)

    def run(self, scene: HighCardScene) -> None:
        for who in self.who:
            scene.spotlight(who)
        # One line each, so that a hidden supporter does not take the others off the player screen.
        for who in self.who:
            scene.say(who, " supports ", self.main, public=not is_hidden_fight(scene))
        sides = [_without(side, self.who) for side in scene.table.sides]
        joined = [replace(s, supporters=s.supporters + self.who) if s.main == self.main else s for s in sides]
        _change_sides(scene, joined)

    def title(self, scene: HighCardScene) -> str:
        return f"Support by {title_names(scene, self.who)}"


class Withdraw(Command, frozen=True):
    """Take supporters out again during the count."""

    verb = "withdraw"
    exchange = True
    who: Names

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        yield from _during_the_count(scene, 'After "three" nobody withdraws.')
        supporters = {who for side in scene.table.sides for who in side.supporters}
        for who in self.who:
            if who not in supporters:
                yield Refusal(f"{scene.name(who)} is not a supporter.", "who")

    def run(self, scene: HighCardScene) -> None:
        for who in self.who:
            scene.say(who, " withdraws", public=not is_hidden_fight(scene))
        _change_sides(scene, [_without(side, self.who) for side in scene.table.sides])

    def title(self, scene: HighCardScene) -> str:
        return f"Withdraw {title_names(scene, self.who)}"


class Lead(Command, frozen=True):
    """Mend a slip during the count: a supporter becomes the main combatant, who then supports."""

    verb = "lead"
    exchange = True
    who: Annotated[Who, About("A supporter", label="Name")]

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        side = scene.table.side_of(self.who)
        if not scene.table.counting:
            yield Refusal(NO_COUNT)
        elif side is None or side.main == self.who:
            yield Refusal(f"{scene.name(self.who)} is not a supporter.", "who")
        else:
            yield from _may_support(scene, [side.main], [])

    def run(self, scene: HighCardScene) -> None:
        sides = [
            Side(self.who, tuple(who for who in side.members if who != self.who))
            if self.who in side.supporters
            else side
            for side in scene.table.sides
        ]
        scene.set_table(sides=tuple(sides))
        scene.say(sides[0].main, " calls combat on ", sides[1].main, public=True)

    def title(self, scene: HighCardScene) -> str:
        return f"{scene.name(self.who)} leads"


class CountOn(Command, frozen=True):
    """Call "one", then "two". `resolve` is "three", and needs neither."""

    verb = "count"
    exchange = True

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if not scene.table.counting:
            yield Refusal(NO_COUNT)
        if scene.table.count == 2:
            yield Refusal('Next comes "three": resolve.')

    def run(self, scene: HighCardScene) -> None:
        scene.set_table(count=scene.table.count + 1)
        scene.say(f"{COUNT_WORDS[scene.table.count]}…")


class CallOff(Command, frozen=True):
    """End the count with no fight."""

    verb = "call-off"

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        yield from _during_the_count(scene, "The fight is already over.")

    def run(self, scene: HighCardScene) -> None:
        caller, target = (side.main for side in scene.table.sides)
        scene.say("The fight between ", caller, " and ", target, " is off", public=True)
        scene.table = Table(last_public_fight=scene.table.last_public_fight)


def _tell_of_amended_sides(scene: HighCardScene, sides: Sequence[Side]) -> None:
    """Put them on the table. The lines of the count stay in the log, and name those who were there at first."""
    counted = scene.table.sides
    scene.set_table(sides=tuple(sides))
    public = not is_hidden_fight(scene)
    if sides[1].main != counted[1].main:
        scene.say(sides[0].main, " calls combat on ", sides[1].main, " instead", public=public)
    taking_part = {who for side in sides for who in side.members}
    for was, now in zip(counted, sides, strict=True):
        for who in was.supporters:
            if who not in taking_part:
                scene.say(who, " supports nobody after all", public=public)
        for who in now.supporters:
            if who not in was.supporters:
                scene.say(who, " supports ", now.main, " after all", public=public)


class Resolve(Command, frozen=True):
    """Call "three". Each total is the main combatant's card plus 1 for each supporter, and the higher wins."""

    verb = "resolve"
    exchange = True
    backers: Annotated[tuple[Who, ...] | None, About("The caller's supporters, as amended", internal=True)] = None
    opponents: Annotated[tuple[Who, ...] | None, About("The other side's, as amended", internal=True)] = None

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if not scene.table.counting:
            yield Refusal(NO_COUNT)
        added = (who for who in (*(self.backers or ()), *(self.opponents or ())) if not scene.table.side_of(who))
        yield from _may_support(scene, list(added), ())

    def supporters(self, scene: HighCardScene) -> Sequence[tuple[Who, ...]]:
        amended = zip(scene.table.sides, (self.backers, self.opponents), strict=False)
        return [side.supporters if ids is None else ids for side, ids in amended]

    def with_supporters(self, sides: Sequence[tuple[Who, ...]]) -> Self:
        return replace(self, backers=sides[0], opponents=sides[1])

    def run(self, scene: HighCardScene) -> None:
        calling, called = scene.table.sides
        mains = calling.main, scene.known_target(calling.main, called.main)
        sides = [_without(Side(*each), mains) for each in zip(mains, self.supporters(scene), strict=True)]
        newcomers = [who for side in sides for who in side.members if not scene.table.side_of(who)]
        _tell_of_amended_sides(scene, sides)
        for who in newcomers:
            scene.spotlight(who)
        _three(scene)

    def strike_out(self, scene: HighCardScene) -> None:
        """Or its count would be running again."""
        if scene.table.counting:
            CallOff().run(scene)

    def title(self, scene: HighCardScene) -> str:
        if not scene.table.sides:
            return ""
        calling, called = (side.main for side in scene.table.sides)
        return f"{scene.name(calling)} against {scene.name(scene.known_target(calling, called))}"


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
            yield Refusal("A draw gives no order." if scene.table.resolved else "Nobody has won a fight.")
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


COMMANDS = (Combat, Support, Withdraw, Lead, CountOn, CallOff, Resolve, GiveOrder, ClearOrders, Deal)
