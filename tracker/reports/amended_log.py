"""Noting an amendment in a report, where the lines around its result would otherwise not fit it."""

from msgspec.structs import replace

from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.model.log import LogLine
from tracker.model.recipe import Draw
from tracker.reports.timeline import Timeline


def with_amendments_told(fight: Fight, timeline: Timeline) -> Timeline:
    """With a note at each result whose card was amended, or that counts a corrected sheet."""
    beats = dict(zip(timeline.steps, timeline.beats, strict=True))
    for place, notes in _notes(fight.history, timeline.first_step).items():
        if place in beats:
            beats[place] = replace(beats[place], log=(*notes, *beats[place].log))
    return replace(timeline, beats=tuple(beats.values()))


def _notes(history: History, first_step: int) -> dict[int, list[LogLine]]:
    """Their headings. Earlier lines name a card as it was first given, and only later ones correct the sheet."""
    notes: dict[int, list[LogLine]] = {}
    shown: dict[int, tuple[list[Draw], object]] = {}
    for place, step in enumerate(history.past[first_step:], first_step):
        first, cards = history.first_version(place), [c for c in step.recipe.cards if c.face_up] if step.recipe else []
        counted = cards, step.recipe.hindsight if step.recipe else ()
        if shown.get(first, counted) != counted:
            notes.setdefault(first, []).append(step.log[0])
        shown[first] = counted
    return notes
