"""New text that would give away what is kept secret somewhere else: on a teammate, or in another encounter."""

from collections.abc import Callable
from typing import NamedTuple

from msgspec.structs import replace

from tracker.commands.roster import GiveCondition
from tracker.engine.fight import Fight
from tracker.library.meant_secrets import unflagged_text
from tracker.scene.command import Command, WritesText
from tracker.scene.scene import AnyScene
from tracker.syntax import parser
from tracker.text.name_matching import NameMatcher
from tracker.text.sentences import fold, shortened


class KeptBack(NamedTuple):
    secret: Command
    public: Command
    why: str


def kept_back(
    command: Command | str, fight: Fight, scene: AnyScene, true_names: Callable[[], NameMatcher] | None
) -> KeptBack | None:
    """Only for text of which the GM has said nothing. `true_names` are a campaign's. Raises `Refusal`."""
    if isinstance(command, str):
        kind = fight.rules.verbs.get(parser.first_word(command))
        if fight.pending or kind is None or not issubclass(kind, WritesText) or "text" not in kind.__struct_fields__:
            return None
        command = parser.parse(command, fight.rules, scene)
    if (text := unflagged_text(command)) is None:
        return None
    why = _secret_on_a_teammate(command, scene) or (true_names and _disguised_elsewhere(text, true_names()))
    told = f"Players do not see “{shortened(text)}”, since {why}."
    return KeptBack(replace(command, secret=True), replace(command, public=True), told) if why else None


def _secret_on_a_teammate(command: Command, scene: AnyScene) -> str:
    """Not once players can read the same condition on anyone."""
    if not isinstance(command, GiveCondition):
        return ""
    held = [(each, own.secret) for each in scene for own in each.conditions if fold(own.text) == fold(command.text)]
    teams = {scene[who].team for who in command.who if who in scene}
    mates = [each.name for each, _ in held if each.team in teams and each.id not in command.who]
    return f"it is secret on {shortened(mates[0])}" if mates and all(secret for _, secret in held) else ""


def _disguised_elsewhere(text: str, true_names: NameMatcher) -> str:
    name = true_names.named_in(text) or true_names.misspelt_in(text)
    return f"{shortened(name)} has an alias in another encounter" if name else ""
