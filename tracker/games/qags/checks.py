"""A plain roll, which nobody resists."""

from collections.abc import Iterator
from typing import Annotated

from tracker.games.qags import acting
from tracker.games.qags.acting import Actor, Modifier, Rolled
from tracker.games.qags.rolls import Roll, RollSide
from tracker.games.qags.state import QagsScene, Rating
from tracker.model.records import About, Count
from tracker.text.refusal import Refusal


class Check(Rolled, frozen=True):
    """A plain roll against a Word. With a Difficulty Number, the result must be at least that. It takes no action."""

    verb = "check"
    actor: Actor
    word: Annotated[Rating, About("A Word, with any Skill, or a Number", example="Nerve, or 12")]
    dn: Annotated[
        Count, About("The Difficulty Number: the least result that will do", label="Difficulty", example="5")
    ] = 0
    mod: Modifier = 0

    def why_not(self, scene: QagsScene) -> Iterator[Refusal]:
        yield from acting.known_word(scene, self.actor, self.word, "word")
        yield from acting.alive(scene, (self.actor,), "actor")

    def sides(self, scene: QagsScene) -> tuple[RollSide]:
        return (acting.prepare(scene, self.actor, self.word, self.mod),)

    def passes(self, roll: Roll) -> bool:
        return roll.result >= max(1, self.dn)

    def run(self, scene: QagsScene) -> None:
        (side,) = self.sides(scene)
        words = " + ".join(term.name for term in side.terms if term.name and term not in side.penalties)
        roll = acting.throw(scene, side, "actor", words or "a check")
        verb = " succeeds" if self.passes(roll) else " fails"
        detail = acting.told(scene, side, roll)
        if self.dn:
            detail += f"; {'short of ' * (0 < roll.result < self.dn)}Difficulty {self.dn}"
        # A foe's Words are the GM's to know.
        scene.say(self.actor, verb, f" at {words}" * bool(words), detail=detail, public=(self.actor, verb))
        acting.warn_of(scene, self.mod)

    def title(self, scene: QagsScene) -> str:
        return f"{scene.name(self.actor)} rolls {self.word}"
