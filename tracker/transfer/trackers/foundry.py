"""An actor that Foundry VTT exported. Of any game it gives the name, side and health, and of dnd5e the stat block."""

from tracker.model.encounter import Condition
from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.creature import Allegiance, Creature, TrackerFile, require_few, singly
from tracker.transfer.trackers.documents import Loose
from tracker.transfer.trackers.foundry_items import ActorNumbers, features_of, text_of_html
from tracker.transfer.trackers.stat_block import ABILITIES, StatBlock

_SYSTEM = ("system", "data")
_TOKEN = ("prototypeToken", "token")
_USUAL_HEALTH = ("attributes.hp", "health", "hp")
_SIZES = dict(zip(("tiny", "sm", "med", "lg", "huge", "grg"), stat_block.SIZES, strict=True))
_PHYSICAL = {"bludgeoning", "piercing", "slashing"}
_MOST_DEXTERITY = {"medium": 2, "heavy": 0}


def recognizes(document: Loose) -> bool:
    return any(each["name"] and each[_SYSTEM].is_object and each[*_TOKEN, "items", "type"] for each in document)


def _health(actor: Loose) -> dict[str, int | None]:
    paths = (actor[_TOKEN]["bar1"]["attribute"].line, *_USUAL_HEALTH)
    bar = next(filter(None, (actor[_SYSTEM].at(path) for path in paths)), Loose())
    most = bar["max"].number
    most = most + (bar["tempmax"].number or 0) if most else None
    return {"hp": bar.number if most or bar.number else None, "max_hp": most, "temp_hp": bar["temp"].number}


