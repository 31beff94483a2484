"""Declaring an action. It takes effect when its step resolves."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.games.sporebound.amending import as_played
from tracker.games.sporebound.germs import Germ
from tracker.games.sporebound.hands import could_be, face, step_of, value_of
from tracker.games.sporebound.state import (
    DeclaredAction,
    Sheet,
    SporeScene,
    current_step,
    find_zone,
    germ_names,
    same_zone,
)
from tracker.games.sporebound.step import PASS, resolve, resolve_deeds
from tracker.model.cards import SUIT_NAMES, SUITS, Card
from tracker.model.records import About, Name, Text, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold, listing, quoted


def describe(scene: SporeScene, who: Who, action: DeclaredAction) -> str:
    """A declared action in a few words, such as "attacks Rot 2"."""
    names = listing((scene.name(each) for each in action.targets if each != who), most=3)
    if action.kind in ("attack", "defend", "germ") and not action.targets:
        return f"loses the {action.germ.name if action.germ else action.kind}: its target is gone"
    if action.germ:
        return f"uses {action.germ.name}{names and f' on {names}'}"
    if action.kind == "interact":
        deeds = [names and f"picks up {names}", action.move and f"moves to {action.move}"]
        return listing(filter(None, deeds)) or "interacts"
    return {
        "attack": f"attacks {names}",
        "defend": f"defends {names}".strip(),
        "escape": f"escapes{names and f' with the Head of {names}'}",
        "refresh": "Refreshes",
        "emergency-refresh": "makes an Emergency Refresh",
        "pass": "passes",
    }[action.kind]


def out_of_turn(scene: SporeScene, who: Who) -> str | None:
    """Why someone cannot act now."""
    sheet, name = scene.sheet(who), scene.name(who)
    if not scene.table.revealed:
        return "Nobody acts before the reveal."
    if sheet.turn == "due":
        members = current_step(scene)[1]
        return None if who in members else f"{name} must wait for {listing(map(scene.name, members), most=4)}."
    if sheet.status != "up":
        return f"{name} is {sheet.status}."
    if sheet.turn == "taken":
        return f"{name} has already acted in this round."
    if sheet.turn == "lost":
        return f"{name} {'Flinched, and ' if sheet.flinched else ''}has lost this round's turn."
    return f"{name} came after the reveal, and waits for the next round."


def _waits_only_for_the_hidden(scene: SporeScene, who: Who) -> bool:
    own = scene.sheet(who)
    ahead = (each for each in scene if each.sheet.turn == "due" and step_of(each.sheet.card) < step_of(own.card))
    return own.turn == "due" and all(each.hidden for each in ahead)


class _MayComeEarly(Command, frozen=True, kw_only=True):
    behind_the_hidden: Annotated[bool, About("Kept for its step, if only the hidden act first", internal=True)] = False
    """For a player's phone, where a refusal would tell that someone unseen is faster."""
    came_back: Annotated[bool, About("Played in a turn that a correction gave back", internal=True)] = False


class Declaration(_MayComeEarly, frozen=True):
    """An action. Forced out of turn, it resolves at once and by itself."""

    exchange = True
    who: Annotated[Who, About("Who acts", label="A", form_label="Who")]

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        """Those that do not concern whose turn it is."""
        yield from ()

    def action(self, scene: SporeScene) -> DeclaredAction:
        raise NotImplementedError

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        reason = out_of_turn(scene, self.who)
        if reason and not (self.behind_the_hidden and _waits_only_for_the_hidden(scene, self.who)):
            yield Forbidden(reason, "who")
        yield from self.objections(scene)

    def run(self, scene: SporeScene) -> None:
        action = self.action(scene)
        scene.update(self.who, action=action)
        if self.force and out_of_turn(scene, self.who):
            resolve(scene, current_step(scene)[0], [self.who], "out-of-turn")
        elif any(not scene.sheet(who).action for who in current_step(scene)[1]):
            self._wait(scene, action)

    def _wait(self, scene: SporeScene, action: DeclaredAction) -> None:
        if self.came_back:
            # The step that resolves it has been played, so its card can be amended only here.
            scene.update(self.who, action=(action := as_played(scene, self.who, action)))
            step, members = current_step(scene)
            if list(members) == [self.who]:
                resolve_deeds(scene, step, [(self.who, action)])
                return
        if not scene.quiet:
            # The log keeps this line for good, so it says nothing of who is still awaited.
            scene.say(self.who, f" declares: {describe(scene, self.who, action)}")

    def title(self, scene: SporeScene) -> str:
        action = self.action(scene)
        return f"{scene.name(self.who)} {describe(scene, self.who, action)}"


