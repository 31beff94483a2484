"""The parts of a 5E stat block that every program has in some form, turned into the d20 sheet's fields."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from tracker.transfer.trackers.action_prose import (
    Feature,
    Usage,
    clauses_of,
    has_unrolled_damage,
    mended_dice,
    plain_prose,
    routine_of,
    usage_of,
)
from tracker.transfer.trackers.creature import Creature

ABILITIES = {name[:3]: name for name in ("strength", "dexterity", "constitution", "intelligence", "wisdom", "charisma")}
SIZES = ("Tiny", "Small", "Medium", "Large", "Huge", "Gargantuan")
TRAITS, ACTIONS, BONUS_ACTIONS, REACTIONS, LEGENDARY = SECTIONS = (
    *("Traits", "Actions", "Bonus actions", "Reactions", "Legendary actions"),
)
PICTURE_NOT_FETCHED = "A picture's address is kept in the notes, and nothing is fetched"

_USUAL_LEGENDARY_ACTIONS = 3
_MOST_FEATURES = 100
_PHYSICAL = r"(?:(?:bludgeoning|piercing|slashing)(?:,? and |, | )?){3}"
_UNLESS_MAGICAL = re.compile(
    rf"{_PHYSICAL}(?:damage )?(?:from )?(?:non[- ]?magical|(?:attacks|weapons) that aren.t magical)[^;,]*"
    rf"|non[- ]?magical {_PHYSICAL}[^;,]*|\bnon-?(?:magical|silvered|adamantine)\b(?= ?(?:[,;]|$))"
)
_SAVE_BONUS = re.compile(r"\b(str|dex|con|int|wis|cha)[a-z]*:? ?([+-]?) ?([0-9]{1,2})", re.I)
_HIT_DICE = re.compile(r"[0-9]{1,3} ?d[0-9]{1,3}(?: ?[+-] ?[0-9]{1,4})?")
_ONE_ATTACK = re.compile(r"\bmakes (?:an?|one) ([\w ]{1,40}?) attack\b")
_OPTION = re.compile(r"([A-Z][\w' -]{2,40})\. (.+)")


def modifier(score: int | None) -> int:
    return ((10 if score is None else score) - 10) // 2


def saves_in(text: str) -> dict[str, int]:
    """From "Dex +6, Con +13"."""
    return {name.lower(): int(sign + digits) for name, sign, digits in _SAVE_BONUS.findall(plain_prose(text))}


def hit_dice_in(text: str) -> str | None:
    found = _HIT_DICE.search(mended_dice(plain_prose(text)))
    return found[0].replace(" ", "") if found else None


def passive_perception_in(text: str) -> int | None:
    found = re.search(r"passive[ _]perception:? ?([0-9]{1,2})", text, re.I)
    return int(found[1]) if found else None


def size_and_type(text: str) -> dict[str, str]:
    """From "Small humanoid (goblinoid), neutral evil"."""
    size, _, rest = text.partition(" ")
    sized = size.capitalize() in SIZES
    kind = re.split(r" ?[(,]", re.sub(r"^or \w+ ", "", rest) if sized else text)[0]
    return {"size": size.capitalize() if sized else "", "type": kind.lower()}


def defenses_in(text: str) -> tuple[list[str], bool]:
    """The damage types and conditions, and whether the text says more than the sheet can hold."""
    if not text:
        return [], False
    text = plain_prose(text).lower().rstrip(".")
    special = [
        "nonsilvered" if "silver" in found else "nonadamantine" if "adamantine" in found else "nonmagical"
        for found in _UNLESS_MAGICAL.findall(text)
    ]
    kinds, unusual = [], False
    for part in _UNLESS_MAGICAL.sub("", text).split(";"):
        items = [item.strip().removesuffix(" damage") for item in re.split(r",|\band\b", part) if item.strip(" -—")]
        # In "bludgeoning and piercing from mundane attacks", the exception covers the whole list.
        excepted = any(re.search(r"(?:bludgeoning|piercing|slashing) \w", item) for item in items)
        for item in items:
            if item.isalpha() and not (excepted and item in ("bludgeoning", "piercing", "slashing")):
                kinds += [item] * (item != "none")
            else:
                unusual = True
    return [*kinds, *special], unusual


class _ReadAction(NamedTuple):
    usage: Usage
    clauses: list[str]
    text: str


def _options(feature: Feature) -> list[Feature]:
    """The breaths of a dragon that has a choice of them, or else nothing."""
    lines = (_OPTION.fullmatch(plain_prose(line)) for line in feature.text.split("\n")[1:20])
    options = [Feature(line[1], line[2]) for line in lines if line and clauses_of(line[2])]
    return options if len(options) > 1 else []


@dataclass
class StatBlock:
    """Filled in by an importer, and then made a `Creature`."""

    stats: dict[str, Any] = field(default_factory=dict)
    defenses: dict[str, str] = field(default_factory=dict)
    """The text for `resist`, `immune` and `vulnerable`."""
    lines: dict[str, str] = field(default_factory=dict)
    """What has no field, such as Languages, by its label."""
    features: dict[str, list[Feature]] = field(default_factory=dict)
    """By their section, one of `SECTIONS`."""
    about: str = ""
    picture: str = ""
    losses: list[str] = field(default_factory=list)

    def creature(self, name: str, **rest: Any) -> Creature:
        stats, lines, losses = dict(self.stats), dict(self.lines), list(self.losses)
        for key, text in self.defenses.items():
            stats[key], unusual = defenses_in(text)
            if unusual:
                lines[key.capitalize()] = text
                losses.append("A defense with an exception is only in the notes")
        features = {section: [each for each in found if each.name] for section, found in self.features.items()}
        actions = list(_actions_in(features))
        stats |= _sheet_of(features, actions, stats.get("legendary"))
        if any(len(found) > _MOST_FEATURES for found in features.values()):
            losses.append(f"Traits and actions past the first {_MOST_FEATURES} of a kind are left out")
        if stats["multiattack"] == []:
            losses.append("A Multiattack without a fixed routine is only in the notes")
        if any(has_unrolled_damage(each.text, each.clauses) for each in actions):
            losses.append("Some of an action's damage, such as what it deals only sometimes, is only in the notes")
        if self.picture and not self.picture.startswith("data:"):
            lines["Picture"] = self.picture
            losses.append(PICTURE_NOT_FETCHED)
        elif self.picture:
            losses.append("A picture within the file is left out")
        paragraphs = ["\n".join(f"{label}: {text}" for label, text in lines.items() if text)]
        for section, found in features.items():
            told = [f"{each.name.rstrip('.')}. {each.text}" for each in found if each.text]
            paragraphs += ["\n".join((section.upper(), *told))] * bool(told)
        description = "\n\n".join(filter(None, (*paragraphs, self.about)))
        return Creature(name, stats, description=description, losses=tuple(losses), **rest)


def _borrowed(feature: Feature, actions: list[Feature]) -> Sequence[str]:
    """The figures of the action that "The dragon makes a tail attack" points to."""
    found = _ONE_ATTACK.search(plain_prose(feature.text))
    named = (each for each in actions[:_MOST_FEATURES] if found and each.name.casefold() == found[1].casefold())
    return next((each.clauses or clauses_of(each.text) for each in named), ())


def _actions_in(features: Mapping[str, list[Feature]]) -> Iterator[_ReadAction]:
    for section in (ACTIONS, BONUS_ACTIONS, REACTIONS, LEGENDARY):
        for feature in features.get(section, [])[:_MOST_FEATURES]:
            usage = usage_of(feature.name)
            if usage.name.lower().startswith(("multiattack", "legendary action")):
                continue
            extras = [f"recharge {usage.recharge}"] * bool(usage.recharge)
            extras += [f"legendary {usage.cost}"] * (section == LEGENDARY)
            options = _options(feature)
            shared = [f"one of {re.sub('[,;()]', '', usage.name)}"] * bool(options and usage.recharge)
            for each in options:
                yield _ReadAction(usage._replace(name=each.name), [*clauses_of(each.text), *extras, *shared], each.text)
            if not options:
                own = feature.clauses or clauses_of(feature.text) or _borrowed(feature, features.get(ACTIONS, []))
                yield _ReadAction(usage, [*own, *extras], feature.text)


def _sheet_of(features: Mapping[str, list[Feature]], read: list[_ReadAction], legendary: int | None) -> dict[str, Any]:
    """The fields that come from traits and actions."""
    actions: dict[str, tuple[Usage, list[str]]] = {}
    for usage, clauses, _ in read:
        name, number = usage.name, 1
        while name.casefold() in actions:
            name = f"{usage.name} {(number := number + 1)}"
        actions[name.casefold()] = usage._replace(name=name), clauses
    traits = features.get(TRAITS, [])[:_MOST_FEATURES]
    usages = {usage.name.casefold(): usage for usage in map(usage_of, (each.name for each in traits))}
    limited = usages | {key: usage for key, (usage, _) in actions.items()}
    attacks = [usage.name for usage, clauses in actions.values() if clauses and clauses[0][0] in "+-"]
    routine = next((each for each in features.get(ACTIONS, []) if each.name.lower().startswith("multiattack")), None)
    others = [usage.name for usage, _ in actions.values()]
    return {
        "actions": [f"{usage.name} ({', '.join(clauses)})" for usage, clauses in actions.values()],
        "multiattack": routine and routine_of(routine.text, attacks, others),
        "traits": [usage.name for usage in usages.values()],
        "counters": [f"{usage.name} {usage.uses}/{usage.uses}" for usage in limited.values() if usage.uses],
        "legendary": legendary or (_USUAL_LEGENDARY_ACTIONS if features.get(LEGENDARY) else None),
        "magic_resistance": "magic resistance" in usages or None,
        "magical_attacks": any("attacks are magical" in each.text for each in traits) or None,
    }
