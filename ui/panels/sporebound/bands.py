"""Who stands in which band of the board, and where each band and tile goes."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from PySide6.QtCore import QRect

from tracker.games.sporebound.state import SporeScene, steps
from tracker.model.records import Who

GUTTER = 40
HEADING = 25
_GAP = 3
_PAD = 2
# What a 1280 × 720 window shows at once. Going by the real height would reshuffle the board for every question.
_IN_SIGHT = 325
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


_TEAM = _Shape(_PAD, HEADING, 135, 42)
_STEP = _Shape(GUTTER, _PAD, 170, 36)


def bands_of(scene: SporeScene) -> list[BoardBand]:
    if not scene.table.revealed:
        teams: dict[str | None, list[Who]] = {}
        for each in scene:
            if each.sheet.status == "up" or each.sheet.turn == "set":
                teams.setdefault(each.team, []).append(each.id)
        return [
            BoardBand(ids, team.label, team.goal or "") for ids in teams.values() for team in [scene.team_of(ids[0])]
        ]
    bands, ahead = [], ["NEXT", "NOW"]
    for members in steps(scene, ("due", "taken", "lost")).values():
        over = all(scene.sheet(who).turn != "due" for who in members)
        bands.append(BoardBand(members, mark="done" if over else ahead.pop() if ahead else ""))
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


def _height(band: BoardBand, width: int) -> int:
    shape = _shape(band)
    return shape.top + -(-len(band.members) // _across(band, width)) * shape.height + _PAD


def _columns(bands: Sequence[BoardBand], width: int) -> list[Sequence[BoardBand]]:
    """Two, if that brings a round into sight, or nearly. A longer one is easier to scroll through as one."""
    half, single = (width - _GAP) // 2, sum(_height(band, width) + _GAP for band in bands)
    if single <= _IN_SIGHT or half < _NARROWEST_COLUMN or bands[0].title:
        return [bands]
    ends = list(accumulate(_height(band, half) + _GAP for band in bands))
    height, cut = min((max(end, ends[-1] - end), place) for place, end in enumerate(ends, 1))
    return [bands[:cut], bands[cut:]] if height < min(single, 1.5 * _IN_SIGHT) else [bands]


def arrange(bands: Sequence[BoardBand], width: int) -> tuple[list[QRect], dict[Who, QRect]]:
    """The box of each band and of each tile, in the order of play."""
    boxes, tiles, columns = [], {}, _columns(bands, width)
    width = (width + _GAP) // len(columns) - _GAP
    for number, column in enumerate(columns):
        x, y = number * (width + _GAP), 0
        for band in column:
            shape, across = _shape(band), _across(band, width)
            first = QRect(x + shape.left, y + shape.top, (width - shape.left - _PAD) // across, shape.height)
            for place, who in enumerate(band.members):
                tiles[who] = first.translated(place % across * first.width(), place // across * first.height())
            boxes.append(QRect(x, y, width, _height(band, width)))
            y += boxes[-1].height() + _GAP
    return boxes, tiles
