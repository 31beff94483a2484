"""The exact odds of an attack, a routine, an area effect and a save."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Any

from tracker.games.d20.action_text import Threat
from tracker.games.d20.areas import Area
from tracker.games.d20.attacks import Attack, Multiattack
from tracker.games.d20.blows import Blow
from tracker.games.d20.odds_damage import UNHURT, RolledDamage, attack_odds, mixed, save_chance
from tracker.games.d20.odds_text import chance_from, damage_charts, least_to_drop
from tracker.games.d20.spells import Save
from tracker.games.d20.state import D20Scene
from tracker.games.d20.uses import is_ready
from tracker.model.dice_odds import Ways, added, as_chances
from tracker.model.records import Who
from tracker.odds import Bar, Chart, Odds, Trial, percent

TITLE = "Odds before the roll"


def _of_damage(scene: D20Scene, damage: Mapping[Who, Ways], notes: Sequence[str] = (), **more: Any) -> Odds:
    data = {
        "damage": {scene.name(who): {str(n): p for n, p in as_chances(ways).items()} for who, ways in damage.items()},
        "drop": {scene.name(who): chance_from(ways, least_to_drop(scene, who)) for who, ways in damage.items()},
    }
    return Odds(data | more, damage_charts(scene, damage), tuple(notes), TITLE)


def _save_chart(scene: D20Scene, chances: Mapping[Who, Fraction]) -> Chart:
    bars = tuple(Bar(scene.name(who), p, f"{scene.name(who)} saves {percent(p)}") for who, p in chances.items())
    many = f"Of {len(bars)}, on average {sum(map(float, chances.values())):.1f} save"
    many = many if any(chances.values()) else "None of them can make the save"
    return Chart(bars[0].meaning if len(bars) == 1 else many, bars, next(iter(chances)))


def _attack(trial: Trial, attack: Attack) -> Odds:
    scene = trial.before
    hit, critical, ways = attack_odds(trial, "attack", attack)
    edge = str(attack.edge(scene, attack.action(scene)))
    notes = [f"Hits {percent(hit)}, critically {percent(critical)}.", *[f"{edge[:1].upper()}{edge[1:]}."] * bool(edge)]
    return _of_damage(scene, {attack.target: ways}, notes * (attack.total is None), hit=hit, critical=critical)


def _multiattack(trial: Trial, routine: Multiattack) -> Odds | None:
    """None where one blow could change the odds of the next."""
    scene, target, ways = trial.before, routine.target, UNHURT
    steps = [(place, each) for place, each in enumerate(routine.routine(scene)) if is_ready(scene, routine.who, each)]
    held = any(effect.held_by == target for who in (routine.who, target) for effect in scene.sheet(who).timed)
    for _, each in steps:
        once_only = each.recharge or any(counter.name == each.name for counter in scene.sheet(routine.who).counters)
        repeated = sum(other == each for _, other in steps) > 1
        gives = each.threat.effect or (each.then and each.then.effect) or (each.threat.damage and not each.is_attack)
        if held or gives or (once_only and repeated) or scene.sheet(target).status != "up":
            return None
    drop = least_to_drop(scene, target)
    for place, each in (step for step in steps if step[1].is_attack):
        blow = attack_odds(trial, f"attack {place}", routine.attack_with(each))[2]
        down, stopped = chance_from(ways, drop), {n: count for n, count in ways.items() if n >= drop}
        going_on = {n: count for n, count in ways.items() if n < drop}
        ways = mixed([(down, stopped), (1 - down, added(going_on, blow))])
    return _of_damage(scene, {target: ways})


def _area(trial: Trial, area: Area) -> Odds | None:
    scene = trial.before
    threat = area.action(scene).threat
    targets = [who for who in area.targets if scene.sheet(who).status != "dead"]
    if not targets:
        return None
    saves = {who: save_chance(trial, f"area:save:{who}", who, threat, area.magical) for who in targets}
    rolled, blow = RolledDamage(trial, "area", area.who, threat.damage), Blow(area.magical)
    damage = {who: rolled.after_save(who, blow, saves[who], threat.half) for who in targets}
    chart = _save_chart(scene, saves)
    found = _of_damage(scene, damage, [f"{chart.caption}."] * bool(threat.save))
    return found if threat.damage else Odds(found.data, (chart,), title=TITLE)


def _save(trial: Trial, save: Save) -> Odds:
    threat, edges = Threat(save.ability, save.dc), (save.advantage, save.disadvantage)
    chances = {who: save_chance(trial, f"save:{who}", who, threat, save.magical, *edges) for who in save.who}
    data = {"success": {trial.before.name(who): chance for who, chance in chances.items()}}
    return Odds(data, (_save_chart(trial.before, chances),), title=TITLE)


def odds(trial: Trial) -> Odds | None:
    match trial.command:
        case Attack() as attack:
            return _attack(trial, attack)
        case Multiattack() as routine:
            return _multiattack(trial, routine)
        case Area() as area:
            return _area(trial, area)
        case Save() as save:
            return _save(trial, save)
    return None
