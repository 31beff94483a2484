"""A command that nearly names a condition of the rules. The GM may mean a label of their own, so it is only asked."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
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
