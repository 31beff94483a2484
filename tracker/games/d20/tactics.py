"""How everyone fights in a forecast of d20."""

from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from tracker.forecast.tactics import Tactics
from tracker.games.d20.action_text import Action, ActionParts
from tracker.games.d20.areas import Area
from tracker.games.d20.attacks import Attack
from tracker.games.d20.care import Heal
from tracker.games.d20.conditions import is_incapacitated
from tracker.games.d20.learning import Use
from tracker.games.d20.order import without_a_total
from tracker.games.d20.stand_in import POTION, stand_in
from tracker.games.d20.state import D20Scene, HouseRules, Sheet, Table
from tracker.games.d20.turns import Initiative, Next
from tracker.games.d20.uses import is_ready
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.text.sentences import fold, listing


@lru_cache(maxsize=512)
def _hardest_first(actions: tuple[Action, ...]) -> list[ActionParts]:
    """Those that deal damage. A pool is weighed at the middle of its span, which is enough to rank them."""

    def weight(action: ActionParts) -> int:
        rolls = [threat.damage for threat in (action.threat, action.then) if threat and threat.damage]
        return sum(
            2 * dice.fixed + sum(sign * pool.least * (pool.sides + 1) for sign, pool in dice.pools)
            for roll in rolls
            for dice, _ in roll.terms
        )

    return sorted((each.parts for each in actions if each.parts.threat.damage), key=weight, reverse=True)


def _stand_ins(scene: D20Scene) -> dict[Who, str]:
    found = ((each.id, stand_in(each.sheet)) for each in scene if not each.sheet.is_out)
    return {who: str(attack) for who, attack in found if attack}


def encounter_xp(scene: D20Scene) -> int:
    """What all who are not on a players' team are worth, the fallen too."""
    return sum(each.sheet.worth for each in scene if not scene.team_of(each.id).players)


class D20Tactics(Tactics[Sheet, Table, HouseRules]):
    habits = (
        "On its turn each heals a dying team-mate if it can: with a healing action, or on a players' team with one "
        f"stand-in potion of {POTION}. Otherwise it uses a breath or other limited area effect when that is ready, on "
        "half of the foes and at least two. Otherwise it makes its multiattack, or its hardest attack. Legendary "
        "actions go on damage. Nobody casts other spells, flees or strikes the fallen."
    )
    wear = ("hp", "temp_hp", "status", "death_successes", "death_failures")
    _potions_drunk: frozenset[Who] = frozenset()

    @classmethod
    def figures(cls, scene: D20Scene) -> dict[str, Any]:
        return {"xp": encounter_xp(scene), "stand_ins": {scene.name(who): s for who, s in _stand_ins(scene).items()}}

    @classmethod
    def remarks(cls, scene: D20Scene) -> list[str]:
        alike: dict[str, list[str]] = {}
        for who, attack in _stand_ins(scene).items():
            alike.setdefault(attack, []).append(scene.name(who))
        return [f"Stand-in attack for {listing(names, most=5)} ({attack})." for attack, names in alike.items()]

    @classmethod
    def reward(cls, scene: D20Scene) -> str:
        """A summoned wolf, or anything else with a challenge, takes no share."""
        xp = encounter_xp(scene)
        heroes = sum(scene.team_of(each.id).players and not each.sheet.challenge for each in scene)
        return (f"{xp:,} XP" + (f", or {xp // heroes:,} each" if heroes > 1 else "")) if xp else ""

    def standing(self, who: Who) -> bool:
        return self.scene.sheet(who).fights

    def health(self, who: Who) -> int:
        return self.scene.sheet(who).hp

    def round(self) -> Iterator[Command]:
        scene, attention = self.scene, Counter[Who]()
        if not scene.table.round or without_a_total(scene):
            yield Initiative()
        number, legends = scene.table.round, [each.id for each in scene if each.sheet.legendary]
        while scene.table.round == number:
            who = scene.table.turn
            if who is not None and not is_incapacitated(scene, who):
                yield from self._turn(who, attention)
            for legend in legends:
                if legend != who and not is_incapacitated(scene, legend):
                    ready = [each for each in self._ready(legend) if each.legendary]
                    yield from self._use_all(legend, ready[:1], attention)
            yield Next()

    def _ready(self, who: Who) -> list[ActionParts]:
        return [each for each in _hardest_first(self.scene.sheet(who).actions) if is_ready(self.scene, who, each)]

    def _turn(self, who: Who, attention: Counter[Who]) -> Iterator[Command]:
        sheet = self.scene.sheet(who)
        ready = [each for each in self._ready(who) if not each.legendary]
        counted = {fold(counter.name) for counter in sheet.counters}
        limited = [each for each in ready if not each.is_attack and (each.recharge or fold(each.name) in counted)]
        if healing := self._healing(who):
            yield healing
        elif limited and (foes := self.foes(who)):
            caught = []
            for _ in range(min(len(foes), max(2, len(foes) // 2))):
                caught.append(self._target(foes, attention))
                foes.remove(caught[-1])
            yield Area(who, tuple(caught), limited[0].name)
        elif ready:
            by_name = {fold(each.name): each for each in ready}
            routine = [by_name[fold(name)] for name in sheet.multiattack if fold(name) in by_name]
            yield from self._use_all(who, routine or ready[:1], attention)
        elif lent := stand_in(sheet):
            for _ in range(lent.attacks):
                if foes := self.foes(who):
                    yield Attack(who, self._target(foes, attention), bonus=lent.bonus, damage=lent.damage)

    def _target(self, foes: list[Who], attention: Counter[Who]) -> Who:
        foe = self.choose(foes, attention)
        attention[foe] += 1
        return foe

    def _use_all(self, who: Who, actions: list[ActionParts], attention: Counter[Who]) -> Iterator[Command]:
        """On one foe until that one falls, and then on the next."""
        foe = None
        for action in actions:
            if foe is None or not self.standing(foe):
                if not (foes := self.foes(who)):
                    return
                foe = self._target(foes, attention)
            yield Attack(who, foe, action.name) if action.is_attack else Area(who, (foe,), action.name)

    def _healing(self, who: Who) -> Command | None:
        scene, side = self.scene, self.sides[who]
        patient = next((w for w, s in self.sides.items() if s == side and scene.sheet(w).status == "dying"), None)
        if patient is None:
            return None
        for action in (each.parts for each in scene.sheet(who).actions):
            if action.heals and is_ready(scene, who, action):
                return Use(who, action.name, patient)
        if scene.team_of(who).players and who not in self._potions_drunk:
            self._potions_drunk |= {who}
            return Heal((patient,), scene.roll("potion", "A potion", who, POTION).total)
        return None


TACTICS = D20Tactics
