"""The creatures of 5e-database, and of the lists that look like it."""

import re

from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.action_prose import Feature, clauses_of
from tracker.transfer.trackers.creature import Creature, TrackerFile, require_few, singly
from tracker.transfer.trackers.documents import Loose
from tracker.transfer.trackers.look_alikes import in_database_shape
from tracker.transfer.trackers.stat_block import ABILITIES, StatBlock

_HEALTH = ("hit_points", "hp", "Hit Points", "hitPoints")
_ARMOR = ("armor_class", "ac", "Armor Class", "armorClass")
_FEATURES = {
    stat_block.TRAITS: "special_abilities",
    stat_block.ACTIONS: "actions",
    stat_block.BONUS_ACTIONS: "bonus_actions",
    stat_block.REACTIONS: "reactions",
    stat_block.LEGENDARY: "legendary_actions",
}


def _records(document: Loose) -> list[Loose]:
    """A list of creatures, a single one, or a list within an object, as web services send it."""
    listed = (
        document if document[_HEALTH + _ARMOR] else document["results", "monsters", "monster", "creatures"] or document
    )
    return [each for each in listed if each.is_object]


def recognizes(document: Loose) -> bool:
    return any(each["name"] and each[_HEALTH + _ARMOR] for each in _records(document))


def _figures(action: Loose) -> tuple[str, ...]:
    """The action's own data, for one whose text gives no figures."""
    bonus, save = action["attack_bonus"].number, action["dc"]
    terms = (f"{each['damage_dice'].line} {each['damage_type']['index'].line}" for each in action["damage"])
    damage = " + ".join(filter(None, map(str.strip, terms)))
    if not damage and action["damage_dice"]:
        damage = f"{action['damage_dice'].line}{action['damage_bonus'].number or 0:+}"
    # Older files give a bonus of 0 to whatever is no attack.
    if bonus and not save:
        return tuple(filter(None, (f"{bonus:+}", damage)))
    if dc := save["dc_value"].number:
        half = "half" * bool(damage and save["success_type"].line == "half")
        return tuple(filter(None, (f"DC {dc} {save['dc_type']['index', 'name'].line}", damage, half)))
    return ()


def _feature(action: Loose) -> Feature:
    name, usage, text = action["name"].line, action["usage"], action["desc", "description"].text
    if usage["min_value"]:
        name += f" (Recharge {usage['min_value'].number})"
    elif usage["times"]:
        name += f" ({usage['times'].number}/Day)"
    elif usage["rest_types"]:
        name += " (Recharges after a rest)"
    told = tuple(clauses_of(text))
    listed = _figures(action) if len(told) < 2 and action["attack_bonus", "dc"] else ()
    # The text is the more reliable, unless a typo in it has cost the damage.
    return Feature(name, text, listed if not told or (told == listed[:1] and "Hit:" in text) else told)


def _labelled(value: Loose) -> str:
    """From {"walk": "30 ft.", "fly": "60 ft."}, or from the same as text."""
    ordered = sorted(value.pairs(), key=lambda pair: pair[0] != "walk")
    pairs = (
        f"{key.replace('_', ' ')} {each.line or each['number'].line}".removeprefix("walk ").strip()
        for key, each in ordered
    )
    return ", ".join(pairs) or value.joined


def creature_of(record: Loose) -> Creature:
    record = (
        record if record["proficiencies", "special_abilities"] and record["hit_points"] else in_database_shape(record)
    )
    read = StatBlock({full: record[full, short, short.upper()].number for short, full in ABILITIES.items()})
    trained = {
        each["proficiency"]["index"].line or each["name"].line.lower().replace(": ", "-").replace(" ", "-"): bonus
        for each in record["proficiencies"]
        if (bonus := each["value"].number) is not None
    }
    saves = {
        short: trained.get(f"saving-throw-{short}", record[f"{full}_save"].number) for short, full in ABILITIES.items()
    }
    dice = record["hit_points_roll"].text or record["hit_dice"].text or record[_HEALTH].text
    if (hit_dice := stat_block.hit_dice_in(dice)) and hit_dice.replace("d", "").isdigit():
        # Older files give the dice without what Constitution adds to each.
        added = int(hit_dice.partition("d")[0]) * stat_block.modifier(read.stats["constitution"])
        hit_dice += f"{added:+}" if added and not record["hit_points_roll"] and record["hit_dice"] else ""
    read.stats |= {
        "max_hp": record[_HEALTH].number,
        "hit_dice": hit_dice,
        "ac": record[_ARMOR].number,
        "saves": {short: bonus for short, bonus in saves.items() if bonus is not None},
        "challenge": record["challenge_rating", "cr", "Challenge"].line,
        "init_bonus": record["modifier", "initiative_bonus"].number,
        "xp": record["xp"].number,
        "size": record["size"].line.capitalize(),
        "type": record["type"].line.lower(),
        "speed": re.sub(r"([0-9])(?=,|$)", r"\1 ft.", _labelled(record["speed"])),
        "passive_perception": stat_block.passive_perception_in(_labelled(record["senses"])),
    }
    read.defenses = {
        "resist": record["damage_resistances"].joined,
        "immune": f"{record['damage_immunities'].joined}; {record['condition_immunities'].joined}".strip("; "),
        "vulnerable": record["damage_vulnerabilities"].joined,
    }
    skills = (f"{key[6:].replace('-', ' ').title()} {n:+}" for key, n in trained.items() if key.startswith("skill-"))
    read.lines = {
        "Skills": ", ".join(skills) or _labelled(record["skills"]),
        "Senses": _labelled(record["senses"]),
        "Languages": record["languages"].joined,
    }
    read.features = {section: list(map(_feature, record[key])) for section, key in _FEATURES.items()}
    read.losses += ["An ability score that is not given is 10"] * any(
        read.stats[full] is None for full in ABILITIES.values()
    )
    read.losses += ["Spells are left out"] * bool(record["spellcasting", "spells"])
    read.about, read.picture = record["desc"].joined, record["image", "img_main", "img_url"].line
    return read.creature(record["name"].line)


def read(document: Loose) -> TrackerFile:
    records = _records(document)
    require_few(len(records))
    return TrackerFile("5e-database", tuple(singly(map(creature_of, records))))
