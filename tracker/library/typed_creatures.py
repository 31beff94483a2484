"""A name that is typed into the roster, such as "4 gob", taken for a creature of the bestiary or the library."""

from contextlib import suppress

from msgspec.structs import asdict, replace

from tracker.commands.enlist import PICTURES, Recruit, combatant_of
from tracker.commands.roster import Add
from tracker.disk.settings import Settings
from tracker.library.bestiary import ROLL_HP, has_bestiary, with_rolled_hp
from tracker.library.entries import Entry, Library
from tracker.scene import placement
from tracker.scene.gm_texts import without_texts
from tracker.scene.scene import AnyScene
from tracker.text.plurals import is_plural_of
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

_SHORTEST = 3
_NOT_COPIED = ("name", "team", "group")


def _may_be_creature(add: Add, typed: str, scene: AnyScene) -> bool:
    """A name in quotes, a player's character and anyone whose HP are given stay as they were typed."""
    team = placement.find_team(scene, add.fields.get("team"))
    hero = team and team.players and not add.count
    plain = f'"{add.name}"' in typed or hero or add.fields.keys() & {"hp", "max_hp"}
    if plain or len(add.name) < _SHORTEST:
        return False
    from tracker.library.reinforcements import namesakes_of

    # Without a bestiary, those in the fight are the better model.
    return has_bestiary(scene.rules.id) or not namesakes_of(scene, placement.split_number(add.name)[0])


def _library(scene: AnyScene) -> Library:
    """Where a game has no bestiary, "8 Thug" must not turn into the example Thug. Raises `Refusal`."""
    from tracker.library.file import library_file

    library = library_file().read()
    return library if has_bestiary(scene.rules.id) else Library(tuple(e for e in library.entries if not e.example))


def _is_one_kind(entry: Entry) -> bool:
    """A combatant, or a mob that is called after all its members."""
    stems = {placement.stem_key(each.name) for each in entry.members}
    return entry.kind == "combatant" or (entry.kind == "group" and stems == {fold(entry.name)})


def one_of(entry: Entry) -> Entry:
    """A mob's first member. The count that is typed says how many like it come."""
    return entry if entry.kind == "combatant" else replace(entry, kind="combatant", members=entry.members[:1])


def creatures_like(add: Add, typed: str, scene: AnyScene) -> list[Entry]:
    """Those that fit a newcomer's name by name, type or challenge, best first. The GM's copy hides its original."""
    if not _may_be_creature(add, typed, scene):
        return []
    from tracker.library.lookup import items_for
    from tracker.library.search import search

    found: dict[str, Entry] = {}
    with suppress(Refusal):
        for item in search(items_for(_library(scene), scene.rules.id), add.name, forgiving=True)[1]:
            if isinstance(item, Entry) and _is_one_kind(item):
                found.setdefault(fold(item.name), item)
    return list(found.values())


def creature_typed(add: Add, typed: str, scene: AnyScene) -> Entry | None:
    """The creature that a newcomer's whole name means. With a count its plural does, and in a bestiary its start."""
    if not _may_be_creature(add, typed, scene):
        return None
    from tracker.library.lookup import entry_named
    from tracker.library.search import is_called_in_the_plural, short_name

    with suppress(Refusal):
        entry = entry_named(_library(scene), scene.rules.id, add.name)
        roughly = add.count and (has_bestiary(scene.rules.id) or is_called_in_the_plural(entry, add.name))
        if _is_one_kind(entry) and (roughly or fold(add.name) in (fold(entry.name), fold(short_name(entry)))):
            return entry
    return None


def _secret_fields(member: Recruit, scene: AnyScene) -> list[str]:
    """`add` cannot mark a sheet's text as secret, so it must not get any."""
    if not member.fields.get("secret_texts"):
        return []
    model = combatant_of(scene.rules, member)
    whole, public = asdict(model.sheet), asdict(without_texts(scene.rules, model.sheet, model.secret_texts))
    return [name for name in whole if whole[name] != public[name]]


def with_creature(add: Add, typed: str, scene: AnyScene) -> Add:
    """`add` with the sheet of `creature_typed`, under whatever else was typed."""
    entry = creature_typed(add, typed, scene)
    if entry is None:
        return add
    from tracker.library.search import short_name

    member = (with_rolled_hp(entry) if Settings().get(ROLL_HP, bool, False) else entry).members[0]
    left_out = {*_NOT_COPIED, *_secret_fields(member, scene)}
    copied = {name for name, field in scene.rules.fields.items() if field.settable and name not in left_out}
    sheet = {name: value for name, value in member.fields.items() if name in copied or name in PICTURES}
    # Left open, so that the creature's namesakes in the fight can pass their own on.
    sheet = {name: value for name, value in sheet.items() if value or name not in ("alias", "hidden")}
    if entry.kind == "group" and "alias" in sheet:
        sheet["alias"] = placement.split_number(sheet["alias"])[0]
    if "alias" in add.fields:
        sheet.pop("alias_image_hash", None)
    short = short_name(entry)
    name = short if fold(add.name) == fold(short) or is_plural_of(fold(add.name), fold(short)) else entry.name
    return Add(name, add.count, sheet | add.fields)
