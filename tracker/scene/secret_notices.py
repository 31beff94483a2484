"""What the GM should be told of secrets after a step. The log and the window's notices both come from here."""

from collections.abc import Iterator, Sequence
from itertools import compress, count
from operator import is_not
from typing import Literal, NamedTuple

from msgspec.structs import replace

from tracker.model.encounter import FOES, AnyCombatant, AnyEncounter
from tracker.model.records import Who
from tracker.scene.disguises import (
    names_an_outsider,
    names_in_sight,
    public_team_names,
    secret_name_matcher,
    telling_names,
    true_names_shown,
)
from tracker.scene.gm_texts import GmText, combatant_texts, frame_texts, group_texts, texts_of
from tracker.scene.numbering import gaps, misfits, new_gaps
from tracker.scene.scene import AnyBaseRules
from tracker.text.name_matching import NameMatcher
from tracker.text.secret_mark import has_mark
from tracker.text.sentences import listing, shortened

_OWNED_BY = {"team": "team", "goal": "team", "group": "group"}
_MOST_SPELT = 20
"""Of one step's new texts. Comparing the spelling of a whole import would stall it."""


class SecretNotice(NamedTuple):
    """`kept`: new text was stored as the GM's. `exposed`: public text names someone secret. `gap`: numbers do.

    `worded`: new public text ends in the word "secret", which may have been meant as the flag.
    `misspelt`: new public text has a word that is nearly a secret name.
    `unmasking`: a team's true name has come into sight above someone in disguise.
    `telling`: a name in sight holds a secret one.
    """

    kind: Literal["kept", "exposed", "gap", "worded", "misspelt", "unmasking", "telling"]
    message: str
    text: str
    """The text, or the name that tells or whose numbers have the gap."""
    places: tuple[GmText, ...] = ()


def changed_texts(rules: AnyBaseRules, encounter: AnyEncounter, other: AnyEncounter) -> list[GmText]:
    """The texts of the frame, and of those combatants and groups that differ in the other encounter."""
    changed = _differing(encounter.combatants, other.combatants)
    texts = [*frame_texts(rules, encounter), *(text for each in changed for text in combatant_texts(rules, each))]
    if encounter.group_disguises != other.group_disguises or _cast_differs(encounter, other):
        texts += group_texts(encounter, encounter.combatants)
    return texts


def same_texts_and_names(rules: AnyBaseRules, one: AnyEncounter, other: AnyEncounter) -> bool:
    """True of most steps, which change only numbers."""
    return not _cast_differs(one, other) and changed_texts(rules, one, other) == changed_texts(rules, other, one)


def _differing(ours: Sequence[AnyCombatant], theirs: Sequence[AnyCombatant]) -> list[AnyCombatant]:
    """Those of ours that are not the very same record in theirs. Every step asks several times, so it loops in C."""
    if len(ours) == len(theirs):
        unlike = list(map(is_not, ours, theirs))
        ours, theirs = list(compress(ours, unlike)), list(compress(theirs, unlike))
    known = set(map(id, theirs))
    return [each for each in ours if id(each) not in known]


def secret_notices(rules: AnyBaseRules, before: AnyEncounter, after: AnyEncounter) -> list[SecretNotice]:
    notices = list(_worded(rules, before, after))
    if not any(each.hidden or each.alias for each in after.combatants):
        return notices
    earlier = changed_texts(rules, before, after)
    old, kept = {text.place for text in earlier}, {text.text for text in earlier if text.secret}
    new = [text for text in changed_texts(rules, after, before) if text.place not in old]
    # A Zone that someone leaves stays on the table, and is no new text there.
    new = [text for text in new if not (text.kind == "table" and text.secret and text.text in kept)]
    notices += [*_kept(after, new), *_misspelt(rules, after, new)]
    if _cast_differs(before, after):
        notices += [*_exposed(rules, before, after), *_gaps(before, after), *_misfits(before, after)]
    return notices


