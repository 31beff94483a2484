"""The chance of each amount of damage, from the same functions that resolve a blow."""

from collections import Counter
from collections.abc import Iterable
from fractions import Fraction
from math import lcm

from tracker.games.d20.action_text import Threat
from tracker.games.d20.attacks import Attack
from tracker.games.d20.blows import Blow, Defense, defense, terms_to_roll
from tracker.games.d20.conditions import save_edge
from tracker.games.d20.damage_text import DamageRoll
from tracker.games.d20.state import D20Scene
from tracker.model.dice_odds import Ways, added
from tracker.model.records import Who
from tracker.odds import NEVER, Trial

UNHURT: Ways = {0: 1}


def mixed(cases: Iterable[tuple[Fraction, Ways]]) -> Ways:
    """One distribution from several, each with its chance."""
    shares = [(chance / sum(ways.values()), ways) for chance, ways in cases if chance]
    common = lcm(*(share.denominator for share, _ in shares))
    together: Counter[int] = Counter()
    for share, ways in shares:
        factor = share.numerator * (common // share.denominator)
        for amount, count in ways.items():
            together[amount] += factor * count
    return together


def save_chance(
    trial: Trial, key: str, who: Who, threat: Threat, magical: bool, advantage: bool = False, disadvantage: bool = False
) -> Fraction:
    edge = threat.save and save_edge(trial.before, who, threat.save, magical, advantage, disadvantage)
    if not (edge and threat.save):
        return NEVER
    if isinstance(called := trial.known.get(key), bool):
        return Fraction(called)
    faces, needed = trial.ways(key, edge.dice), (threat.dc or 0) - trial.before.sheet(who).save_bonus(threat.save)
    return Fraction(sum(count for face, count in faces.items() if face >= needed), sum(faces.values()))


class RolledDamage:
    """One roll of damage, before any target. Targets with the same defenses share the work."""

    def __init__(self, trial: Trial, key: str, by: Who, damage: DamageRoll | None, critical: bool = False) -> None:
        self._scene: D20Scene = trial.before
        self._by_type: dict[str, Ways] = {}
        self._taken: dict[tuple[tuple[Defense, ...], bool], Ways] = {}
        for place, (dice, kind) in enumerate(terms_to_roll(self._scene, by, damage, critical)):
            self._by_type[kind] = added(self._by_type.get(kind, UNHURT), trial.ways(f"{key}:damage:{place}", dice))

    def taken(self, who: Who, blow: Blow, half: bool = False) -> Ways:
        defenses = tuple(defense(self._scene, who, kind, blow) for kind in self._by_type)
        if (defenses, half) not in self._taken:
            ways = UNHURT
            for held, rolled in zip(defenses, self._by_type.values(), strict=True):
                through: Counter[int] = Counter()
                for amount, count in rolled.items():
                    through[held.taken(amount, half)] += count
                ways = added(ways, through)
            self._taken[defenses, half] = ways
        return self._taken[defenses, half]

    def after_save(self, who: Who, blow: Blow, saves: Fraction, half: bool) -> Ways:
        return mixed([(1 - saves, self.taken(who, blow)), (saves, self.taken(who, blow, True) if half else UNHURT)])


def attack_odds(trial: Trial, key: str, attack: Attack) -> tuple[Fraction, Fraction, Ways]:
    """The chance of any hit, that of a critical one, and the damage."""
    scene, target = trial.before, attack.target
    action = attack.action(scene)
    blow = attack.blow(scene, action)
    results: Counter[str] = Counter()
    if attack.total is None:
        for face, count in trial.ways(f"{key}:d20", attack.edge(scene, action).dice).items():
            results[attack.result(scene, action, face)] += count
    else:
        results[attack.result(scene, action, None)] = 1
    following = UNHURT
    if then := action.then:
        saves = save_chance(trial, f"{key}:then", target, then, blow.magical)
        following = RolledDamage(trial, f"{key}:then", attack.who, then.damage).after_save(
            target, blow, saves, then.half
        )
    miss, critical = (Fraction(results[result], results.total()) for result in ("miss", "critical"))
    cases = [(miss, UNHURT)]
    for chance, is_critical in ((1 - miss - critical, False), (critical, True)):
        if chance:
            rolled = RolledDamage(trial, key, attack.who, action.threat.damage, is_critical)
            cases.append((chance, added(rolled.taken(target, blow), following)))
    return 1 - miss, critical, mixed(cases)
