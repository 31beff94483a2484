"""Deciding, as a step is written, which of its public lines would give a secret away."""

import re
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from tracker.model.encounter import AnyEncounter
from tracker.model.log import Figure, LogLine, Part
from tracker.model.records import Who
from tracker.scene.disguises import names_in_sight, public_team_names, secret_name_matcher, secret_names
from tracker.scene.gm_texts import holds
from tracker.scene.scene import AnyScene, mentioned
from tracker.scene.secret_notices import public_texts
from tracker.text.name_matching import whole_words
from tracker.text.patterns import pattern
from tracker.text.sentences import shortened

_QUOTED = pattern(r"“(.*)”|“(.*)", re.DOTALL)


def wording(line: LogLine) -> Iterator[str]:
    """All that players would read of a line, apart from the names that stand as ids."""
    return (part.text if isinstance(part, Figure) else part for part in line.public if not isinstance(part, int))


def split_quote(words: str) -> tuple[str, str]:
    """A rule's own words, and the GM's words that it quotes."""
    found = _QUOTED.search(words)
    return (f"{words[: found.start()]} {words[found.end() :]}", found[1] or found[2] or "") if found else (words, "")


def has_any(words: str, terms: Iterable[str]) -> bool:
    return any(term in words and whole_words(term).search(words) for term in terms)


def withhold_lines(scene: AnyScene, before: AnyEncounter, declared: bool | None) -> None:
    """Make the GM's each line that holds secret text. `declared` is whether the command said that its text is."""
    after = scene.freeze()
    casts = (before.cast, after.cast)
    unvouched = scene.rules.shown_texts is None
    with_conditions = "conditions" in (("conditions",) if unvouched else scene.rules.shown_texts or ())
    everywhere = [*before.secret_texts, *after.secret_texts, *(_secret_words(after) if unvouched else ())]
    for place, line in enumerate(scene.log[:]):
        if not line.public:
            continue
        bearers = [cast[who] for who in mentioned(line.public) for cast in casts if who in cast]
        secret = [*everywhere, *(text for each in bearers for text in each.secret_texts)]
        secret += [state.text for each in bearers for state in each.conditions if state.secret and with_conditions]
        pieces = [split_quote(words) for words in wording(line)]
        if any(has_any(own, secret) or _is_secret_quote(scene, quote, secret, declared) for own, quote in pieces):
            scene.log[place] = replace(line, public=())
        elif unvouched:
            scene.log[place] = replace(line, public=_with_ids(line.public, after))


def without_secret_texts(lines: Iterable[LogLine], present: AnyEncounter) -> Iterator[LogLine]:
    """For lines that were written on an earlier state, whose public text may be the GM's by now."""
    cast = present.cast
    for line in lines:
        secret = [
            *present.secret_texts,
            *(text for who in mentioned(line.public) if who in cast for text in cast[who].secret_texts),
        ]
        yield replace(line, public=()) if any(has_any(words, secret) for words in wording(line)) else line


def _secret_words(encounter: AnyEncounter) -> Iterator[str]:
    """What a plug-in might put in a line unasked: secret names, and those of teams that players know otherwise."""
    known, teams = set(names_in_sight(encounter.combatants)), public_team_names(encounter)
    yield from (name for each in encounter.combatants for name in secret_names(each) if name not in known)
    yield from (team.name for team in encounter.teams if team.name and team.name not in {*teams.values(), *known})
    yield from (team.goal for team in encounter.teams if team.goal and team.secret_goal)
    if encounter.title and encounter.secret_title:
        yield encounter.title


def _is_secret_quote(scene: AnyScene, quote: str, secret: list[str], declared: bool | None) -> bool:
    if not quote or declared is not None:
        return bool(quote and declared)
    if holds(secret, quote):
        return True
    encounter = scene.freeze()
    name = secret_name_matcher(encounter).named_in(quote)
    if name is None or holds([each.text for each in public_texts(scene.rules, encounter)], quote):
        return False
    scene.say(f"“{shortened(quote)}” names {name}, so players do not see that line")
    return True


def _with_ids(parts: tuple[Part, ...], encounter: AnyEncounter) -> tuple[Part, ...]:
    """Turn each name that a plug-in spelled out into an id, so that a later alias or hiding covers it."""
    result: list[Part] = []
    for part in parts:
        if not isinstance(part, str):
            result.append(part)
            continue
        own, mark, quote = part.partition("“")
        ids: dict[str, Who] = {
            e.name: e.id for e in encounter.combatants if e.name in own and not (e.hidden or e.alias)
        }
        names = "|".join(map(re.escape, sorted(ids, key=len, reverse=True)))
        pieces = re.split(rf"(?<!\w)({names})(?!\w)", own) if ids else [own]
        pieces[-1] += mark + quote
        result += [ids[piece] if place % 2 else piece for place, piece in enumerate(pieces) if piece]
    return tuple(result) or parts
