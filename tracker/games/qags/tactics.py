"""How everyone fights in a forecast of QAGS."""

from collections.abc import Iterator, Mapping
from random import Random

from tracker.forecast.tactics import Tactics
from tracker.games.qags.attacks import Area, Close, Melee, Shoot
from tracker.games.qags.hazards import LeaveFire, PutOut
from tracker.games.qags.odds_damage import blows_both_ways
from tracker.games.qags.pairings import NextExchange, bouts
from tracker.games.qags.rolls import burning
from tracker.games.qags.rounds import EndRound
from tracker.games.qags.state import HouseRules, QagsScene, Rating, Sheet, Table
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
        "Standing pairings are fought until one of the two falls, and whoever last attacked an area goes on "
        "attacking as many at once. Of the rest, whoever is better with a ranged weapon shoots first, and the others "
        "fight hand to hand, in a random order. They step out of a fire after this round, and beat out their flames "
        "only if those would drop them. Nobody flees or spends a Yum Yum, and QAGS has no roll that heals in a fight."
    )
    wear = ("hp", "status", "ofn", "afflictions")

    def __init__(self, scene: QagsScene, sides: Mapping[Who, int], aim: str, random: Random) -> None:
        super().__init__(scene, sides, aim, random)
        standing = [(each, pairing) for each in scene for pairing in each.sheet.pairings]
        self._areas = {each.id: (p, each.sheet.habit("ranged")) for each, p in standing if p.kind == "area"}
        self._pairs = {
            frozenset((each.id, pairing.targets[0]))
            for each, pairing in standing
            if pairing.kind != "area" and sides[each.id] != sides[pairing.targets[0]]
        }
        self.shooters = frozenset(each.id for each in scene if each.id in self._areas or prefers_shooting(each.sheet))

    def standing(self, who: Who) -> bool:
        return self.scene.sheet(who).fights

    def health(self, who: Who) -> int:
        return self.scene.sheet(who).hp

    def round(self) -> Iterator[Command]:
        scene, shooters, chance = self.scene, self.shooters, self.random.random
        planned = self._planned_exchanges()
        paired = {each.actor for each in planned}
        attention = {each.id: each.sheet.melees for each in scene}
        free = sorted(filter(self.standing, self.sides), key=lambda who: chance() - (who in shooters))
        first = [who for who in free if who in shooters and who not in paired]
        for who in first:
            yield from self._act(who, attention)
        for exchange in planned:
            yield from self._keep_to(exchange, attention)
        for who in free:
            if who not in first:
                yield from self._act(who, attention)
        yield EndRound()
        if in_a_fire := tuple(each.id for each in scene if each.sheet.in_fire is not None):
            yield LeaveFire(in_a_fire)

    def _planned_exchanges(self) -> list[NextExchange]:
        """This round's part of the pairings that the GM has left standing. Those of the forecast's own making lapse."""
        if not any(self.standing(one) and self.standing(other) for one, other in self._pairs):
            return []
        return [
            each
            for each in bouts(self.scene)
            if each.pairing.kind != "area" and frozenset((each.actor, each.pairing.targets[0])) in self._pairs
        ]

    def _must_put_out(self, sheet: Sheet) -> bool:
        return bool(sheet.ofn) and burning(sheet, self.scene.house).burn >= sheet.hp

    def _keep_to(self, exchange: NextExchange, attention: dict[Who, int]) -> Iterator[Command]:
        who, pairing = exchange.actor, exchange.pairing
        sheet, foe = self.scene.sheet(who), pairing.targets[0]
        if not sheet.fights or not self.standing(foe) or self._must_put_out(sheet):
            return
        if pairing.kind == "close" or sheet.closing_on(foe):
            yield Close(who, foe)
        elif pairing.kind == "shoot":
            habit = sheet.habit("ranged")
            yield Shoot(who, foe, word=habit.word, weapon=habit.weapon)
        else:
            mine, theirs = (
                self.scene.sheet(each).habit("ranged" if each in pairing.shooters else "melee") for each in (who, foe)
            )
            yield Melee(who, foe, pairing.shooters, mine.word, mine.weapon, 0, theirs.word, theirs.weapon)
            attention[who] += 1
        attention[foe] += 1

    def _attack_area(self, who: Who, foes: list[Who], attention: dict[Who, int]) -> Area:
        """Those in the last one who still stand, and others in the place of the fallen."""
        last, habit = self._areas[who]
        caught = [each for each in last.targets if each in foes]
        while len(caught) < min(len(last.targets), len(foes)):
            caught.append(self.choose([each for each in foes if each not in caught], attention))
        for each in caught:
            attention[each] += 1
        focus = last.focus if last.focus in caught else None
        return Area(who, tuple(caught), focus, word=habit.word, weapon=habit.weapon)

    def _act(self, who: Who, attention: dict[Who, int]) -> Iterator[Command]:
        sheet = self.scene.sheet(who)
        if not sheet.fights or sheet.acted or sheet.busy:
            return
        if self._must_put_out(sheet):
            yield PutOut(who)
            return
        foes = self.foes(who)
        if who in self._areas and foes:
            yield self._attack_area(who, foes, attention)
            return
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
            # These may use another weapon than the one that is weighed below.
            if scene.sheet(who).habits or any(who in pair for pair in self._pairs):
                return False
            if scene.sheet(who).ofn or scene.sheet(who).afflictions:
                return False
            for foe in self.foes(who):
                if any(map(max, blows_both_ways(self._attack(who, foe).sides(scene), scene.house))):
                    return False
        return True


TACTICS = QagsTactics
