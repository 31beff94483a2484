"""What the panel says beforehand: what Enter would do, what is still to be chosen, and the chances to hit."""

from tracker.engine.fight import Fight
from tracker.games.d20.areas import Area
from tracker.games.d20.attacks import Attack, Multiattack
from tracker.games.d20.blows import Blow, damage_taken
from tracker.games.d20.called import is_a_word_of_calls
from tracker.games.d20.care import Damage, Heal, Temp
from tracker.games.d20.conditions import why_not_act
from tracker.games.d20.damage_text import DAMAGE_TYPES, UNTYPED
from tracker.games.d20.prompts import hit_chance
from tracker.games.d20.spells import Save
from tracker.games.d20.state import UNSET, D20Scene, Sheet
from tracker.games.d20.turns import Next
from tracker.model.history import Step
from tracker.model.log import health_gained
from tracker.model.recipe import Afterthought
from tracker.model.records import Who
from tracker.odds import percent
from tracker.scene.command import Command
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted, shortened, signed
from ui.panels.d20.draft import SPELL, Draft

_TYPE_MATTERS = " Its type matters here."
_BUTTONS: dict[type[Command], str] = {
    Attack: "Attack",
    Multiattack: "Attack",
    Area: "Resolve",
    Save: "Roll saves",
    Damage: "Damage",
    Heal: "Heal",
    Temp: "Give",
}


def button_text(command: Command) -> str:
    return _BUTTONS.get(type(command), "Use")


def names(scene: D20Scene, ids: tuple[Who, ...]) -> str:
    return f"{len(ids)} targets" if len(ids) > 2 else listing(shortened(scene.name(who), 20) for who in ids)


def chances_to_hit(scene: D20Scene, draft: Draft) -> dict[Who, str]:
    """For each opponent, while an attack waits for its target. A routine has one if its attacks agree."""
    actor, chances = draft.actor(scene), {}
    if actor is None or draft.move is None or draft.move.kind not in ("attack", "multiattack"):
        return {}
    for each in scene:
        if each.id != actor and not each.sheet.is_out and (each.team != scene[actor].team or not each.team):
            command = draft.command(scene, (each.id,))
            attacks = [command] if isinstance(command, Attack) else []
            if isinstance(command, Multiattack) and not any(type(no) is Refusal for no in command.why_not(scene)):
                attacks = [command.attack_with(action) for action in set(command.routine(scene)) if action.is_attack]
            if len(found := {hit_chance(scene, attack) for attack in attacks}) == 1:
                chances[each.id] = percent(found.pop())
    return chances


def _ask_for_type(sheet: Sheet) -> str:
    matters = any(kind in DAMAGE_TYPES or kind.startswith("non") for kind in sheet.resist + sheet.immune)
    return _TYPE_MATTERS * bool(matters or sheet.vulnerable)


def _attack(scene: D20Scene, attack: Attack) -> str:
    action, target = attack.action(scene), names(scene, (attack.target,))
    ac = f"AC {scene.sheet(attack.target).ac}" + f" + {attack.cover}" * bool(attack.cover)
    ac += ", since none was given" * ("ac" in scene.sheet(attack.target).unset)
    if attack.total is None:
        edge = str(attack.edge(scene, action))
        return f"{shortened(action.name, 30)} against {target} ({ac}){f', with {edge}' * bool(edge)}."
    result = attack.result(scene, action, None)
    if result == "miss":
        return f"{attack.total} misses {target} ({ac})."
    hits = f"{attack.total} {'critically hits' if result == 'critical' else 'hits'} {target} ({ac})"
    if not (damage := action.threat.damage):
        return f"{hits}."
    return f"{hits} for {damage}.{_ask_for_type(scene.sheet(attack.target)) * (not damage.terms[0][1])}"


def _damage(scene: D20Scene, damage: Damage, text: str) -> str:
    amount = f"{damage.amount_as_typed or damage.amount} {damage.type or 'damage'}"
    words = f"{amount} to {names(scene, damage.who)}"
    if damage.amount_as_typed or len(damage.who) > 1:
        return f"{words}."
    if "hp" in scene.sheet(damage.who[0]).unset:
        return f"{words}, whose HP count as {UNSET} until you type them into the roster."
    words += f" ({scene.sheet(damage.who[0]).hp} HP)"
    blow, ac = Blow(damage.magical, damage.silvered, damage.adamantine), scene.sheet(damage.who[0]).ac
    if notes := damage_taken(scene, damage.who[0], {damage.type or UNTYPED: damage.amount}, blow, damage.half)[1]:
        return f"{words}: {notes}."
    words += "." + _ask_for_type(scene.sheet(damage.who[0])) * (not damage.type)
    if not text.isdecimal() or "ac" in scene.sheet(damage.who[0]).unset:
        return words
    verdict = f"hits AC {ac}: type a space and the damage" if damage.amount >= ac else f"misses AC {ac}"
    return f"{words}\nAs a roll to hit, it {verdict}."


def _area(scene: D20Scene, area: Area) -> str:
    threat = area.action(scene).threat
    harm = " and ".join(filter(None, (threat.damage, threat.effect))) or area.using
    save = f" DC {threat.dc} {threat.save.full_name} save{' for half' * threat.half}." if threat.save else ""
    warning = _TYPE_MATTERS * bool(_untyped_for(scene, area))
    return f"{harm} on {names(scene, area.targets)}.{save}{warning}"


