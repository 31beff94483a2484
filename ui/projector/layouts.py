"""The three layouts. Each tries its ways of sharing out the room, and takes the one with the largest names."""

import math
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.player_layout import Band, Portrait, Stage
from ui.projector.fitting import paragraph, size_for, width_of
from ui.projector.folding import fold, size_of
from ui.projector.pieces import Box, Icon, Piece, Pip, Plate, Words
from ui.projector.tiles import TWO_LINES, MainCombatantTile, Tile, name_size

COMFORTABLE = 40
"""With more than this, groups fold."""
SMALLEST_PX = 14
"""Of a name at 720p. Rather than go below it, more is folded."""
_MOSTS = (64, 40, 26, 14)
_TALLEST = 180
_SUPPORTERS = 12
_CAPTION = 38
_COLUMN_GAP = 12
# Of two ways that are nearly as large, the one with fewer columns is easier to follow.
_COLUMN_COST = 0.95
_ANYONE = Portrait("", None, 0)


class _Grid(NamedTuple):
    px: float
    columns: list[list[Band]]
    height: float
    abreast: int = 1

    @property
    def legible(self) -> bool:
        """The smallest type is allowed only where it avoids folding a small roster."""
        return self.px >= SMALLEST_PX + 2 * (sum(map(size_of, self.columns)) > COMFORTABLE)

    @property
    def merit(self) -> float:
        """A second line has room for more, so it is worth slightly smaller names."""
        return self.px * (1 if self.height - _gap(self.height) >= TWO_LINES or self.px < SMALLEST_PX + 2 else 1 / 1.15)


def _gap(height: float) -> float:
    return min(10, max(3, height / 11))


def _foldings(bands: Sequence[Band]) -> Iterator[list[Band]]:
    shown = [band for band in bands if band.portraits]
    return (fold(shown, min(COMFORTABLE, most), most) for most in _MOSTS)


def _column(body: Box, at: int, among: int) -> Box:
    width = (body.width + _COLUMN_GAP) / among
    return Box(body.x + at * width, body.y, width - _COLUMN_GAP, body.height)


def _centered(body: Box, height: float) -> Box:
    return body.inset(top=max(0, body.height - height) / 2)


def _marker(box: Box, band: Band, px: float) -> list[Piece]:
    """What stands before a band: now, next, a tick, or its own label."""
    if band.mark == "done":
        side = min(px, box.height * 0.6)
        return [Icon(Box(box.x + (box.width - side) / 2, box.y + (box.height - side) / 2, side, side), "check")]
    text, room = (band.mark or band.label).upper(), box.inset(6, 0, 2)
    size = size_for(text, room.width, max(12, round(px * (0.78 if band.mark else 0.7))), 11, True)
    return [Words(room, text, size, "accent" if band.mark in ("now", "winner") else "muted", True, "center")]


def order(stage: Stage, body: Box) -> list[Piece]:
    """One combatant a row, down each column in turn."""
    for bands in _foldings(stage.bands):
        grid = _best_flow(tuple(replace(band, portraits=(_ANYONE,) * len(band.portraits)) for band in bands), body)
        if grid.legible:
            break
    pieces: list[Piece] = []
    px, gap = round(grid.px), _gap(grid.height)
    captioned = any(map(_has_caption, bands))
    body = _centered(body, max(size_of(column) * grid.height + _CAPTION * len(column) for column in grid.columns))
    everyone = (each for band in bands for each in band.portraits)
    for at, column in enumerate(grid.columns):
        room = _column(body, at, len(grid.columns))
        y = room.y + (_CAPTION if captioned and not _has_caption(column[0]) else 0)
        for band in column:
            if _has_caption(band):
                pieces += _caption(Box(room.x + 4, y + 2, room.width - 8, _CAPTION - 6), band)
                y += _CAPTION
            for each in islice(everyone, len(band.portraits)):
                row = Box(room.x, y, room.width, grid.height - gap)
                spent = each.status != "up" or band.mark == "done"
                pieces.append(Plate(row, "done" if spent else band.mark))
                if band.mark in ("now", "next") and not (spent or each.done):
                    pieces += _marker(row.inset(left=row.width - px * 2.7, right=px * 0.2), band, px * 0.9)
                    row = row.inset(right=px * 2.4)
                else:
                    # A tick stands apart from its tile, since the end of a round takes all away at once.
                    row = row.inset(right=px * 1.1)
                    tick = Box(row.right + 2, row.y + (row.height - px) / 2, px * 0.85, px)
                    pieces += [Icon(tick, "check", "good")] * each.done
                pieces.append(Tile(row, replace(each, done=False), spent, px))
                y += grid.height
    return pieces


