"""The log as it would read had every amended result come out that way at first, so that it adds up line by line."""

from collections.abc import Iterator
from contextlib import suppress

from msgspec.structs import replace

from tracker.engine.amending import HEALTH_NOW
from tracker.engine.fight import Fight
from tracker.engine.playing_on import played_as_amended
from tracker.model.history import History
from tracker.model.log import LogLine, health_gained
from tracker.model.recipe import Draw
from tracker.reports.timeline import Timeline
from tracker.text.refusal import Refusal


def with_amendments_told(fight: Fight, timeline: Timeline) -> Timeline:
    """Results between an amended one and its amendment were written with health that the amendment has changed."""
    beats = dict(zip(timeline.steps, timeline.beats, strict=True))
    for start, end in _overtaken(fight.history, timeline.first_step):
        # A stretch that cannot be played again keeps its words, with the amendment's note of the health now.
        with suppress(Refusal):
            for place, log in played_as_amended(fight, start, end)[1].items():
                if place in beats:
                    beats[place] = replace(beats[place], log=tuple(_with_details(beats[place].log, log)))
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


def _overtaken(history: History, first_step: int) -> list[tuple[int, int]]:
    """The stretches from a result to its amendment that hold another result. Those that overlap are one."""
    stretches: list[tuple[int, int]] = []
    for end in range(first_step, history.done):
        start = history.first_version(end)
        if start >= first_step and any(step.is_result and not step.amends for step in history.steps[start + 1 : end]):
            while stretches and stretches[-1][1] > start:
                start = min(start, stretches.pop()[0])
            stretches.append((start, end))
    return stretches


def _with_details(log: tuple[LogLine, ...], again: tuple[LogLine, ...]) -> Iterator[LogLine]:
    unused = list(again)
    for line in log:
        twin = next((each for each in unused if (each.text, each.facts) == (line.text, line.facts)), None)
        if twin:
            unused.remove(twin)
        if not line.text.startswith(HEALTH_NOW):
            yield replace(line, detail=twin.detail) if twin and health_gained(line.facts) else line
