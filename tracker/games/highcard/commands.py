"""A fight of High card: the call, its supporters, and the count to three."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.highcard.dealing import Deal
from tracker.games.highcard.orders import ClearOrders, GiveOrder
from tracker.games.highcard.state import HighCardScene, Side, Table, fight_in_sight, is_hidden_fight
from tracker.games.highcard.tally import call_three, change_sides
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.scene.scene import named
from tracker.text.refusal import Forbidden, Refusal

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


class Combat(Command, frozen=True):
    """Someone points at a target and starts the count to three. Those two are the main combatants."""

    verb = "combat"
    target_fields = ("target", "caller")
    exchange = True
    caller: Annotated[Who, About("Who calls combat", label="A", form_label="Who")]
    target: Annotated[Who, About("Whom they point at", label="B", form_label="Target")]
    backers: Annotated[tuple[Who, ...], About("Who support the caller from the start")] = ()
    opponents: Annotated[tuple[Who, ...], About("Who support the target from the start")] = ()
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
                seen = [who for who in side.supporters if not (scene[who].hidden or is_hidden_fight(scene))]
                public = ("For ", side.main, ": ", *named(seen)) if seen else ()
                scene.say("For ", side.main, ": ", *named(side.supporters), public=public)
        if self.now:
            call_three(scene)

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
        change_sides(scene, joined)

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
        change_sides(scene, [_without(side, self.who) for side in scene.table.sides])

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


class ClearFight(Command, frozen=True):
    """Put a fight that is over away, so that the players see everyone again. Its result and its order stand."""

    verb = "clear-fight"

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if scene.table.counting:
            yield Refusal("A count is running: resolve it, or call it off.")
        elif not (scene.table.sides or scene.table.last_public_fight):
            yield Refusal("No fight is on the player screen.")

    def run(self, scene: HighCardScene) -> None:
        scene.table = Table()
        # The empty public line takes the last result off the screen.
        scene.say("The GM clears the fight from the player screen", public=("",))

    def title(self, scene: HighCardScene) -> str:
        return "Clear the fight"


def _put_amended_sides(scene: HighCardScene, sides: Sequence[Side]) -> None:
    """Each change is told, since the lines of the count stay in the log and name those who were there at first."""
    counted = scene.table.sides
    newcomers = [who for side in sides for who in side.members if not scene.table.side_of(who)]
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
    for who in newcomers:
        scene.spotlight(who)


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
        if tuple(sides) != scene.table.sides:
            _put_amended_sides(scene, sides)
        call_three(scene)

    def strike_out(self, scene: HighCardScene) -> None:
        """Or its count would be running again."""
        if scene.table.counting:
            CallOff().run(scene)

    def title(self, scene: HighCardScene) -> str:
        if not scene.table.sides:
            return ""
        calling, called = (side.main for side in scene.table.sides)
        return f"{scene.name(calling)} against {scene.name(scene.known_target(calling, called))}"


COMMANDS = (Combat, Support, Withdraw, Lead, CountOn, CallOff, Resolve, GiveOrder, ClearOrders, Deal, ClearFight)
