"""The present as a person may have typed it: put right where the meaning is plain, and refused by name where not."""

import json
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, AnyEncounter, Combatant, Encounter, Team
from tracker.model.fields import Field, field_named, fields_of, references
from tracker.model.questions import Unanswered
from tracker.model.records import MAX_COMBATANTS, Who, to_plain
from tracker.model.validation import check_links, check_records
from tracker.ruleset.definition import AnyRuleSet
from tracker.saves.patches import Plain
from tracker.scene import placement
from tracker.scene.scene import AnyScene, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, quoted

_MAX_ID = 10**12
_PARTS = ("teams", "combatants", "table", "house_rules")
_SPELLINGS: dict[str, tuple[tuple[type, ...], str]] = {
    "list": ((list,), "a list in square brackets"),
    "name": ((str,), "text in double quotes"),
    "text": ((str,), "text in double quotes"),
    "flag": ((bool,), "true or false"),
    "number": ((int, float), "a whole number without quotes"),
    "numbers": ((dict,), 'written like {"Name": 12}'),
}


def read_encounter(rules: AnyRuleSet, plain: Any, known: AnyEncounter) -> AnyEncounter:
    """`known` is what the app last saved, as far as can be told. Raises `Refusal`."""
    with _within("The encounter"):
        given = _by_field(plain, fields_of(Encounter))
        parts = {name: given.pop(name, None) for name in _PARTS}
        settings = _loaded(given, fields_of(Encounter))
        if settings.get("next_id", 1) > _MAX_ID:
            raise Refusal("Next id is far too large.")
        teams, listed = _items(parts["teams"], "Teams"), _items(parts["combatants"], "Combatants")
    if len(listed) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants, not {len(listed):,}.")
    with _within("The table"):
        table = _record(rules.table, parts["table"])
    with _within("The house rules"):
        house_rules = _record(rules.house_rules, parts["house_rules"])
    frame = Encounter(teams=_teams(teams), table=table, house_rules=house_rules, **settings)
    combatants = [_combatant(rules, each, place) for place, each in enumerate(listed, 1)]
    next_id = max(frame.next_id, known.next_id, *(each.id + 1 for each in combatants))
    combatants = _with_ids(combatants, known, next_id)
    next_id = max([next_id, *(each.id + 1 for each in combatants)])
    deleted = _deleted(rules, frame, combatants, known)
    return _normalized(rules, replace(frame, next_id=next_id), combatants, known, deleted)


@contextmanager
def _within(label: str) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        raise Refusal(f"{label}: {refusal.message}", refusal.field) from None
    except ValueError as error:
        # A record's own check of how its fields fit together.
        raise Refusal(f"{label}: {str(error).rstrip('.')}.") from None


def _items(plain: Any, label: str) -> list[Any]:
    if not isinstance(plain, list | None):
        raise Refusal(f"{label} must be a list in square brackets.")
    return plain or []


def _by_field(plain: Any, fields: dict[str, Field]) -> Plain:
    """An object's values under the names of their fields, however those were spelled."""
    if not isinstance(plain, dict | None):
        raise Refusal("It must be an object in curly brackets.")
    given: Plain = {}
    for key, value in (plain or {}).items():
        field = fields.get(key) or field_named(fields, key.strip())
        if field is None:
            raise Refusal(f"There is no field {quoted(key)}.", key)
        if field.name in given:
            raise Refusal(f"{field.label} is given twice.", field.name)
        given[field.name] = value
    return given


def _respelled(field: Field, value: Any) -> Any:
    if not isinstance(value, str):
        return value
    if field.optional and not value.strip():
        return None
    if field.kind == "choice":
        return next((choice for choice in field.choices if key_of(choice) == key_of(value.strip())), value)
    return unicodedata.normalize("NFC", value.strip()) if field.kind == "name" else value


def _loaded(given: Plain, fields: dict[str, Field]) -> Plain:
    values = {}
    for name, value in given.items():
        field = fields[name]
        # Most values are defaults, and checking is slow.
        plainly_default = not field.required and type(value) is type(field.default) and value == field.default
        values[name] = field.default if plainly_default else _load(field, value)
    return values


def _load(field: Field, value: Any) -> Any:
    """A value of the wrong kind is refused in the terms of the file, not of Python."""
    try:
        return field.load(_respelled(field, value))
    except Refusal:
        kinds, spelling = _SPELLINGS.get("list" if field.many else field.kind, ((type(value),), ""))
        if type(value) in kinds:
            raise
        typed = quoted(json.dumps(value, ensure_ascii=False))[1:-1]
        raise Refusal(f"{field.label} must be {spelling}, not {typed}.", field.name) from None


def _record(kind: Any, plain: Any) -> Any:
    fields = fields_of(kind)
    values = _loaded(_by_field(plain, fields), fields)
    for name, field in fields.items():
        if field.required and name not in values:
            raise Refusal(f"{field.label} is missing.", name)
    return kind(**values)


def _teams(listed: list[Any]) -> tuple[Team, ...]:
    teams: dict[str | None, Team] = {}
    for place, plain in enumerate(listed, 1):
        with _within(f"Team {place}"):
            team = _record(Team, {"name": plain} if isinstance(plain, str) else plain)
        if teams.setdefault(team.name and fold(team.name), team) is not team:
            raise Refusal(f"Two teams are called {team.label}.")
    return tuple(teams.values())


