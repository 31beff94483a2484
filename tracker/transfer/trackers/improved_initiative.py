"""Improved Initiative: whole and partial exports of both generations, and bare stat blocks."""

import re
from collections.abc import Iterator

from msgspec.structs import replace

from tracker.model.encounter import Condition
from tracker.text.refusal import Refusal
from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.action_prose import Feature
from tracker.transfer.trackers.creature import (
    Creature,
    Pickable,
    TrackerFile,
    left_out,
    numbered_where_needed,
    require_few,
    round_remarks,
    singly,
)
from tracker.transfer.trackers.documents import Loose, load_json
from tracker.transfer.trackers.stat_block import ABILITIES, StatBlock

_LISTS = "Creatures|PersistentCharacters|PlayerCharacters|SavedEncounters|AutoSavedEncounters|Spells"
_KEY = re.compile(rf"(ImprovedInitiative\.)?({_LISTS})\.(.+)", re.DOTALL)
_FEATURES = {
    "Traits": stat_block.TRAITS,
    "Actions": stat_block.ACTIONS,
    "BonusActions": stat_block.BONUS_ACTIONS,
    "Reactions": stat_block.REACTIONS,
    "LegendaryActions": stat_block.LEGENDARY,
    "MythicActions": stat_block.LEGENDARY,
}
_STAT_BLOCK = ("StatBlock", "Statblock")
_COMBATANTS = ("Combatants", "Creatures")


def _is_stat_block(record: Loose) -> bool:
    return bool(record["Name"] and record["HP", "AC", "Abilities", "InitiativeModifier", "Player", *_STAT_BLOCK])


def _is_encounter(record: Loose) -> bool:
    return any(each[_STAT_BLOCK] for each in record[_COMBATANTS])


def recognizes(document: Loose) -> bool:
    keys = (key for key, _ in document.pairs())
    exported = any(_KEY.fullmatch(key) or key.startswith("ImprovedInitiative.") for key in keys)
    return exported or any(_is_stat_block(each) or _is_encounter(each) for each in document)


def _feature(entry: Loose) -> Feature:
    usage = entry["Usage"].line.strip("()")
    return Feature(f"{entry['Name'].line} ({usage})" if usage else entry["Name"].line, entry["Content"].text)


def _bonuses(entries: Loose) -> str:
    return ", ".join(f"{each['Name'].line} {each['Modifier'].number or 0:+}" for each in entries if each["Name"])


def _creature(block: Loose, name: str = "") -> Creature:
    scores = {full: block["Abilities"][short.capitalize()].number for short, full in ABILITIES.items()}
    extra = block["InitiativeModifier"].number
    read = StatBlock(scores | stat_block.size_and_type(block["Type"].line), picture=block["ImageURL"].line)
    read.stats |= {
        "max_hp": block["HP"].number,
        "hit_dice": stat_block.hit_dice_in(block["HP"]["Notes"].text),
        "ac": block["AC"].number,
        "init_bonus": stat_block.modifier(scores["dexterity"]) + extra if extra else None,
        "saves": stat_block.saves_in(_bonuses(block["Saves"])),
        "speed": block["Speed"].joined,
        "passive_perception": stat_block.passive_perception_in(block["Senses"].joined),
    }
    player = block["Player"].line.casefold() == "player"
    # For a player's character, the program's Challenge holds the level.
    read.stats |= {"level": block["Challenge"].number} if player else {"challenge": block["Challenge"].line}
    read.defenses = {
        "resist": block["DamageResistances"].joined,
        "immune": f"{block['DamageImmunities'].joined}; {block['ConditionImmunities'].joined}".strip("; "),
        "vulnerable": block["DamageVulnerabilities"].joined,
    }
    read.lines = {
        "Armor": block["AC"]["Notes"].line.strip("()"),
        "Skills": _bonuses(block["Skills"]),
        **{label: block[label].joined for label in ("Senses", "Languages", "Source")},
    }
    for key, section in _FEATURES.items():
        read.features.setdefault(section, []).extend(map(_feature, block[key]))
    read.about = block["Description"].text
    if block["InitiativeAdvantage"].flag or block["InitiativeSpecialRoll"].line:
        read.losses.append("A special initiative roll, such as one with advantage, is left out")
    return read.creature(name or block["Name"].line, side="player" if player else "foe")


