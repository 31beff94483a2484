"""The window's own words for hiding, revealing and unmasking, which are no verbs of a game."""

from collections.abc import Sequence
from contextlib import suppress

from tracker.commands.roster import Set, title_names
from tracker.commands.secrets import Alias
from tracker.engine.fight import Fight
from tracker.model.records import Who
from tracker.scene.command import Command
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, key_of

_HIDES = {"hide": True, "unhide": False, "reveal": False, "show": False}


def hiding_line(line: str, fight: Fight, scene: AnyScene, selection: Sequence[Who]) -> Command | None:
    """Such as "reveal Lurker", unless the game reads it in its own way. Raises `Refusal` for an unknown name."""
    word, _, names = line.strip().partition(" ")
    if (hidden := _HIDES.get(key_of(word))) is None:
        return None
    if key_of(word) in fight.rules.verbs:
        with suppress(Refusal):
            parser.parse(line, fight.rules, scene)
            return None
    if not names:
        return (
            Set(tuple(selection), {"hidden": hidden}) if selection and key_of(word) not in fight.rules.verbs else None
        )
    wanted = fold(names.strip().strip('"'))
    members = tuple(each.id for each in scene if wanted in map(fold, filter(None, (each.team, each.group))))
    if members and all(fold(each.name) != wanted for each in scene):
        return Set(members, {"hidden": hidden})
    command = parser.parse(f"set {names} hidden={'yes' if hidden else 'no'}", fight.rules, scene)
    if (
        not hidden
        and isinstance(command, Set)
        and all(scene[who].alias and not scene[who].hidden for who in command.who)
    ):
        raise Refusal(f"That is for someone hidden. To show the name behind an alias: unmask {names}")
    return command


def unmasking_line(line: str, fight: Fight, scene: AnyScene) -> Command | None:
    """Such as "unmask Beggar". Raises `Refusal`."""
    word, _, names = line.strip().partition(" ")
    if key_of(word) != "unmask" or "unmask" in fight.rules.verbs or not names:
        return None
    command = parser.parse(f"set {names} alias=none", fight.rules, scene)
    ids = command.who if isinstance(command, Set) else ()
    if not (masked := tuple(who for who in ids if scene[who].alias)):
        raise Refusal(f"Players know {title_names(scene, ids)} by the true name already.")
    return unmasking(masked, fight)


def unmasking(ids: tuple[Who, ...], fight: Fight) -> Alias:
    """Before the fight has begun, players may never have seen the alias."""
    return Alias(ids, None, announce=fight.history.has_exchange)