def _combatant(rules: AnyRuleSet, plain: Any, place: int) -> AnyCombatant:
    """With the id 0 if it has none. The sheet's fields may also stand beside the name, as `fracas show` puts them."""
    core_fields, sheet_fields = fields_of(Combatant), fields_of(rules.sheet)
    name = plain.get("name") if isinstance(plain, dict) else None
    with _within(quoted(name, 60)[1:-1] if isinstance(name, str) and name.strip() else f"Combatant {place}"):
        given = _by_field(plain, sheet_fields | core_fields)
        sheet = _by_field(given.pop("sheet", None), sheet_fields)
        for key in [key for key in given if key not in core_fields]:
            if key in sheet:
                raise Refusal(f"{sheet_fields[key].label} is given twice.", key)
            sheet[key] = given.pop(key)
        who = given.pop("id", None)
        if who is not None and not (type(who) is int and 0 < who < _MAX_ID):
            raise Refusal(f"The id must be a whole number from 1, or be left out, not {quoted(who)}.", "id")
        if "name" not in given:
            raise Refusal("Name is missing.", "name")
        return Combatant(id=Who(who or 0), sheet=_sheet(rules, sheet), **_loaded(given, core_fields))


def _sheet(rules: AnyRuleSet, given: Plain) -> Any:
    fields = fields_of(rules.sheet)
    values = _loaded(given, fields)
    # The app leaves some fields out at their defaults. A sheet that has all the others is taken as it stands.
    if values.keys() >= to_plain(rules.sheet()).keys():
        return rules.sheet(**values)
    # What is left out follows from the rest, as it does for `add`.
    return replace(rules.new_sheet({name: value for name, value in values.items() if fields[name].settable}), **values)


def _with_ids(combatants: list[AnyCombatant], known: AnyEncounter, next_id: int) -> list[AnyCombatant]:
    """Give ids to those without one, and to copies of someone else's entry."""
    known_ids = {fold(each.name): each.id for each in known.combatants}
    owners: dict[Who, int] = {}
    for place, each in enumerate(combatants):
        if each.id and (each.id not in owners or known_ids.get(fold(each.name)) == each.id):
            owners[each.id] = place
    identified = []
    for place, each in enumerate(combatants):
        who = each.id
        if owners.get(who) != place:
            who = known_ids.get(fold(each.name), who)
            if not who or who in owners:
                who, next_id = Who(next_id), next_id + 1
            owners[who] = place
        copied = each.id and who != each.id
        identified.append(replace(each, id=who, character=None if copied else each.character))
    return identified


def _deleted(
    rules: AnyRuleSet, frame: AnyEncounter, combatants: list[AnyCombatant], known: AnyEncounter
) -> dict[Who, AnyCombatant]:
    """Combatants deleted by hand. One known only by an id gets a placeholder, so that references can be cleared."""
    present = {each.id for each in combatants}
    named = {who for record in (frame.table, *(each.sheet for each in combatants)) for who in references(record)}
    blanks: dict[Who, AnyCombatant] = {
        who: Combatant(id=who, name="Someone", sheet=rules.new_sheet({}))
        for who in named - present
        if 0 < who < frame.next_id
    }
    return blanks | {who: each for who, each in known.cast.items() if who not in present}


def _normalized(
    rules: AnyRuleSet,
    frame: AnyEncounter,
    combatants: list[AnyCombatant],
    known: AnyEncounter,
    deleted: dict[Who, AnyCombatant],
) -> AnyEncounter:
    """Spell teams and groups in one way, stand everyone in the tree's order, and let go of those who were deleted."""
    teams = {team.name and fold(team.name): team.name for team in frame.teams}
    groups: dict[object, str | None] = {}
    for place, each in enumerate(combatants):
        team = teams.setdefault(each.team and fold(each.team), each.team)
        group = groups.setdefault((team, each.group and fold(each.group)), each.group)
        combatants[place] = replace(each, team=team, group=group)
    gone = frozenset(deleted)
    scene = Scene(rules, replace(frame, combatants=(*combatants, *deleted.values())))
    check_links(scene.freeze(), scene, roster_changed=False)
    if gone:
        rules.forget(scene, gone)
    placement.arrange(scene, [each for each in scene if each.id not in gone])
    earlier = known.cast
    if frame.table == known.table:
        for each in combatants:
            if each.id in earlier and each.sheet != earlier[each.id].sheet:
                scene = _with_consequences(scene, each, earlier[each.id].sheet)
    for each in combatants:
        if each.id not in earlier:
            placement.note_number(scene, each.name)
    encounter = scene.freeze()
    check_links(encounter, ())
    check_records(encounter, ())
    return encounter


def _with_consequences(scene: AnyScene, edited: AnyCombatant, old: Any) -> AnyScene:
    """Apply a hand edit as `set` would, so that 0 HP also changes the status. Typed values are kept."""
    fields = fields_of(scene.rules.sheet)
    typed = {name: value for name in fields if (value := getattr(edited.sheet, name)) != getattr(old, name)}
    if not all(fields[name].settable for name in typed):
        return scene
    trial = Scene(scene.rules, scene.freeze())
    trial.update(edited.id, **{name: getattr(old, name) for name in typed})
    try:
        with _within(edited.name):
            scene.rules.edit(trial, edited.id, typed)
    except Unanswered:
        return scene
    trial.update(edited.id, **typed)
    return trial
