"""What `help` says of the verbs."""

import inspect

from tracker.model.log import LogLine
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.syntax.arguments import arguments, command_named, edits_field, keys
from tracker.text.sentences import key_of


def usage(command: type[Command]) -> str:
    """Such as "condition NAME CONDITION [rounds=N]"."""
    words = [command.verb]
    for field in arguments(command).values():
        if field.name in Command.__struct_fields__:
            continue
        if (field.required and not field.about.keyed) or field.about.positional:
            word = field.label.upper().replace(" ", "-")
        elif field.kind == "flag":
            word = key_of(field.name)
        else:
            hint = "|".join(field.choices) if field.kind == "choice" else {"number": "N", "who": "NAME"}.get(field.kind)
            word = f"{key_of(field.name)}={hint or '…'}"
        words.append(word if field.required else f"[{word}]")
    return " ".join(words + ["[field=value…]"] * bool(edits_field(command)))


def summary(command: type[Command]) -> str:
    """The first paragraph of a command's docstring."""
    return " ".join((inspect.getdoc(command) or "").split("\n\n")[0].split())


def form_summary(command: type[Command]) -> str:
    """Without the order of the dice, which matters only in a typed line."""
    return summary(command).partition(" Dice (rolls=)")[0]


def help_lines(rules: AnyRuleSet, topic: str | None) -> tuple[LogLine, ...]:
    """A line for each verb, or one verb with a line for each of its keys."""
    if topic is None:
        return tuple(LogLine(usage(each), summary(each)) for each in rules.verbs.values())
    command = command_named(rules, topic)
    settable = (field for field in keys(rules, command).values() if field.settable)
    return LogLine(usage(command), summary(command)), *(LogLine(f"  {f.name}", f.about.help) for f in settable)
