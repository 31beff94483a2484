"""Which of a game's fields the grid and the sheet show, and in what order."""

from tracker.model.fields import Field
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.scene import AnyBaseRules

_MOST_GUESSED = 12


def health_field(rules: AnyBaseRules) -> str | None:
    """The field that holds HP, in a game that has them."""
    return next((column.field for column in rules.columns if column.style == "health"), None)


def _settable(rules: AnyRuleSet, names: list[str]) -> list[Field]:
    known = rules.fields
    return [known[name] for name in dict.fromkeys(names) if name in known and known[name].settable]


def main_fields(rules: AnyRuleSet) -> list[Field]:
    """What sets up a combatant. Without the game's own list: the sheet's first fields that outlast a fight."""
    if rules.main_fields:
        return _settable(rules, list(rules.main_fields))
    own = _settable(rules, [*(each.field for each in rules.columns), *rules.sheet.__struct_fields__])
    return [field for field in own if not field.about.fleeting and field.kind != "who"][:_MOST_GUESSED]


def play_fields(rules: AnyRuleSet) -> list[Field]:
    """What the GM reads and changes during a fight."""
    shown = [name for each in rules.columns for name in (each.field, f"max_{each.field}")]
    fields = _settable(rules, [*shown, "notes", *rules.play_fields, "hidden"])
    # Numbers take little room, and so never push the notes out of sight.
    return sorted(fields, key=lambda field: field.kind != "number")


def health_unit(rules: AnyBaseRules) -> str:
    return rules.fields[field].label if (field := health_field(rules)) else "health"


def counts_of(rules: AnyRuleSet) -> tuple[str, ...]:
    """The fields in which gains and losses add up."""
    return (*filter(None, [health_field(rules)]), *rules.reserve_fields)
