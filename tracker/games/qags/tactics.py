"""How everyone fights in a forecast of QAGS."""

from collections.abc import Iterator

from tracker.forecast.tactics import Tactics
from tracker.games.qags.attacks import Close, Melee, Shoot
from tracker.games.qags.hazards import LeaveFire, PutOut
from tracker.games.qags.odds_damage import blows_both_ways
from tracker.games.qags.rolls import burning
from tracker.games.qags.rounds import EndRound
from tracker.games.qags.state import HouseRules, Rating, Sheet, Table
from tracker.games.qags.weapons import UNARMED, Weapon
from tracker.games.qags.words import terms_of
from tracker.model.records import Who
from tracker.scene.command import Command


def prefers_shooting(sheet: Sheet) -> bool:
    def worth(rating: Rating, weapon: Weapon) -> int:
        return sum(term.amount for term in terms_of(sheet, rating)) + weapon.bonus

    if sheet.ranged_weapon == UNARMED:
        return False
    shot, blow = worth(sheet.ranged, sheet.ranged_weapon), worth(sheet.melee, sheet.melee_weapon)
    return shot > blow or (shot == blow and sheet.melee_weapon == UNARMED)


class QagsTactics(Tactics[Sheet, Table, HouseRules]):
    habits = (
        "Whoever is better with a ranged weapon shoots first; the rest fight hand to hand, in a random order. "
        "They step out of a fire after this round, and beat out their flames only if those would drop them. "
        "Nobody heals, flees or attacks an area."
    )
    wear = ("hp", "status", "ofn", "afflictions")
    _shooters: frozenset[Who] | None = None

    def standing(self, who: Who) -> bool:
        return self.scene.sheet(who).status == "up"

    def health(self, who: Who) -> int:
        return self.scene.sheet(who).hp

    @property
    def shooters(self) -> frozenset[Who]:
        if self._shooters is None:
            self._shooters = frozenset(each.id for each in self.scene if prefers_shooting(each.sheet))
        return self._shooters

    def round(self) -> Iterator[Command]:
        scene, shooters, chance = self.scene, self.shooters, self.random.random
        attention = {each.id: each.sheet.melees for each in scene}
        for who in sorted(filter(self.standing, self.sides), key=lambda who: chance() - (who in shooters)):
            sheet = scene.sheet(who)
            if sheet.status == "up" and not (sheet.acted or sheet.busy):
                yield from self._act(who, sheet, attention)
        yield EndRound()
        if in_a_fire := tuple(each.id for each in scene if each.sheet.in_fire is not None):
            yield LeaveFire(in_a_fire)

    def _act(self, who: Who, sheet: Sheet, attention: dict[Who, int]) -> Iterator[Command]:
        if sheet.ofn and burning(sheet, self.scene.house).burn >= sheet.hp:
            yield PutOut(who)
            return
        foes = self.foes(who)
        for way in sheet.closing:
            if way.target in foes:
                yield Close(who, way.target)
                return
        while foes:
            foe = self.choose(foes, attention)
            yield self._attack(who, foe)
            if self.scene.sheet(who).started:
                attention[foe] += 1
                attention[who] += who not in self.shooters
                return
            foes.remove(foe)

    def _attack(self, who: Who, foe: Who) -> Melee | Shoot:
        return Shoot(who, foe) if who in self.shooters else Melee(who, foe)

    def deadlocked(self) -> bool:
        scene = self.scene
        for who in filter(self.standing, self.sides):
            if scene.sheet(who).ofn or scene.sheet(who).afflictions:
                return False
            for foe in self.foes(who):
                if any(map(max, blows_both_ways(self._attack(who, foe).sides(scene), scene.house))):
                    return False
        return True


TACTICS = QagsTactics