class Forgo(Command, frozen=True):
    """In place of a Pass or a struck-out action that can no longer be declared. It is no verb."""

    exchange = True
    who: Who
    struck: str = ""

    def run(self, scene: SporeScene) -> None:
        if not (reason := out_of_turn(scene, self.who)):
            scene.update(self.who, action=PASS)
        if self.struck:
            scene.say("Struck out: ", self.who, f"'s {self.struck}", detail=reason or "it counts as a Pass")


def _must_be_up(scene: SporeScene, who: Who, field: str) -> Iterator[Refusal]:
    if scene.sheet(who).status != "up":
        yield Forbidden(f"{scene.name(who)} is {scene.sheet(who).status}.", field)


def _must_be_near(scene: SporeScene, who: Who, other: Who, field: str) -> Iterator[Refusal]:
    if not same_zone(scene.sheet(who).zone, scene.sheet(other).zone):
        yield Forbidden(f"{scene.name(other)} is not in {scene.name(who)}'s Zone.", field)


class Attack(Declaration, frozen=True):
    """Damage equal to the card's value, to someone else who is up and in the same Zone."""

    verb = "attack"
    target: Annotated[Who, About("Whom they attack", label="B", form_label="Target")]

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.target == self.who:
            yield Refusal(f"{scene.name(self.who)} can only attack someone else.", "target")
        yield from _must_be_up(scene, self.target, "target")
        yield from _must_be_near(scene, self.who, self.target, "target")

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("attack", (self.target,), value_of(scene.sheet(self.who).card), forced=self.force)


class Defend(Declaration, frozen=True):
    """Defense equal to the card's value, for oneself or for someone who is up."""

    verb = "defend"
    may_aim_at_self = True
    target: Annotated[
        Who | None, About("Whom they defend, if not themselves", label="B", form_label="Target", positional=True)
    ] = None

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.target is not None:
            yield from _must_be_up(scene, self.target, "target")

    def aimed_at(self) -> tuple[Who, ...]:
        return (self.who if self.target is None else self.target,)

    def aimed_otherwise(self, scene: SporeScene, wrong: Who, right: Who) -> Self:
        return replace(self, target=right)

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("defend", self.aimed_at(), value_of(scene.sheet(self.who).card), forced=self.force)


class Interact(Declaration, frozen=True):
    """Anything else, such as changing Zone or else picking up an ally. With a test, it works only if that passes."""

    verb = "interact"
    name_field = "move"
    text: Annotated[Text | None, About("What they do", positional=True)] = None
    move: Annotated[Name | None, About("The Zone to move to")] = None
    carry: Annotated[Who | None, About("An ally in the same Zone to pick up")] = None
    test: Annotated[bool, About("It takes a Simple Test")] = False
    against: Annotated[Card | None, About("The Storyteller's card for the test; else one is drawn", example="8S")] = (
        None
    )

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.carry is None:
            return
        actor, load = scene[self.who], scene[self.carry]
        if actor.id == load.id:
            yield Refusal(f"{actor.name} can only carry someone else.", "carry")
        if self.move is not None:
            yield Forbidden(f"One Interact does one thing: {actor.name} can move, or pick {load.name} up.", "carry")
        if load.sheet.status == "escaped":
            yield Refusal(f"{load.name} has escaped.", "carry")
        yield from _must_be_near(scene, actor.id, load.id, "carry")
        for each in (load, actor):
            if (carrier := each.sheet.carried_by) is not None and carrier != actor.id:
                yield Forbidden(f"{each.name} is being carried by {scene.name(carrier)}.", "carry")

    def respelt(self, scene: SporeScene) -> Self:
        """Players would read "the crypt" as a new Zone, although Crypt is secret."""
        move = fold(self.move or "")
        known = None if find_zone(scene, move) else find_zone(scene, move.removeprefix("the "))
        return replace(self, move=known.name) if known else self

    def action(self, scene: SporeScene) -> DeclaredAction:
        load, test = () if self.carry is None else (self.carry,), self.test or self.against is not None
        return DeclaredAction("interact", load, text=self.text, move=self.move, test=test, against=self.against)


