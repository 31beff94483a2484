"""Giving out ranks."""

from collections.abc import Iterator
from typing import Annotated

from tracker.games.highcard.state import HighCardScene
from tracker.model.cards import BARE_RANKS
from tracker.model.records import About, Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted


class Deal(Command, frozen=True):
    """Deal a random card to everyone who has none, or to those of them who are named."""

    verb = "deal"
    who: Annotated[tuple[Who, ...], About("Only these combatants or groups", label="Names", positional=True)] = ()

    def without_a_card(self, scene: HighCardScene) -> list[Who]:
        return [who for who in dict.fromkeys(self.who) or scene.ids() if scene.sheet(who).card is None]

    def why_not(self, scene: HighCardScene) -> Iterator[Refusal]:
        if not self.without_a_card(scene):
            yield Refusal("None of them is without a card." if self.who else "Nobody is without a card.")

    def run(self, scene: HighCardScene) -> None:
        dealt = self.without_a_card(scene)
        if len(dealt) > 1:
            scene.say(f"{len(dealt)} cards are dealt")
        for who in dealt:
            card = scene.card(f"deal:{who}", f"{scene.name(who)}'s card?", who, BARE_RANKS, dealt=True)
            scene.update(who, card=card)
            scene.say(who, f" is dealt {card.face}")

    def title(self, scene: HighCardScene) -> str:
        return f"Deal {counted(len(self.without_a_card(scene)), 'card')}"
