"""The first release marked no text as secret: it blanked secret names while it drew the player screen.

So in a file from that release, text that names someone secret becomes the GM's as the file is opened. A file in
which such text is public on purpose has to say so, and `BlankedTexts` tells when. No other file says it, so that the
release can still open them.
"""

from collections.abc import Iterable
from functools import lru_cache

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.encounter import AnyCombatant, AnyEncounter
from tracker.model.history import ChangedRecords, Step
from tracker.model.log import LogLine
from tracker.model.records import Who
from tracker.scene.disguises import names_in_sight, secret_names, true_names_shown
from tracker.scene.gm_texts import (
    GmText,
    combatant_texts,
    frame_texts,
    group_texts,
    marked_combatant,
    marked_frame,
    texts_of,
)
from tracker.scene.public_lines import has_any, split_quote, wording
from tracker.scene.scene import AnyBaseRules
from tracker.text.name_matching import NameMatcher

_LABELS = ("team", "group")


@lru_cache(maxsize=4)
def _matcher(secret: frozenset[str], known: frozenset[str]) -> NameMatcher:
    return NameMatcher(secret, known, any_word=True)


class BlankedTexts:
    """Finds what the release would have blanked. It remembers the steps it has read, so a save reads only new ones."""

    def __init__(self) -> None:
        self._named: tuple[Step, ...] = ()
        self._read: tuple[Step, ...] = ()
        self._names: dict[Who, set[str]] = {}
        self._left_in_secret: set[Who] = set()
        self._texts: set[str] = set()
        self._wordings: set[str] = set()
        self._starts: list[object] = []

    def of(self, fight: Fight) -> tuple[set[str], set[str]]:
        """The public texts, and the wordings of public lines, in the present or the history."""
        history, present, rules = fight.history, fight.encounter, fight.rules
        starts = [each for each in (history.start, history.opening) if each]
        self._note_names(each for encounter in (*starts, present) for each in encounter.combatants)
        for step in _unread(history.steps, self._named):
            self._note_names(step.after.combatants)
            if step.after.order is not None:
                secret = {each.id for each in step.before.combatants if each.hidden or each.alias}
                self._left_in_secret |= secret.difference(step.after.order) if secret else secret
        self._named = history.steps
        if not self._names:
            return set(), set()
        if list(map(id, starts)) != list(map(id, self._starts)):
            self._starts = list(starts)
            for start in starts:
                self._note_texts(texts_of(rules, start))
        for step in _unread(history.steps, self._read):
            self._note_step(rules, step)
        self._read = history.steps
        return self._blanked(rules, present)

    def _note_names(self, combatants: Iterable[AnyCombatant]) -> None:
        for each in combatants:
            if each.hidden or each.alias:
                self._names.setdefault(each.id, set()).update(secret_names(each))

    def _note_texts(self, texts: Iterable[GmText]) -> None:
        self._texts.update(text.text for text in texts if not text.secret and text.kind not in _LABELS)

    def _note_step(self, rules: AnyBaseRules, step: Step) -> None:
        if step.after.frame is not step.before.frame:
            self._note_texts(frame_texts(rules, step.after.frame))
        for each in step.after.combatants:
            self._note_texts(combatant_texts(rules, each))
        for line in step.log:
            self._wordings.update(wording(line))

    def _blanked(self, rules: AnyBaseRules, present: AnyEncounter) -> tuple[set[str], set[str]]:
        known = frozenset(names_in_sight(present.combatants))
        secret = self._left_in_secret.difference(present.cast)
        secret |= {each.id for each in present.combatants if each.hidden or each.alias}
        names = frozenset(name for who in secret for name in self._names.get(who, ()))
        now, ever = _matcher(names, known), _matcher(frozenset().union(*self._names.values()), known)
        texts = {text for text in self._texts if ever.named_in(text)}
        if texts:
            # Text that only Undo can bring back may come back with someone who was secret then.
            current = (text.text for text in texts_of(rules, present) if text.kind not in _LABELS and not text.secret)
            texts -= {text for text in current if not now.named_in(text)}
        texts |= {name for _, name in true_names_shown(present) if now.named_in(name)}
        exact = {*texts, *(names - known if rules.shown_texts is None else ())}
        wordings = {
            words
            for words in (self._wordings if exact else (each for each in self._wordings if "“" in each))
            for own, quote in [split_quote(words)]
            if now.named_in(quote) or has_any(own, exact)
        }
        return texts, wordings


def _unread(steps: tuple[Step, ...], read: tuple[Step, ...]) -> tuple[Step, ...]:
    """A history changes only at its end, or else loses its start, which moves every step."""
    shared = min(len(steps), len(read))
    while shared and steps[shared - 1] is not read[shared - 1]:
        shared -= 1
    return steps[shared:]


def with_blanked_text_secret(fight: Fight, blanked: BlankedTexts) -> Fight:
    """A fight from the release, with all that it would have blanked marked as the GM's, in every step."""
    texts, wordings = blanked.of(fight)
    if not (texts or wordings):
        return fight
    rules = fight.rules
    groups = [text for text in group_texts(fight.encounter, fight.encounter.combatants) if text.text in texts]

    def combatant(each: AnyCombatant) -> AnyCombatant:
        for text in combatant_texts(rules, each):
            each = marked_combatant(each, text, True) if text.text in texts else each
        return each

    def encounter(each: AnyEncounter) -> AnyEncounter:
        for text in (*groups, *frame_texts(rules, each)):
            each = marked_frame(each, text, True) if text.text in texts else each
        return replace(each, combatants=tuple(map(combatant, each.combatants)))

    def records(each: ChangedRecords) -> ChangedRecords:
        return replace(each, frame=encounter(each.frame), combatants=tuple(map(combatant, each.combatants)))

    def line(each: LogLine) -> LogLine:
        return each if wordings.isdisjoint(wording(each)) else replace(each, public=())

    steps = tuple(
        replace(step, before=records(step.before), after=records(step.after), log=tuple(map(line, step.log)))
        for step in fight.history.steps
    )
    start, opening = fight.history.start, fight.history.opening
    history = replace(fight.history, start=encounter(start), steps=steps, opening=opening and encounter(opening))
    return replace(fight, encounter=encounter(fight.encounter), history=history)
