"""The creatures that come with a game: read-only, loaded on first use, and searched beside the GM's library."""

import json
from functools import cache

from msgspec.structs import replace

import resources
from tracker.commands.enlist import Recruit
from tracker.library.entries import Creature, Entry

ROLL_HP = "roll_hp"
"""The setting for whether newcomers with hit dice roll their HP."""


@cache
def has_bestiary(rules_id: str) -> bool:
    return any(path.name == f"{rules_id}.json" for path in resources.path("bestiary").iterdir())


@cache
def bestiary(rules_id: str) -> tuple[Creature, ...]:
    """Empty for a game that has none. The file is a list of plain fields, as `add` takes them."""
    if not has_bestiary(rules_id):
        return ()
    creatures = json.loads(resources.path("bestiary", f"{rules_id}.json").read_bytes())
    return tuple(Creature(rules_id, "combatant", fields["name"], (Recruit(fields),)) for fields in creatures)


def credit() -> str:
    return resources.path("bestiary", "CREDIT.txt").read_text(encoding="utf-8").strip()


def with_rolled_hp(entry: Entry) -> Entry:
    """Each member who has hit dice rolls them on joining. A party keeps its own HP."""
    members = (
        replace(each, fields=each.fields | {"roll_hp": True}) if each.fields.get("hit_dice") else each
        for each in entry.members
    )
    return entry if entry.kind == "party" else replace(entry, members=tuple(members))
