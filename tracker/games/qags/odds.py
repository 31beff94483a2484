"""The odds of each QAGS exchange, worked out from the sides that its command prepares."""

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction
from typing import Any

from msgspec.structs import replace

from tracker.games.qags.acting import prepare
from tracker.games.qags.attacks import Area, Close, Melee, Shoot
from tracker.games.qags.care import Hour
from tracker.games.qags.checks import Check
from tracker.games.qags.hazards import CruelForces, Expose, PutOut
from tracker.games.qags.odds_damage import (
    Rolls,
    Spread,
    blows,
    blows_both_ways,
    chance_of_at_least,
    over_both,
    rolls_of,
    weighed,
)
from tracker.games.qags.odds_text import damage_charts, fire_notes, kindling_notes
from tracker.games.qags.plans import First
from tracker.games.qags.rolls import Roll, RollSide, beats, scorch
from tracker.games.qags.rounds import EndRound, tolls
from tracker.games.qags.state import BODY, QagsScene
from tracker.games.qags.weapons import Weapon
from tracker.model.questions import Oracle, Question, Value
from tracker.model.records import Who
from tracker.odds import NEVER, Bar, Chart, Odds, Trial, branch, percent, percents, plain_answer
from tracker.odds.duel import first_wins
from tracker.scene.command import Command, perform

TITLE = "Odds before the roll"
_BOTTOMLESS = 10**12


def _of_damage(
    scene: QagsScene,
    damage: dict[Who, Spread],
    fire: Collection[Who] = (),
    notes: Sequence[str] = (),
    **more: Any,
) -> Odds:
    """`fire` are those for whom it is fire damage."""
    data = {
        "damage": {scene.name(who): {str(n): chance for n, chance in each.items()} for who, each in damage.items()},
        "drop": {scene.name(who): chance_of_at_least(each, scene.sheet(who).hp) for who, each in damage.items()},
    }
    fires = (*kindling_notes(scene, {who: damage[who] for who in fire}), *fire_notes(scene, list(damage)))
    return Odds(data | more, damage_charts(scene, damage), (*notes, *fires), TITLE)


def finish(melee: Melee, scene: QagsScene) -> float | None:
    """The chance that A is left standing if this melee alone is fought each round. It changes `scene`."""
    both = (melee.actor, melee.target)
    for who in both:
        scene.update(who, melees=0, busy=False)
    dealt, taken = blows_both_ways(melee.sides(scene), scene.house)
    return first_wins(dealt, taken, *(scene.sheet(who).hp for who in both))


def _shares_in_words(shares: Sequence[tuple[str, Fraction | float]]) -> str:
    names, chances = zip(*shares, strict=True)
    # "Thug 2 4%" would read as 24%.
    each_one = "{}: {}" if any(name[-1:].isdigit() for name in names) else "{} {}"
    return ", ".join(map(each_one.format, names, percents([Fraction(each) for each in chances])))


def _melee(trial: Trial, melee: Melee) -> Odds:
    scene, (first, second) = trial.before, melee.sides(trial.before)
    dealt, taken = blows_both_ways((first, second), scene.house, trial.dice)
    fire = [who for who, other in ((melee.actor, second), (melee.target, first)) if other.weapon.fire]
    wins, ends, note = finish(melee, trial.scene()), None, "Neither can hurt the other, so a duel would never end."
    if wins is not None:
        ends = {scene.name(melee.actor): wins, scene.name(melee.target): 1 - wins}
        note = f"To the finish: {_shares_in_words(list(ends.items()))}."
    return _of_damage(scene, {melee.actor: taken, melee.target: dealt}, fire, [note], finish=ends)


def _against_each(trial: Trial, striker: RollSide, victims: Sequence[RollSide]) -> Odds:
    mine, *theirs = rolls_of((striker, *victims), trial.dice)
    damage = {
        side.who: blows(striker, mine, side, rolls, trial.before.house)
        for side, rolls in zip(victims, theirs, strict=True)
        if side.who is not None
    }
    return _of_damage(trial.before, damage, damage if striker.weapon.fire else ())


def _volley(trial: Trial, volley: Shoot | Area) -> Odds:
    attack, *dodges = volley.sides(trial.before)
    return _against_each(trial, attack, dodges)


def _cruel_forces(trial: Trial, crash: CruelForces) -> Odds:
    forces, *victims = crash.sides(trial.before)
    return _against_each(trial, replace(forces, weapon=Weapon(str(crash.bonus))), victims)


def _expose(trial: Trial, expose: Expose) -> Odds:
    sides = expose.sides(trial.before)
    damage = {
        who: weighed((scorch(expose.dn, roll, side.protection), faces) for roll, faces in rolls)
        for who, side, rolls in zip(expose.who, sides, rolls_of(sides, trial.dice), strict=True)
    }
    return _of_damage(trial.before, damage, damage)


def _played(trial: Trial, command: Command, *rolls: Roll) -> QagsScene:
    """The scene after the command itself has run with these rolls."""
    dice = (roll.die for roll in rolls if roll.die)

    def oracle(question: Question) -> Value:
        return next(dice, None) or plain_answer(question)

    perform(command, scene := trial.scene(oracle))
    return scene


