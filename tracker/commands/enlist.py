"""Combatants outside any encounter, and the one step in which they join one."""

from collections import Counter
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from functools import cache
from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import replace

from tracker.model.encounter import AnyCombatant, Combatant, Condition, Team
from tracker.model.fields import Field, fields_of, is_core_field, value_of
from tracker.model.records import MAX_COMBATANTS, MAX_NAME, Name, Record, Text, Who, to_plain
from tracker.scene import placement
from tracker.scene.command import WritesText
from tracker.scene.gm_texts import GmText, holds
from tracker.scene.scene import AnyBaseRules, AnyScene, named
from tracker.text.refusal import Refusal
from tracker.text.sentences import counted, fold, key_of

FieldsChange = Callable[[dict[str, Any]], dict[str, Any]]
"""From a newcomer's plain fields to those that they join with."""

_MOST_NAMED = 8
PICTURES = ("image_hash", "alias_image_hash")
_NO_COLUMNS = (*PICTURES, "secret_texts")
"""These follow a combatant into the library, but mean nothing in a spreadsheet."""


class Recruit(Record, frozen=True, omit_defaults=True):
    """Plain values by field, the name among them. With a `count`, that many, numbered and in a group."""

    fields: dict[str, Any]
    count: Annotated[int, Meta(ge=1, le=MAX_COMBATANTS)] | None = None
    character: Name | None = None
    """Who they are in every encounter, where that does not follow from the name."""
    public_texts: tuple[Text, ...] = ()
    """Those of their texts, and their team's and group's, that are public although they name someone secret."""

    @property
    def name(self) -> str:
        return str(self.fields.get("name", ""))


def _points_at_someone(field: Field, seen: frozenset[type] = frozenset()) -> bool:
    nested = isinstance(field.base, type) and issubclass(field.base, Record) and field.base not in seen
    inner = fields_of(field.base).values() if nested else ()
    return field.kind == "who" or any(_points_at_someone(each, seen | {field.base}) for each in inner)


@cache
def portable_fields(rules: AnyBaseRules) -> dict[str, Field]:
    """The fields that mean something in another encounter: all that can be set, and the read-only ones that last."""
    return {
        name: field
        for name, field in rules.fields.items()
        if (field.settable or not field.about.fleeting) and not _points_at_someone(field) and name not in _NO_COLUMNS
    }


def is_timed(rules: AnyBaseRules, combatant: AnyCombatant, condition: Condition) -> bool:
    return condition.rounds is not None or rules.times_condition(combatant.sheet, condition.text)


def recruit_of(rules: AnyBaseRules, combatant: AnyCombatant, also: Collection[str] = ()) -> Recruit:
    """What a combatant takes along to the next fight. `also` names fleeting fields that a house rule makes last."""
    lasting = [name for name, field in portable_fields(rules).items() if not field.about.fleeting or name in also]
    untimed: tuple[Condition, ...] = tuple(
        each for each in combatant.conditions if not is_timed(rules, combatant, each)
    )
    combatant = replace(combatant, conditions=untimed, sheet=rules.between_fights(combatant.sheet))
    lasting += [name for name in _NO_COLUMNS if value_of(combatant, name)]
    return Recruit({name: to_plain(value_of(combatant, name)) for name in lasting})


def combatant_of(rules: AnyBaseRules, recruit: Recruit) -> AnyCombatant:
    """The recruit as `add` would make them, alone in an encounter. Raises `Refusal`."""
    if "name" not in recruit.fields:
        raise Refusal("A name is missing.", "name")
    known = rules.fields
    kept = {name for name in recruit.fields if name in known and not known[name].settable}
    model = _new_combatant(rules, {name: value for name, value in recruit.fields.items() if name not in kept})
    for name in kept:
        if _points_at_someone(known[name]):
            raise Refusal(f"{known[name].label} belongs to another encounter.", name)
        change = {name: known[name].load(recruit.fields[name])}
        core = is_core_field(rules.sheet, name)
        model = replace(model, **change) if core else replace(model, sheet=replace(model.sheet, **change))
    return model


