"""A condition that nearly names something of the rules. The GM may mean a label, so it is only asked."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.commands.fleeing import flight_of
from tracker.commands.roster import Set
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.placement import split_number
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, quoted, respelling

_VERBS = ("condition", "effect")
_FLIGHT = ("fled", "flee", "flees", "escaped", "ran away", "runs away", "run away", "gone")


def as_a_condition(command: Command | str, rules: AnyRuleSet, scene: AnyScene) -> Command | None:
    """The command, if it gives a condition. `scene` is the one that it was carried out in."""
    if parser.verb_of(command) in _VERBS:
        with suppress(Refusal):
            return parser.parse(command, rules, scene) if isinstance(command, str) else command
    return None


def mend_for_a_label(command: Command, rules: AnyRuleSet, scene: AnyScene) -> tuple[str, str, Command | None] | None:
    """The doubt about a condition, with the words and the command that could take its place."""
    typed, ids = getattr(command, "text", ""), getattr(command, "who", ())
    label = f"{quoted(typed)} is only a label"
    if meant := _respelt(typed, rules, scene):
        return (
            f"{label}, and has no effect. Did you mean {quoted(meant)}?",
            f"Make it {meant}",
            replace(command, text=meant),
        )
    if command.verb != "condition":
        return None
    if fold(typed) in _FLIGHT and (flight := flight_of(rules.verbs, scene, ids)) and not flight.back:
        return f"{label}, so they still fight.", "Flee instead", flight
    name, number = split_number(typed)
    for field in rules.fields.values():
        if field.kind == "number" and field.settable and not field.many and fold(field.label) == fold(name):
            edit = None if number is None else Set(ids, {field.name: number})
            return (
                f"{label}. The rules count the number under {field.label}, on the sheet.",
                f"Set {field.label} instead",
                edit,
            )
    return None


def _respelt(typed: str, rules: AnyRuleSet, scene: AnyScene) -> str | None:
    known = {fold(name): name for name in rules.known_conditions}
    in_use = {fold(condition.text) for each in scene for condition in each.conditions}
    meant = respelling(fold(typed), known) if known and fold(typed) not in in_use.union(known) else None
    return meant and known[meant]
