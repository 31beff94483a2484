"""What typing into a cell of the roster does: `12` sets a number, `-5`, `+3` and `-2d6` change it."""

import re

from tracker.commands.roster import Damage, Heal, Move, Set
from tracker.commands.settings import SetTeam
from tracker.library.typed_fields import typed_edits
from tracker.model.fields import fields_of
from tracker.model.gm_summary import Column
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene import placement
from tracker.scene.amounts import amount_arguments
from tracker.scene.command import Command
from tracker.scene.field_text import read_cell, read_number
from tracker.scene.scene import AnyScene
from ui.roster.tree import Node


def rename(scene: AnyScene, node: Node, text: str) -> Command:
    name = read_cell(fields_of(SetTeam)["name"] if node.kind == "team" else scene.rules.fields["name"], text, scene)
    if node.kind == "team":
        return SetTeam(node.team, name=name)
    if node.kind == "combatant":
        return Set((node.ids[0],), {"name": name})
    # A filter may be showing only some of them.
    members = tuple(each.id for each in placement.group_members(scene, node.group or "") if each.team == node.team)
    return Move(members, team=node.team, group=name, before=placement.next_after(scene, members[0], members))


def edit_cell(rules: AnyRuleSet, scene: AnyScene, who: Who, column: Column, text: str) -> Command:
    text = text.strip().replace("−", "-")
    field = rules.fields[column.field]
    if field.kind == "number" and text.startswith(("+", "-")):
        direct = rules.verbs.get("damage" if text.startswith("-") else "heal")
        if column.style == "health" and direct and issubclass(direct, Damage | Heal):
            # "-5-3" is two blows, and "-2d6+3" is one of 2d6+3.
            amount = text[1:].replace("-", "+") if re.fullmatch(r"(- *[0-9]+ *)+", text) else text[1:]
            arguments = amount_arguments(direct, "amount", amount) or {"amount": abs(read_number(text, field.label))}
            return direct((who,), **arguments)
        value = (getattr(scene.sheet(who), field.name) or 0) + read_number(text, field.label)
        return Set((who,), {field.name: value if field.meta.ge is None else max(value, int(field.meta.ge))})
    if field.kind == "number" and not (text or field.optional or column.style == "health"):
        text = "0"
    edits, most = typed_edits(field, text, scene), f"max_{field.name}"
    if most in rules.fields and edits.get(field.name) and field.name in rules.glance(scene, who).unset:
        # The first number that is given is no wound.
        edits = {most: edits[field.name]} | edits
    return Set((who,), edits)
