"""Rolling a d20, and saving throws."""

from tracker.games.d20.abilities import CONSTITUTION, Ability, signed
from tracker.games.d20.conditions import Edge, save_edge
from tracker.games.d20.effects import end_concentration
from tracker.games.d20.state import D20Scene
from tracker.model.dice import Dice, Roll
from tracker.model.records import Who

LEAST_CONCENTRATION_DC = 10


def roll_d20(scene: D20Scene, key: str, purpose: str, who: Who, edge: Edge | None = None) -> Roll:
    return scene.roll(key, f"{scene.name(who)}'s {purpose}", who, Dice(edge.dice if edge else "1d20"))


def arithmetic(roll: Roll, bonus: int, against: str = "", edge: Edge | None = None) -> str:
    """Such as "d20 12 +5 = 17 against AC 16"."""
    faces = roll.thrown[0].faces
    shown = f"d20 {roll.total}" + (f" of {faces[0]} and {faces[1]}" if len(faces) > 1 else "")
    shown += f" {signed(bonus)} = {roll.total + bonus}" if bonus else ""
    return ", with ".join(filter(None, (f"{shown} against {against}" if against else shown, str(edge or ""))))


def saving_throw(
    scene: D20Scene, key: str, who: Who, ability: Ability, dc: int, edge: Edge | None, why: str = ""
) -> bool:
    """Roll and tell a save. `edge` is from `save_edge`, and `why` is for the GM, such as "against Poisoned"."""
    save = f"{ability.full_name} save"
    purpose, bonus = f"{save} {why}".strip(), scene.sheet(who).save_bonus(ability)
    roll = roll_d20(scene, key, purpose, who, edge) if edge else None
    saved = roll is not None and roll.total + bonus >= dc
    if not scene.quiet:
        verb = f" {'makes' if saved else 'fails'} {'an' if ability == 'int' else 'a'} "
        detail = arithmetic(roll, bonus, f"DC {dc}", edge) if roll else "it is helpless, and rolls no die"
        scene.say(who, verb + purpose, detail=detail, public=(who, verb + save))
    return saved


def keep_concentration(scene: D20Scene, key: str, who: Who, damage: int) -> None:
    """The save that follows damage."""
    sheet = scene.sheet(who)
    if damage and sheet.concentration and sheet.status == "up":
        dc, edge = max(LEAST_CONCENTRATION_DC, damage // 2), save_edge(scene, who, CONSTITUTION)
        why = f"to keep {sheet.concentration}"
        if not saving_throw(scene, f"{key}:concentration:{who}", who, CONSTITUTION, dc, edge, why):
            end_concentration(scene, who)
