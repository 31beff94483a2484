"""Finding combatants by what someone typed: a whole name, then a group's name, then a shortening."""

import re

from tracker.model.records import Who
from tracker.scene.scene import AnyScene
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold, listing, quoted


def shortens(text: str, name: str) -> bool:
    """Whether `text` is the start of any word of `name`."""
    return re.search(rf"(?:^| )[^\w\s]*?{re.escape(fold(text))}", fold(name)) is not None


def find_all(scene: AnyScene, text: str, groups: bool = True) -> list[Who]:
    """Whom `text` names. With `groups`, a group or a team stands for its members."""
    wanted = fold(text)
    if not wanted:
        raise Refusal("A name is missing.")
    if found := [each.id for each in scene if fold(each.name) == wanted]:
        return found
    members = [each.id for each in scene if each.group and fold(each.group) == wanted]
    if members and groups:
        return members
    found = members or [each.id for each in scene if shortens(text, each.name)]
    if len(found) > 1:
        raise Refusal(f"{quoted(text)} could be {listing(map(scene.name, found), 'or', most=20)}.")
    if not found and groups:
        found = [each.id for each in scene if each.team and fold(each.team) == wanted]
    if not found:
        raise Refusal(f"Nobody is called {quoted(text)}.")
    return found
