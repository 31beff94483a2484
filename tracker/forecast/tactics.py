"""What a rule set supplies to be forecast: `TACTICS`, in the module that its `tactics_module` names."""

from collections.abc import Iterator, Mapping, Sequence
from importlib import import_module
from random import Random
from typing import Any, ClassVar, Generic

from tracker.model.encounter import H, S, T
from tracker.model.gm_summary import FLED
from tracker.model.questions import Question, Value
from tracker.model.records import Record, Who
from tracker.odds import plain_answer
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal


class Aim(Record, frozen=True):
    """A way of choosing targets."""

    name: str
    title: str
    summary: str


SPREAD = Aim("spread", "Spread out", "Each goes for a foe whom the fewest have gone for this round.")
FOCUS = Aim("focus", "Focus on the weakest", "Each goes for the foe with the least health left.")


class Tactics(Generic[S, T, H]):
    """Plays everyone in one fight. It only chooses commands: the rules decide what they do."""

    aims: ClassVar[tuple[Aim, ...]] = (SPREAD, FOCUS)
    habits: ClassVar[str]
    """What everyone does whatever the aim, as the GM is told it."""
    wear: ClassVar[tuple[str, ...]] = ()
    """The fields that a fight wears down, and that "What if" does not copy to a newcomer."""

    def __init__(self, scene: Scene[S, T, H], sides: Mapping[Who, int], aim: str, random: Random) -> None:
        self.scene, self.sides, self.aim, self.random = scene, sides, aim, random

    def round(self) -> Iterator[Command]:
        """The rest of this round, and its end. Each command is carried out before the next is asked for.

        One that a game rule forbids is passed over, so that a tactic can try it and need not know the rule.
        """
        raise NotImplementedError

    def standing(self, who: Who) -> bool:
        return self.scene.rules.glance(self.scene, who).standing

    def fallen(self, who: Who) -> bool:
        return not self.standing(who) and self.scene.rules.glance(self.scene, who).status != FLED

    def health(self, who: Who) -> int:
        health = self.scene.rules.glance(self.scene, who).health
        return health[0] if health else 1

    def decide(self, question: Question) -> Value:
        """The answer to a question that is not left to chance."""
        return plain_answer(question)

    def deadlocked(self) -> bool:
        """Whether nobody can ever be hurt again. It is asked seldom, and only after rounds in which nobody was."""
        return False

    @classmethod
    def recruit(cls, scene: Scene[S, T, H], like: Who) -> dict[str, Any]:
        """The fields for `add` of one more like this one, fresh to the fight."""
        sheet = scene.sheet(like)
        kept = (name for name, field in scene.rules.fields.items() if field.settable and not field.about.fleeting)
        return {name: getattr(sheet, name) for name in kept if hasattr(sheet, name) and name not in cls.wear}

    @classmethod
    def reward(cls, scene: Scene[S, T, H]) -> str:
        """What the encounter is worth, such as "450 XP", to stand beside the result."""
        return ""

    @classmethod
    def remarks(cls, scene: Scene[S, T, H]) -> Sequence[str]:
        """Sentences on what the forecast assumes of this encounter."""
        return ()

    @classmethod
    def figures(cls, scene: Scene[S, T, H]) -> dict[str, Any]:
        """Keys to add to the forecast's JSON."""
        return {}

    def foes(self, who: Who) -> list[Who]:
        sides, own = self.sides, self.sides[who]
        return [other for other in sides if sides[other] != own and self.standing(other)]

    def choose(self, foes: list[Who], attention: Mapping[Who, int]) -> Who:
        """One of `foes`, by the aim. `attention` counts those who have gone for each this round."""
        scores = list(map(self.health, foes)) if self.aim == FOCUS.name else [attention.get(foe, 0) for foe in foes]
        lowest = min(scores)
        if self.aim == FOCUS.name:
            return foes[scores.index(lowest)]
        level = [foe for foe, score in zip(foes, scores, strict=True) if score == lowest]
        return level[int(self.random.random() * len(level))]


AnyTactics = Tactics[Any, Any, Any]


def tactics_of(rules: AnyRuleSet) -> type[AnyTactics]:
    if rules.tactics_module is None:
        raise Refusal(f"{rules.title} has no forecast.")
    tactics: type[AnyTactics] = import_module(rules.tactics_module).TACTICS
    return tactics
