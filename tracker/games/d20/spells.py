"""The verbs for saves, effects and concentration."""

from collections.abc import Iterator
from typing import Annotated

from tracker.commands.roster import Names, title_names
from tracker.games.d20.abilities import Ability
from tracker.games.d20.areas import SaveAbility, SaveDC, why_not_save
from tracker.games.d20.conditions import is_incapacitated, save_edge, why_not_given
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.effects import end_concentration, give
from tracker.games.d20.saves import saving_throw
from tracker.games.d20.state import D20Scene, Effect, Moment
from tracker.model.records import About, Count, Name, Positive, Who
from tracker.scene.command import Command, WritesText
from tracker.scene.gm_texts import GmText
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold


class Save(Command, frozen=True):
    """Roll a saving throw. A 1 or a 20 is nothing special."""

    verb = "save"
    who: Names
    ability: Annotated[Ability, About("Its name, or the first three letters", example="dex")]
    dc: Annotated[Count, About("What the save must reach", label="DC", keyed=True, example="13")]
    advantage: Annotated[bool, About("The higher of two d20")] = False
    disadvantage: Annotated[bool, About("The lower of two d20")] = False
    magical: Annotated[bool, About("Against a spell, or another magical effect")] = False

    def amendable_flags(self) -> tuple[str, ...]:
        return ("advantage", "disadvantage", "magical")

    def run(self, scene: D20Scene) -> None:
        for who in self.who:
            edge = save_edge(scene, who, self.ability, self.magical, self.advantage, self.disadvantage)
            saving_throw(scene, f"save:{who}", who, self.ability, self.dc, edge)

    def title(self, scene: D20Scene) -> str:
        return f"{self.ability.full_name} save of {title_names(scene, self.who)}"


def _why_not_concentrate(scene: D20Scene, who: Who, field: str) -> Iterator[Refusal]:
    if is_incapacitated(scene, who):
        yield Refusal(f"{scene.name(who)} cannot act, and so cannot concentrate.", field)


def _concentrate(scene: D20Scene, who: Who, spell: str) -> None:
    scene.update(who, concentration=spell)
    scene.say(who, f" concentrates on {spell}")


class Concentrate(Command, frozen=True):
    """Concentrate on a spell, which ends the one before. With none, it only ends."""

    verb = "concentrate"
    who: Annotated[Who, About("Who concentrates", label="Name")]
    text: Annotated[Name | None, About("The spell, or none", label="Spell", example="Bless")]

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        if self.text:
            yield from _why_not_concentrate(scene, self.who, "who")

    def run(self, scene: D20Scene) -> None:
        if not (self.text or scene.sheet(self.who).concentration):
            scene.say(self.who, " is not concentrating")
        end_concentration(scene, self.who)
        if self.text:
            _concentrate(scene, self.who, self.text)

    def title(self, scene: D20Scene) -> str:
        return f"{scene.name(self.who)} {'concentrates' if self.text else 'stops concentrating'}"


class GiveEffect(WritesText, frozen=True):
    """Give a condition that ends by itself: with a turn, on a save, or with someone's concentration."""

    verb = "effect"
    who: Names
    text: Annotated[Name, About("Such as Stunned", label="Condition")]
    turns: Annotated[
        Positive | None, About("How many turns it lasts; one that is running does not count", example="1")
    ] = None
    ends: Annotated[Moment | None, About("At the start of the last turn, or by default at its end")] = None
    of: Annotated[Who | None, About("Whose turns count; by default the bearer's", label="Turns of")] = None
    save: SaveAbility = None
    dc: SaveDC = None
    held_by: Annotated[Who | None, About("Whose concentration holds it")] = None
    damage: Annotated[DamageRoll | None, About("Dealt at the start of its bearer's turns", example="1d6 fire")] = None
    magical: Annotated[bool, About("A spell, or another magical effect")] = False

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from why_not_save(self.save, self.dc)
        if self.held_by:
            yield from _why_not_concentrate(scene, self.held_by, "held_by")
        for who in self.who:
            yield from why_not_given(scene, who, self.text)

    def run(self, scene: D20Scene) -> None:
        if self.held_by and not scene.sheet(self.held_by).concentration:
            _concentrate(scene, self.held_by, self.text)
        turns = self.turns or (1 if self.ends or (self.of and not (self.save or self.held_by)) else None)
        of = self.of if self.of and scene.sheet(self.of).status != "dead" else None
        fresh = bool(turns) and scene.table.turn is not None
        effect = Effect(
            self.text, turns, self.ends or "end", of, fresh, self.save, self.dc, self.magical, self.held_by, self.damage
        )
        for who in self.who:
            give(scene, who, effect)

    def writes(self, scene: D20Scene, text: GmText) -> bool:
        return text.kind == "condition" and text.owner in self.who and fold(text.text) == fold(self.text)

    def title(self, scene: D20Scene) -> str:
        return f"{title_names(scene, self.who)}: {self.text}"
