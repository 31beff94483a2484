"""Making and editing a sheet, and what follows from any change to one."""

from typing import Any

from msgspec.structs import replace

from tracker.games.d20.abilities import Ability
from tracker.games.d20.conditions import is_incapacitated
from tracker.games.d20.effects import count_own_turns, drop_effects, end_concentration, end_effects, release_held
from tracker.games.d20.harm import fall, settle_death_saves
from tracker.games.d20.order import seat_latecomers
from tracker.games.d20.state import UNSET, D20Scene, Sheet, is_important
from tracker.games.d20.turns import set_initiative, start_next_turn
from tracker.model.log import Fact
from tracker.model.records import MAX_NUMBER, Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted


def _tidied(old: Sheet, given: dict[str, Any]) -> Sheet:
    """`old` with the given fields in their standard spellings. Raises `Refusal`."""
    fields = dict(given)
    for name in given.keys() & {"resist", "immune", "vulnerable"}:
        fields[name] = tuple(dict.fromkeys(map(fold, given[name])))
    if "saves" in given:
        try:
            fields["saves"] = {str(Ability.parse(name)): bonus for name, bonus in given["saves"].items()}
        except Refusal as refusal:
            raise Refusal(refusal.message, "saves") from None
    if "legendary" in given:
        fields.setdefault("legendary_left", given["legendary"])
    if tens := {name.removeprefix("max_") for name in ("hp", "max_hp", "ac") if given.get(name) == UNSET}:
        fields["tens"] = tuple(sorted({*old.tens, *tens}))
    sheet = replace(old, **fields)
    for field, names in (
        ("actions", [a.parts.name for a in sheet.actions]),
        ("counters", [c.name for c in sheet.counters]),
    ):
        seen: set[str] = set()
        for name in names:
            if fold(name) in seen:
                raise Refusal(f"{quoted(name)} is listed twice.", field)
            seen.add(fold(name))
    if "hp" in given and given["hp"] > given.get("max_hp", given["hp"]):
        raise Refusal(f"HP cannot be {given['hp']} when Max HP is {given['max_hp']}.", "hp")
    if "hp" in given and given["hp"] and given.get("status", "up") != "up":
        raise Refusal(f"Nobody is {given['status']} at {given['hp']} HP.", "status")
    if sheet.roll_hp and not sheet.hit_dice:
        raise Refusal("Rolling HP needs hit dice, as in hit_dice=2d6.", "hit_dice")
    return sheet


def new_sheet(given: dict[str, Any]) -> Sheet:
    """Either of HP and its maximum sets the other. `settle` fells someone who arrives at 0 HP."""
    sheet = _tidied(Sheet(), given)
    most = given.get("max_hp", given.get("hp") or sheet.max_hp)
    return replace(sheet, hp=given.get("hp", most if sheet.status == "up" else 0), max_hp=most)


def edit(scene: D20Scene, who: Who, given: dict[str, Any]) -> None:
    """The GM's override. Reaching 0 HP or leaving it has the consequences of damage or healing."""
    old = scene.sheet(who)
    new = _tidied(old, given)
    hp, most = new.hp, new.max_hp
    if "status" in given and "hp" not in given:
        hp = max(hp, 1) if new.status == "up" else 0
    hp, most = (min(hp, most), most) if "max_hp" in given else (hp, max(hp, most))
    sheet = replace(new, hp=hp, max_hp=most, status="up" if hp else old.status, initiative=old.initiative)
    scene.put(replace(scene[who], sheet=sheet))
    set_initiative(scene, who, new.initiative)
    if old.concentration and new.concentration != old.concentration:
        release_held(scene, who)
    if hp and old.status != "up":
        scene.update(who, death_successes=0, death_failures=0)
        scene.say(who, " is up again", public=True, facts=[Fact("heal", who, hp)])
    elif not hp and new.status not in ("up", old.status):
        if old.status == "dead":
            scene.update(who, **{name: given.get(name, 0) for name in ("death_successes", "death_failures")})
        fall(scene, who, new.status)
    elif not hp and old.hp:
        scene.say(who, " drops to 0 HP", facts=[Fact("damage", who, old.hp)])
    settle_death_saves(scene, who)


def forget(scene: D20Scene, gone: frozenset[Who]) -> None:
    if scene.table.turn in gone:
        scene.set_table(turn=None)
    count_own_turns(scene, gone)
    for each in scene:
        if any(effect.held_by in gone for effect in each.sheet.timed):
            # Only marked, for `settle` to end: the players' copy of the scene must keep what a hidden caster holds.
            timed = (replace(e, held_by=None, lapsed=True) if e.held_by in gone else e for e in each.sheet.timed)
            scene.update(each.id, timed=tuple(timed))


def _roll_hp(scene: D20Scene, who: Who, sheet: Sheet) -> None:
    roll = scene.roll(f"hp:{who}", f"{scene.name(who)}'s hit points", who, sheet.hit_dice or str(sheet.max_hp))
    most = max(1, min(roll.total, MAX_NUMBER))
    scene.update(who, roll_hp=False, max_hp=most, hp=most if sheet.status == "up" else 0)
    scene.say(who, f" has {most} HP", detail=str(roll))


def settle(scene: D20Scene) -> None:
    latecomers = False
    for who in scene.ids():
        sheet = scene.sheet(who)
        if sheet.roll_hp:
            _roll_hp(scene, who, sheet)
        elif not sheet.hp and sheet.status == "up":
            fall(scene, who, "dying" if is_important(scene, who) else "dead")
        if sheet.timed:
            held = {fold(condition.text) for condition in scene[who].conditions}
            drop_effects(scene, who, {fold(effect.text) for effect in sheet.timed} - held)
            end_effects(scene, who, lambda e: e.lapsed or bool(e.held_by and not scene.sheet(e.held_by).concentration))
        if sheet.concentration and is_incapacitated(scene, who):
            end_concentration(scene, who, "it cannot act")
        if sheet.turn == "due" and sheet.is_out:
            scene.update(who, turn="none")
        latecomers = latecomers or (sheet.turn == "none" and sheet.takes_turns)
    if scene.table.round and latecomers:
        seat_latecomers(scene)
    if scene.table.round and scene.table.turn is None:
        start_next_turn(scene)
