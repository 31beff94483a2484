"""The GM's own weapons and armor: where they fit, and giving them to combatants."""

from collections.abc import Sequence
from typing import Any

from msgspec.structs import replace

from tracker.commands.roster import Set
from tracker.library.entries import Preset
from tracker.model.fields import Field
from tracker.model.records import Who, to_plain
from tracker.scene.field_text import read_cell
from tracker.scene.scene import AnyBaseRules, Scene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold


def preset_fields(rules: AnyBaseRules, kind: str) -> list[Field]:
    """Where a preset can go: a weapon fits `melee_weapon` and `ranged_weapon`."""
    return [field for name, field in rules.fields.items() if field.settable and f"_{name}".endswith(f"_{kind}")]


def preset_value(rules: AnyBaseRules, field: Field, text: str) -> Any:
    return to_plain(read_cell(field, text, Scene(rules, rules.new_encounter())))


def labelled(rules: AnyBaseRules, preset: Preset) -> Preset:
    """The preset with its name in its text, if the game's notation has room for one, so that the log tells it."""
    for field in preset_fields(rules, preset.kind)[:1]:
        if field.kind == "notation" and ":" not in preset.text:
            try:
                text = str(preset_value(rules, field, f"{preset.name}:{preset.text}"))
            except Refusal:
                break
            # A name such as "2+2" would be read as part of the weapon.
            if "+" not in preset.name:
                return replace(preset, text=text)
    return preset


def unlabelled(preset: Preset) -> str:
    """A preset's text, without the name that `labelled` put there."""
    label, colon, rest = preset.text.partition(":")
    return rest if colon and fold(label) == fold(preset.name) else preset.text


def applying(rules: AnyBaseRules, preset: Preset, field: Field, ids: Sequence[Who]) -> Set:
    if not ids:
        raise Refusal(f"Select in the roster who gets {preset.name}.")
    return Set(tuple(ids), {field.name: preset_value(rules, field, preset.text)})
