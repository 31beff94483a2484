"""Attacks: one, or a whole routine."""

from collections.abc import Iterator
from typing import Annotated, Literal, Self

from msgspec.structs import replace

from tracker.commands.roster import Set
from tracker.games.d20.action_text import Action, ActionParts
from tracker.games.d20.areas import Area, afflict
from tracker.games.d20.blows import MATERIALS, Blow, damage_taken, roll_damage
from tracker.games.d20.conditions import DEFENSELESS, Edge, attack_edge, conditions_of, save_edge, why_not_act
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.harm import CRITICALLY_HITS, Wound, hurt
from tracker.games.d20.saves import arithmetic, keep_concentration, leave_to_the_gm, roll_d20, saving_throw
from tracker.games.d20.state import D20Scene, action_names
from tracker.games.d20.uses import Reaction, action_called, is_ready, use, why_not_use
from tracker.model.records import About, Count, Name, Number, Who
from tracker.scene.command import Command, Mend
from tracker.text.refusal import Forbidden, Refusal

_TO_HIT = "Total to hit"

Result = Literal["miss", "hit", "critical"]
Attacker = Annotated[Who, About("Who attacks", label="Attacker")]
Target = Annotated[Who, About("Whom they attack")]


def _why_not_attack(scene: D20Scene, who: Who, target: Who, reaction: bool = False) -> Iterator[Refusal]:
    if who == target:
        yield Refusal("Nobody can attack themselves.", "target")
    yield from why_not_act(scene, who)
    # A reaction is the attack of opportunity on someone who runs.
    if scene.sheet(target).status == "dead" or (scene.sheet(target).is_out and not reaction):
        yield Forbidden(f"{scene.name(target)} {scene.sheet(target).why_no_target}.", "target")