def _has_caption(band: Band) -> bool:
    return bool(band.label or band.note)


def _caption(box: Box, band: Band) -> list[Piece]:
    width = min(box.width * (0.6 if band.note else 1), width_of(band.label, 21, True))
    note = box.inset(left=width + (14 if width else 0))
    return [
        Words(box._replace(width=width), band.label, 21, bold=True),
        Words(note, band.note, size_for(band.note, note.width, 20, 15), "muted"),
    ]


@lru_cache(maxsize=16)
def _best_flow(blanks: tuple[Band, ...], body: Box) -> _Grid:
    """It depends only on how many stand in each band, which few steps change."""
    grids = (_flow(list(blanks), body, columns) for columns in range(1, 7))
    return max(grids, key=lambda grid: grid.merit * _COLUMN_COST ** len(grid.columns))


def _flow(bands: list[Band], body: Box, most: int) -> _Grid:
    """The tallest rows with which the bands fit in `most` columns. Whole bands are best, if they cost little."""
    best = _Grid(0, [bands], 1)
    for whole in (False, True):
        low, high, columns = 8.0, _TALLEST + 1.0, None
        while high - low > 0.5:
            height = (low + high) / 2
            if poured := _fill_columns(bands, body.height, height, most, whole):
                low, columns = height, poured
            else:
                high = height
        if columns:
            px = name_size(_column(body, 0, len(columns)).width, low - _gap(low))
            if px >= best.px * 0.86:
                best = _Grid(px, columns, low)
    return best


def _fill_columns(bands: list[Band], room: float, height: float, most: int, whole: bool) -> list[list[Band]] | None:
    columns: list[list[Band]] = [[]]
    left, indent = room, _CAPTION * any(map(_has_caption, bands))
    for band in bands:
        rest = band
        while rest.portraits:
            left -= _CAPTION if _has_caption(rest) else 0 if columns[-1] else indent
            fits = max(0, int(left / height))
            if whole and columns[-1] and rest is band and fits < len(band.portraits):
                fits = 0
            if fits:
                columns[-1].append(replace(rest, portraits=rest.portraits[:fits]))
                left -= height * min(fits, len(rest.portraits))
                rest = Band(rest.portraits[fits:], mark=band.mark)
            if rest.portraits:
                if len(columns) == most or not columns[-1]:
                    return None
                columns.append([])
                left = room
    return columns


def steps(stage: Stage, body: Box) -> list[Piece]:
    """Each step a band, with all who act in it side by side."""
    for bands in _foldings(stage.bands):
        widest = max(len(band.portraits) for band in bands)
        grids = (_stack(bands, body, most, abreast) for most in (1, 2, 3) for abreast in range(min(widest, 6), 0, -1))
        grid = max(grids, key=lambda grid: grid.merit * _COLUMN_COST ** (3 * len(grid.columns)))
        if grid.legible:
            break
    pieces: list[Piece] = []
    px, gap = round(grid.px), _gap(grid.height)
    depth = max(sum(math.ceil(len(band.portraits) / grid.abreast) for band in column) for column in grid.columns)
    body = _centered(body, depth * grid.height)
    for at, column in enumerate(grid.columns):
        room = _column(body, at, len(grid.columns))
        y, gutter = room.y, _gutter(grid.height)
        for band in column:
            plate = Box(room.x, y, room.width, math.ceil(len(band.portraits) / grid.abreast) * grid.height - gap)
            pieces += [Plate(plate, band.mark), *_marker(plate._replace(width=gutter), band, px)]
            width = (room.width - gutter) / grid.abreast
            for place, each in enumerate(band.portraits):
                down, across = divmod(place, grid.abreast)
                tile = Box(room.x + gutter + across * width, y + down * grid.height, width, grid.height - gap)
                over = band.mark == "done"
                pieces.append(Tile(tile, replace(each, done=False) if over else each, over, px, packed=True))
            y = plate.bottom + gap
    return pieces


