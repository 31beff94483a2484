"""The weapons and features of a dnd5e actor in Foundry. Its files leave the ability and proficiency still to add."""

import html
import re
from typing import NamedTuple

from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.action_prose import Feature
from tracker.transfer.trackers.documents import Loose

_SECTIONS = {
    "action": stat_block.ACTIONS,
    "bonus": stat_block.BONUS_ACTIONS,
    "reaction": stat_block.REACTIONS,
    "legendary": stat_block.LEGENDARY,
}
_MOST_HTML = 50_000


class ActorNumbers(NamedTuple):
    modifiers: dict[str, int]
    proficiency: int
    spellcasting: str
    """The ability's short name."""

    def modifier(self, ability: str) -> int:
        return self.modifiers.get(self.spellcasting if ability in ("spell", "spellcasting") else ability, 0)


def text_of_html(text: str) -> str:
    """Also without Foundry's own marks, such as @UUID[…]{Prone} and [[/r 1d6]]."""
    text = re.sub(r"(?i)</(?:p|div|li|h[1-6]|tr)>|<br ?/?>", "\n", text[:_MOST_HTML])
    text = html.unescape(re.sub(r"<[^<>]*>", "", text))
    text = re.sub(r"(?:[@&]\w{1,20}\[[^\[\]]*\]|\[\[[^\[\]]*\]\])\{([^{}]*)\}", r"\1", text)
    text = re.sub(r"\[\[(?:/\w+ |lookup )?([^\[\]]*)\]\]|[@&]\w{1,20}\[([^\[\]]*)\]", r"\1\2", text)
    return "\n".join(filter(None, (" ".join(line.split()) for line in text.split("\n"))))


def _formula(text: str, numbers: ActorNumbers, modifier: int) -> str:
    """With the actor's numbers in place of @mod and its like, and the fixed parts added up."""
    known = {"mod": modifier, "prof": numbers.proficiency} | {
        f"abilities.{k}.mod": n for k, n in numbers.modifiers.items()
    }
    text = re.sub(r"@([\w.]+)", lambda name: str(known.get(name[1], 0)), re.sub(r"\[[^\]]*\]|\s", "", text[:200]))
    terms = re.findall(r"[+-]?(?:[0-9]{0,3}d[0-9]{1,3}|[0-9]{1,4})", text.replace("+-", "-").replace("--", "+"))
    fixed = sum(int(term) for term in terms if "d" not in term)
    dice = "".join(term if term[0] in "+-" else f"+{term}" for term in terms if "d" in term)
    return (dice + (f"{fixed:+}" if fixed or (terms and not dice) else "")).removeprefix("+")


def _part(part: Loose, numbers: ActorNumbers, modifier: int, added: int = 0) -> str:
    """One term of damage: an object in newer files, and [formula, type] in older ones."""
    if not part.is_object:
        text, kind = [*(each.line for each in part), "", ""][:2]
    elif part["custom"]["enabled"].flag:
        text, kind = part["custom"]["formula"].line, next(iter(part["types"]), Loose()).line
    else:
        dice = f"{part['number'].number or 1}d{part['denomination'].number}" if part["denomination"].number else ""
        text, kind = f"{dice}+{part['bonus'].line}".strip("+"), next(iter(part["types"]), Loose()).line
    formula = _formula(f"{text}{added:+}", numbers, modifier) if text else ""
    return f"{formula} {kind}".strip() if formula and kind not in ("healing", "temphp") else ""


