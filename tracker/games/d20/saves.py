"""Rolling a d20, and saving throws."""

from collections.abc import Sequence

from tracker.games.d20.abilities import CONSTITUTION, Ability
from tracker.games.d20.action_text import Threat
from tracker.games.d20.conditions import Edge, save_edge
from tracker.games.d20.effects import end_concentration
from tracker.games.d20.figures import Counter
from tracker.games.d20.state import D20Scene
from tracker.games.d20.uses import spend_counter
from tracker.model.dice import Dice, Roll
from tracker.model.records import Who
from tracker.text.sentences import fold, listing, signed

LEAST_CONCENTRATION_DC = 10


def roll_d20(scene: D20Scene, key: str, purpose: str, who: Who, edge: Edge | None = None, bonus: int = 0) -> Roll:
    """The bare die. `bonus` is only named, so that whoever is asked leaves it out."""
    dice = Dice(edge.dice if edge else "1d20")
    asked = Dice.of(dice.pools, bonus) if bonus and scene.team_of(who).types_dice else dice
    return Roll(scene.roll(key, f"{scene.name(who)}'s {purpose}", who, asked).thrown)


def arithmetic(roll: Roll, bonus: int, against: str = "", edge: Edge | None = None) -> str:
    """Such as "d20 [12] + 5 = 17 against AC 16"."""
    faces = roll.thrown[0].faces
    shown = f"d20 [{roll.total}]" + (f" of {faces[0]} and {faces[1]}" if len(faces) > 1 else "")
    shown += f" {'+' if bonus > 0 else '−'} {abs(bonus)} = {roll.total + bonus}" if bonus else ""
    return ", with ".join(filter(None, (f"{shown} against {against}" if against else shown, str(edge or ""))))


def _resist(scene: D20Scene, key: str, who: Who) -> Counter | None:
    """What is left of Legendary Resistance, if the GM spends it on this failed save."""
    for counter in scene.sheet(who).counters:
        offered = counter.left and fold(counter.name).startswith("legendary resistance")
        if offered and scene.afterthought(f"{key}:resist", who, counter.name):
            return spend_counter(scene, who, counter, 1)
    return None


def saving_throw(
    scene: D20Scene, key: str, who: Who, ability: Ability, dc: int, edge: Edge | None, why: str = ""
) -> bool:
    """Roll and tell a save. `edge` is from `save_edge`, and `why` is for the GM, such as "against Poisoned"."""
    save = f"{ability.full_name} save"
    purpose, bonus = f"{save} {why}".strip(), scene.sheet(who).save_bonus(ability)
    prompt, against = (
        f"{scene.name(who)}'s {purpose}",
        f"DC {dc}" + f", with {signed(bonus)} from the sheet" * bool(bonus),
    )
    roll = scene.roll_against(key, prompt, who, Dice(edge.dice), against) if edge else False
    saved = roll if isinstance(roll, bool) else roll.total + bonus >= dc
    resisted = None if saved else _resist(scene, key, who)
    saved = saved or resisted is not None
    if not scene.quiet:
        verb = f" {'makes' if saved else 'fails'} {'an' if ability == 'int' else 'a'} "
        if isinstance(roll, Roll):
            detail = arithmetic(roll, bonus, f"DC {dc}", edge)
        else:
            detail = f"called out, against DC {dc}" if edge else "it is helpless, and rolls no die"
        detail += f"; it uses {resisted.name}, and has {resisted.left} left" if resisted else ""
        scene.say(who, verb + purpose, detail=detail, public=(who, verb + save))
    return saved


def leave_to_the_gm(scene: D20Scene, failed: Sequence[Who], action: str, threat: Threat) -> None:
    """A reminder, where the sheet has a save but not what comes of failing it."""
    living = [scene.name(who) for who in failed if scene.sheet(who).status != "dead"]
    if living and action and not (threat.damage or threat.effect):
        scene.say(f"What {action} does to {listing(living, most=4)} is the GM's to apply")


def keep_concentration(scene: D20Scene, key: str, who: Who, damage: int) -> None:
    """The save that follows damage."""
    sheet = scene.sheet(who)
    if damage and sheet.concentration and sheet.status == "up":
        dc, edge = max(LEAST_CONCENTRATION_DC, damage // 2), save_edge(scene, who, CONSTITUTION)
        why = f"to keep {sheet.concentration}"
        if not saving_throw(scene, f"{key}:concentration:{who}", who, CONSTITUTION, dc, edge, why):
            end_concentration(scene, who)
