"""An item in one line."""

from tracker.commands.enlist import combatant_of, head_count, portable_fields
from tracker.library.entries import Item, Preset
from tracker.library.presets import unlabelled
from tracker.model.fields import value_of
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import listing

_APART = " · "
_CREATURE = ("CR {challenge}", "{hp} HP", "AC {ac}", "{size} {type}")
_CREATURE_FIELDS = {"challenge", "hp", "ac", "size", "type"}


def summary_or_fault(rules: AnyRuleSet, item: Item) -> str:
    try:
        return summary(rules, item)
    except Refusal as refusal:
        return refusal.message


def summary(rules: AnyRuleSet, item: Item) -> str:
    """Who is in it, or what sets a combatant apart from the defaults. Raises `Refusal` if the rules cannot use it."""
    if isinstance(item, Preset):
        return f"{item.kind.capitalize()} {unlabelled(item)}"
    if item.kind == "combatant" and item.members[0].fields.keys() >= _CREATURE_FIELDS:
        return _APART.join(_CREATURE).format_map(item.members[0].fields)
    if item.kind != "combatant":
        names = listing((member.name for member in item.members), most=12)
        return f"{item.kind.capitalize()} of {head_count(item.members)}{_APART}{names}"
    from tracker.transfer.spreadsheets.cells import spell_cell

    scene, combatant = Scene(rules, rules.new_encounter()), combatant_of(rules, item.members[0])
    scene.recast([combatant])
    fields, parts = portable_fields(rules), []
    if health := rules.glance(scene, combatant.id).health:
        parts.append(f"{health[0]} HP" if health[0] == health[1] else f"{health[0]}/{health[1]} HP")
    shown = {"name", "team", "group"} | ({"hp", "max_hp"} if health else set())
    for name in sorted(fields, key=lambda name: name not in rules.sheet.__struct_fields__):
        field, value = fields[name], value_of(combatant, name)
        if name not in shown and value != field.default:
            parts.append(field.label if value is True else f"{field.label} {spell_cell(field, value, scene)}")
    return _APART.join(parts) or "Combatant"
