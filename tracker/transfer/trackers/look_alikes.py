"""Other lists' creatures in 5e-database's shape: 5etools, Fantasy Statblocks, and those with HTML for actions."""

import re
from typing import Any

from tracker.transfer.trackers import stat_block
from tracker.transfer.trackers.documents import Loose
from tracker.transfer.trackers.foundry_items import text_of_html
from tracker.transfer.trackers.stat_block import ABILITIES
from tracker.transfer.trackers.stat_block_text import features_in

_OTHER_KEYS = {
    "special_abilities": ("traits", "trait", "Traits"),
    "actions": ("action", "Actions"),
    "bonus_actions": ("bonus", "Bonus Actions"),
    "reactions": ("reaction", "Reactions"),
    "legendary_actions": ("legendary", "Legendary Actions"),
    "damage_resistances": ("resist", "Damage Resistances"),
    "damage_immunities": ("immune", "Damage Immunities"),
    "damage_vulnerabilities": ("vulnerable", "Damage Vulnerabilities"),
    "condition_immunities": ("conditionImmune", "Condition Immunities"),
    "speed": ("Speed",),
    "senses": ("Senses",),
    "skills": ("skill", "Skills"),
    "languages": ("Languages",),
}
_FEATURE_KEYS = tuple(_OTHER_KEYS)[:5]
_DEFENSE_KEYS = tuple(_OTHER_KEYS)[5:9]
_SIZES = {size[0]: size for size in stat_block.SIZES}
_TAG = re.compile(r"\{@(\w{1,20}) ?([^{}|]*)(?:\|[^{}]*)?\}")
_FIXED_TAGS = {"h": "Hit: ", "actSaveFail": "Failure:", "actSaveSuccess": "Success:"}


def _tag_in_words(tag: re.Match[str]) -> str:
    kind, text = tag.groups()
    if kind in ("atk", "atkr"):
        reach = " or ".join(word for word in ("Melee", "Ranged") if word[0].lower() in text)
        return f"{reach} Attack{' Roll' * (kind == 'atkr')}:"
    return {
        "hit": text if text.startswith(("+", "-")) else f"+{text}",
        "dc": f"DC {text}",
        "recharge": f"(Recharge {text or 6})",
        "actSave": f"{ABILITIES.get(text, text).capitalize()} Saving Throw:",
        **_FIXED_TAGS,
    }.get(kind, text)


def _prose(entries: Loose) -> str:
    """5etools nests its paragraphs in lists and objects, and marks figures as in {@hit 4}."""
    lines = (
        f"{each['name'].line.rstrip('.')}. {_prose(each['entries', 'entry', 'items'])}".removeprefix(". ")
        if each.is_object
        else each.text
        for each in entries
    )
    return _TAG.sub(_tag_in_words, "\n".join(lines))


def _features(value: Loose) -> list[Any]:
    if value.text:
        sections, _ = features_in(text_of_html(value.text).split("\n"))
        return [{"name": each.name, "desc": each.text} for found in sections.values() for each in found]
    return [
        {"name": _prose(each["name"]), "desc": _prose(each["entries"])} if each["entries"] else each.value
        for each in value
    ]


def _defenses(value: Loose) -> str:
    """5etools gives an exception as {"resist": [...], "note": "from nonmagical attacks"}."""
    parts = (
        f"; {each['resist', 'immune', 'vulnerable', 'special'].joined} {each['note'].line};"
        if each["note", "special"]
        else f"{each.joined or each['resist', 'immune', 'vulnerable'].joined},"
        for each in value
    )
    return " ".join(parts).strip(",; ")


def _saves(value: Loose) -> dict[str, int]:
    """From "Dex +5", {"dex": "+5"} or [{"dexterity": 5}]."""
    pairs = (f"{name} {bonus.line}" for each in value for name, bonus in each.pairs())
    return stat_block.saves_in(value.line or ", ".join(pairs))


def in_database_shape(record: Loose) -> Loose:
    found = {key: record[key, *others] for key, others in _OTHER_KEYS.items()}
    plain = {key: value.value for key, value in found.items()}
    plain |= {key: _features(found[key]) for key in _FEATURE_KEYS}
    plain |= {key: _defenses(found[key]) for key in _DEFENSE_KEYS}
    plain |= {full: score.value for full, score in zip(ABILITIES.values(), record["stats"], strict=False)}
    saves = _saves(record["saves", "save", "Saving Throws"])
    plain |= {f"{ABILITIES[short]}_save": bonus for short, bonus in saves.items()}
    kind, size = stat_block.size_and_type(record["meta"].line), next(iter(record["size"]), Loose()).line
    plain |= {
        "size": _SIZES.get(size, size) or kind["size"],
        "type": record["type"]["type"].line or kind["type"],
        "challenge_rating": record["cr"]["cr"].value,
        "hit_points_roll": record["hp"]["formula"].value,
    }
    return Loose(record.value | {key: value for key, value in plain.items() if Loose(value)})
