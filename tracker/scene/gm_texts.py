"""The GM's own words that players could read: where each stands, and whether it is public or secret."""

from collections.abc import Collection, Iterable, Iterator
from functools import cache
from typing import Any, Literal, NamedTuple

from msgspec import NODEFAULT, Struct, inspect
from msgspec.structs import fields, replace

from tracker.model.encounter import AnyCombatant, AnyEncounter, GroupDisguise
from tracker.model.log import LogLine
from tracker.model.records import Record, Who
from tracker.scene.scene import AnyBaseRules, AnyScene
from tracker.text.sentences import fold, shortened

TextKind = Literal["condition", "sheet", "table", "title", "ending", "goal", "team", "group"]
SHARED_KINDS = ("sheet", "table")
"""The same words, such as a Zone's name, may stand in both."""


class GmText(NamedTuple):
    """One text in one place. `owner` is a combatant's id, a team's name, or None for the encounter."""

    kind: TextKind
    owner: Who | str | None
    text: str
    secret: bool

    @property
    def place(self) -> tuple[TextKind, Who | str | None, str]:
        return self.kind, self.owner, fold(self.text)


def texts_of(rules: AnyBaseRules, encounter: AnyEncounter) -> Iterator[GmText]:
    yield from frame_texts(rules, encounter)
    yield from group_texts(encounter, encounter.combatants)
    for each in encounter.combatants:
        yield from combatant_texts(rules, each)


def public_words(rules: AnyBaseRules, encounter: AnyEncounter) -> set[str]:
    """Every text that is public in some place, folded."""
    return {fold(each.text) for each in texts_of(rules, encounter) if not each.secret}


def frame_texts(rules: AnyBaseRules, encounter: AnyEncounter) -> Iterator[GmText]:
    if encounter.title:
        yield GmText("title", None, encounter.title, encounter.secret_title)
    if encounter.ending and encounter.ending.text:
        yield GmText("ending", None, encounter.ending.text, encounter.ending.secret)
    for team in encounter.teams:
        if team.name:
            yield GmText("team", team.name, team.name, team.secret_name)
        if team.goal:
            yield GmText("goal", team.name, team.goal, team.secret_goal)
    for text in shown_strings(rules, encounter.table):
        yield GmText("table", None, text, holds(encounter.secret_texts, text))


def group_texts(encounter: AnyEncounter, combatants: Iterable[AnyCombatant]) -> Iterator[GmText]:
    for name in dict.fromkeys(each.group for each in combatants if each.group):
        yield GmText("group", None, name, disguise_of(encounter, name).secret_name)


def combatant_texts(rules: AnyBaseRules, combatant: AnyCombatant) -> Iterator[GmText]:
    for condition in combatant.conditions:
        yield GmText("condition", combatant.id, condition.text, condition.secret)
    for text in shown_strings(rules, combatant.sheet):
        yield GmText("sheet", combatant.id, text, holds(combatant.secret_texts, text))


def holds(texts: Collection[str], text: str) -> bool:
    return bool(texts) and fold(text) in map(fold, texts)


def disguise_of(encounter: AnyEncounter, group: str) -> GroupDisguise:
    return next((each for each in encounter.group_disguises if fold(each.name) == fold(group)), GroupDisguise(group))


def with_disguise(encounter: AnyEncounter, disguise: GroupDisguise) -> AnyEncounter:
    others = tuple(each for each in encounter.group_disguises if fold(each.name) != fold(disguise.name))
    return replace(encounter, group_disguises=(*others, disguise) if disguise.alias or disguise.secret_name else others)


def retraction(words: str) -> LogLine:
    """The line that takes these words out of what players read of earlier steps."""
    return LogLine(f"“{shortened(words)}” leaves the player screen", retracts=words)


def mark(scene: AnyScene, text: GmText, secret: bool) -> None:
    """Make one text the GM's, or public."""
    if isinstance(text.owner, int):
        scene.put(marked_combatant(scene[text.owner], text, secret))
    else:
        scene.frame = marked_frame(scene.frame, text, secret)


def marked_combatant(combatant: AnyCombatant, text: GmText, secret: bool) -> AnyCombatant:
    if text.kind == "sheet":
        return replace(combatant, secret_texts=_listed(combatant.secret_texts, text.text, secret))
    conditions = (replace(each, secret=secret) if each.text == text.text else each for each in combatant.conditions)
    return replace(combatant, conditions=tuple(conditions))


