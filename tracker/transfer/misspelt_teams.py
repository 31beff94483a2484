"""Warning of a new team whose name looks like a slip for another's."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Sequence

from tracker.commands.enlist import Recruit
from tracker.scene.scene import AnyScene
from tracker.text.sentences import closest, fold, quoted

_ALIKE = 0.75
# Comparing every name with every other is slow, and so many teams are no slips.
_MOST_TEAMS = 50


def _stem_and_tag(name: str) -> tuple[str, str]:
    """The tag is what tells "Wave 1" from "Wave 2", or "Team A" from "Team B"."""
    words = "".join(each if each.isalnum() else " " for each in unicodedata.normalize("NFKC", name).casefold()).split()
    tag = words.pop() if words[1:] and (len(words[-1]) <= 2 or not words[-1].strip("ivx")) else ""
    letters = "".join(words)
    return "".join(filter(str.isalpha, letters)), "".join(filter(str.isdigit, letters)) + tag


def meant_team(name: str, known: Collection[str]) -> str | None:
    """The known team that a new one's name looks like a slip for."""
    if len(known) >= _MOST_TEAMS:
        return None
    # Half a word, as when Enter is pressed before the list of teams has completed it.
    begun = [
        each for each in known if fold(each).startswith(fold(name)) and fold(each)[len(fold(name)) :][:1].isalpha()
    ]
    if len(begun) == 1:
        return begun[0]
    stem, tag = _stem_and_tag(name)
    others = {found[0]: other for other in known if (found := _stem_and_tag(other))[1] == tag}
    return others[meant] if stem and (meant := closest(stem, others, _ALIKE)) else None


def team_remarks(scene: AnyScene, recruits: Sequence[Recruit]) -> Iterator[str]:
    """Of two spellings, the encounter's own counts as meant, or else the more common."""
    known = {fold(team.name): team.name for team in scene.frame.teams if team.name}
    named = Counter(name for each in recruits if isinstance(name := each.fields.get("team"), str))
    for name, _ in named.most_common():
        if fold(name) in known:
            continue
        if meant := meant_team(name, known.values()):
            yield f"Warning: {quoted(name)} would be a new team. Did you mean {quoted(meant)}?"
        known[fold(name)] = name
