"""The grid's rows and columns, and the text of a cell."""

from dataclasses import dataclass

from tracker.model.fields import Field, value_of
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.ruleset.field_order import main_fields
from tracker.scene.field_text import value_in_words
from tracker.scene.scene import AnyScene

NAME_COLUMN = 1
NO_CHANGES_HERE = "Type the new number here. In the roster, -5 and +3 change it."


@dataclass(frozen=True)
class BlankRow:
    """The last row of a team, in which a newcomer is typed."""

    team: str | None


Row = Who | BlankRow
Cell = tuple[Row, str]
"""A row and a field's name."""


def rows_of(scene: AnyScene) -> list[Row]:
    members: dict[str | None, list[Row]] = {team.name: [] for team in scene.frame.teams} or {None: []}
    for each in scene:
        members[each.team].append(each.id)
    return [row for team, ids in members.items() for row in (*ids, BlankRow(team))]


def columns_of(rules: AnyRuleSet) -> list[Field]:
    """The team stands before the name, so that Tab never has to pass it."""
    names = ("team", "name", *(field.name for field in main_fields(rules)), "hidden", "alias", "group", "notes")
    return [rules.fields[name] for name in dict.fromkeys(names)]


def maximum_of(scene: AnyScene, field: Field) -> Field | None:
    """Max HP for HP."""
    return scene.rules.fields.get(f"max_{field.name}") if field.kind == "number" else None


def is_tick(field: Field) -> bool:
    return field.kind == "flag" and not (field.optional or field.many)


def cell_text(scene: AnyScene, row: Row, field: Field) -> str:
    if isinstance(row, BlankRow):
        return (row.team or "") if field.name == "team" else ""
    if field.kind == "number" and field.name in scene.rules.glance(scene, row).unset:
        return ""
    text = value_in_words(field, value_of(scene[row], field.name), scene)
    most = maximum_of(scene, field)
    return f"{text}/{value_of(scene[row], most.name)}" if most and text else text
