"""The plain roll that every game has."""

from collections.abc import Iterator
from typing import Annotated

from tracker.model.dice import Dice
from tracker.model.recipe import Recipe
from tracker.model.records import About, Text
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal


class RollDice(Command, frozen=True):
    """Roll any dice and log the total, as in 2d6+3, d20, 4d6kh3, 2d20kl1, d% or 3d6!."""

    verb = "roll"
    expression: Annotated[Text, About("Dice and numbers, joined by + and -")]
    public: Annotated[bool, About("Players see the total")] = False

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        try:
            Dice.parse(self.expression)
        except Refusal as refusal:
            yield Refusal(refusal.message, "expression")

    def run(self, scene: AnyScene) -> None:
        dice = Dice.parse(self.expression)
        roll = scene.roll("roll", "The GM's roll", None, dice)
        scene.say(f"The GM rolls {dice}: {roll.total}", detail=str(roll), public=self.public)

    def title(self, scene: AnyScene) -> str:
        return f"Roll {Dice.parse(self.expression)}"


def rolled_total(recipe: Recipe) -> int | None:
    """What a `roll` came to. None for any other step."""
    if recipe.verb != RollDice.verb or any(die.total_of for die in recipe.dice):
        return None
    faces = iter(int(die.value) for die in recipe.dice)
    try:
        dice = Dice.parse(str(recipe.arguments.get("expression")))
    except Refusal:
        return None
    return dice.fixed + sum(sign * pool.total(pool.faces(lambda _: next(faces, 0))) for sign, pool in dice.pools)