def marked_frame(encounter: AnyEncounter, text: GmText, secret: bool) -> AnyEncounter:
    match text.kind:
        case "title":
            return replace(encounter, secret_title=secret)
        case "ending":
            return replace(encounter, ending=encounter.ending and replace(encounter.ending, secret=secret))
        case "table":
            return replace(encounter, secret_texts=_listed(encounter.secret_texts, text.text, secret))
        case "group":
            return with_disguise(encounter, replace(disguise_of(encounter, text.text), secret_name=secret))
    change = {"secret_name" if text.kind == "team" else "secret_goal": secret}
    teams = (replace(team, **change) if team.name == text.owner else team for team in encounter.teams)
    return replace(encounter, teams=tuple(teams))


def _listed(texts: tuple[str, ...], text: str, wanted: bool) -> tuple[str, ...]:
    if holds(texts, text) == wanted:
        return texts
    return (*texts, text) if wanted else tuple(each for each in texts if fold(each) != fold(text))


def shown_strings(rules: AnyBaseRules, record: Record) -> list[str]:
    """The free text of a sheet or a table that players could read."""
    found: list[str] = []
    for name in _shown_fields(rules, type(record)):
        if value := getattr(record, name):
            found += _strings(value)
    return list(filter(str.strip, dict.fromkeys(found))) if found else found


def is_shown_field(rules: AnyBaseRules, name: str) -> bool:
    """Whether it is free text on the sheet that players could read."""
    sheet: type[Struct] = rules.sheet
    return name in _shown_fields(rules, sheet) and name in rules.fields and rules.fields[name].kind in ("name", "text")


@cache
def _shown_fields(rules: AnyBaseRules, record: type[Struct]) -> tuple[str, ...]:
    every = _text_fields(record)
    return every if rules.shown_texts is None else tuple(name for name in rules.shown_texts if name in every)


def _strings(value: Any) -> Iterator[str]:
    if type(value) is str:
        yield value
    elif isinstance(value, Struct):
        for name in _text_fields(type(value)):
            yield from _strings(getattr(value, name))
    elif isinstance(value, tuple | dict):
        for item in value.items() if isinstance(value, dict) else value:
            yield from _strings(item)


def without_texts(rules: AnyBaseRules, record: Record, secret: Collection[str]) -> Any:
    """A sheet or a table as it would be had these texts never been written."""
    return _without(record, secret, _shown_fields(rules, type(record))) if secret else record


def _without(value: Any, secret: Collection[str], names: Iterable[str] | None = None) -> Any:
    """NODEFAULT stands for a value that has to go. A record goes if it cannot do without one."""
    if type(value) is str:
        return NODEFAULT if holds(secret, value) else value
    if isinstance(value, tuple):
        return tuple(kept for item in value if (kept := _without(item, secret)) is not NODEFAULT)
    if isinstance(value, dict):
        pairs = (_without(pair, secret) for pair in value.items())
        return dict(pair for pair in pairs if len(pair) == 2)
    if not isinstance(value, Struct):
        return value
    changes = {}
    for name in _text_fields(type(value)) if names is None else names:
        kept = _without(getattr(value, name), secret)
        changes[name] = _default(type(value), name) if kept is NODEFAULT else kept
    return NODEFAULT if any(each is NODEFAULT for each in changes.values()) else replace(value, **changes)


def _default(record: type[Struct], name: str) -> Any:
    field = next(each for each in fields(record) if each.name == name)
    return field.default if field.default_factory is NODEFAULT else field.default_factory()


@cache
def _text_fields(record: type[Struct]) -> tuple[str, ...]:
    """Choices such as a status are strings too, but not the GM's words."""
    info = inspect.type_info(record)
    assert isinstance(info, inspect.StructType)
    return tuple(field.name for field in info.fields if _may_hold_text(field.type))


def _may_hold_text(kind: object) -> bool:
    if isinstance(kind, inspect.StrType | inspect.StructType):
        return True
    if isinstance(kind, inspect.Type | inspect.Metadata):
        return any(_may_hold_text(getattr(kind, name)) for name in kind.__struct_fields__)
    return isinstance(kind, tuple) and any(map(_may_hold_text, kind))
