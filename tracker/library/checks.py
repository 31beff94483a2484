"""Whether a rule set can use an item of the library."""

from tracker.commands.enlist import combatant_of
from tracker.library.entries import Item, Preset
from tracker.library.presets import preset_fields, preset_value
from tracker.model.fields import conform
from tracker.model.records import MAX_NAME
from tracker.scene.scene import AnyBaseRules
from tracker.text.refusal import Refusal


def check_item(rules: AnyBaseRules, item: Item) -> None:
    """Raises `Refusal` if the rule set could not use it."""
    if not item.name.strip() or len(item.name) > MAX_NAME:
        raise Refusal(f"A name needs from 1 to {MAX_NAME} characters.", "name")
    conform(item)
    if isinstance(item, Preset):
        fields = preset_fields(rules, item.kind)
        if not fields:
            raise Refusal(f"{rules.title} has no {item.kind}.")
        preset_value(rules, fields[0], item.text)
        return
    if item.kind == "combatant" and len(item.members) > 1:
        raise Refusal("A combatant has one member; several are a group.")
    for member in item.members:
        conform(combatant_of(rules, member).sheet)
