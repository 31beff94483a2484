"""Who stands in which band of the board, and where each band and tile goes."""

from collections.abc import Container, Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.games.sporebound.state import SporeScene, steps
from tracker.model.records import Who

GUTTER = 40
HEADING = 23
_GAP = 2
_PAD = 1
TWO_LINES = 30
"""The least height of a tile that has a second line."""
_ONE_LINE = 21
_NARROWEST_COLUMN = 180


class BoardBand(NamedTuple):
    """A team with its goal, or a step with its mark."""

    members: list[Who]
    title: str = ""
    goal: str = ""
    mark: str = ""


class _Shape(NamedTuple):
    """Where a band's first tile starts, and the least size of each."""

    left: int
    top: int
    width: int
    height: int


_TEAM = _Shape(_PAD, HEADING, 120, 42)
_STEP = _Shape(GUTTER, _PAD, 160, 36)


def bands_of(scene: SporeScene, regained: Container[Who]) -> list[BoardBand]:
    """`regained` are those whose turn has come back, and is not played yet."""
    if not scene.table.revealed:
        teams: dict[str | None, list[Who]] = {}
        for each in scene:
            if each.sheet.status == "up" or each.sheet.turn == "set":
                teams.setdefault(each.team, []).append(each.id)
        return [
            BoardBand(ids, team.label, "Secret: " * team.secret_goal + (team.goal or ""))
            for ids in teams.values()
            for team in [scene.team_of(ids[0])]
        ]
    bands, ahead = [], ["NEXT", "NOW"]
    for members in steps(scene, ("due", "taken", "lost")).values():
        over = all(scene.sheet(who).turn != "due" for who in members)
        past = "BACK" if any(who in regained for who in members) else "done"
        bands.append(BoardBand(members, mark=past if over else ahead.pop() if ahead else ""))
    if late := [each.id for each in scene if each.sheet.turn == "none" and each.sheet.status == "up"]:
        bands.append(BoardBand(late, mark="LATE"))
    return bands


def _shape(band: BoardBand) -> _Shape:
    return _TEAM if band.title else _STEP


def _across(band: BoardBand, width: int) -> int:
    shape = _shape(band)
    fitting = max(1, (width - shape.left - _PAD) // shape.width)
    # A step of one or two has room to spell everything out.
    return fitting if band.title else min(fitting, len(band.members))


def _height(band: BoardBand, width: int, tallest: int) -> int:
    shape = _shape(band)
    return shape.top + -(-len(band.members) // _across(band, width)) * min(shape.height, tallest) + _PAD


def _columns(bands: Sequence[BoardBand], width: int, tallest: int, room: int) -> list[Sequence[BoardBand]] | None:
    """One column or else two, if that brings the round into sight."""
    half = (width - _GAP) // 2
    if sum(_height(band, width, tallest) + _GAP for band in bands) <= room + _GAP:
        return [bands]
    if half < _NARROWEST_COLUMN or bands[0].title:
        return None
    ends = list(accumulate(_height(band, half, tallest) + _GAP for band in bands))
    height, cut = min((max(end, ends[-1] - end), place) for place, end in enumerate(ends, 1))
    return [bands[:cut], bands[cut:]] if height <= room + _GAP else None


def _fitted(bands: Sequence[BoardBand], width: int, room: int) -> tuple[list[Sequence[BoardBand]], int]:
    """The columns, and the tallest tiles with which they fit. Where none do, one column is easier to scroll through."""
    for tallest in (_TEAM.height, _STEP.height, TWO_LINES, _ONE_LINE) if bands else ():
        if columns := _columns(bands, width, tallest, room):
            return columns, tallest
    return [bands], TWO_LINES


def arrange(bands: Sequence[BoardBand], width: int, room: int) -> tuple[list[QRect], dict[Who, QRect]]:
    """The box of each band and of each tile, in the order of play. `room` is the height that is in sight."""
    boxes, tiles = [], {}
    columns, tallest = _fitted(bands, width, room)
    width = (width + _GAP) // len(columns) - _GAP
    for number, column in enumerate(columns):
        x, y = number * (width + _GAP), 0
        for band in column:
            shape, across = _shape(band), _across(band, width)
            size = (width - shape.left - _PAD) // across, min(shape.height, tallest)
            first = QRect(x + shape.left, y + shape.top, *size)
            for place, who in enumerate(band.members):
                tiles[who] = first.translated(place % across * first.width(), place // across * first.height())
            boxes.append(QRect(x, y, width, _height(band, width, tallest)))
            y += boxes[-1].height() + _GAP
    return boxes, tiles