def find_germ(scene: SporeScene, who: Who, name: str) -> Germ:
    """The Germ of that name, or the only one whose name starts so. Raises `Refusal`."""
    known, wanted = scene.sheet(who).germs, fold(name)
    fits = [each for each in known if fold(each.name) == wanted] or [
        each for each in known if fold(each.name).startswith(wanted)
    ]
    if len(fits) != 1:
        others = f"only {listing(each.name for each in known)}" if known else "nor any other"
        raise Refusal(f"{scene.name(who)} has no Germ called {quoted(name)}, {others}.", "name")
    return fits[0]


def suit_key(who: Who) -> str:
    """The key of the question for a suit, for whoever knows the answer beforehand."""
    return f"suit:{who}"


def possible_suits(sheet: Sheet, card: Card) -> list[str]:
    """The card's suit or, if it was typed without one, those that the hand allows."""
    if card.suit:
        return [card.suit]
    options = could_be(sheet.hand, sheet.spent, card) if sheet.hand and sheet.turn in ("set", "due") else ()
    suits = {each.suit for each in options}
    return [suit for suit in SUITS if suit in suits or None in suits or not suits]


def suit_matters(germ: Germ, sheet: Sheet) -> bool:
    """Whether the played card lacks its suit, and may or may not be of the one that the Germ needs."""
    wanted = germ.royal.suit if germ.royal else germ.suit
    return bool(sheet.card and not sheet.card.suit and wanted in possible_suits(sheet, sheet.card))


def needs_discard(germ: Germ, sheet: Sheet, card: Card | None) -> bool:
    """Whether an Active Germ is played with a card that cannot be of its suit."""
    return bool(germ.suit and card and germ.suit not in possible_suits(sheet, card))


