"""The layout without an order: side against side, with those who face each other in one row."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.player_layout import Portrait, Stage
from ui.projector.bouts import Bout, bout_of, bouts_of, left_team
from ui.projector.fitting import size_for
from ui.projector.folding import COMFORTABLE, fold
from ui.projector.grid import COLUMN_COST, MOST_COLUMNS, SMALLEST_PX, grid, legend, name_size, row_gap
from ui.projector.pieces import CAPTION, Box, Icon, Piece, Pill, Plate, Words, caption
from ui.projector.roll_call import fallen_sections, roll_call
from ui.projector.tiles import Mention

_GUTTER = 64
_ACROSS = 4
_LONG_LIST = 7
_CROWD_ROW = 104
_NOW = 136
_NOW_COSTS = CAPTION + _NOW + 8
_LEFT_SHARES = (0.5, 0.42, 0.34, 0.27, 0.58, 0.66)

Counts = tuple[tuple[int, int], ...]


class _Plan(NamedTuple):
    px: float
    share: float
    """Of the width, for the left side."""
    columns: tuple[int, int]
    row: float


def teams(stage: Stage, body: Box) -> tuple[list[Piece], bool]:
    """The pieces, and whether they show the next exchange."""
    everyone = stage.portraits
    crowded, left = len(everyone) > COMFORTABLE, left_team(everyone)
    up = [each for each in everyone if each.status == "up"]
    staying = _keeping_their_rows(stage, body, left) if up and not crowded else set()
    if not staying:
        stage = replace(stage, facings=tuple(each for each in stage.facings if not each.ended))
    foot, body = _fallen(stage, staying, body)
    pieces = list(foot)
    if not up:
        return pieces, False
    bouts, free = bouts_of(stage, left, _most_bouts(body))
    rows = _folded([*bouts, _by_side(free, left)], crowded)
    now = next((each for each in stage.facings if each.now), None)
    plan = _plan(rows, body.width, body.height - CAPTION)
    if plan.px < SMALLEST_PX:
        # Too many bouts for a row each. Everyone's note still says whom they face.
        rows = _folded([_by_side(up, left)], crowded)
        plan = _plan(rows, body.width, body.height - CAPTION)
    shown = any(each.now for each in rows) and plan.row >= _NOW
    if now and not shown:
        top = bout_of([now], everyone, left)
        # Its row goes too, unless others have a part in it, or no row would be left.
        others = [row for row in rows if row != top]
        others = others if any(row.left or row.right for row in others) else rows
        if (tighter := _plan(others, body.width, body.height - CAPTION - _NOW_COSTS)).px >= SMALLEST_PX + 4:
            pieces += _now(top, body)
            body, rows, plan, shown = body.inset(top=_NOW_COSTS), others, tighter, True
    *bouts, rest = rows
    tallest = plan.row * 1.4 if bouts else _CROWD_ROW if crowded else math.inf
    if not bouts and not (rest.left and rest.right):
        pieces += _heading(stage, up, body)
        return pieces + grid([*rest.left, *rest.right], body.inset(top=CAPTION), tallest=tallest, plates=True), shown
    for box, side in zip(_halves(body, plan.share), _by_side(up, left)[:2], strict=True):
        pieces += _heading(stage, side, box)
    body = body.inset(top=CAPTION)
    for bout in bouts:
        height = plan.row * _depth((len(bout.left), len(bout.right)), plan.columns)
        pieces += _bout(bout, body.strip(height - row_gap(plan.row)), plan)
        body = body.inset(top=height)
    if all(each.color in left for each in up):
        return pieces + grid(rest.left, body, tallest=tallest, plates=True), shown
    sides = list(zip(rest[:2], _halves(body, plan.share), plan.columns, strict=True))
    if _spreads(rows):
        (few, half, columns), (many, _, _) = sorted(sides, key=lambda side: len(side[0]))
        height = plan.row * math.ceil(len(few) / columns)
        sides = [(few, half.strip(height), columns), (many, body.inset(top=height), _ACROSS)]
    for side, box, _ in sides:
        pieces += grid(side, box, tallest=tallest, plates=True)
    return pieces, shown


def _most_bouts(body: Box) -> float:
    return (body.height - CAPTION) * 0.6 / SMALLEST_PX


def _keeping_their_rows(stage: Stage, body: Box, left: set[int]) -> set[int]:
    """The places of the fallen who stay where they fell until the round ends. Otherwise each fall would move and
    resize every row of a long list, and the players would lose their own."""
    everyone = stage.portraits
    ended = {place for each in stage.facings if each.ended for place in (each.actor, *each.targets)}
    if not (staying := {place for place in ended if everyone[place].status != "up"}):
        return staying
    body = _fallen(stage, staying, body)[1]
    bouts, free = bouts_of(stage, left, _most_bouts(body))
    plan = _plan([*bouts, _by_side(free, left)], body.width, body.height - CAPTION)
    return staying if len(bouts) >= _LONG_LIST and plan.px >= SMALLEST_PX else set()


def _fallen(stage: Stage, staying: set[int], body: Box) -> tuple[Sequence[Piece], Box]:
    """Their lines at the foot, and the room that is left above."""
    everyone = stage.portraits
    fallen = tuple(each for place, each in enumerate(everyone) if each.status != "up" and place not in staying)
    return _at_the_foot(fallen, len(everyone), body)


@lru_cache(maxsize=4)
def _at_the_foot(fallen: tuple[Portrait, ...], among: int, body: Box) -> tuple[Sequence[Piece], Box]:
    """In a fifth of the height. Unless the screen is crowded, they get more rather than fold."""
    crowded = among > COMFORTABLE
    for share in (1,) if len(fallen) == among else (0.2,) if crowded else (0.2, 0.3, 0.45):
        pieces, used = roll_call(fallen_sections(fallen), body.inset(top=body.height * (1 - share)), crowded)
        if sum(isinstance(piece, Mention) for piece in pieces) == len(fallen):
            break
    return pieces, body.inset(bottom=used)


def _by_side(portraits: Sequence[Portrait], left: set[int]) -> Bout:
    by_team = sorted(portraits, key=lambda each: each.color)
    return Bout(
        tuple(each for each in by_team if each.color in left), tuple(each for each in by_team if each.color not in left)
    )


def _folded(rows: list[Bout], crowded: bool) -> list[Bout]:
    if not crowded:
        return rows
    sides = iter(fold([side for row in rows for side in (row.left, row.right)], COMFORTABLE, 64))
    return [row._replace(left=tuple(next(sides)), right=tuple(next(sides))) for row in rows]


def _spreads(rows: Sequence[Bout]) -> bool:
    """Whether those in no bout (the last row) are many and mostly of one side. Those then take the whole width."""
    rest = rows[-1]
    fewer, more = sorted((len(rest.left), len(rest.right)))
    return len(rows) > 1 and more > 2 * _ACROSS and more > 6 * fewer


def _plan(rows: Sequence[Bout], width: float, height: float) -> _Plan:
    counts = [(len(row.left), len(row.right)) for row in rows]
    spread = max(counts[-1]) if _spreads(rows) else 0
    if spread:
        left, right = counts.pop()
        counts.append((left, 0) if left < right else (0, right))
    return _best_plan(tuple(sorted(counts)), spread, width, height)


def _depth(count: tuple[int, int], columns: tuple[int, int]) -> int:
    return max(math.ceil(count[0] / columns[0]), math.ceil(count[1] / columns[1]))


@lru_cache(maxsize=32)
def _best_plan(counts: Counts, spread: int, width: float, height: float) -> _Plan:
    """The way to share out the room that gives the largest names. Few steps change what it depends on."""
    plans = []
    most = [min(MOST_COLUMNS, max(1, *side)) for side in zip(*counts, strict=True)]
    for left, right in product(range(1, most[0] + 1), range(1, most[1] + 1)):
        row = height / (sum(_depth(count, (left, right)) for count in counts) + math.ceil(spread / _ACROSS))
        for share in _LEFT_SHARES:
            narrowest = (width - _GUTTER) * min(share / left, (1 - share) / right)
            plans.append(_Plan(name_size(narrowest, row), share, (left, right), row))
    return max(plans, key=lambda plan: (plan.px >= SMALLEST_PX, plan.px * COLUMN_COST ** sum(plan.columns)))


def _halves(box: Box, share: float) -> tuple[Box, Box]:
    width = (box.width - _GUTTER) * share
    return box._replace(width=width), box.inset(width + _GUTTER)


def _heading(stage: Stage, side: Sequence[Portrait], box: Box) -> list[Piece]:
    """The teams of a side, and after them their goal, if the rule set gave one."""
    pieces = legend(side, box)
    names = {each.team for each in side}
    note = " · ".join(band.note for band in stage.bands if band.note and band.label in names)
    room = box.strip(CAPTION - 6).inset(pieces[-1].box.right - box.x + 12 if pieces else 0)
    if note and room.width > 60:
        pieces.append(Words(room, note, size_for(note, room.width, 20, SMALLEST_PX), "muted"))
    return pieces


def _now(bout: Bout, body: Box) -> list[Piece]:
    plan = _Plan(0, 0.5, (0, 0), _NOW)
    return [caption(body, "NOW", "accent"), *_bout(bout, body.inset(top=CAPTION).strip(_NOW), plan)]


@lru_cache(maxsize=64)
def _bout(bout: Bout, box: Box, plan: _Plan) -> list[Piece]:
    """Remembered, since a step changes few bouts."""
    left, right = _halves(box, plan.share)
    # A low row is marked only between its sides: a frame would crowd its words, and repaint all of it.
    framed = bout.now and box.height >= 32
    pieces: list[Piece] = [Plate(box, "now" if framed else None)]
    for side, half, columns in zip((bout.left, bout.right), (left, right), plan.columns, strict=True):
        pieces += grid(side, half, min(columns, len(side)))
    if bout.now and not framed:
        return [*pieces, Pill(Box(left.right + 1, box.y, _GUTTER - 2, box.height), "NOW", 16, urgent=True)]
    tone, side_length = "accent" if bout.now else "muted", min(48, box.height * 0.62)
    link = Box(left.right, box.middle - side_length / 2, _GUTTER, side_length)
    if not bout.doing:
        return [*pieces, Icon(link, "sword", tone)]
    arrow = "←" if bout.leftwards else "→"
    if box.height < 44:
        return [*pieces, Words(link, arrow, round(side_length), tone, True, "center")]
    verb = bout.doing.split()[0]
    above, below = Box(link.x, box.middle - 22, _GUTTER, 26), Box(link.x, box.middle + 2, _GUTTER, 20)
    return [
        *pieces,
        Words(above.inset(bottom=2), arrow, 28, tone, True, "center"),
        Words(below, verb, size_for(verb, _GUTTER, 17, 12), tone, align="center"),
    ]