def _gutter(height: float) -> float:
    return min(140, max(60, height * 1.35))


def _stack(bands: list[Band], body: Box, most: int, abreast: int) -> _Grid:
    """Whole bands in at most so many columns, as even as they can be."""
    rows = [math.ceil(len(band.portraits) / abreast) for band in bands]
    depth = max(*rows, math.ceil(sum(rows) / most))
    while True:
        columns: list[list[Band]] = [[]]
        used = 0
        for band, needs in zip(bands, rows, strict=True):
            if used + needs > depth:
                columns.append([])
                used = 0
            columns[-1].append(band)
            used += needs
        if len(columns) <= most:
            break
        depth += 1
    height = min(_TALLEST, body.height / depth)
    width = (_column(body, 0, len(columns)).width - _gutter(height)) / abreast
    return _Grid(name_size(width, height - _gap(height)), columns, height, abreast)


def sides(stage: Stage, body: Box) -> list[Piece]:
    """The count or the winner above two sides that face each other, and the order below."""
    top, middle = body._replace(height=92), body.x + body.width / 2
    px = size_for(stage.banner, top.width, 66, 30, True)
    pieces: list[Piece] = [Words(top.inset(bottom=8), stage.banner, px, "accent", True, "center")]
    body = body.inset(top=top.height)
    if stage.saying:
        foot = body.inset(top=body.height - 96)
        pieces += paragraph(foot, [f"“{stage.saying}”"], (48, 40, 31, 26, 21))
        body = body.inset(bottom=foot.height + 6)
    between, center = 120, body.y + body.height / 2
    if stage.count is None:
        pieces.append(Words(Box(middle - 40, center - 30, 80, 60), "v", 40, "muted", align="center"))
    else:
        pieces += [Pip(Box(middle - 32, center - 32 + (n - 2) * 80, 64, 64), n, n <= stage.count) for n in (1, 2, 3)]
    width = (body.width - between) / 2
    crowd = max(len(band.portraits) for band in stage.bands) - 1
    for band, x in zip(stage.bands, (body.x, body.right - width), strict=False):
        pieces += _side(band, Box(x, body.y, width, body.height), crowd)
    return pieces


def _side(band: Band, box: Box, crowd: int) -> list[Piece]:
    pieces: list[Piece] = [Plate(box, band.mark)]
    if not band.portraits:
        return pieces
    if crowd:
        head = box._replace(height=190 if crowd <= 4 else 160)
    else:
        margin = max(12.0, (box.height - 340) / 2)
        head = box.inset(top=margin, bottom=margin)
    pieces.append(MainCombatantTile(head, band.portraits[0], total=band.note))
    return pieces + _supporters(band.portraits[1:], box.inset(14, head.height + 4, 14, 12), crowd)


def _supporters(portraits: tuple[Portrait, ...], box: Box, crowd: int) -> list[Piece]:
    if not portraits:
        return []
    shown = fold([Band(portraits)], _SUPPORTERS, 3 * int(box.height / 30))[0].portraits
    # Both sides use one size, unless one is a crowd.
    cells = crowd if crowd <= _SUPPORTERS else max(len(shown), 6)

    def size(abreast: int) -> float:
        return min(32, box.height / math.ceil(cells / abreast) * 0.6, box.width / abreast / 9.5)

    abreast = max((1, 2, 3), key=size)
    px, height = round(size(abreast)), min(60, box.height / math.ceil(cells / abreast))
    width = box.width / abreast
    return [
        Tile(Box(box.x + at % abreast * width, box.y + at // abreast * height, width, height), each, px=px)
        for at, each in enumerate(shown)
    ]
