"""Area effects: one roll of damage, and a save each."""

from collections.abc import Iterator
from typing import Annotated, Self

from msgspec import Meta
from msgspec.structs import replace

from tracker.commands.roster import title_names
from tracker.games.d20.abilities import Ability
from tracker.games.d20.action_text import ActionParts, Threat
from tracker.games.d20.blows import Blow, damage_taken, roll_damage
from tracker.games.d20.conditions import is_immune, save_edge, why_not_act
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.effects import give
from tracker.games.d20.harm import Wound, hurt
from tracker.games.d20.saves import keep_concentration, leave_to_the_gm, saving_throw
from tracker.games.d20.state import D20Scene, Effect, action_names
from tracker.games.d20.uses import Reaction, action_called, use, why_not_use
from tracker.model.records import About, Count, Name, Who
from tracker.scene.command import Command
from tracker.text.refusal import Forbidden, Refusal

_DC = "Difficulty Class"

SaveAbility = Annotated[Ability | None, About("The ability of the saving throw", example="dex")]
SaveDC = Annotated[Count | None, About("What the save must reach", label="DC", example="13")]


def why_not_save(save: Ability | None, dc: int | None) -> Iterator[Refusal]:
    if (save is None) != (dc is None):
        yield Refusal("A save needs both its ability and its DC, as in save=dex dc=15.", "dc" if save else "save")


def afflict(scene: D20Scene, who: Who, condition: str | None) -> None:
    """Give the condition of an attack or an area, unless `who` is immune or dead."""
    if condition and is_immune(scene.sheet(who), condition):
        scene.say(who, f" is immune to being {condition}")
    elif condition and scene.sheet(who).status != "dead":
        give(scene, who, Effect(condition))


class Area(Command, frozen=True):
    """One roll of damage and a save for each target. Who fails takes the damage and the effect."""

    verb = "area"
    exchange = True
    who: Annotated[Who, About("Who causes it", label="Attacker")]
    targets: Annotated[tuple[Who, ...], Meta(min_length=1), About("Combatants or groups")]
    using: Annotated[Name | None, About("One of the attacker's actions", example="Bite", among=action_names)] = None
    save: SaveAbility = None
    dc: SaveDC = None
    damage: Annotated[DamageRoll | None, About("Dice and types", example="8d6 fire")] = None
    half: Annotated[bool, About("Who saves takes half, instead of nothing")] = False
    magical: Annotated[bool, About("A spell, or another magical effect")] = False
    effect: Annotated[Name | None, About("A condition for those who fail", example="Frightened")] = None
    reaction: Reaction = False
    spell: Annotated[Name | None, About("Its name for the log, if it is not on the sheet", example="Fireball")] = None

    def amendable_flags(self) -> tuple[str, ...]:
        return ("magical",) if self.using else ("half", "magical")

    def action(self, scene: D20Scene) -> ActionParts:
        """What it is made with, as this line changes it. Raises `Refusal`."""
        action = action_called(scene, self.who, self.using) if self.using else ActionParts("")
        own = action.threat
        dc = own.dc if self.dc is None else self.dc
        threat = Threat(
            self.save or own.save, dc, self.damage or own.damage, self.half or own.half, self.effect or own.effect
        )
        return replace(action, threat=threat)

    def called_numbers(self) -> dict[str, int]:
        return ({} if self.dc is None else {_DC: self.dc}) | (self.damage.called_numbers() if self.damage else {})

    def with_called_number(self, title: str, number: int) -> Self:
        if title == _DC or not self.damage:
            return replace(self, dc=number)
        return replace(self, damage=self.damage.with_number(number))

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        try:
            action = self.action(scene)
        except Refusal as refusal:
            yield refusal
            return
        yield from why_not_save(action.threat.save, action.threat.dc)
        if not (action.threat.save or action.threat.damage or action.threat.effect):
            yield Refusal("An area needs a save, damage or an effect, as in save=dex dc=15 damage=8d6 half.", "damage")
        yield from why_not_act(scene, self.who)
        yield from why_not_use(scene, self.who, action, self.reaction)
        for target in self.targets:
            if scene.sheet(target).is_out:
                yield Forbidden(f"{scene.name(target)} {scene.sheet(target).why_no_target}.", "targets")

    def run(self, scene: D20Scene) -> None:
        self.unleash(scene, "area")

    def unleash(self, scene: D20Scene, key: str) -> None:
        action = self.action(scene)
        threat, targets = action.threat, [who for who in self.targets if scene.sheet(who).status != "dead"]
        use(scene, self.who, action, self.reaction)
        sums, rolled = roll_damage(scene, key, self.who, threat.damage)
        told = (self.who, " targets ", targets[0]) if len(targets) == 1 else (self.who, " attacks an area")
        name = action.name or self.spell
        scene.say(*((self.who, f" uses {name}") if name else told), detail=rolled, public=told)
        saved = {who: self._saves(scene, key, who, action) for who in targets}
        # Worked out first, since one target's fall can end a condition of another's.
        through = {who: damage_taken(scene, who, sums, Blow(self.magical), saved[who]) for who in targets}
        taken = {}
        for who, (amount, notes) in through.items():
            if threat.damage and (threat.half or not saved[who]):
                taken[who] = hurt(scene, who, Wound(amount, (notes,), self.who), (who, " is hit"))
            afflict(scene, who, None if saved[who] else threat.effect)
        leave_to_the_gm(scene, [who for who in targets if not saved[who]], action.name, threat)
        for who, amount in taken.items():
            keep_concentration(scene, key, who, amount)

    def _saves(self, scene: D20Scene, key: str, who: Who, action: ActionParts) -> bool:
        ability, why = action.threat.save, f"against {action.name}" * bool(action.name)
        if ability is None:
            return False
        edge = save_edge(scene, who, ability, self.magical)
        return saving_throw(scene, f"{key}:save:{who}", who, ability, action.threat.dc or 0, edge, why)

    def title(self, scene: D20Scene) -> str:
        name = self.using or self.spell or "area effect"
        return f"{scene.name(self.who)}'s {name} on {title_names(scene, self.targets)}"
