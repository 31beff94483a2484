"""Making and editing a sheet, so that HP, its maximum and the status always agree."""

from collections.abc import Mapping
from typing import Any

from msgspec.structs import replace

from tracker.games.qags.harm import face_death, fall
from tracker.games.qags.state import PLACEHOLDER, Habit, QagsScene, Sheet
from tracker.games.qags.words import check_words, knows, with_typed_words
from tracker.model.log import Fact
from tracker.model.records import Who
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold


def _check(sheet: Sheet, given: dict[str, Any]) -> None:
    check_words(sheet)
    if len({fold(each.name) for each in sheet.afflictions}) < len(sheet.afflictions):
        raise Refusal("The same affliction is listed twice.", "afflictions")
    if "hp" in given and given["hp"] > given.get("max_hp", given["hp"]):
        raise Refusal(f"HP cannot be {given['hp']} when Max HP is {given['max_hp']}.", "hp")
    if "hp" in given and "status" in given and (given["status"] == "up") != bool(given["hp"]):
        raise Refusal(f"Nobody is {given['status']} at {given['hp']} HP.", "status")


def _has_placeholder_health(sheet: Sheet) -> bool:
    return sheet.body == sheet.hp == sheet.max_hp == PLACEHOLDER and not sheet.hp_was_typed


def health_with_body(sheet: Sheet, given: Mapping[str, Any]) -> dict[str, Any]:
    """HP that came of a mistyped Body are corrected with it. `edit` sees to those that came of the placeholder."""
    follows = sheet.body == sheet.hp == sheet.max_hp != PLACEHOLDER and not given.keys() & {"hp", "max_hp", "status"}
    return dict.fromkeys(("hp", "max_hp"), given["body"]) if follows and given.get("body") else {}


def _noting_typed_hp(sheet: Sheet, given: dict[str, Any]) -> Sheet:
    """Only where the numbers alone cannot tell. A whole sheet, as from the library, says nothing of what was typed."""
    typed = given.keys() & {"hp", "max_hp"} and not given.keys() >= {"body", "hp", "max_hp", "dodge"}
    return replace(sheet, hp_was_typed=True) if typed and _has_placeholder_health(sheet) else sheet


def new_sheet(given: dict[str, Any]) -> Sheet:
    """HP is Body unless given. Someone who arrives at 0 HP is already down."""
    sheet = with_typed_words(Sheet(**given))
    _check(sheet, given)
    most = given.get("max_hp", given.get("hp", sheet.body))
    hp = given.get("hp", most if sheet.status == "up" else 0)
    down = not hp and sheet.status == "up"
    status = ("dying" if sheet.important else "dead") if down else sheet.status
    return _noting_typed_hp(replace(sheet, hp=hp, max_hp=most, status=status), given)


def _habits_after_edit(sheet: Sheet, given: dict[str, Any]) -> tuple[Habit, ...]:
    """Forget the last-used Word or weapon where the edit sets a new default, or removes that Word."""
    kept = (
        Habit(
            each.stance,
            each.word if each.word and each.stance not in given and knows(sheet, each.word) else None,
            None if f"{each.stance}_weapon" in given else each.weapon,
        )
        for each in sheet.habits
    )
    return tuple(each for each in kept if each.word or each.weapon)


def edit(scene: QagsScene, who: Who, given: dict[str, Any]) -> None:
    """The GM's override. Reaching 0 HP or leaving it has the consequences of damage or healing."""
    old = scene.sheet(who)
    new = with_typed_words(replace(old, **given))
    _check(new, given)
    hp, most = new.hp, new.max_hp
    if _has_placeholder_health(old) and new.body and not given.keys() & {"hp", "max_hp"}:
        # A sheet that was added by name alone gets its real Body.
        hp = most = new.body
    if "status" in given and "hp" not in given:
        hp = max(hp, 1) if new.status == "up" else 0
    hp, most = (min(hp, most), most) if "max_hp" in given else (hp, max(hp, most))
    if "declaration" in given:
        new = replace(new, declared_rounds=1, declared_ranged=False)
    status = "up" if hp else old.status
    new_habits = _habits_after_edit(new, given)
    edited = replace(new, hp=hp, max_hp=most, status=status, habits=new_habits)
    went_with_body = old.body == old.hp == old.max_hp != new.body
    scene.put(replace(scene[who], sheet=edited if went_with_body else _noting_typed_hp(edited, given)))

    followed = [("HP", "hp", old.hp, hp), ("Max HP", "max_hp", old.max_hp, most)]
    if notes := [f"{label} {was} → {now}" for label, key, was, now in followed if was != now and key not in given]:
        scene.say(who, "'s health follows", detail=", ".join(notes))
    if hp and old.status != "up":
        scene.say(who, " is up again", public=True, facts=[Fact("heal", who, hp)])
    elif not hp and "status" in given and new.status not in ("up", old.status):
        fall(scene, who, new.status)
    elif not hp and old.hp:
        scene.say(who, " drops to 0 HP", facts=[Fact("damage", who, old.hp)])
        face_death(scene, who)