def _new_combatant(rules: AnyBaseRules, given: Mapping[str, Any]) -> AnyCombatant:
    """A record made from plain fields. Its id is a placeholder until it joins an encounter."""
    core, fields = placement.checked_fields(rules, given)
    return Combatant(id=Who(1), sheet=rules.new_sheet(fields), **core)


def _with_number(stem: str, number: int) -> str:
    return f"{stem[: MAX_NAME - len(str(number)) - 1].rstrip()} {number}"


def names_for(scene: AnyScene, recruits: Sequence[Recruit], renumber: bool = False) -> list[list[str]]:
    """What each recruit's combatants will be called. Names that repeat, or are taken, get the next numbers.

    With `renumber`, so does "Thug 2" if the encounter has ever had one.
    """
    present = {fold(each.name) for each in scene}
    asked = Counter(fold(each.name) for each in recruits if each.count is None)

    def is_free(recruit: Recruit) -> bool:
        stem, number = placement.split_number(recruit.name)
        spent = renumber and number is not None and number <= scene.frame.last_numbers.get(fold(stem), -1)
        return not (recruit.count or spent or asked[fold(recruit.name)] > 1 or fold(recruit.name) in present)

    free = [is_free(each) for each in recruits]
    taken = present | {fold(each.name) for each, keeps in zip(recruits, free, strict=True) if keeps}
    last = Counter(scene.frame.last_numbers)
    for stem, number in map(placement.split_number, present):
        last[stem] = max(last[stem], number or 0)

    def numbered(recruit: Recruit) -> str:
        stem, number = (recruit.name, None) if recruit.count else placement.split_number(recruit.name)
        if number is not None and not renumber and fold(recruit.name) not in taken:
            return recruit.name
        # Beside a plain Ann, the next one is Ann 2.
        least = 2 if fold(stem) in taken and not recruit.count else 1
        while True:
            last[fold(stem)] = max(last[fold(stem)] + 1, least)
            if fold(name := _with_number(stem, last[fold(stem)])) not in taken:
                return name

    names: list[list[str]] = []
    for recruit, keeps in zip(recruits, free, strict=True):
        names.append([])
        for _ in range(recruit.count or 1):
            names[-1].append(recruit.name if keeps else numbered(recruit))
            taken.add(fold(names[-1][-1]))
    return names


def head_count(recruits: Sequence[Recruit]) -> int:
    return sum(each.count or 1 for each in recruits)


def add_combatants(scene: AnyScene, given: Mapping[str, Any], count: int | None = None) -> list[Who]:
    """What `add` does. Unlike `Enlist`, it refuses a name that is taken or too long, instead of changing it."""
    if len(scene) + (count or 1) > MAX_COMBATANTS:
        raise Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.", "count")
    model = _new_combatant(scene.rules, given)
    recruit = Recruit({key_of(key): value for key, value in given.items()}, count)
    if count is None:
        placement.require_free_name(scene, model.name)
    else:
        highest = placement.split_number(names_for(scene, [recruit])[0][-1])[1]
        for stem in filter(None, (model.name, model.alias)):
            fields_of(Combatant)["name"].load(f"{stem} {highest}")
    group = model.name if count and "group" not in recruit.fields else model.group
    return [each.id for each in _admit(scene, [recruit], [_placed(scene, model, recruit, group)])]


def _placed(scene: AnyScene, model: AnyCombatant, recruit: Recruit, group: str | None) -> AnyCombatant:
    """The record in `group`. Someone who names a group but no team joins that group's team."""
    follows_group = model.group and "team" not in recruit.fields
    team = placement.home_of_group(scene, model.group or "", None) if follows_group else model.team
    return replace(model, team=team, group=group)


