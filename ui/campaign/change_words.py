"""What a step does to the heroes, in words that fit a notice."""

from collections.abc import Sequence

from tracker.model.log import LogLine
from tracker.text.sentences import listing, shortened

_MOST_TOLD = 6
_LONGEST_TOLD = 180


def in_sentences(log: Sequence[LogLine]) -> str:
    more = f" The log has {len(log) - _MOST_TOLD} more." if len(log) > _MOST_TOLD else ""
    return f"{'. '.join(shortened(str(line), _LONGEST_TOLD) for line in log[:_MOST_TOLD])}.{more}"


def in_short(log: Sequence[LogLine], most: int = _MOST_TOLD) -> str:
    """Such as "Ann (HP 8 → 5) and Bob (HP 3 → 9)"."""
    lines = (str(line).replace(" is updated (", " (", 1) for line in log)
    return listing((shortened(line, _LONGEST_TOLD) for line in lines), most=most)
