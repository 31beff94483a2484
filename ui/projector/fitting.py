"""Fitting words into a box: smaller type first, then more lines, and an ellipsis last."""

from collections.abc import Sequence
from functools import lru_cache

from ui.style import theme
from ui.widgets import text_width

LEADING = 1.3


@lru_cache(maxsize=4096)
def width_of(text: str, px: int, bold: bool = False) -> int:
    return text_width(text, theme.font(px, bold))


def size_for(text: str, width: float, largest: int, smallest: int, bold: bool = False) -> int:
    """The largest type in which `text` fits on one line, or else the smallest."""
    px = max(smallest, min(largest, int(largest * width / max(1, width_of(text, largest, bold)))))
    while px > smallest and width_of(text, px, bold) > width:
        px -= 1
    return px


def abridged(text: str, letters: int = 32) -> str:
    """The end stays, since it may be a number."""
    return text if len(text) <= letters else f"{text[: letters - 12]}…{text[-3:]}"


def wrapped(text: str, width: float, height: float, sizes: Sequence[int], bold: bool = False) -> tuple[list[str], int]:
    """The lines of `text` in the first of `sizes` that holds them all, and that size."""
    for px in sizes:
        lines: list[str] = []
        most = max(1, int(height / (px * LEADING)))
        for word in text.split():
            if lines and width_of(longer := f"{lines[-1]} {word}", px, bold) <= width:
                lines[-1] = longer
            elif len(lines) < most:
                lines.append(word)
            else:
                lines[-1] += f" {word}…"
                break
        else:
            if all(width_of(line, px, bold) <= width for line in lines):
                break
    return lines, px
