"""A command that nearly names a condition of the rules or a creature of the bestiary, and the same put right.

The GM may well mean a word of their own, so this is only ever offered.
"""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.roster import Add, Set
from tracker.library.bestiary import has_bestiary
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of, quoted, respelling, shortened

_GIVE_A_CONDITION = ("condition", "effect")
_GIVE_A_NAME = (Add.verb, Set.verb)


class Respelt(NamedTuple):
    doubt: str
    offer: str
    """The words for the button that takes the step back, and makes `command` in its place."""
    command: Command


def respelt(command: Command | str, rules: AnyRuleSet, scene: AnyScene) -> Respelt | None:
    """`scene` is the one in which the command was carried out."""
    typed = command if isinstance(command, str) else ""
    verb = key_of(command.strip().partition(" ")[0]) if isinstance(command, str) else command.verb
    if not (
        (verb in _GIVE_A_CONDITION and rules.known_conditions) or (verb in _GIVE_A_NAME and has_bestiary(rules.id))
    ):
        return None
    with suppress(Refusal):
        command = parser.parse(command, rules, scene) if isinstance(command, str) else command
        if isinstance(command, Set):
            return _renamed(command, scene)
        return _creature(command, typed, scene) if isinstance(command, Add) else _condition(command, rules, scene)
    return None


def _nearly(typed: str, known: list[str]) -> str | None:
    names = {fold(name): name for name in known}
    return None if fold(typed) in names else names.get(respelling(fold(typed), names) or "")


def _condition(command: Command, rules: AnyRuleSet, scene: AnyScene) -> Respelt | None:
    text = getattr(command, "text", "")
    meant = _nearly(text, list(rules.known_conditions))
    if meant is None or any(fold(each.text) == fold(text) for one in scene for each in one.conditions):
        return None
    return _asking(f"{quoted(text)} is only a label, and has no effect.", meant, replace(command, text=meant))


def _asking(fault: str, meant: str, command: Command) -> Respelt:
    return Respelt(f"{fault} Did you mean {quoted(meant)}?", f"Make it {shortened(meant, 20)}", command)


def _creature(add: Add, typed: str, scene: AnyScene) -> Respelt | None:
    from tracker.library.reinforcements import namesakes_of
    from tracker.library.search import short_name
    from tracker.library.typed_creatures import creature_typed, creatures_like, with_creature

    if namesakes_of(scene, add.name) or creature_typed(add, typed, scene):
        return None
    meant = _nearly(add.name, [short_name(each) for each in creatures_like(add, typed, scene)])
    if meant is None:
        return None
    right = with_creature(replace(add, name=meant), meant, scene)
    return _asking(f"{quoted(add.name)} has a blank sheet.", meant, right)


def _renamed(edit: Set, scene: AnyScene) -> Respelt | None:
    """A slip that is mended by retyping the name leaves the sheet blank."""
    if edit.fields.keys() != {"name"} or edit.who[1:] or not scene.rules.glance(scene, edit.who[0]).health_unset:
        return None
    from tracker.library.typed_creatures import with_creature

    name = str(edit.fields["name"])
    blank = Add(name, None, {"team": scene[edit.who[0]].team})
    if (filled := with_creature(blank, name, scene)) is blank:
        return None
    fields = {key: value for key, value in filled.fields.items() if key in scene.rules.fields and key != "team"}
    whole = replace(edit, fields=fields | edit.fields)
    return Respelt(f"{quoted(name)} still has a blank sheet.", "Fill it in", whole)
