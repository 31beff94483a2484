"""The frame of a round: setting cards, the reveal, and its end."""

from collections.abc import Iterator
from typing import Annotated

from msgspec.structs import replace

from tracker.commands.roster import Names, title_names
from tracker.games.sporebound import effects
from tracker.games.sporebound.hands import face, step_label, without
from tracker.games.sporebound.state import SporeScene, current_step, exhausted, steps
from tracker.games.sporebound.step import resolve_current
from tracker.games.sporebound.surroundings import strike_hazards
from tracker.model.cards import DECK, Card
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import counted, listing

Owner = Annotated[Who, About("Whose card", label="A", form_label="Who")]
Played = Annotated[Card | None, About("Such as 7H or Q; none for an empty hand", label="Card", example="7H, Q or none")]


def fight_on(scene: SporeScene) -> None:
    """Resume the fight when a card is set after an Arbitration."""
    if scene.table.arbitration:
        scene.set_table(arbitration=None)
        scene.say("The fight goes on", public=True)


def _not_held(scene: SporeScene, who: Who, card: Card | None) -> Iterator[Refusal]:
    sheet = scene.sheet(who)
    if sheet.turn in ("taken", "lost"):
        sheet = replace(sheet, spent=without(sheet.spent, sheet.card))
    if card and not sheet.holds(card):
        left = listing(map(face, sheet.left or ()), most=14)
        has = f"only {left}" if left else "nor any other card"
        yield Forbidden(f"{scene.name(who)} has no {card.face} left, {has}.", "card")


def _set_card(scene: SporeScene, who: Who, card: Card | None, verb: str) -> None:
    """Set a card face down or, after the reveal, put it in the place of the one that is there."""
    sheet = scene.sheet(who)
    if not scene.table.revealed:
        card = card and sheet.identify(card)
        scene.update(who, card=card, turn="set")
        fight_on(scene)
        if not scene.quiet:
            scene.say(who, f" {verb} {face(card)}")
        return
    if sheet.turn in ("taken", "lost"):
        # The turn is still lost, and now costs the new card instead of the old.
        unplayed = replace(sheet, spent=without(sheet.spent, sheet.card))
        card = card and unplayed.identify(card)
        was_spent = sheet.card is None or unplayed.spent != sheet.spent
        scene.update(who, card=card, spent=unplayed.spending(card) if was_spent else sheet.spent)
    else:
        card = card and sheet.identify(card)
        scene.update(who, card=card, turn="due", action=None)
    before = "no card" if sheet.turn == "none" else face(sheet.card)
    scene.say(who, "'s card is corrected", detail=f"{before} → {face(card)}")


class SetCard(Command, frozen=True):
    """Set a card face down, or none for an empty hand. It can be changed until the reveal."""

    verb = "card"
    exchange = True
    who: Owner
    card: Played

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if scene.table.revealed:
            yield Forbidden("The cards are revealed, and only a mistyped one can be corrected.")
        if scene.sheet(self.who).status != "up":
            yield Forbidden(f"{scene.name(self.who)} is {scene.sheet(self.who).status}.", "who")
        yield from _not_held(scene, self.who, self.card)

    def run(self, scene: SporeScene) -> None:
        _set_card(scene, self.who, self.card, "sets")

    def title(self, scene: SporeScene) -> str:
        return f"{scene.name(self.who)}'s card"


class Deal(Command, frozen=True):
    """Set a random card for each who is up, from the hand if it is tracked."""

    verb = "deal"
    exchange = True
    who: Names

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if scene.table.revealed:
            yield Forbidden("The cards are already revealed.")
        if all(scene.sheet(who).status != "up" for who in self.who):
            yield Forbidden(f"{scene.name(self.who[0])} is {scene.sheet(self.who[0]).status}.", "who")

    def run(self, scene: SporeScene) -> None:
        named = set(self.who)
        everyone = [each for each in scene if each.id in named]
        dealt = [each for each in everyone if each.sheet.status == "up"] or everyone
        if len(dealt) > 1 and not scene.quiet:
            scene.say(f"{len(dealt)} cards are dealt")
        for each in dealt:
            among = DECK if each.sheet.left is None else each.sheet.left
            card = scene.card(f"deal:{each.id}", f"{each.name}'s card?", each.id, among, dealt=True) if among else None
            _set_card(scene, each.id, card, "is dealt")

    def title(self, scene: SporeScene) -> str:
        return f"Deal for {title_names(scene, self.who)}"