def _character(record: Loose) -> Creature:
    if not record[_STAT_BLOCK]:
        return replace(_creature(record), side="player")
    block = record[_STAT_BLOCK]
    creature = _creature(block, record["Name"].line)
    stats = creature.stats | {"hp": record["CurrentHP"].number}
    # A companion or a recurring villain is persistent too, and says so.
    side = "foe" if block["Player"].line.casefold() == "npc" else "player"
    return replace(creature, stats=stats, side=side, notes=record["Notes"].text)


def _condition(tag: Loose) -> Condition:
    rounds = tag["DurationRemaining"].number or 0
    return Condition(tag.line or tag["Text"].line, rounds if rounds > 0 else None, secret=tag["Hidden"].flag)


def _combatant(record: Loose) -> Creature:
    creature = _creature(record[_STAT_BLOCK] or record)
    live = {"max_hp": "MaxHP", "hp": "CurrentHP", "temp_hp": "TemporaryHP", "initiative": "Initiative"}
    stats = creature.stats | {name: n for name, key in live.items() if (n := record[key].number) is not None}
    conditions = tuple(filter(lambda each: each.text, map(_condition, record["Tags"])))
    timed = ("A tag's duration counts whole rounds here",) * any(each.rounds for each in conditions)
    return replace(
        creature,
        stats=stats | {"reaction_used": bool(record["ReactionsSpent"].number) or None},
        side="player" if record["IsPlayerCharacter"].flag else creature.side,
        number=record["IndexLabel"].number or None,
        alias=record["Alias"].line,
        hidden=record["Hidden"].flag,
        conditions=conditions,
        notes=record["CurrentNotes"].text,
        losses=(*creature.losses, *timed),
    )


def _encounter(record: Loose, name: str) -> Pickable:
    records = [each for each in record[_COMBATANTS] if each.is_object]
    require_few(len(records))
    creatures = numbered_where_needed([_combatant(each) for each in records])
    if not any(each.stats.get("initiative") for each in creatures):
        # Before anyone has rolled, the program saves 0 for all.
        creatures = tuple(replace(each, stats=each.stats | {"initiative": None}) for each in creatures)
    active = record["ActiveCombatantId"].line
    place = next((at for at, each in enumerate(records) if active and each["Id"].line == active), None)
    place = record["ActiveCreatureIndex"].number if place is None else place
    whose_turn = creatures[place] if place in range(len(creatures)) and place is not None else None
    remarks = round_remarks(record["RoundCounter"].number, whose_turn)
    remarks += ("The background picture is left out.",) * bool(record["BackgroundImageUrl"])
    return Pickable(record["Name"].line or name, "encounter", creatures, remarks)


def _records(document: Loose) -> Iterator[tuple[str, str, Loose]]:
    """Each record's list, id and contents. Where both generations hold one, the new one counts."""
    found: dict[tuple[str, str], Loose] = {}
    for key, value in document.pairs():
        if (parts := _KEY.fullmatch(key)) and not (parts[1] and (parts[2], parts[3]) in found):
            found[parts[2], parts[3]] = value
    for (kind, record_id), value in found.items():
        if isinstance(value.value, str):
            try:
                value = Loose(load_json(value.value))
            except Refusal:
                value = Loose()
        yield kind, record_id, value


def read(document: Loose) -> TrackerFile:
    records = list(_records(document)) or [
        ("SavedEncounters" if _is_encounter(each) else "PersistentCharacters" if each[_STAT_BLOCK] else "", "", each)
        for each in document
        if each["Name"] or _is_encounter(each)
    ]
    spells = sum(kind == "Spells" for kind, _, _ in records)
    require_few(len(records) - spells)
    encounters: list[Pickable] = []
    creatures: list[Creature] = []
    characters: dict[str, Creature] = {}
    damaged = 0
    for kind, record_id, record in records:
        if not record.is_object:
            damaged += kind != "Spells"
        elif kind.endswith("Encounters"):
            name = "Current fight" if kind.startswith("Auto") else record_id or "Encounter"
            encounters.append(_encounter(record, name))
        elif kind.endswith("Characters"):
            # The program copied its older player characters to the persistent ones, and kept both.
            character = _character(record)
            if kind == "PersistentCharacters" or character.name not in characters:
                characters[character.name] = character
        elif kind != "Spells":
            creatures.append(_creature(record))
    party = [Pickable("Player characters", "party", tuple(characters.values()))] * (len(characters) > 1)
    others = [each for each in encounters if each.creatures]
    pickables = (*others, *(party if others or creatures else ()), *singly(characters.values()), *singly(creatures))
    remarks = left_out(spells, "spell", "since only creatures are read") + left_out(damaged, "record", "as damaged")
    return TrackerFile("Improved Initiative", pickables, remarks)