def _untyped_for(scene: D20Scene, blow: Area | Attack) -> tuple[Who, ...]:
    """Those who may resist it, if its damage has no type. A spell's name alone gives none."""
    if not blow.damage or any(kind for _, kind in blow.damage.terms):
        return ()
    if isinstance(blow, Attack) and (blow.total is None or blow.result(scene, blow.action(scene), None) == "miss"):
        return ()
    targets = blow.targets if isinstance(blow, Area) else (blow.target,)
    return tuple(who for who in targets if _ask_for_type(scene.sheet(who)))


def _evading(scene: D20Scene, area: Area) -> tuple[Who, ...]:
    threat = area.action(scene).threat
    caught = area.targets if threat.save == "dex" and threat.half else ()
    return tuple(who for who in caught if "evasion" in map(fold, scene.sheet(who).traits))


def doubt(scene: D20Scene, command: Command, text: str = "") -> str:
    """Why it may be a slip. `text` is what was typed for it, without a target's name."""
    word = text.partition(" ")[0]
    if isinstance(command, Damage) and command.by is None and word.isalpha() and not is_a_word_of_calls(word):
        return f"{quoted(word)} names nobody, so that went to {names(scene, command.who)}."
    if isinstance(command, Area | Attack) and (ids := _untyped_for(scene, command)):
        return f"The damage had no type, such as fire, and that can matter to {names(scene, ids)}."
    if isinstance(command, Area) and (ids := _evading(scene, command)):
        return f"Evasion is for you to apply: {names(scene, ids)} should take nothing on a success, and else half."
    if not isinstance(command, Attack | Multiattack):
        return ""
    attacker, target = scene[command.who], scene[command.target]
    if attacker.team and attacker.team == target.team:
        return f"{shortened(target.name, 20)} is on {shortened(attacker.name, 20)}'s own team."
    if "hp" in target.sheet.unset:
        return f"{shortened(target.name, 20)} was given no HP, so they count as {UNSET}."
    return ""


def outcome(scene: D20Scene, command: Command, text: str) -> str:
    """`text` is what was typed for it."""
    match command:
        case Attack():
            return _attack(scene, command)
        case Damage():
            return _damage(scene, command, text)
        case Area():
            return _area(scene, command)
        case Heal():
            return f"Heals {names(scene, command.who)} by {command.amount_as_typed or command.amount}."
        case Temp():
            return f"{command.amount} temporary HP for {names(scene, command.who)}."
        case Save():
            return f"A DC {command.dc} {command.ability.full_name} save for {names(scene, command.who)}."
    return f"{command.title(scene)}."


def recap(scene: D20Scene, step: Step | None) -> str:
    """Who lost or gained what in the last step, or what else a new turn brought."""
    if step and step.title == Next().title(scene):
        return " ".join(f"{line.text}." for line in step.outcome) if step.outcome[1:] else ""
    lines = step.outcome if step else ()
    changes = health_gained(fact for line in lines for fact in line.facts if fact.who in scene)

    def change(who: Who) -> str:
        sheet = scene.sheet(who)
        return f"{names(scene, (who,))} {signed(changes[who])}, {sheet.status if not sheet.hp else f'{sheet.hp} left'}."

    if len(changes) > 2:
        down = sum(not scene.sheet(who).hp for who in changes)
        amounts = listing(map(signed, sorted(set(changes.values()))), "or", most=4)
        return f"{len(changes)} targets: {amounts}." + f" {down} down." * bool(down)
    return " ".join(map(change, changes))


def afterthought(fight: Fight) -> Afterthought | None:
    """What the last step still offers someone."""
    step = fight.history.to_undo
    offers = step.recipe.still_offered if step and step.recipe and not fight.pending else ()
    return next((each for each in offers if each.who in fight.encounter.cast), None)


def _bent(draft: Draft) -> str:
    ways = ["advantage"] * draft.advantage + ["disadvantage"] * draft.disadvantage
    ways += [f"cover +{draft.cover}"] * bool(draft.cover)
    return f"The attack has {listing(ways)}." if ways else ""


def missing(scene: D20Scene, draft: Draft, targets: tuple[Who, ...], text: str, plain_list: bool, news: str) -> str:
    """For a draft that makes no command yet. `news` is told while the GM has begun nothing."""
    if draft.move == SPELL and targets:
        return f"On {names(scene, targets)}: type its damage and save, such as 8d6 fire dex 15."
    if draft.is_area:
        return "Click everyone who is caught, or their group in the roster. Or type their names last, with commas."
    if draft.move:
        return f"{shortened(draft.move.name, 30)}: click or name the target, or press Down and Enter.\n{_bent(draft)}"
    if text and not targets:
        return "Click whom it is for or add their name, and press Enter."
    if draft.occasion == "legendary":
        return f"The turn is over. Click a legendary action, or press Enter to pass.\n{_bent(draft)}"
    actor = draft.actor(scene)
    if any(scene.sheet(who).status != "dead" for who in targets):
        lines = [f"Type a total onto {names(scene, targets)}: 9 is damage, +9 heals."]
        if not plain_list:
            lines.append(
                "8d6 fire dex 15 is an area." if targets[1:] else "18 9 slashing is a roll to hit and its damage."
            )
    elif plain_list:
        lines = ["Click someone to give damage, healing or a condition."]
    else:
        lines = ["Click an action and then its target.", "Or type a name and what was called out, as in orc 18 9."]
    if actor is not None and (unable := next(why_not_act(scene, actor), None)):
        lines = [unable.message]
    return "\n".join([*filter(None, [_bent(draft) or news]), *lines][:2])
