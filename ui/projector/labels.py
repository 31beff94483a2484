"""Conditions and what a player has left, as words in as many lines as there is room for."""

from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from tracker.model.player_layout import Portrait
from ui.projector.fitting import width_of
from ui.projector.pieces import Box
from ui.style import theme
from ui.widgets import paint_box, paint_text

SMALLEST_PX = 12
_LINE = 1.75
_LONGEST = 40


class Label(NamedTuple):
    text: str
    tone: str = "plain"


Labels = tuple[Label, ...]


def labels_of(portrait: Portrait) -> Labels:
    found = [Label(text, "guard") for text in portrait.resources]
    found += [Label(chip.label or chip.text or chip.meaning, chip.tone) for chip in portrait.chips]
    return tuple(Label(f"{text[:_LONGEST]}…" if text[_LONGEST:] else text, tone) for text, tone in found if text)


def _width(label: Label, px: int) -> float:
    """With its padding and the gap after it."""
    return width_of(label.text, px, True) + px * 1.15


def labels_width(labels: Labels, px: int) -> float:
    return sum(_width(label, px) for label in labels)


def _poured(labels: Labels, width: float, px: int) -> list[list[Label]]:
    lines: list[list[Label]] = []
    for label in labels:
        if lines and labels_width((*lines[-1], label), px) <= width:
            lines[-1].append(label)
        else:
            lines.append([label])
    return lines


@lru_cache(maxsize=512)
def fitted(labels: Labels, width: float, height: float, largest: int) -> tuple[list[list[Label]], int]:
    """The lines and their type. What does not fit even in small type is counted, and never becomes an icon."""
    for px in range(largest, min(largest, max(SMALLEST_PX, round(largest * 0.65))) - 1, -1):
        lines, most = _poured(labels, width, px), max(1, int(height / (px * _LINE) + 0.2))
        if len(lines) <= most and all(_width(line[0], px) <= width for line in lines):
            return lines, px
    lines = lines[:most]
    while left_out := len(labels) - sum(map(len, lines)):
        count = Label(f"+{left_out}", "muted")
        if len(lines[-1]) == 1 or labels_width((*lines[-1], count), px) <= width:
            lines[-1].append(count)
            break
        lines[-1].pop()
    return lines, px


def paint_labels(painter: QPainter, box: Box, labels: Labels, largest: int, from_top: bool = False) -> float:
    """Returns where the longest line ends."""
    if not labels:
        return box.x
    lines, px = fitted(labels, box.width, box.height, largest)
    step, font, end = min(px * _LINE, box.height / len(lines)), theme.font(px, True), box.x
    top, tall = box.y if from_top else box.middle - step * len(lines) / 2, min(step, px * 1.5)
    for row, line in enumerate(lines):
        x, excess = box.x, max(0, labels_width(tuple(line), px) - box.width)
        for at, label in enumerate(line):
            width = _width(label, px) - px * 0.25 - (0 if at else excess)
            if width > px * 1.3:
                pill = QRectF(x, top + row * step + (step - tall) / 2, width, tall)
                paint_box(painter, pill, tall / 2, theme.wash(label.tone))
                paint_text(painter, pill.adjusted(px * 0.45, 0, -px * 0.4, 0), label.text, theme.tone(label.tone), font)
                x += width + px * 0.25
        end = max(end, x)
    return end