def _attack(item: Loose, activity: Loose, numbers: ActorNumbers) -> list[str]:
    attack, old_kind = activity["attack"] or item["attack"], item["actionType"].line
    ranged = attack["type"]["value"].line == "ranged" or old_kind in ("rwak", "rsak")
    ranged = ranged or (item["type"]["value"].line or item["weaponType"].line).endswith("R")
    finesse = item["properties"]["fin"].flag or any(each.line == "fin" for each in item["properties"])
    ability = attack["ability"].line or item["ability"].line
    if ability:
        modifier = numbers.modifier(ability)
    elif old_kind.endswith("sak") or attack["type"]["classification"].line == "spell":
        modifier = numbers.modifier("spell")
    else:
        modifier = max(map(numbers.modifier, ("str", "dex") if finesse else ("dex",) if ranged else ("str",)))
    magic = item["magicalBonus"].number or 0
    bonus = Loose(_formula((attack["bonus"] or item["attackBonus"]).line, numbers, modifier)).number or 0
    if not attack["flat"].flag:
        bonus += modifier + magic + numbers.proficiency * (item["proficient"].value not in (0, False))
    base = item["damage"]["base"] if activity["damage"]["includeBase"].value is not False else Loose()
    # Foundry adds the modifier to a weapon's own dice, unless the formula has it already.
    added = magic + modifier * bool(
        base["denomination"] and "@mod" not in f"{base['bonus'].line}{base['custom'].value}"
    )
    parts = list(activity["damage"]["parts"] or item["damage"]["parts"])
    terms = [_part(base, numbers, modifier, added)] if base else []
    terms += [_part(part, numbers, modifier, 0 if base or at else magic) for at, part in enumerate(parts)]
    return [f"{bonus:+}", "ranged" * ranged, " + ".join(filter(None, terms))]


def _save(source: Loose, numbers: ActorNumbers, parts: Loose, half: bool) -> list[str]:
    """`source` is a save activity, or in older files the item."""
    save = source["save"]
    ability, method = next(iter(save["ability"]), Loose()).line, (save["dc"]["calculation"] or save["scaling"]).line
    dc = (save["dc"]["formula"] or save["dc"]).number
    if method not in ("", "flat") and (save["dc"].is_object or not dc):
        dc = 8 + numbers.proficiency + numbers.modifier(method)
    damage = " + ".join(filter(None, (_part(part, numbers, 0) for part in parts)))
    return [f"DC {dc} {ability}", damage, "half" * bool(half and damage)] if ability and dc else []


def _clauses(item: Loose, text: str, numbers: ActorNumbers, weapon: bool) -> tuple[str, ...]:
    activities = {each["type"].keyword: each for _, each in reversed(item["activities"].pairs())}
    old_attack = item["actionType"].line.endswith("ak")
    bare_weapon = weapon and not activities and not item["actionType"] and bool(item["damage"])
    attacks = "attack" in activities or old_attack or bare_weapon
    if "save" in activities:
        damage = activities["save"]["damage"]
        save = _save(activities["save"], numbers, damage["parts"], damage["onSave"].line in ("half", ""))
    else:
        parts = Loose([[item["formula"].line]] if attacks else item["damage"]["parts"].value)
        save = _save(item, numbers, parts, "half" in text.lower())
    if not attacks:
        return tuple(filter(None, save))
    then = f"then {', '.join(filter(None, save))}" if save else ""
    return tuple(filter(None, (*_attack(item, activities.get("attack", Loose()), numbers), then)))


def features_of(items: Loose, numbers: ActorNumbers, legendary_resistance: int | None) -> dict[str, list[Feature]]:
    features: dict[str, list[Feature]] = {section: [] for section in stat_block.SECTIONS}
    for each in (each for each in items if each["type"].keyword in ("weapon", "feat")):
        item, name, weapon = each["system", "data"], each["name"].line, each["type"].keyword == "weapon"
        activities = (activity["activation"] for _, activity in item["activities"].pairs())
        activation = item["activation"] or next(filter(None, activities), Loose())
        text = text_of_html(item["description"]["value"].text)
        clauses = _clauses(item, text, numbers, weapon)
        section = _SECTIONS.get(activation["type"].line)
        if section is None:
            acts = weapon or name.lower().startswith("multiattack") or (clauses and not activation["type"])
            section = stat_block.ACTIONS if acts else stat_block.TRAITS
        recovery = (way["formula"] for way in item["uses"]["recovery"] if way["period"].line == "recharge")
        uses = legendary_resistance if name.startswith("Legendary Resistance") else item["uses"]["max"].number
        if recharge := next(recovery, item["recharge"]["value"]).number:
            name += f" (Recharge {recharge})"
        elif uses:
            name += f" ({uses}/Day)"
        if section == stat_block.LEGENDARY and (cost := activation["cost", "value"].number):
            name += f" (Costs {cost} Actions)"
        features[section].append(Feature(name, text, clauses))
    return features
