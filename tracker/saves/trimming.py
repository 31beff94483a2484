"""Keeping a file small enough to open, by letting go of the oldest steps."""

from contextlib import suppress

from msgspec.structs import replace

from tracker.disk.json_parser import within_limits
from tracker.disk.read_bytes import MAX_BYTES
from tracker.engine.fight import Fight
from tracker.model.history import History
from tracker.saves.document import pieces
from tracker.saves.history_json import HistoryEncoder
from tracker.text.refusal import Refusal

KEPT_STEPS = 20_000
KEPT_BYTES = 32 * 2**20
"""The limit on the steps' total size, since every save writes them all again."""


class Unsavable(Refusal):
    """No file could hold this, so trying again is of no use."""


def fitted(fight: Fight, encoder: HistoryEncoder) -> tuple[Fight, bytes]:
    """The fight, trimmed if need be, and its file's contents."""
    with suppress(MemoryError):
        while (data := openable(fight, encoder)) is None or _too_long(fight.history, data, encoder):
            if not (fight.history.steps or fight.history.opening):
                raise Unsavable(f"The encounter would grow past the limits of a file, such as {MAX_BYTES >> 20} MB.")
            fight, data = replace(fight, history=_shorter(fight.history)), None
        return fight, data
    raise Unsavable("Saving the encounter needs more memory than there is.")


def openable(fight: Fight, encoder: HistoryEncoder) -> bytes | None:
    """Its file's contents, unless they would be past a limit."""
    try:
        parts = pieces(fight, encoder)
    except UnicodeError:
        raise Unsavable("That text holds half a character, which cannot be saved.") from None
    if sum(map(len, parts)) > MAX_BYTES:
        return None
    data = b"".join(parts)
    del parts
    return data if within_limits(data) else None


def _too_long(history: History, data: bytes, encoder: HistoryEncoder) -> bool:
    steps = history.steps
    heavy = len(data) > KEPT_BYTES and len(steps) > 1 and sum(len(encoder.encode(step)) for step in steps) > KEPT_BYTES
    return heavy or len(steps) > KEPT_STEPS


def _shorter(history: History) -> History:
    """Drop a quarter of the steps at once, so that trimming is rare."""
    if not history.steps:
        return History(history.start)
    count = max(1, len(history.steps) // 4)
    if not history.done:
        return replace(history, steps=history.steps[:-count])
    dropped = replace(history, done=min(count, history.done))
    start = history.start
    for step in dropped.past:
        start = step.after.onto(start)
    return History(start, history.steps[dropped.done :], history.done - dropped.done, dropped.before_the_fight(start))
