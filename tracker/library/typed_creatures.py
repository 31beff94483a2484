"""A name that is typed into the roster, such as "4 gob", taken for a creature of the bestiary."""

from contextlib import suppress

from tracker.commands.roster import Add
from tracker.disk.settings import Settings
from tracker.library.bestiary import ROLL_HP, has_bestiary, with_rolled_hp
from tracker.library.entries import Entry
from tracker.scene import placement
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

_SHORTEST = 3
_NOT_COPIED = ("name", "team", "group")


def _may_be_creature(add: Add, typed: str, scene: AnyScene) -> bool:
    """A name in quotes, a player's character and anyone whose HP are given stay as they were typed."""
    team = placement.find_team(scene, add.fields.get("team"))
    hero = team and team.players and not add.count
    plain = f'"{add.name}"' in typed or hero or add.fields.keys() & {"hp", "max_hp"}
    return not plain and len(add.name) >= _SHORTEST and has_bestiary(scene.rules.id)


def creatures_like(add: Add, typed: str, scene: AnyScene) -> list[Entry]:
    """Those that fit a newcomer's name by name, type or challenge, best first. The GM's copy hides its original."""
    if not _may_be_creature(add, typed, scene):
        return []
    from tracker.library.file import library_file
    from tracker.library.lookup import items_for
    from tracker.library.search import search

    found: dict[str, Entry] = {}
    with suppress(Refusal):
        for item in search(items_for(library_file().read(), scene.rules.id), add.name)[1]:
            if isinstance(item, Entry) and item.kind == "combatant":
                found.setdefault(fold(item.name), item)
    return list(found.values())


def creature_typed(add: Add, typed: str, scene: AnyScene) -> Entry | None:
    """The creature that a newcomer's whole name means, or with a count, its start. The GM's own copy goes first."""
    if not _may_be_creature(add, typed, scene):
        return None
    from tracker.library.file import library_file
    from tracker.library.lookup import entry_named

    with suppress(Refusal):
        entry = entry_named(library_file().read(), scene.rules.id, add.name)
        if entry.kind == "combatant" and (add.count or fold(entry.name) == fold(add.name)):
            return entry
    return None


def with_creature(add: Add, typed: str, scene: AnyScene) -> Add:
    """`add` with the sheet of `creature_typed`, under whatever else was typed."""
    entry = creature_typed(add, typed, scene)
    if entry is None:
        return add
    member = (with_rolled_hp(entry) if Settings().get(ROLL_HP, bool, False) else entry).members[0]
    copied = {name for name, field in scene.rules.fields.items() if field.settable and name not in _NOT_COPIED}
    sheet = {name: value for name, value in member.fields.items() if name in copied}
    # Left open, so that the creature's namesakes in the fight can pass their own on.
    sheet = {name: value for name, value in sheet.items() if value or name not in ("alias", "hidden")}
    return Add(entry.name, add.count, sheet | add.fields)