def _put_out(trial: Trial, put_out: PutOut) -> Odds:
    scene, who = trial.before, put_out.burning
    helper, *fire = sides = put_out.sides(scene)
    mine, *theirs = rolls_of(sides, trial.dice)
    no_roll = ((Roll(None, 0), 1),)

    def flames_left(*rolls: Roll) -> int:
        return _played(trial, put_out, *rolls).sheet(who).ofn

    left = over_both(flames_left, mine, theirs[0] if theirs else no_roll)
    name, out = scene.name(who), left.get(0, NEVER)
    figures = dict(zip(left, percents(list(left.values())), strict=True))
    bars = tuple(Bar(str(ofn), chance, f"On fire {ofn} afterwards: {figures[ofn]}") for ofn, chance in left.items())
    flames = Chart(f"{name} is put out {figures.get(0) or percent(out)}", bars, who)
    data = {"out": {name: out}, "ofn": {name: {str(ofn): chance for ofn, chance in left.items()}}}
    notes = tuple(fire_notes(scene, [who]))
    if not fire:
        return Odds(data, (flames,), notes, TITLE)
    caught = {put_out.actor: blows(fire[0], theirs[0], helper, mine, scene.house)}
    risk = _of_damage(scene, caught, caught)
    return Odds(risk.data | data, (*risk.charts, flames), (*notes, *risk.notes), TITLE)


def _succeeds(rolls: Rolls) -> Fraction:
    return chance_of_at_least(weighed((roll.result, faces) for roll, faces in rolls), 1)


def _close(trial: Trial, close: Close) -> Odds:
    scene = trial.before
    (rolls,) = rolls_of(close.sides(scene), trial.dice)
    there = weighed(
        (not _played(trial, close, roll).sheet(close.actor).closing_on(close.target), n) for roll, n in rolls
    )
    name, gains, reaches = scene.name(close.actor), _succeeds(rolls), chance_of_at_least(there, 1)
    verb = f"reaches {scene.name(close.target)}" if reaches else "gets closer"
    data = {"success": {name: gains}, "reach": {name: reaches}}
    return Odds(data, notes=(f"{name} {verb} {percent(reaches or gains)}.",), title=TITLE)


def _check(trial: Trial, check: Check) -> Odds:
    (rolls,) = rolls_of(check.sides(trial.before), trial.dice)
    name = trial.before.name(check.actor)
    chance = chance_of_at_least(weighed((check.passes(roll), faces) for roll, faces in rolls), 1)
    return Odds({"success": {name: chance}}, notes=(f"{name} succeeds {percent(chance)}.",), title=TITLE)


def _first(trial: Trial, race: First) -> Odds:
    scene, (mine, theirs) = trial.before, rolls_of(race.sides(trial.before), trial.dice)
    win = {
        scene.name(who): chance_of_at_least(over_both(lambda a, b: beats(a, b, scene.house), *rolls), 1)
        for who, rolls in ((race.actor, (mine, theirs)), (race.target, (theirs, mine)))
    }
    draw = 1 - sum(win.values(), NEVER)
    told = _shares_in_words([*win.items(), ("neither", draw)])
    return Odds({"win": win, "draw": draw}, notes=(f"Goes first: {told}.",), title=TITLE)


def _hour(trial: Trial, hour: Hour) -> Odds | None:
    scene = trial.before
    dying = [each for each in scene if each.sheet.status == "dying"]
    rolls = rolls_of([prepare(scene, each.id, BODY) for each in dying], trial.dice)
    holds = {each.name: _succeeds(roll) for each, roll in zip(dying, rolls, strict=True)}
    notes = tuple(f"{name} holds on {percent(chance)}." for name, chance in holds.items())
    return Odds({"success": holds}, notes=notes, title=TITLE) if holds else None


def _toll(trial: Trial, who: Who) -> Spread:
    """What the end of the round does to one combatant, who is given the health to take all of it."""

    def alone(oracle: Oracle) -> int:
        scene = trial.scene(oracle)
        scene.recast([scene[who]])
        scene.update(who, hp=_BOTTOMLESS)
        EndRound().run(scene)
        return int(_BOTTOMLESS - scene.sheet(who).hp)

    return dict(sorted(branch(alone, trial.known).items()))


def _end_round(trial: Trial, end: EndRound) -> Odds:
    damage = {toll.who: _toll(trial, toll.who) for toll in tolls(trial.before)}
    if not damage:
        return Odds({"damage": {}, "drop": {}}, notes=("The end of the round hurts nobody.",))
    return replace(_of_damage(trial.before, damage), title="At the end of the round")


_BY_COMMAND: dict[type[Command], Callable[[Trial, Any], Odds | None]] = {
    Melee: _melee,
    Shoot: _volley,
    Area: _volley,
    CruelForces: _cruel_forces,
    Expose: _expose,
    PutOut: _put_out,
    Close: _close,
    Check: _check,
    First: _first,
    Hour: _hour,
    EndRound: _end_round,
}


def odds(trial: Trial) -> Odds | None:
    """Without a command: what the fires that are burning will cost."""
    if trial.command is None:
        notes = tuple(fire_notes(trial.before, trial.before.ids()))
        return Odds({}, notes=notes, title="On fire") if notes else None
    work_out = _BY_COMMAND.get(type(trial.command))
    return work_out(trial, trial.command) if work_out else None
