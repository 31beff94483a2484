"""What the GM has chosen and typed so far, and the command that it comes to."""

import re
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple

from tracker.games.d20.action_text import ActionParts
from tracker.games.d20.areas import Area
from tracker.games.d20.attacks import Attack, Multiattack
from tracker.games.d20.blows import MATERIALS
from tracker.games.d20.called import Call, read_call
from tracker.games.d20.care import Damage, Heal, Temp
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.learning import Legendary, Use
from tracker.games.d20.spells import Save
from tracker.games.d20.state import D20Scene
from tracker.model.dice import Dice
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

Occasion = Literal["turn", "reaction", "legendary"]
_COVERS = (0, 2, 5)


class Move(NamedTuple):
    """An entry of the stat block."""

    kind: Literal["attack", "multiattack", "area", "heal", "by hand", "legendary"]
    name: str
    summary: str = ""
    action: ActionParts | None = None

    @property
    def using(self) -> str | None:
        return self.action.name if self.action else None

    @property
    def needs_target(self) -> bool:
        return self.kind not in ("by hand", "legendary")


SPELL = Move("area", "Spell or area", "Type its damage and its save")


def _move_of(action: ActionParts) -> Move:
    if action.is_attack:
        return Move("attack", action.name, action.summary, action)
    if action.threat.save or action.threat.effect:
        return Move("area", action.name, action.summary, action)
    return Move("heal" if action.heals else "by hand", action.name, action.summary or "For you to apply", action)


def moves_of(scene: D20Scene, who: Who, occasion: Occasion) -> list[Move]:
    sheet, legendary = scene.sheet(who), occasion == "legendary"
    moves = [_move_of(each.parts) for each in sheet.actions if bool(each.parts.legendary) == legendary]
    if legendary:
        return moves or [Move("legendary", "Spend a legendary action", "For you to apply")]
    routine = [Move("multiattack", "Multiattack", ", ".join(sheet.multiattack))]
    return [*(routine if sheet.multiattack and occasion == "turn" else ()), *moves, SPELL]


