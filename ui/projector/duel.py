"""The layout of two sides that face each other: the count or the winner above them, and the order below."""

from itertools import product
from typing import NamedTuple

from tracker.model.player_layout import Band, Stage
from ui.projector.fitting import size_for
from ui.projector.folding import COMFORTABLE, fold
from ui.projector.grid import capacity, grid
from ui.projector.pieces import Box, Headline, Piece, Pip, Plate, Words, paragraph
from ui.projector.tiles import Spotlight

_BETWEEN = 112
_LEFT_SHARES = (0.5, 0.4, 0.6, 0.3, 0.7)
_LOWEST_HEADS = (150, 104)
_FEW = 6
"""Of a crowd's supporters, groups fold until there are this many tiles."""


class _Pane(NamedTuple):
    box: Box
    head: float
    """The height of the main combatant."""

    @property
    def below(self) -> Box:
        return self.box.inset(12, self.head, 12, 10)


def duel(stage: Stage, body: Box) -> list[Piece]:
    top = body.strip(84)
    pieces: list[Piece] = [Headline(top.inset(bottom=6), stage.banner, size_for(stage.banner, top.width, 62, 30, True))]
    body = body.inset(top=top.height)
    if stage.saying:
        foot = body.inset(top=body.height - 96)
        pieces += paragraph(foot, f"“{stage.saying}”", (48, 40, 31, 26, 21))
        body = body.inset(bottom=foot.height + 6)
    panes = _panes(stage, body)
    middle = panes[0].box.right + _BETWEEN / 2
    if stage.count is None:
        pieces.append(Words(Box(middle - 40, body.middle - 30, 80, 60), "v", 40, "muted", align="center"))
    else:
        for n in (1, 2, 3):
            pieces.append(Pip(Box(middle - 32, body.middle - 32 + (n - 2) * 80, 64, 64), n, n <= stage.count))
    for band, pane in zip(stage.bands, panes, strict=False):
        pieces += _side(band, pane, crowded=len(stage.portraits) > COMFORTABLE)
    return pieces


def _panes(stage: Stage, body: Box) -> tuple[_Pane, _Pane]:
    """Equal sides, unless supporters would fold: then the main combatants shrink, and the larger side grows."""
    supporters = [len(band.portraits[1:]) for band in stage.bands]
    wanted = 52 * max(supporters) + 10 * any(supporters)
    ways = []
    for share, lowest in product(_LEFT_SHARES, _LOWEST_HEADS):
        width, head = (body.width - _BETWEEN) * share, max(lowest, body.height - wanted)
        ways.append((_Pane(body._replace(width=width), head), _Pane(body.inset(width + _BETWEEN), head)))
    whole = (way for way in ways if all(n <= capacity(pane.below) for n, pane in zip(supporters, way, strict=False)))
    return next(whole, ways[0]) if len(stage.portraits) <= COMFORTABLE else ways[0]


def _side(band: Band, pane: _Pane, crowded: bool) -> list[Piece]:
    pieces: list[Piece] = [Plate(pane.box, band.mark)]
    if not band.portraits:
        return pieces
    room = capacity(pane.below)
    (supporters,) = fold([band.portraits[1:]], _FEW if crowded else room, room)
    pieces.append(Spotlight(pane.box.strip(pane.head), band.portraits[0], band.note, centered=True))
    return pieces + grid(supporters, pane.below, tallest=52)
