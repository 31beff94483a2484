"""The verbs for hit points: totals that were called out, healing, flight and rest."""

from collections.abc import Iterator
from functools import partial
from typing import Annotated, Self

from msgspec.structs import replace

from tracker.commands import ending, fleeing, roster
from tracker.commands.roster import Names, title_names
from tracker.games.d20.blows import MATERIALS, Blow, damage_taken
from tracker.games.d20.damage_text import CALLED_DAMAGE, UNTYPED
from tracker.games.d20.effects import count_own_turns
from tracker.games.d20.harm import Wound, fall, hurt, mend
from tracker.games.d20.misspellings import meant_type
from tracker.games.d20.saves import keep_concentration
from tracker.games.d20.state import D20Scene
from tracker.model.log import Figure
from tracker.model.records import About, Count, Name, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal
from tracker.text.sentences import fold


def _the_dead(scene: D20Scene, ids: tuple[Who, ...]) -> Iterator[Forbidden]:
    return (Forbidden(f"{scene.name(who)} is dead.", "who") for who in ids if scene.sheet(who).status == "dead")


class Damage(roster.Damage, frozen=True):
    """Deal a total that someone called out. Resistances, temporary HP and concentration all count."""

    who: Names
    type: Annotated[Name | None, About("The type of damage", example="fire")] = None
    half: Annotated[bool, About("Halved, as by a save")] = False
    critical: Annotated[bool, About("Two failed death saves at 0 HP. It doubles no dice")] = False
    magical: Annotated[bool, About("Gets past defenses against what is nonmagical")] = False
    silvered: Annotated[bool, About("Gets past defenses against what is nonsilvered")] = False
    adamantine: Annotated[bool, About("Gets past defenses against what is nonadamantine")] = False
    by: Annotated[Who | None, About("Who dealt it, for the reports")] = None

    def run(self, scene: D20Scene) -> None:
        sums = {fold(self.type or UNTYPED): self.amount}
        blow = Blow(self.magical, self.silvered, self.adamantine)
        through = {who: damage_taken(scene, who, sums, blow, self.half) for who in self.who}
        dealer = "" if self.by is None else f"by {scene.name(self.by)}"
        wound = partial(Wound, by=self.by, critical=self.critical)
        taken = {
            who: hurt(scene, who, wound(amount, (notes or self.type or "", dealer)), (who, " is hit"))
            for who, (amount, notes) in through.items()
        }
        for who, amount in taken.items():
            keep_concentration(scene, "damage", who, amount)

    def respelt(self, scene: D20Scene) -> Self:
        meant = self.type and meant_type(fold(self.type), (scene.sheet(who) for who in self.who if who in scene))
        return replace(self, type=meant) if meant else self

    def amendable_flags(self) -> tuple[str, ...]:
        return ("half", "critical", *MATERIALS)

    def called_numbers(self) -> dict[str, int]:
        """Without a type or a halving, the damage that was taken is the one to amend."""
        return {CALLED_DAMAGE: self.amount} if (self.type or self.half) and not self.amount_as_typed else {}


class Heal(roster.Heal, frozen=True):
    """Heal up to the maximum. Any healing brings the dying and the stable up."""

    who: Names

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        return _the_dead(scene, self.who)

    def run(self, scene: D20Scene) -> None:
        for who in self.who:
            mend(scene, who, self.amount)


class Temp(Command, frozen=True):
    """Give temporary HP. They do not add up: the higher number stays."""

    verb = "temp"
    who: Names
    amount: Annotated[Count, About("How many")]

    def run(self, scene: D20Scene) -> None:
        for who in self.who:
            had = scene.sheet(who).temp_hp
            scene.update(who, temp_hp=max(had, self.amount))
            detail = f"the higher of {had} and {self.amount}" if had else ""
            scene.say(who, " has", Figure(who, f" {max(had, self.amount)}"), " temporary HP", detail=detail)

    def title(self, scene: D20Scene) -> str:
        return f"Temporary HP for {title_names(scene, self.who)}"


class Stabilize(Command, frozen=True):
    """Someone dying becomes stable."""

    verb = "stabilize"
    who: Annotated[Who, About("Who is dying", label="Name")]

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        status = scene.sheet(self.who).status
        if status != "dying":
            yield (Forbidden if status == "dead" else Refusal)(f"{scene.name(self.who)} is {status}, not dying.", "who")

    def run(self, scene: D20Scene) -> None:
        fall(scene, self.who, "stable")

    def title(self, scene: D20Scene) -> str:
        return f"Stabilize {scene.name(self.who)}"


class Flee(fleeing.Flee, frozen=True):
    """Someone gets away. They keep their wounds, take no turns, and no longer count for their side."""

    def run(self, scene: D20Scene) -> None:
        if not self.back:
            count_own_turns(scene, self.moving(scene))
        super().run(scene)


def rest(scene: D20Scene, who: Who) -> None:
    sheet = scene.sheet(who)
    counters = tuple(each.with_left(each.most) for each in sheet.counters)
    scene.update(who, temp_hp=0, spent=(), counters=counters, legendary_left=sheet.legendary, reaction_used=False)
    scene.say(who, " takes a long rest", public=True)
    if sheet.hp < sheet.max_hp:
        mend(scene, who, sheet.max_hp - sheet.hp)


class Rest(ending.Rest, frozen=True):
    """A long rest: full HP, no temporary HP, and all actions and counters back."""

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        return _the_dead(scene, self.who) if self.who else super().why_not(scene)

    def run(self, scene: D20Scene) -> None:
        if not self.who:
            super().run(scene)
        for who in self.who:
            rest(scene, who)

    def title(self, scene: D20Scene) -> str:
        return f"Rest {title_names(scene, self.who)}" if self.who else super().title(scene)
