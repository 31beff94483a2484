"""Giving and ending effects, and the concentration that holds them.

An effect is a condition of the core's with an `Effect` on the sheet that says how it ends.
"""

from collections.abc import Callable, Collection

from msgspec.structs import replace

from tracker.games.d20.conditions import is_incapacitated
from tracker.games.d20.state import D20Scene, Effect
from tracker.model.encounter import Condition
from tracker.model.records import Who
from tracker.text.sentences import counted, fold


def duration(scene: D20Scene, effect: Effect) -> str:
    """For the GM, such as "until a DC 13 Wisdom save"."""
    ends = []
    if effect.turns:
        whose = f"{scene.name(effect.of)}'s" if effect.of else "its"
        turn = (
            f"{whose} next turn" if effect.turns == 1 else f"the last of {whose} next {counted(effect.turns, 'turn')}"
        )
        ends.append(f"the {effect.ends} of {turn}")
    if effect.save:
        ends.append(f"a DC {effect.dc} {effect.save.full_name} save")
    if effect.held_by:
        ends.append(f"{scene.name(effect.held_by)} stops concentrating")
    lasts = f"until {', or '.join(ends)}" if ends else "until it is ended"
    return f"{effect.damage} at the start of its turns, {lasts}" if effect.damage else lasts


def give(scene: D20Scene, who: Who, effect: Effect) -> None:
    each, name = scene[who], fold(effect.text)
    had = any(fold(condition.text) == name for condition in each.conditions)
    timed = each.sheet.timed
    if had and not any(fold(other.text) == name for other in timed):
        # The plain condition must outlast this effect.
        timed += (Effect(effect.text),)
    if not had:
        scene.put(replace(each, conditions=(*each.conditions, Condition(effect.text))))
    if effect != Effect(effect.text) or (had and effect not in timed):
        scene.update(who, timed=(*timed, effect))
    if not scene.quiet:
        scene.say(who, f" is {effect.text}", detail=duration(scene, effect))
    if each.sheet.concentration and is_incapacitated(scene, who):
        end_concentration(scene, who, "it cannot act")


def end_effects(scene: D20Scene, who: Who, ends: Callable[[Effect], bool], why: str = "") -> None:
    """End those of `who`'s effects that `ends` picks, and each condition that is left without one."""
    each = scene[who]
    kept = tuple(effect for effect in each.sheet.timed if not ends(effect))
    if len(kept) == len(each.sheet.timed):
        return
    over = {fold(effect.text) for effect in each.sheet.timed} - {fold(effect.text) for effect in kept}
    conditions = tuple(condition for condition in each.conditions if fold(condition.text) not in over)
    scene.put(replace(each, conditions=conditions, sheet=replace(each.sheet, timed=kept)))
    for condition in each.conditions:
        if condition not in conditions:
            scene.say(who, f" is no longer {condition.text}", detail=why)


def drop_effects(scene: D20Scene, who: Who, names: Collection[str]) -> None:
    """Forget how these folded conditions end, and leave the conditions alone."""
    timed = scene.sheet(who).timed
    if any(fold(effect.text) in names for effect in timed):
        scene.update(who, timed=tuple(effect for effect in timed if fold(effect.text) not in names))


def end_concentration(scene: D20Scene, who: Who, why: str = "") -> None:
    if spell := scene.sheet(who).concentration:
        scene.update(who, concentration=None)
        told = (who, " stops concentrating") if scene.team_of(who).players else ()
        scene.say(who, f" stops concentrating on {spell}", detail=why, public=told)
        release_held(scene, who)


def release_held(scene: D20Scene, holder: Who) -> None:
    for each in scene:
        if each.sheet.timed:
            end_effects(scene, each.id, lambda effect: effect.held_by == holder)


def count_own_turns(scene: D20Scene, gone: Collection[Who]) -> None:
    """Effects that counted the turns of someone dead or gone count their bearer's instead."""
    for each in scene:
        if each.sheet.timed and any(effect.of in gone for effect in each.sheet.timed):
            scene.update(each.id, timed=tuple(replace(e, of=None) if e.of in gone else e for e in each.sheet.timed))