def _admit(
    scene: AnyScene, recruits: Sequence[Recruit], models: Sequence[AnyCombatant], renumber: bool = False
) -> list[AnyCombatant]:
    """Put each recruit's combatants in the roster, with ids, numbered names and the roster's own spellings."""
    groups = {(each.team, fold(each.group)): each.group for each in scene if each.group}
    teams = {team.name and fold(team.name): team.name for team in scene.frame.teams}
    newcomers: list[AnyCombatant] = []
    characters = {each.character for each in scene}
    aliases = {_disguise_key(each.name, each.alias) for each in scene if each.alias}
    for recruit, model, names in zip(recruits, models, names_for(scene, recruits, renumber), strict=True):
        team = teams.setdefault(model.team and fold(model.team), model.team)
        group = model.group and groups.setdefault((team, fold(model.group)), model.group)
        for name in names:
            who, alias = Who(scene.frame.next_id + len(newcomers)), _alias_for(model, name, recruit.count, aliases)
            # A second copy is someone else.
            key = recruit.character if name == recruit.name and recruit.character not in characters else None
            characters.add(key)
            newcomers.append(replace(model, id=who, name=name, alias=alias, team=team, group=group, character=key))
    scene.set_frame(next_id=scene.frame.next_id + len(newcomers))
    for each in newcomers:
        placement.note_number(scene, each.name)
    placement.arrange(scene, [*scene, *newcomers])
    return newcomers


class Enlist(WritesText, frozen=True):
    """Add many combatants as one step: a spreadsheet's, or the library's."""

    verb = "enlist"
    recruits: tuple[Recruit, ...]
    caption: str
    teams: tuple[Team, ...] = ()
    """Settings, for those of their teams that have none yet."""
    renumber: bool = False

    def why_not(self, scene: AnyScene) -> Iterator[Refusal]:
        if not self.recruits:
            yield Refusal("There is nobody to add.")
        if len(scene) + head_count(self.recruits) > MAX_COMBATANTS:
            yield Refusal(f"An encounter holds at most {MAX_COMBATANTS:,} combatants.")

    def run(self, scene: AnyScene) -> None:
        for team in self.teams:
            old = placement.team_for(scene, team.name)
            if old == Team(old.name):
                placement.put_team(scene, old, replace(team, name=old.name))
        models = []
        for recruit in self.recruits:
            model = combatant_of(scene.rules, recruit)
            models.append(_placed(scene, model, recruit, model.group or (model.name if recruit.count else None)))
        newcomers = _admit(scene, self.recruits, models, self.renumber)
        by_team: dict[str | None, list[Who]] = {}
        for each in newcomers:
            by_team.setdefault(each.team, []).append(each.id)
        for name, ids in by_team.items():
            who = named(ids) if len(ids) <= _MOST_NAMED else [ids[0], f" and {counted(len(ids) - 1, 'other')}"]
            scene.say(*who, " joins " if len(ids) == 1 else " join ", name or "the fight")

    def hiding(self) -> "Enlist":
        """With every newcomer hidden."""
        return self.with_newcomers(lambda fields: fields | {"hidden": True})

    def with_newcomers(self, change: FieldsChange) -> "Enlist":
        return replace(self, recruits=tuple(replace(each, fields=change(each.fields)) for each in self.recruits))

    def declared_secret(self, scene: AnyScene) -> bool | None:
        return False if any(each.public_texts for each in self.recruits) else None

    def writes(self, scene: AnyScene, text: GmText) -> bool:
        """What is secret already stays so."""
        return not text.secret and any(holds(each.public_texts, text.text) for each in self.recruits)

    def title(self, scene: AnyScene) -> str:
        return self.caption


def _disguise_key(name: str, alias: str) -> tuple[str, str]:
    return placement.stem_key(name), fold(alias)


def _alias_for(model: AnyCombatant, name: str, count: int | None, taken: set[tuple[str, str]]) -> str | None:
    """An alias takes the number that the name was given, or the next that no namesake has. It joins `taken`."""
    number = placement.split_number(name)[1]
    if model.alias is None or name == model.name or number is None:
        return model.alias
    stem = model.alias if count else placement.split_number(model.alias)[0]
    while _disguise_key(name, alias := _with_number(stem, number)) in taken:
        number += 1
    taken.add(_disguise_key(name, alias))
    return alias