def standing_warnings(rules: AnyBaseRules, encounter: AnyEncounter) -> list[SecretNotice]:
    """What gives a secret away as things stand, whichever step brought it about."""
    if not any(each.hidden or each.alias for each in encounter.combatants):
        return []
    nobody = replace(encounter, combatants=())
    numbers = (*_gaps(nobody, encounter), *_misfits(nobody, encounter))
    return [*numbers, *_exposed(rules, nobody, encounter), *_telling(telling_names(encounter.combatants))]


def still_holds(rules: AnyBaseRules, encounter: AnyEncounter, notice: SecretNotice) -> bool:
    if notice.kind == "gap":
        cast = encounter.combatants
        return notice.text in (*(gap.stem for gap in gaps(cast)), *misfits(cast).values())
    if notice.kind == "telling":
        return notice.text in telling_names(encounter.combatants)
    there = not set(notice.places).isdisjoint(texts_of(rules, encounter))
    if not there or notice.kind == "worded":
        return there
    if notice.kind == "unmasking":
        masked = any(each.alias and not each.hidden and each.team == notice.text for each in encounter.combatants)
        return masked and ("team", notice.text) in true_names_shown(encounter)
    matcher = secret_name_matcher(encounter)
    return bool(matcher.named_in(notice.text) or (notice.kind != "exposed" and matcher.misspelt_in(notice.text)))


def _identity(each: AnyCombatant) -> object:
    return each.name, each.alias, each.hidden, each.team, each.group


def _cast_differs(one: AnyEncounter, other: AnyEncounter) -> bool:
    return len(one.combatants) != len(other.combatants) or any(
        _identity(one.combatants[place]) != _identity(other.combatants[place])
        for place in compress(count(), map(is_not, one.combatants, other.combatants))
    )


def _naming_secrets(encounter: AnyEncounter, texts: list[GmText]) -> Iterator[tuple[str, str, tuple[GmText, ...]]]:
    """Each of the texts that names someone secret: the text, that name, and everywhere that it stands."""
    places: dict[str, list[GmText]] = {}
    for text in texts:
        places.setdefault(text.text, []).append(text)
    matcher = secret_name_matcher(encounter) if places else None
    for words, found in places.items():
        if matcher and (name := matcher.named_in(words)):
            yield words, name, tuple(found)


def _kept(after: AnyEncounter, new: list[GmText]) -> Iterator[SecretNotice]:
    for text, name, places in _naming_secrets(after, [each for each in new if each.secret]):
        yield SecretNotice("kept", f"“{shortened(text)}” names {name}, so players do not see it", text, places)


def _misspelt(rules: AnyBaseRules, after: AnyEncounter, new: list[GmText]) -> Iterator[SecretNotice]:
    if not new:
        return
    matcher = secret_name_matcher(after)
    for words, secret in list(dict.fromkeys((each.text, each.secret) for each in new))[:_MOST_SPELT]:
        if matcher.named_in(words) or not (name := matcher.misspelt_in(words)):
            continue
        places = tuple(each for each in new if (each.text, each.secret) == (words, secret))
        told = f"“{shortened(words)}” may be meant to name {name}"
        if secret:
            yield SecretNotice("kept", f"{told}, so players do not see it", words, places)
        elif not set(places).isdisjoint(public_texts(rules, after)):
            yield SecretNotice("misspelt", f"{told}, and players can read it", words, places)