class Attack(Command, frozen=True):
    """An attack roll against AC, and its damage. Without an action or damage, it is the attacker's first attack."""

    verb = "attack"
    exchange = True
    who: Attacker
    target: Target
    using: Annotated[Name | None, About("One of the attacker's actions", example="Bite", among=action_names)] = None
    bonus: Annotated[Number | None, About("Added to the d20")] = None
    damage: Annotated[DamageRoll | None, About("Dice and types", example="1d8+3 slashing")] = None
    ranged: Annotated[bool, About("From further than 5 feet")] = False
    advantage: Annotated[bool, About("The higher of two d20")] = False
    disadvantage: Annotated[bool, About("The lower of two d20")] = False
    cover: Annotated[Count, About("Added to the target's AC", example="2")] = 0
    magical: Annotated[bool, About("Gets past defenses against what is nonmagical")] = False
    silvered: Annotated[bool, About("Gets past defenses against what is nonsilvered")] = False
    adamantine: Annotated[bool, About("Gets past defenses against what is nonadamantine")] = False
    knock_out: Annotated[bool, About("A melee attack leaves the target stable at 0 HP")] = False
    total: Annotated[Number | None, About("A total to hit that was called out, in place of the d20", example="18")] = (
        None
    )
    critical: Annotated[bool, About("A hit is critical. With a total: the die showed 20")] = False
    reaction: Reaction = False

    def action(self, scene: D20Scene) -> ActionParts:
        """What it is made with, as this line changes it. Raises `Refusal`."""
        if self.using:
            action = action_called(scene, self.who, self.using)
            if not action.is_attack and self.bonus is None and self.total is None and not self.damage:
                way = "an area effect" if action.threat.save else "the GM's to apply"
                raise Refusal(f"{action.name} is not an attack: it is {way}.", "using")
        elif self.damage:
            action = ActionParts("")
        elif known := [each.parts for each in scene.sheet(self.who).actions if each.parts.is_attack]:
            action = known[0]
        else:
            raise Refusal(f"{scene.name(self.who)} has no attack yet. Give its damage, as in damage=1d8+3.", "damage")
        return replace(
            action,
            bonus=action.bonus or 0 if self.bonus is None else self.bonus,
            ranged=action.ranged or self.ranged,
            threat=replace(action.threat, damage=self.damage or action.threat.damage),
        )

    def blow(self, scene: D20Scene, action: ActionParts) -> Blow:
        blow = Blow(self.magical or scene.sheet(self.who).magical_attacks, self.silvered, self.adamantine)
        return replace(blow, **{action.material: True}) if action.material else blow

    def lasting_mend(self, scene: D20Scene) -> Mend | None:
        """A blade that was silvered in one blow is silvered in the next."""
        material = next((each for each in MATERIALS if getattr(self, each)), None)
        try:
            name = self.action(scene).name if material else None
        except Refusal:
            return None
        known = scene.sheet(self.who).actions
        used = next((each for each in known if each.parts.name == name), None)
        if used is None or used.parts.material or not used.parts.is_attack:
            return None
        actions = [Action.of(replace(each.parts, material=material)) if each is used else each for each in known]
        message = f"{scene.name(self.who)}’s {used.parts.name} is {material} for that blow alone."
        return Mend(message, f"Keep it {material}", Set((self.who,), {"actions": list(map(str, actions))}))

    def edge(self, scene: D20Scene, action: ActionParts) -> Edge:
        return attack_edge(scene, self.who, self.target, action.ranged, self.advantage, self.disadvantage)

    def result(self, scene: D20Scene, action: ActionParts, face: int | None) -> Result:
        """What comes of the d20 that counts. `face` is None where a total was called out."""
        total = self.total or 0 if face is None else face + (action.bonus or 0)
        if face == 20 or (face is None and self.critical):
            return "critical"
        if face == 1 or total < scene.sheet(self.target).ac + self.cover:
            return "miss"
        defenseless = not action.ranged and conditions_of(scene, self.target) & DEFENSELESS
        return "critical" if defenseless or self.critical else "hit"

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from _why_not_attack(scene, self.who, self.target, self.reaction)
        try:
            yield from why_not_use(scene, self.who, self.action(scene), self.reaction)
        except Refusal as refusal:
            yield refusal

    def run(self, scene: D20Scene) -> None:
        self.strike(scene, "attack")

    def strike(self, scene: D20Scene, key: str) -> None:
        action = self.action(scene)
        use(scene, self.who, action, self.reaction)
        edge = self.edge(scene, action)
        purpose = f"{action.name or 'attack'} against {scene.name(self.target)}"
        roll = roll_d20(scene, f"{key}:d20", purpose, self.who, edge, action.bonus or 0) if self.total is None else None
        result, working = self.result(scene, action, roll.total if roll else None), ""
        if not scene.quiet:
            ac = f"AC {scene.sheet(self.target).ac}" + f" + {self.cover} cover" * bool(self.cover)
            working = arithmetic(roll, action.bonus or 0, ac, edge) if roll else f"{self.total} against {ac}"
            if roll and roll.total in (1, 20):
                working += f", and a {roll.total} always {'misses' if roll.total == 1 else 'hits'}"
        if result == "miss":
            told = (self.who, " misses ", self.target)
            scene.say(*told, f" with {action.name}" * bool(action.name), detail=working, public=told)
        else:
            self._hit(scene, key, action, result == "critical", working)

    def _hit(self, scene: D20Scene, key: str, action: ActionParts, critical: bool, to_hit: str) -> None:
        target, blow, then = self.target, self.blow(scene, action), action.then
        sums, rolled = roll_damage(scene, key, self.who, action.threat.damage, critical)
        amount, notes = damage_taken(scene, target, sums, blow)
        working, effects = [to_hit, rolled, notes], [action.threat.effect]
        first_line, saved = len(scene.log), True
        if then and then.save:
            edge, why = save_edge(scene, target, then.save, blow.magical), f"against {action.name}"
            saved = saving_throw(scene, f"{key}:then", target, then.save, then.dc or 0, edge, why)
            if then.half or not saved:
                sums, rolled = roll_damage(scene, f"{key}:then", self.who, then.damage)
                more, notes = damage_taken(scene, target, sums, blow, saved)
                amount, working = amount + more, [*working, rolled, notes]
            effects.append(None if saved else then.effect)
        told = (self.who, CRITICALLY_HITS if critical else " hits ", target)
        sentence = (*told, f" with {action.name}" * bool(action.name))
        hit_line = len(scene.log)
        if action.threat.damage or amount:
            wound = Wound(amount, tuple(working), self.who, "", critical, self.knock_out and not action.ranged)
            amount = hurt(scene, target, wound, sentence, told)
        else:
            scene.say(*sentence, detail=to_hit, public=told)
        if hit_line > first_line:
            # The save had to be rolled first, for the total, but reads better after the hit.
            scene.log.insert(first_line, scene.log.pop(hit_line))
        for effect in effects:
            afflict(scene, target, effect)
        if then and not saved:
            leave_to_the_gm(scene, [target], action.name, then)
        keep_concentration(scene, key, target, amount)

    def title(self, scene: D20Scene) -> str:
        return f"{scene.name(self.who)} attacks {scene.name(self.target)}"

    def amendable_flags(self) -> tuple[str, ...]:
        of_the_die = ("advantage", "disadvantage") if self.total is None else ()
        return (*of_the_die, "critical", "ranged", *MATERIALS, "knock_out")

    def called_numbers(self) -> dict[str, int]:
        to_hit = {} if self.total is None else {_TO_HIT: self.total}
        return to_hit | (self.damage.called_numbers() if self.damage else {})

    def with_called_number(self, title: str, number: int) -> Self:
        if title == _TO_HIT or not self.damage:
            return replace(self, total=number)
        return replace(self, damage=self.damage.with_number(number))


