"""After every command: settle whether each new text is public or the GM's, and tell the GM what they should know."""

from collections.abc import Callable
from functools import cached_property

from msgspec.structs import replace

from tracker.model.encounter import AnyEncounter
from tracker.scene.disguises import secret_name_matcher
from tracker.scene.gm_texts import (
    SHARED_KINDS,
    GmText,
    disguise_of,
    holds,
    mark,
    retraction,
    shown_strings,
    texts_of,
    with_disguise,
)
from tracker.scene.public_lines import withhold_lines
from tracker.scene.scene import AnyScene
from tracker.scene.secret_notices import (
    changed_texts,
    needs_keeping,
    public_texts,
    same_texts_and_names,
    secret_notices,
)
from tracker.text.name_matching import NameMatcher
from tracker.text.sentences import fold

_IN_LINES = ("condition", "sheet", "table")


def review_secrets(
    scene: AnyScene,
    before: AnyEncounter,
    declared: bool | None = None,
    writes: Callable[[GmText], bool] = lambda text: False,
) -> None:
    """`declared` is whether the command called its text secret, if it said, and `writes` picks out that text."""
    _follow_groups(scene, before)
    as_before = declared is None and same_texts_and_names(scene.rules, before, scene.freeze())
    written = not as_before and _mark_new_texts(scene, before, declared, writes)
    _drop_stale_marks(scene, before)
    if any(line.public for line in scene.log):
        withhold_lines(scene, before, declared)
    if as_before:
        return
    _retract(scene, before)
    notices = secret_notices(scene.rules, before, scene.freeze())
    if declared and written and not any(notice.kind == "kept" for notice in notices):
        scene.say("Players do not see it")
    for notice in notices:
        scene.say(notice.message, detail=REMEDIES[notice.kind])


def _mark_new_texts(
    scene: AnyScene, before: AnyEncounter, declared: bool | None, writes: Callable[[GmText], bool]
) -> bool:
    """Returns whether one of them is the declared text."""
    after = scene.freeze()
    old = {text.place: text for text in changed_texts(scene.rules, before, after)}
    judge, written = _Judge(scene, before), False
    texts = changed_texts(scene.rules, after, before) if declared is None else list(texts_of(scene.rules, after))
    own = list(filter(writes, texts)) if declared else []
    kept = {fold(text.text) for text in own}
    withdrawn = {fold(text.text) for text in own if text.kind == "sheet" and text.place in judge.known_places}
    for text in texts:
        if declared is not None and writes(text):
            secret, written = declared, True
        elif text.kind == "table" and fold(text.text) in withdrawn:
            # Players would go on reading there what has just left a sheet.
            secret = True
        elif text.place in old or (declared is not None and text.place in judge.known_places):
            continue
        else:
            # A sheet's secret words may have come onto the table with it.
            secret = (text.kind == "table" and fold(text.text) in kept) or judge.is_secret(text)
        if secret != text.secret:
            mark(scene, text, secret)
    return written


REMEDIES = {
    "kept": "the command “public” shows it",
    "exposed": "the command “secret” hides it",
    "worded": "the command “secret” hides it",
    "misspelt": "the command “secret” hides it",
    "gap": "the command “renumber” closes the gap",
}


class _Judge:
    """Decides for text that is new in its place, and of which the GM has said nothing."""

    def __init__(self, scene: AnyScene, before: AnyEncounter) -> None:
        self._rules, self._before, self._after = scene.rules, before, scene.freeze()

    @cached_property
    def _earlier(self) -> list[GmText]:
        return list(texts_of(self._rules, self._before))

    @cached_property
    def known_places(self) -> set[object]:
        return {text.place for text in self._earlier}

    @cached_property
    def _shared(self) -> dict[str, bool]:
        """Whoever enters a Zone finds it as secret as it was. The table's word counts before any sheet's."""
        sheets = sorted((text for text in self._earlier if text.kind == "sheet"), key=lambda text: text.secret)
        return {fold(text.text): text.secret for text in (*sheets, *(t for t in self._earlier if t.kind == "table"))}

    @cached_property
    def _already_read(self) -> set[str]:
        return {fold(text.text) for text in public_texts(self._rules, self._before)}

    @cached_property
    def _matcher(self) -> NameMatcher:
        return secret_name_matcher(self._after)

    def is_secret(self, text: GmText) -> bool:
        if text.secret and self._came_marked(text):
            return True
        if text.kind in SHARED_KINDS and fold(text.text) in self._shared:
            return self._shared[fold(text.text)]
        if text.kind in ("team", "group"):
            return needs_keeping(self._after, self._matcher, text)
        return needs_keeping(self._after, self._matcher, text) and fold(text.text) not in self._already_read

    def _came_marked(self, text: GmText) -> bool:
        """Whether the mark came with the text, as from the library, and is not left over from the text before it."""
        old, new = ({team.name for team in each.teams} for each in (self._before, self._after))
        if text.kind == "team":
            return not any(team.secret_name and team.name not in new for team in self._before.teams)
        return text.owner not in old if text.kind == "goal" else text.kind != "title"


def _follow_groups(scene: AnyScene, before: AnyEncounter) -> None:
    """A renamed group keeps its alias, and one that is gone leaves nothing behind."""
    present = {fold(each.group) for each in scene if each.group} if scene.frame.group_disguises else set()
    for old in scene.frame.group_disguises:
        if fold(old.name) in present:
            continue
        scene.frame = with_disguise(scene.frame, replace(old, alias=None, secret_name=False))
        members = (each.id for each in before.combatants if each.group and fold(each.group) == fold(old.name))
        homes = {scene[who].group for who in members if who in scene}
        if len(homes) == 1 and (home := homes.pop()) and all(each.group != home for each in before.combatants):
            new = disguise_of(scene.frame, home)
            scene.frame = with_disguise(scene.frame, replace(new, alias=new.alias or old.alias))


def _drop_stale_marks(scene: AnyScene, before: AnyEncounter) -> None:
    """A mark goes with its text."""

    def still_there(marks: tuple[str, ...], texts: list[str]) -> tuple[str, ...]:
        return tuple(text for text in marks if holds(texts, text))

    cast, frame = before.cast, scene.frame
    for each in scene:
        if each.secret_texts and cast.get(each.id) is not each:
            marks = still_there(each.secret_texts, shown_strings(scene.rules, each.sheet))
            scene.put(replace(each, secret_texts=marks))
    if frame.secret_texts:
        scene.set_frame(secret_texts=still_there(frame.secret_texts, shown_strings(scene.rules, scene.table)))
    if frame.secret_title and not frame.title:
        scene.set_frame(secret_title=False)
    if any(team.secret_goal and not team.goal for team in frame.teams):
        scene.set_frame(teams=tuple(team if team.goal else replace(team, secret_goal=False) for team in frame.teams))


def _retract(scene: AnyScene, before: AnyEncounter) -> None:
    """Text that players could read, and that is now the GM's, goes from the earlier lines too."""
    texts = changed_texts(scene.rules, scene.freeze(), before)
    secret = {text.place for text in texts if text.secret and text.kind in _IN_LINES}
    if any(not text.secret and text.place in secret for text in changed_texts(scene.rules, before, scene.freeze())):
        for words in dict.fromkeys(text.text for text in public_texts(scene.rules, before) if text.place in secret):
            scene.log.append(retraction(words))
