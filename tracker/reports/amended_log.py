"""Noting in a report that a card was amended, since the lines before its result name it as it was first given."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.model.log import LogLine
from tracker.model.recipe import Draw
from tracker.reports.timeline import Timeline


def with_amendments_told(fight: Fight, timeline: Timeline) -> Timeline:
    """With a note at each result whose card was amended."""
    beats = dict(zip(timeline.steps, timeline.beats, strict=True))
    for place, notes in _cards_amended(fight.history, timeline.first_step).items():
        if place in beats:
            beats[place] = replace(beats[place], log=(*notes, *beats[place].log))
    return replace(timeline, beats=tuple(beats.values()))


def _cards_amended(history: History, first_step: int) -> dict[int, list[LogLine]]:
    """The headings of amendments to a card that lay on the table, which earlier lines name as it was first given."""
    notes: dict[int, list[LogLine]] = {}
    shown: dict[int, list[Draw]] = {}
    for place, step in enumerate(history.past[first_step:], first_step):
        first, cards = history.first_version(place), [c for c in step.recipe.cards if c.face_up] if step.recipe else []
        if shown.get(first, cards) != cards:
            notes.setdefault(first, []).append(step.log[0])
        shown[first] = cards
    return notes
