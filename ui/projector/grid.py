"""A list of combatants in a box, as large as they can be."""

import math
from collections.abc import Sequence

from tracker.model.encounter import Team
from tracker.model.player_layout import Portrait
from ui.projector.fitting import width_of
from ui.projector.folding import fold
from ui.projector.pieces import CAPTION, Box, Piece, Plate, TeamName
from ui.projector.tiles import Spotlight, Tile

SMALLEST_PX = 14
"""Of a name at 720p. Rather than go below it, more is folded."""
COLUMN_COST = 0.93
"""Of two ways that are nearly as large, the one with fewer columns is easier to follow."""
MOST_COLUMNS = 5
_SPOTLIGHT = (380, 128)
_COLUMN_GAP = 8


def row_gap(height: float) -> float:
    return min(8, max(2, height / 12))


def name_size(width: float, height: float) -> float:
    """How large a name can be in a cell of this size, with room left for all else."""
    return min(height * 0.6, 14 + height * 0.24, width / 13, 10 + width / 26, 40)


def _size_in(count: int, box: Box, columns: int) -> float:
    return name_size(box.width / columns, box.height / math.ceil(count / columns))


def _best_columns(count: int, box: Box) -> int:
    choices = range(1, min(count, MOST_COLUMNS) + 1)
    return max(
        choices, key=lambda n: (_size_in(count, box, n) >= SMALLEST_PX, _size_in(count, box, n) * COLUMN_COST**n)
    )


def capacity(box: Box) -> int:
    """How many fit with legible names."""
    columns = min(MOST_COLUMNS, int(box.width / 13 / SMALLEST_PX))
    return max(1, columns * int(box.height * 0.6 / SMALLEST_PX))


def grid(
    portraits: Sequence[Portrait], box: Box, columns: int = 0, tallest: float = math.inf, plates: bool = False
) -> list[Piece]:
    """Down each column in turn, from the top. Unless `columns` is given, what does not fit is folded."""
    if not portraits:
        return []
    if not columns:
        (portraits,) = fold([portraits], capacity(box), capacity(box))
        columns = _best_columns(len(portraits), box)
    rows = math.ceil(len(portraits) / columns)
    width, height = (box.width + _COLUMN_GAP) / columns, min(tallest, box.height / rows)
    px, gap = max(SMALLEST_PX, round(name_size(width, height))), row_gap(height) if plates else 0
    pieces: list[Piece] = []
    for at, each in enumerate(portraits):
        cell = Box(box.x + at // rows * width, box.y + at % rows * height, width - _COLUMN_GAP, height - gap)
        pieces += [Plate(cell)] * plates
        large = cell.width >= _SPOTLIGHT[0] and cell.height >= _SPOTLIGHT[1]
        pieces += [Spotlight(cell, each, centered=cell.width > 480)] if large else Tile(cell, each, px).in_parts()
    return pieces


def legend(portraits: Sequence[Portrait], box: Box, px: int = 22, from_right: bool = False) -> list[Piece]:
    """The teams of these, in one line at the top of `box`."""
    # Beside a team's name, someone without a team would pass for one of them.
    named = {each.color: Team(each.team).label for each in portraits} if any(each.team for each in portraits) else {}
    teams = sorted(named.items())[: max(1, int(box.width / 90))]
    while px > 15 and sum(width_of(name, px, True) + px * 1.8 for _, name in teams) > box.width:
        px -= 1
    widths = [width_of(name, px, True) + px * 1.8 for _, name in teams]
    if sum(widths) > box.width:
        widths = [min(width, box.width / len(teams)) for width in widths]
    x = box.right - sum(widths) if from_right else box.x
    return [
        TeamName(Box(x + sum(widths[:at]), box.y, widths[at] - px * 0.7, CAPTION - 6), name, color, px)
        for at, (color, name) in enumerate(teams)
    ]
