"""What the teams want, and ending the fight by agreement."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.games.sporebound import effects
from tracker.games.sporebound.hands import Cards, value_of
from tracker.games.sporebound.rounds import fight_on
from tracker.games.sporebound.state import Sheet, SporeScene
from tracker.model.cards import Card
from tracker.model.records import About, Count, Name, Notation, Text, Who
from tracker.scene import placement
from tracker.scene.command import Command, WritesText
from tracker.scene.gm_texts import GmText
from tracker.scene.name_lookup import NameIndex
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import listing, quoted


class Goal(WritesText, frozen=True):
    """Say what a team wants from the conflict."""

    verb = "goal"
    team: Annotated[Name, About("The team")]
    text: Annotated[Text | None, About("What it wants, or none", label="Text")]

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if len(scene) and placement.find_team(scene, self.team) is None:
            yield Refusal(f"There is no team called {quoted(self.team)}.", "team")

    def run(self, scene: SporeScene) -> None:
        team = placement.team_for(scene, self.team)
        placement.put_team(scene, team, replace(team, goal=self.text))
        scene.say(f"The goal of {team.label}: {self.text}" if self.text else f"{team.label} has no goal")

    def writes(self, scene: SporeScene, text: GmText) -> bool:
        return text.kind == "goal" and text.owner == placement.team_for(scene, self.team).name

    def title(self, scene: SporeScene) -> str:
        return f"Goal of {self.team}"


class Payment(Notation):
    """A card that someone pays: "Ann:5S"."""

    __slots__ = ()

    @classmethod
    def parse(cls, text: str) -> Self:
        name, _, card = text.rpartition(":")
        if not name.strip():
            raise Refusal(f"A paid card is written as Ann:5S, not {quoted(text)}.")
        return cls(f"{name.strip()}:{Card.parse(card)}")


def least_payment(sheet: Sheet) -> Cards:
    """The weakest card of a tracked hand: what is paid where no card is named."""
    return (min(sheet.left, key=value_of),) if sheet.left else ()


class Arbitrate(Command, frozen=True):
    """End the fight by agreement, before a reveal. With force, the Storyteller imposes it.

    Each who is up pays at least one card: the weakest of a tracked hand, unless others are named.
    """

    verb = "arbitrate"
    exchange = True
    text: Annotated[Text, About("The terms")]
    damage: Annotated[dict[Name, Count], About("The damage that each pays, as Ann:3,Bob:2", example="Ann:3,Bob:2")] = {}  # noqa: RUF012
    cards: Annotated[
        tuple[Payment, ...], About("The cards that each pays, as Ann:5S,Ann:KD,Bob:2", example="Ann:5S,Bob:2")
    ] = ()
    waive: Annotated[tuple[Who, ...], About("Who have an empty hand, and are let off the card")] = ()

    def _cards(self, scene: SporeScene) -> dict[Who, Cards]:
        paid: dict[Who, Cards] = {}
        names = NameIndex(scene)
        for name, _, card in (payment.rpartition(":") for payment in self.cards):
            for who in names.find(name):
                paid[who] = (*paid.get(who, ()), Card(card))
        return paid

    def _damage(self, scene: SporeScene) -> dict[Who, int]:
        names = NameIndex(scene)
        return {who: amount for name, amount in self.damage.items() for who in names.find(name)}

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        try:
            paid, _ = self._cards(scene), self._damage(scene)
        except Refusal as refusal:
            yield refusal
            return
        if scene.table.revealed:
            yield Forbidden("Arbitration is only on offer before a reveal.")
        for who, cards in paid.items():
            sheet = scene.sheet(who)
            for card in cards:
                if not sheet.holds(card):
                    yield Forbidden(f"{scene.name(who)} has no {card.face} left to pay.", "cards")
                sheet = replace(sheet, spent=sheet.spending(card))
        for who in self.waive:
            if scene.sheet(who).left:
                yield Forbidden(f"{scene.name(who)} has a card left, and must pay at least one.", "waive")

    def run(self, scene: SporeScene) -> None:
        paid, damage = self._cards(scene), self._damage(scene)
        how = "forced by the Storyteller" if self.force else "agreed by all players"
        scene.say(
            f"Arbitration, {how}, ends the fight: “{self.text}”",
            detail=f"before the reveal of round {scene.table.round}",
            public=True,
        )
        victims = set()
        for each in scene:
            who = each.id
            scene.update(who, card=None, turn="none", action=None, escapes_after=None, head=None, presence="absent")
            if each.sheet.status == "up" or who in paid:
                self._pay_cards(scene, who, paid.get(who, ()))
            amount = damage.get(who, 0)
            if amount:
                effects.hurt(scene, who, amount, " is hurt under the terms", str(amount), "Arbitration", defended=False)
                victims.add(who)
        effects.face_zero(scene, victims, "arbitration")
        scene.set_table(arbitration=self.text, revealed=False)

    def _pay_cards(self, scene: SporeScene, who: Who, cards: Cards) -> None:
        if not cards and (who in self.waive or scene.sheet(who).left == ()):
            scene.say(who, " pays no card", detail="waived by the Storyteller for an empty hand")
            return
        cards = cards or least_payment(scene.sheet(who))
        for card in cards:
            scene.update(who, spent=scene.sheet(who).spending(scene.sheet(who).identify(card)))
        scene.say(who, f" pays {listing(card.face for card in cards) or 'a card'}")


class Resume(Command, frozen=True):
    """Fight on after an Arbitration. What was paid stays paid."""

    verb = "resume"

    def why_not(self, scene: SporeScene) -> Iterator[Refusal]:
        if not scene.table.arbitration:
            yield Refusal("No Arbitration has ended the fight.")

    def run(self, scene: SporeScene) -> None:
        fight_on(scene)


ARBITRATION = (Goal, Arbitrate, Resume)