def _health_by_levels(actor: Loose, constitution: int) -> int | None:
    """A character's file has no maximum, but what each level of each class gave: "max", "avg" or a roll."""
    gains = []
    for item in (each[_SYSTEM] for each in actor["items"] if each["type"].keyword == "class"):
        die = Loose((item["hd"]["denomination"] or item["hitDice"]).line.removeprefix("d")).number or 0
        steps = [*item["advancement"], *(step for _, step in item["advancement"].pairs())]
        taken = next((step["value"] for step in steps if step["type"].line == "HitPoints"), Loose())
        for level in range(1, min(item["levels"].number or 0, 30) + 1):
            gain = taken[str(level)]
            gains.append({"max": die, "avg": die and die // 2 + 1}.get(gain.line, gain.number or 0))
    if not gains or not all(gains):
        return None
    health = actor[_SYSTEM].at("attributes.hp")
    each_level, once = (health["bonuses"][key].number or 0 for key in ("level", "overall"))
    return sum(max(1, gain + constitution) + each_level for gain in gains) + once + (health["tempmax"].number or 0)


def _armor_class(actor: Loose, numbers: ActorNumbers) -> int | None:
    armor = actor[_SYSTEM].at("attributes.ac")
    method, dexterity = armor["calc"].line, numbers.modifiers["dex"]
    if method in ("flat", "natural") or (not method and armor["flat", "value"]):
        return armor["flat", "value"].number
    unarmored = {"mage": 3, "draconic": 3, "unarmoredMonk": numbers.modifiers["wis"]}
    total = 10 + dexterity + (unarmored | {"unarmoredBarb": numbers.modifiers["con"]}).get(method, 0)
    shield = 0
    for item in (each[_SYSTEM] for each in actor["items"] if each[_SYSTEM]["equipped"].flag):
        kind = item["type"]["value"].line or item["armor"]["type"].line
        worth = (item["armor"]["value"].number or 0) + (item["armor"]["magicalBonus"].number or 0)
        if kind == "shield":
            shield = max(shield, worth)
        elif kind in ("light", "medium", "heavy") and worth and method in ("", "default"):
            most = item["armor"]["dex"].number
            most = _MOST_DEXTERITY.get(kind, dexterity) if most is None else most
            total = worth + (0 if kind == "heavy" else min(dexterity, most))
    return total + shield


def _defenses(trait: Loose) -> str:
    kinds, bypasses = [each.line for each in trait["value"]], {each.line for each in trait["bypasses"]}
    rest = trait["custom"].line
    if bypasses and 0 < len(some := _PHYSICAL.intersection(kinds)) < len(_PHYSICAL):
        kinds = [kind for kind in kinds if kind not in some]
        rest = f"{' and '.join(sorted(some))} from ordinary weapons; {rest}"
    elif "physical" in kinds or (bypasses and _PHYSICAL.issubset(kinds)):
        special = "nonsilvered" if "sil" in bypasses else "nonadamantine" if "ada" in bypasses else "nonmagical"
        kinds = [*(kind for kind in kinds if kind not in ("physical", *_PHYSICAL)), special]
    return f"{', '.join(kinds)}; {rest}".strip("; ")


def _fill_in_fifth_edition(read: StatBlock, actor: Loose) -> None:
    system = actor[_SYSTEM]
    details, traits, attributes = system["details"], system["traits"], system["attributes"]
    scores = {short: system["abilities"][short].number for short in ABILITIES}
    classes = (each[_SYSTEM]["levels"].number or 0 for each in actor["items"] if each["type"].keyword == "class")
    level = sum(classes) or details["level"].number
    # The proficiency bonus is 2, and 1 more from each fifth, ninth… level or point of challenge.
    proficiency = 2 + (max(1, details["cr"].number or level or 1) - 1) // 4
    modifiers = {short: stat_block.modifier(score) for short, score in scores.items()}
    numbers = ActorNumbers(modifiers, proficiency, attributes["spellcasting"].line)
    trained = (short for short in ABILITIES if system["abilities"][short]["proficient"].number)
    extra, units = attributes["init"]["bonus"].number, attributes["movement"]["units"].line or "ft"
    speeds = [(way, n) for way, each in attributes["movement"].pairs() if (n := each.number)]
    speeds.sort(key=lambda speed: speed[0] != "walk")
    read.stats |= {ABILITIES[short]: score for short, score in scores.items()} | {
        "ac": _armor_class(actor, numbers),
        "init_bonus": modifiers["dex"] + extra if extra else None,
        "saves": {short: modifiers[short] + proficiency for short in trained},
        "hit_dice": stat_block.hit_dice_in(attributes["hp"]["formula"].text),
        "challenge": details["cr"].line,
        "level": level or None,
        "size": _SIZES.get(traits["size"].line),
        "type": details["type"]["value"].line or details["type"].line,
        "speed": ", ".join(f"{way} {n} {units}.".removeprefix("walk ") for way, n in speeds),
        "legendary": system.at("resources.legact.max").number,
    }
    if read.stats["max_hp"] is None and (most := _health_by_levels(actor, modifiers["con"])):
        read.stats |= {"hp": attributes["hp"].number, "max_hp": most}
    read.defenses = {
        "resist": _defenses(traits["dr"]),
        "immune": f"{_defenses(traits['di'])}; {_defenses(traits['ci'])}".strip("; "),
        "vulnerable": _defenses(traits["dv"]),
    }
    read.features = features_of(actor["items"], numbers, system.at("resources.legres.max").number)
    spells = ", ".join(each["name"].line for each in actor["items"] if each["type"].keyword == "spell")
    read.lines = {"Languages": traits["languages"]["value"].joined, "Spells": spells}
    read.about = text_of_html(details["biography"]["value"].text)
    read.losses += ["Spells are only named in the notes"] * bool(spells)
    if attributes["ac"]["calc"].line == "custom":
        read.losses.append("A formula for AC is left out, so check the AC")


def _creature(actor: Loose) -> Creature:
    read = StatBlock(_health(actor), picture=actor["img"].line)
    origin = actor["_stats"]["exportSource"] or actor["flags"]["exportSource"]
    game = origin["systemId", "system"].line or actor["_stats"]["systemId"].line
    if game == "dnd5e" or (not game and actor[_SYSTEM].at("abilities.dex.value")):
        _fill_in_fifth_edition(read, actor)
    else:
        read.losses.append(f"Only the name, side and health are read from an actor of {game or 'another game'}")
    leaning, character = actor[_TOKEN]["disposition"].number, actor["type"].keyword == "character"
    side: Allegiance = "player" if character and leaning != -1 else "ally" if leaning == 1 else "foe"
    effects = [each for each in actor["effects"] if not each["disabled"].flag]
    statuses = (each["name", "label"].line for each in effects if each["statuses"] or each.at("flags.core.statusId"))
    conditions = tuple(map(Condition, filter(None, statuses)))
    read.losses += ["Active effects that change numbers are left out"] * any(each["changes"] for each in effects)
    return read.creature(actor["name"].line, side=side, conditions=conditions, hidden=actor[_TOKEN]["hidden"].flag)


def read(document: Loose) -> TrackerFile:
    actors = [each for each in document if each.is_object]
    require_few(len(actors))
    return TrackerFile("Foundry", tuple(singly(map(_creature, actors))))
