"""Fitting words into a box: smaller type first, then more lines, and an ellipsis last."""

from collections.abc import Sequence
from functools import lru_cache

from ui.projector.pieces import Box, Words
from ui.style import theme
from ui.widgets import text_width

_LEADING = 1.3


@lru_cache(maxsize=4096)
def width_of(text: str, px: int, bold: bool = False) -> int:
    return text_width(text, theme.font(px, bold))


def size_for(text: str, width: float, largest: int, smallest: int, bold: bool = False) -> int:
    """The largest type in which `text` fits on one line, or else the smallest."""
    px = max(smallest, min(largest, int(largest * width / max(1, width_of(text, largest, bold)))))
    while px > smallest and width_of(text, px, bold) > width:
        px -= 1
    return px


def _wrap(parts: Sequence[str], joint: str, width: float, px: int, most: int) -> tuple[list[str], int]:
    """Up to `most` lines, and how many of the parts they hold."""
    lines: list[str] = []
    for used, part in enumerate(parts):
        if lines and width_of(longer := lines[-1] + joint + part, px) <= width:
            lines[-1] = longer
        elif len(lines) < most:
            lines.append(part)
        else:
            return lines, used
    return lines, len(parts)


def paragraph(box: Box, sentences: Sequence[str], sizes: Sequence[int], tone: str = "plain") -> list[Words]:
    """Centered lines in the first of `sizes` that holds them all. Several sentences are not broken, one is."""
    several = len(sentences) > 1
    parts = [" ".join(each.split()) for each in sentences] if several else "".join(sentences).split()
    joint = "   ·   " if several else " "
    for px in sizes:
        lines, used = _wrap(parts, joint, box.width, px, max(1, int(box.height / (px * _LEADING))))
        if used == len(parts) and all(width_of(line, px) <= box.width for line in lines):
            break
    if used < len(parts) and several:
        lines, used = _wrap(parts, joint, box.width - 9 * px, px, len(lines))
        lines[-1] += f"{joint}and {len(parts) - used} more"
    elif used < len(parts):
        lines[-1] += f" {parts[used]}…"
    step = px * _LEADING
    top = box.y + (box.height - step * len(lines)) / 2
    return [
        Words(Box(box.x, top + at * step, box.width, step), line, px, tone, align="center")
        for at, line in enumerate(lines)
    ]