class UseGerm(Declaration, frozen=True):
    """Use a Germ on any number of targets in any Zone, or on oneself."""

    verb = "germ"
    may_aim_at_self = True
    name: Annotated[Name, About("Which Germ", label="Germ", among=germ_names)]
    targets: Annotated[tuple[Who, ...], About("On whom, if not themselves", label="Names", positional=True)] = ()
    discard: Annotated[
        Card | None, About("A second card, for an Active Germ played with another suit", example="4C")
    ] = None

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        try:
            germ = find_germ(scene, self.who, self.name)
        except Refusal as refusal:
            yield refusal
            return
        yield from self._card_faults(scene, germ)
        statuses = [scene.sheet(each).status for each in self.targets]
        if statuses and all(status in ("escaped", "dead") for status in statuses):
            yield Forbidden(f"{scene.name(self.targets[0])} is {statuses[0]}.", "targets")

    def _card_faults(self, scene: SporeScene, germ: Germ) -> Iterator[Refusal]:
        sheet = scene.sheet(self.who)
        card, royal = sheet.card, germ.royal
        if card is None:
            yield Forbidden("An empty hand uses no Germ.", "name")
        elif royal:
            if card.rank != royal.rank or (royal.suit and royal.suit not in possible_suits(sheet, card)):
                yield Forbidden(f"{germ.name} is a Royal Germ, and needs {royal.face}, not {card.face}.", "name")
        elif needs_discard(germ, sheet, card) and self.discard is None:
            wanted = SUIT_NAMES[germ.suit or ""]
            yield Forbidden(f"{germ.name} needs {wanted}, or else a discard as well as {card.face}.", "discard")
        elif self.discard and card.suit != germ.suit and not sheet.holds(self.discard, beside=card):
            yield Forbidden(f"{scene.name(self.who)} has no {self.discard.face} left to discard.", "discard")

    def _learn_suit(self, scene: SporeScene, germ: Germ) -> None:
        """Ask for the suit of a card that was typed without one, if it matters."""
        sheet = scene.sheet(self.who)
        if sheet.card is None or not suit_matters(germ, sheet):
            return
        suits = {SUIT_NAMES[suit]: suit for suit in possible_suits(sheet, sheet.card)}
        prompt = f"Which suit is {scene.name(self.who)}'s {face(sheet.card)}? {germ.name} needs {germ.sign}."
        suit = scene.choose(suit_key(self.who), prompt, self.who, list(suits)) if len(suits) > 1 else next(iter(suits))
        scene.update(self.who, card=Card(sheet.card + suits[suit]))
        if not self.force and (fault := next(self._card_faults(scene, germ), None)):
            how = " with discard=CARD" if fault.field == "discard" else ""
            raise Refusal(f"{fault.message[:-1]}; undo, and declare again{how}.", fault.field)

    def run(self, scene: SporeScene) -> None:
        self._learn_suit(scene, find_germ(scene, self.who, self.name))
        super().run(scene)

    def action(self, scene: SporeScene) -> DeclaredAction:
        germ, sheet = find_germ(scene, self.who, self.name), scene.sheet(self.who)
        discard = self.discard if needs_discard(germ, sheet, sheet.card) else None
        value = germ.value if germ.royal else min(value_of(sheet.card), value_of(discard or sheet.card))
        return DeclaredAction("germ", self.aimed_at(), value, germ, discard, forced=self.force)

    def aimed_at(self) -> tuple[Who, ...]:
        return tuple(dict.fromkeys(self.targets)) or (self.who,)

    def aimed_otherwise(self, scene: SporeScene, wrong: Who, right: Who) -> Self:
        return replace(self, targets=tuple(right if who == wrong else who for who in self.aimed_at()))


def may_take_head(scene: SporeScene, who: Who, head: Who) -> Iterator[Refusal]:
    fallen, load = scene[head], scene.sheet(who).carrying
    if head == who:
        yield Refusal(f"{fallen.name} can only take someone else's Head.", "head")
    if fallen.sheet.mortal:
        yield Forbidden(f"{fallen.name} is mortal, and only a Sporebound's Head can be taken.", "head")
    if fallen.sheet.status != "incapacitated":
        yield Forbidden(f"{fallen.name} is not incapacitated.", "head")
    if fallen.sheet.headless:
        yield Forbidden(f"{fallen.name} has already lost the Head.", "head")
    if load is not None and load != head:
        yield Forbidden(f"{scene.name(who)} carries {scene.name(load)}, and cannot take a Head too.", "head")


class Escape(Declaration, frozen=True):
    """Declare the wish to leave. It succeeds at the end of the next round."""

    verb = "escape"
    head: Annotated[Who | None, About("An incapacitated Sporebound whose Head they take along")] = None

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if self.head is not None:
            yield from may_take_head(scene, self.who, self.head)

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("escape", () if self.head is None else (self.head,))


class Refresh(Declaration, frozen=True):
    """Become Vulnerable and get all cards back, the one just played too."""

    verb = "refresh"

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if scene.sheet(self.who).vulnerable:
            yield Forbidden(f"{scene.name(self.who)} is already Vulnerable, and cannot Refresh.", "who")

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("refresh")


class EmergencyRefresh(Declaration, frozen=True):
    """Give up one usable Anchor for good, for all cards back and full HP."""

    verb = "emergency-refresh"

    def objections(self, scene: SporeScene) -> Iterator[Refusal]:
        if not scene.sheet(self.who).anchors:
            yield Forbidden(f"{scene.name(self.who)} has no usable Anchor.", "who")

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("emergency-refresh")


class Pass(Declaration, frozen=True):
    """Do nothing. The card is spent."""

    verb = "pass"

    def action(self, scene: SporeScene) -> DeclaredAction:
        return DeclaredAction("pass")


ACTIONS = (Attack, Defend, Interact, UseGerm, Escape, Refresh, EmergencyRefresh, Pass)
