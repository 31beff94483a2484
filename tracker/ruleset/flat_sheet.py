"""A combatant as one flat mapping, with the field names of `set`."""

from typing import Any

from tracker.model.fields import value_of
from tracker.model.records import Who
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyScene


def flat_sheet(rules: AnyRuleSet, scene: AnyScene, who: Who) -> dict[str, Any]:
    """Others are named, never given by id."""
    flat = {name: value_of(scene[who], name) for name in rules.fields}
    for name, field in rules.fields.items():
        if field.kind == "who" and flat[name] is not None:
            flat[name] = [scene.name(each) for each in flat[name]] if field.many else scene.name(flat[name])
    return flat | rules.derived_fields(scene, who)