def _worded(rules: AnyBaseRules, before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    found = [text for text in changed_texts(rules, after, before) if text.text.endswith(" secret")]
    if not found:
        return
    old = {text.text for text in texts_of(rules, before)}
    readable = [text for text in public_texts(rules, after) if text in found and text.text not in old]
    for words in dict.fromkeys(text.text for text in readable):
        message = f"Players can read “{shortened(words)}”, since its last word is part of the text"
        yield SecretNotice("worded", message, words, tuple(text for text in readable if text.text == words))


def public_texts(rules: AnyBaseRules, encounter: AnyEncounter) -> list[GmText]:
    """Those that players can read."""
    cast, teams, names = encounter.cast, public_team_names(encounter), true_names_shown(encounter)
    with_shown_goals = {team.name for team in encounter.teams if team.players and team.name in teams}

    def in_sight(text: GmText) -> bool:
        if isinstance(text.owner, int):
            return not cast[text.owner].hidden
        if text.kind in ("team", "group"):
            return (text.kind, text.text) in names
        return text.kind != "goal" or text.owner in with_shown_goals

    return [text for text in texts_of(rules, encounter) if not text.secret and in_sight(text)]


def needs_keeping(encounter: AnyEncounter, secret_names: NameMatcher, text: GmText) -> bool:
    """Whether its own words make a new text the GM's: it ends in "(secret)", or names someone secret."""
    if has_mark(text.text):
        return True
    is_telling = bool(secret_names.named_in(text.text))
    return is_telling and (text.kind not in ("team", "group") or names_an_outsider(encounter, text))


def public_despite_names(rules: AnyBaseRules, encounter: AnyEncounter) -> dict[Who, tuple[str, ...]]:
    """Everyone's public texts that would need keeping. An export lists them, or they would return as the GM's."""
    matcher = secret_name_matcher(encounter)
    texts = (*frame_texts(rules, encounter), *group_texts(encounter, encounter.combatants))
    shared = [text for text in texts if text.kind in _OWNED_BY and needs_keeping(encounter, matcher, text)]
    found = {}
    for each in encounter.combatants:
        own = [
            *(text for text in combatant_texts(rules, each) if needs_keeping(encounter, matcher, text)),
            *(text for text in shared if getattr(each, _OWNED_BY[text.kind]) == (text.owner or text.text)),
        ]
        found[each.id] = tuple(text.text for text in own if not text.secret)
    return found


def _exposed(rules: AnyBaseRules, before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    found = list(_naming_secrets(after, public_texts(rules, after)))
    told = {text for text, _, _ in _naming_secrets(before, public_texts(rules, before))} if found else set()
    for text, name, places in found:
        if text not in told:
            yield SecretNotice("exposed", f"Players can read “{shortened(text)}”, which names {name}", text, places)


def teams_that_unmask(rules: AnyBaseRules, before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    """A team of the disguised goes by a made-up name, until a member without an alias shows the true one."""
    masked = [each for each in after.combatants if each.alias and not each.hidden]
    if not (masked and _cast_differs(before, after)):
        return
    was, now = public_team_names(before), public_team_names(after)
    seen = {each.team for each in before.combatants if each.alias and not each.hidden}
    unaliased = {team.name for team in before.teams if not (team.alias or team.secret_name)} - {FOES}
    for text in frame_texts(rules, after):
        name = text.text
        is_new = text.kind == "team" and name in seen & unaliased and was.get(name) != name == now.get(name)
        if is_new and (aliases := [each.alias for each in masked if each.alias and each.team == name]):
            message = f"Players now see {listing(aliases, most=3)} in the team “{shortened(name)}”"
            yield SecretNotice("unmasking", message, name, (text,))


def names_that_now_tell(before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    """Those that were in sight before the other name became a secret. A newcomer with one joins hidden."""
    if any(each.hidden or each.alias for each in after.combatants) and _cast_differs(before, after):
        harmless = set(names_in_sight(before.combatants)) - telling_names(before.combatants).keys()
        yield from _telling({name: held for name, held in telling_names(after.combatants).items() if name in harmless})


def _telling(names: dict[str, str]) -> Iterator[SecretNotice]:
    for name, held in names.items():
        yield SecretNotice("telling", f"Players see “{shortened(name)}”, which names {held}", name)


def _gaps(before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    for gap, _ in new_gaps(before.combatants, after.combatants):
        seen, secret = (listing((f"{gap.stem} {n}" for n in each), most=3) for each in (gap.seen, gap.betrayed))
        yield SecretNotice("gap", f"Players see {seen}, so the numbering gives away {secret}", gap.stem)


def _misfits(before: AnyEncounter, after: AnyEncounter) -> Iterator[SecretNotice]:
    found, cast = misfits(after.combatants), after.cast
    told = misfits(before.combatants) if found else {}
    for stem in dict.fromkeys(stem for who, stem in found.items() if who not in told):
        names = listing((cast[who].name for who in found if found[who] == stem), most=3)
        message = f"Each other {stem} in sight has a number of its own, so the numbering gives away {names}"
        yield SecretNotice("gap", message, stem)
