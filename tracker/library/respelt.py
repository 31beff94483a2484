"""A command that nearly names a condition of the rules or a creature of the bestiary, and the same put right.

The GM may well mean a word of their own, so this is only ever offered.
"""

from contextlib import suppress
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.roster import Add
from tracker.library.bestiary import has_bestiary
from tracker.ruleset.definition import AnyRuleSet
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.sentences import closest, fold, key_of, quoted

_ALIKE = 0.8
_GIVE_A_CONDITION = ("condition", "effect")


class Respelt(NamedTuple):
    doubt: str
    word: str
    command: Command


def respelt(command: Command | str, rules: AnyRuleSet, scene: AnyScene) -> Respelt | None:
    """`scene` is the one in which the command was carried out."""
    typed = command if isinstance(command, str) else ""
    verb = key_of(command.strip().partition(" ")[0]) if isinstance(command, str) else command.verb
    if not ((verb in _GIVE_A_CONDITION and rules.known_conditions) or (verb == Add.verb and has_bestiary(rules.id))):
        return None
    with suppress(Refusal):
        command = parser.parse(command, rules, scene) if isinstance(command, str) else command
        return _creature(command, typed, scene) if isinstance(command, Add) else _condition(command, rules, scene)
    return None


def _nearly(typed: str, known: list[str]) -> str | None:
    names = {fold(name): name for name in known}
    if (word := fold(typed)) in names:
        return None
    # Two swapped letters leave too little of a short word.
    jumbled = (name for name in names if sorted(name) == sorted(word))
    return names.get(next(jumbled, None) or closest(word, names, _ALIKE) or "")


def _condition(command: Command, rules: AnyRuleSet, scene: AnyScene) -> Respelt | None:
    text = getattr(command, "text", "")
    meant = _nearly(text, list(rules.known_conditions))
    if meant is None or any(fold(each.text) == fold(text) for one in scene for each in one.conditions):
        return None
    return Respelt(f"{quoted(text)} is only a label, and has no effect.", meant, replace(command, text=meant))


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
    return Respelt(f"{quoted(add.name)} has a blank sheet.", meant, right)
