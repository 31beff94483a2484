"""The bestiary's creatures, written out in prose as 5e-database has them: about 2 kB each."""

import json
from itertools import cycle, islice
from typing import Any

from tracker.games.d20.action_text import Action, ActionParts, Threat
from tracker.library.bestiary import bestiary
from tracker.transfer.trackers.stat_block import ABILITIES

_AS_THEY_ARE = ("size", "type", "xp", "speed", *ABILITIES.values())
_FILLER = (
    "While the {} can see a creature within 30 ft. of it, it has advantage on checks to follow that creature's tracks. "
    "This lasts until the end of its next turn, or until it is incapacitated. It cannot do so in bright sunlight, and "
    "a creature that has shaken it off is safe from it for the next 24 hours."
)


def _damage(threat: Threat) -> str:
    terms = threat.damage.terms if threat.damage else ()
    return " plus ".join(f"7 ({dice}) {kind} damage" for dice, kind in terms) or "no damage"


def _save(threat: Threat) -> str:
    ability = ABILITIES[str(threat.save)].capitalize()
    half = ", or half as much damage on a successful one" * threat.half
    return f"must make a DC {threat.dc} {ability} saving throw, taking {_damage(threat)} on a failed save{half}."


def _action(parts: ActionParts, creature: str) -> dict[str, str]:
    text = _FILLER.format(creature)
    if parts.bonus is not None:
        text = f"Melee Weapon Attack: {parts.bonus:+} to hit, reach 5 ft., one target. Hit: {_damage(parts.threat)}."
        text += f" The target {_save(parts.then)} {_FILLER.format(creature)}" if parts.then else ""
    elif parts.threat.save:
        text = f"Each creature within 30 ft. of the {creature} {_save(parts.threat)} {text}"
    return {"name": parts.name + f" (Recharge {parts.recharge}-6)" * bool(parts.recharge), "desc": text}


def _record(fields: dict[str, Any], number: int) -> dict[str, Any]:
    name, actions = f"{fields['name']} {number}", [Action(each).parts for each in fields.get("actions", ())]
    routine = [{"name": "Multiattack", "desc": f"The {name} makes two attacks."}] * ("multiattack" in fields)
    return {key: fields[key] for key in _AS_THEY_ARE if key in fields} | {
        "name": name,
        "armor_class": fields["ac"],
        "hit_points": fields["hp"],
        "hit_points_roll": fields.get("hit_dice"),
        "challenge_rating": fields["challenge"],
        "proficiencies": [
            {"name": f"Saving Throw: {ability.upper()}", "value": bonus}
            for ability, bonus in fields.get("saves", {}).items()
        ],
        "damage_resistances": fields.get("resist", []),
        "damage_immunities": fields.get("immune", []),
        "senses": {"darkvision": "60 ft.", "passive_perception": fields.get("passive_perception")},
        "languages": "Common, and one other",
        "special_abilities": [{"name": each, "desc": _FILLER.format(name)} for each in fields.get("traits", ())],
        "actions": routine + [_action(each, name) for each in actions if not each.legendary],
        "legendary_actions": [_action(each, name) for each in actions if each.legendary],
    }


def stat_blocks(count: int) -> bytes:
    creatures = islice(cycle(bestiary("d20")), count)
    return json.dumps([_record(each.members[0].fields, place) for place, each in enumerate(creatures, 1)]).encode()