class TakeCard(Command, frozen=True):
    """Take face-down cards back, as if none had been set."""

    verb = "take-card"
    exchange = True
    who: Names

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if all(scene.sheet(who).turn != "set" for who in self.who):
            yield Refusal(f"There is no face-down card for {title_names(scene, self.who)}.", "who")

    def run(self, scene: SporeScene) -> None:
        for who in self.who:
            if scene.sheet(who).turn == "set":
                scene.update(who, card=None, turn="none")
                scene.say(who, " takes the card back")

    def title(self, scene: SporeScene) -> str:
        return f"Take back the card of {title_names(scene, self.who)}"


class Correct(Command, frozen=True):
    """Mend a mistyped card after the reveal, as long as its owner has not acted."""

    verb = "correct"
    exchange = True
    who: Owner
    card: Played

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        turn, name = scene.sheet(self.who).turn, scene.name(self.who)
        if not scene.table.revealed:
            yield Refusal("Before the reveal, a card is changed by setting it again.")
        if turn == "taken":
            yield Forbidden(f"{name} has already acted.", "who")
        if turn == "none":
            yield Forbidden(f"{name} has no card in this round, and waits for the next.", "who")
        yield from _not_held(scene, self.who, self.card)

    def run(self, scene: SporeScene) -> None:
        _set_card(scene, self.who, self.card, "sets")

    def title(self, scene: SporeScene) -> str:
        return f"Correct {scene.name(self.who)}'s card"


class Reveal(Command, frozen=True):
    """Turn all cards over. Whoever is up and set nothing has an empty hand."""

    verb = "reveal"
    exchange = True

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if scene.table.revealed:
            yield Refusal("The cards are already revealed.")

    def run(self, scene: SporeScene) -> None:
        fight_on(scene)
        scene.set_table(revealed=True)
        for each in scene:
            if each.sheet.status == "up" or each.sheet.turn == "set":
                scene.update(each.id, turn="due", presence="stayed")
            elif each.sheet.status != "escaped":
                scene.update(each.id, presence="stayed")
        if not scene.quiet:
            order = steps(scene)
            scene.say("The cards are revealed", detail=counted(len(order), "step"), public=True)
            for step, members in order.items():
                scene.say(f"{step_label(step).replace(' ', ' or ')}: {listing(map(scene.name, members))}")


class ResolveStep(Command, frozen=True):
    """Resolve a step that waits for nobody, since an amendment has cost the last one in it their turn."""

    verb = "resolve-step"
    exchange = True

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        members = current_step(scene)[1] if scene.table.revealed else ()
        if not members or not all(scene.sheet(who).action for who in members):
            yield Refusal("A step resolves by itself once everyone in it has declared.")

    def run(self, scene: SporeScene) -> None:
        resolve_current(scene)

    def title(self, scene: SporeScene) -> str:
        return f"The step of {listing(map(scene.name, current_step(scene)[1]), most=3)}"


class EndRound(Command, frozen=True):
    """Hazards strike, escapes succeed, all Defense goes, and the next round begins. Forced, it passes what remains."""

    verb = "end-round"
    exchange = True

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if not scene.table.revealed:
            yield Forbidden("The round cannot end before the reveal.")
        elif members := current_step(scene)[1]:
            yield Forbidden(f"Turns remain, starting with {listing(map(scene.name, members), most=4)}.")

    def run(self, scene: SporeScene) -> None:
        while current_step(scene)[1]:
            resolve_current(scene)
        strike_hazards(scene)
        number = scene.table.round
        for who in scene.ids():
            if (scene.sheet(who).escapes_after or number + 1) <= number:
                effects.change_status(scene, who, "escaped")
        for each in scene:
            immune = each.sheet.flinched
            scene.update(each.id, defense=0, flinched=False, immune=immune, card=None, turn="none", presence="absent")
        scene.age_conditions()
        scene.set_table(round=number + 1, revealed=False)
        scene.say(f"Round {number} ends", public=True)
        if not scene.quiet and exhausted(scene):
            scene.say("Nobody has a card or a Refresh left, so Arbitration is suggested")

    def title(self, scene: SporeScene) -> str:
        return f"End round {scene.table.round}"


ROUND_COMMANDS = (SetCard, Deal, TakeCard, Correct, Reveal, ResolveStep, EndRound)
