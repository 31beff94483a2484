"""The layout of two sides that face each other: the count or the winner above them, and the order below."""

from tracker.model.player_layout import Band, Stage
from ui.projector.fitting import size_for
from ui.projector.folding import fold
from ui.projector.grid import capacity, grid
from ui.projector.pieces import Box, Headline, Piece, Pip, Plate, Words, paragraph
from ui.projector.tiles import Spotlight

_SUPPORTERS = 20
_BETWEEN = 112


def duel(stage: Stage, body: Box) -> list[Piece]:
    top, middle = body.strip(84), body.x + body.width / 2
    pieces: list[Piece] = [Headline(top.inset(bottom=6), stage.banner, size_for(stage.banner, top.width, 62, 30, True))]
    body = body.inset(top=top.height)
    if stage.saying:
        foot = body.inset(top=body.height - 96)
        pieces += paragraph(foot, f"“{stage.saying}”", (48, 40, 31, 26, 21))
        body = body.inset(bottom=foot.height + 6)
    if stage.count is None:
        pieces.append(Words(Box(middle - 40, body.middle - 30, 80, 60), "v", 40, "muted", align="center"))
    else:
        for n in (1, 2, 3):
            pieces.append(Pip(Box(middle - 32, body.middle - 32 + (n - 2) * 80, 64, 64), n, n <= stage.count))
    width, most = (body.width - _BETWEEN) / 2, max(len(band.portraits) for band in stage.bands) - 1
    for band, x in zip(stage.bands, (body.x, body.right - width), strict=False):
        pieces += _side(band, Box(x, body.y, width, body.height), most)
    return pieces


def _side(band: Band, box: Box, most: int) -> list[Piece]:
    """`most` is how many support the larger side. Both main combatants have one size."""
    pieces: list[Piece] = [Plate(box, band.mark)]
    if not band.portraits:
        return pieces
    head = box.inset(bottom=min(box.height - 150, 52 * most + 10 * bool(most)))
    below = box.inset(12, head.height, 12, 10)
    (supporters,) = fold([band.portraits[1:]], _SUPPORTERS if most < 40 else 6, capacity(below))
    pieces.append(Spotlight(head, band.portraits[0], band.note, centered=True))
    return pieces + grid(supporters, below, tallest=52)
