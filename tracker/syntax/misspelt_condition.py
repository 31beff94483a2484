"""A command that nearly names a condition or a number of the rules. The GM may mean a label, so it is only asked."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.commands.roster import Set
from tracker.model.fields import Field
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.placement import split_number
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, respelling

_VERBS = ("condition", "effect")


def misspelt_condition(command: Command | str, rules: AnyRuleSet, scene: AnyScene) -> tuple[str, str, Command] | None:
    """What was typed, what may be meant, and the command with that. `scene` is the one that it was carried out in."""
    verb = parser.first_word(command) if isinstance(command, str) else command.verb
    if verb not in _VERBS or not rules.known_conditions:
        return None
    with suppress(Refusal):
        command = parser.parse(command, rules, scene) if isinstance(command, str) else command
        typed, known = getattr(command, "text", ""), {fold(name): name for name in rules.known_conditions}
        in_use = {fold(condition.text) for each in scene for condition in each.conditions}
        if fold(typed) not in in_use.union(known) and (meant := respelling(fold(typed), known)):
            return typed, known[meant], replace(command, text=known[meant])
    return None


def number_meant(command: Command | str, rules: AnyRuleSet, scene: AnyScene) -> tuple[str, Field, Set | None] | None:
    """For a condition such as "cover 2": what was typed, the field of that name, and the edit if it says how much."""
    if (parser.first_word(command) if isinstance(command, str) else command.verb) != "condition":
        return None
    with suppress(Refusal):
        command = parser.parse(command, rules, scene) if isinstance(command, str) else command
        typed, ids = getattr(command, "text", ""), getattr(command, "who", ())
        name, number = split_number(typed)
        for field in rules.fields.values():
            if field.kind == "number" and field.settable and not field.many and fold(field.label) == fold(name):
                return typed, field, None if number is None else Set(ids, {field.name: number})
    return None