class Multiattack(Command, frozen=True):
    """The attacker's whole routine as one step. It stops when the target is no longer up."""

    verb = "multiattack"
    exchange = True
    who: Attacker
    target: Target
    advantage: Annotated[bool, About("On every attack")] = False
    disadvantage: Annotated[bool, About("On every attack")] = False
    cover: Annotated[Count, About("Added to the target's AC", example="2")] = 0

    def amendable_flags(self) -> tuple[str, ...]:
        return ("advantage", "disadvantage")

    def routine(self, scene: D20Scene) -> list[ActionParts]:
        return [action_called(scene, self.who, name) for name in scene.sheet(self.who).multiattack]

    def attack_with(self, action: ActionParts) -> Attack:
        flags = {"advantage": self.advantage, "disadvantage": self.disadvantage}
        return replace(Attack(self.who, self.target, action.name, cover=self.cover), **flags)

    def why_not(self, scene: D20Scene) -> Iterator[Refusal]:
        yield from _why_not_attack(scene, self.who, self.target)
        try:
            if not self.routine(scene):
                yield Refusal(
                    f"{scene.name(self.who)} has no routine. Set one, as in multiattack=Bite,Claw,Claw.", "who"
                )
        except Refusal as refusal:
            yield Refusal(refusal.message, "who")

    def run(self, scene: D20Scene) -> None:
        for place, action in enumerate(self.routine(scene)):
            if not is_ready(scene, self.who, action):
                scene.say(self.who, f"'s {action.name} is spent")
                continue
            if action.is_attack:
                self.attack_with(action).strike(scene, f"attack {place}")
            elif action.threat.damage or action.threat.effect:
                Area(self.who, (self.target,), action.name).unleash(scene, f"area {place}")
            else:
                scene.say(self.who, f"'s {action.name} is the GM's to apply")
                continue
            if scene.sheet(self.target).status != "up":
                break

    def title(self, scene: D20Scene) -> str:
        return f"{scene.name(self.who)}'s multiattack on {scene.name(self.target)}"