@dataclass(frozen=True)
class Draft:
    occasion: Occasion = "turn"
    out_of_turn: Who | None = None
    """Who reacts, or takes a legendary action."""
    move: Move | None = None
    caught: tuple[Who, ...] = ()
    """Who is in the area. Any other move is aimed at the selection."""
    advantage: bool = False
    disadvantage: bool = False
    cover: int = 0
    half: bool = True
    magical: bool = True

    @property
    def is_area(self) -> bool:
        return self.move is not None and self.move.kind == "area"

    def toggled(self, option: str) -> "Draft":
        """Cover goes round its three degrees."""
        value: Any = not getattr(self, option)
        if option == "cover":
            value = _COVERS[(_COVERS.index(self.cover) + 1) % len(_COVERS)]
        return replace(self, **{option: value})

    def options(self, command: Command | None) -> tuple[str, ...]:
        """Those that would make a difference to the command, or to the one still to come."""
        match command:
            case Area(save=save, using=None) if save:
                return ("half", "magical") if command.damage else ("magical",)
            case Save():
                return ("advantage", "disadvantage", "magical")
            case Attack(total=int()):
                return ("cover",)
            case None if self.move == SPELL:
                return ("half", "magical")
            case Attack() | Multiattack() | None if not self.is_area:
                return ("advantage", "disadvantage", "cover")
        return ()

    def actor(self, scene: D20Scene) -> Who | None:
        return scene.table.turn if self.out_of_turn is None else self.out_of_turn

    def command(self, scene: D20Scene, targets: tuple[Who, ...], text: str = "") -> Command | None:
        """None while something is still to be chosen or typed. Raises `Refusal` for text that cannot be used."""
        if named := self._with_the_action_named(scene, text):
            return named[0].command(scene, targets, named[1])
        call, who, move = read_call(text), self.actor(scene), self.move
        if move and who is not None and not move.needs_target:
            return Legendary(who) if move.kind == "legendary" else Use(who, move.name, reaction=self._reacts)
        if not targets:
            return None
        if call.temp_hp is not None:
            return Temp(targets, call.temp_hp)
        if call.healing:
            return Heal(targets, **_amount(call.healing))
        if call.save and call.dc is not None and not (call.damage or call.effect or (move and move.action)):
            return Save(targets, call.save, call.dc, self.advantage, self.disadvantage, self.magical)
        if call.effect and not (call.save or self.is_area):
            raise Refusal(f"{call.effect} needs a save, as in wis 13 {call.effect.lower()}. Or press Condition.")
        if not move and who is not None and len(targets) == 1 and who not in targets:
            call = call.as_an_attack_if_critical()
        if not (move or call.save or call.to_hit is not None):
            if call.damage is None:
                return None
            if len(call.damage.terms) == 1:
                (dice, kind), flags = call.damage.terms[0], _flags(call, "half", "critical", *MATERIALS)
                # On one's own side it is more likely a trap or a fall.
                hostile = who is not None and all(scene[each].team != scene[who].team for each in targets)
                return Damage(targets, type=kind or None, by=who if hostile else None, **_amount(dice), **flags)
        if who is None:
            raise Refusal("That needs an attacker. Begin the fight first.")
        if self.is_area or call.save or not (move or call.to_hit is not None):
            return self._area(who, targets, call)
        if len(targets) > 1:
            raise Refusal("That takes one target. Click one.")
        return self._on_one(scene, who, targets[0], call)

    def _with_the_action_named(self, scene: D20Scene, text: str) -> tuple["Draft", str] | None:
        """Such as "scimitar", or "longsword 18 9". With the rest of the text."""
        who, words = self.actor(scene), f"{fold(text)} "
        if self.move or who is None or not text[:1].isalpha():
            return None
        for move in sorted(moves_of(scene, who, self.occasion), key=lambda each: -len(each.name)):
            named = re.match(rf"{re.escape(fold(move.name).removesuffix('s'))}s? ", words)
            if named and move.needs_target and move != SPELL:
                rest = words[named.end() :].strip()
                has_a_total = rest.isdecimal() or (rest[:1].isdecimal() and read_call(rest).to_hit is not None)
                if not rest or (move.kind == "attack" and has_a_total) or (move.kind == "area" and rest.isdecimal()):
                    return replace(self, move=move), rest
        return None

    @property
    def _reacts(self) -> bool:
        return self.occasion == "reaction"

    def _damage(self, call: Call) -> DamageRoll | None:
        """A total without a type has that of the chosen action."""
        own = self.move and self.move.action and self.move.action.threat.damage
        if own and call.damage and not any(kind for _, kind in call.damage.terms):
            return DamageRoll.parse(f"{call.damage} {own.terms[0][1]}")
        return call.damage

    def _area(self, who: Who, targets: tuple[Who, ...], call: Call) -> Area | None:
        if call.to_hit is not None:
            raise Refusal("An area has no roll to hit.")
        using, damage = self.move.using if self.move else None, self._damage(call)
        if not (using or damage or call.effect):
            return None
        improvised = bool(call.save and not using)
        half = "half" in call.flags or bool(improvised and damage and self.half)
        magical = "magical" in call.flags or (improvised and self.magical)
        harm = call.save, call.dc, damage, half, magical, call.effect
        return Area(who, targets, using, *harm, self._reacts, call.spell)

    def _on_one(self, scene: D20Scene, who: Who, target: Who, call: Call) -> Command:
        move = self.move
        if move and move.kind != "attack":
            if call != Call():
                raise Refusal(f"{move.name} rolls its own dice. Press Esc to empty the box.")
            if move.kind == "heal":
                return Use(who, move.name, target, self._reacts)
            return Multiattack(who, target, self.advantage, self.disadvantage, self.cover)
        total, damage = call.to_hit, self._damage(call)
        if total is None and call.damage and call.damage.isdecimal():
            total, damage = int(call.damage), None
        attack = Attack(
            who,
            target,
            move.using if move else None,
            damage=damage or (None if move else DamageRoll("0")),
            advantage=self.advantage,
            disadvantage=self.disadvantage,
            cover=self.cover,
            total=total,
            reaction=self._reacts,
            **_flags(call, "critical", "ranged", "knock_out", *MATERIALS),
        )
        if not (move or damage) and attack.result(scene, attack.action(scene), None) != "miss":
            raise Refusal(f"{total} hits. Type the damage after it.")
        return attack


def _flags(call: Call, *names: str) -> dict[str, Any]:
    return {name: name in call.flags for name in names}


def _amount(dice: Dice) -> dict[str, Any]:
    return {"amount": 0, "amount_as_typed": str(dice)} if dice.pools else {"amount": max(0, dice.fixed)}
