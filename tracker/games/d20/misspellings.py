"""Damage types that look like slips. Any word is a type, so "posion" would get past an immunity to poison."""

from collections.abc import Iterable

from msgspec.structs import replace

from tracker.games.d20.action_text import Action, Threat
from tracker.games.d20.conditions import MEANINGS
from tracker.games.d20.damage_text import DAMAGE_TYPES, UNTYPED
from tracker.games.d20.state import Sheet
from tracker.text.sentences import respelling

_DEFENSES = ("resist", "immune", "vulnerable")
# "poisoned" is a condition, and no slip for "poison".
_KNOWN = {UNTYPED, *DAMAGE_TYPES, *map(str.lower, MEANINGS)}


def closest_type(word: str) -> str | None:
    return respelling(word, DAMAGE_TYPES)


def meant_type(word: str, victims: Iterable[Sheet]) -> str | None:
    """None for a word that is right, or that one of the victims has a defense against."""
    theirs = {each for sheet in victims for name in _DEFENSES for each in getattr(sheet, name)}
    return None if word in _KNOWN or word in theirs else closest_type(word)


def misspelt_types(sheet: Sheet) -> dict[str, str]:
    threats = (threat for each in sheet.actions for threat in (each.parts.threat, each.parts.then))
    dealt = (kind for threat in threats if threat and threat.damage for _, kind in threat.damage.terms)
    words = (*dealt, *(word for name in _DEFENSES for word in getattr(sheet, name)))
    return {word: meant for word in words if (meant := meant_type(word, ()))}


def respelt_fields(sheet: Sheet) -> dict[str, list[str]]:
    """Those that hold a misspelt type, put right."""
    meant = misspelt_types(sheet)

    def respelt(threat: Threat) -> Threat:
        return replace(threat, damage=threat.damage.with_types(meant)) if threat.damage else threat

    fields = {name: [meant.get(word, word) for word in getattr(sheet, name)] for name in _DEFENSES}
    fields["actions"] = [
        str(Action.of(replace(parts, threat=respelt(parts.threat), then=parts.then and respelt(parts.then))))
        for parts in (each.parts for each in sheet.actions)
    ]
    return {name: values for name, values in fields.items() if values != list(getattr(sheet, name))}
