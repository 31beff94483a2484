"""The whole picture for a view: the heading, the rule set's layout, and the last result at the foot."""

from msgspec.structs import replace

from tracker.players.view import PlayerView
from ui.projector import layouts
from ui.projector.fitting import paragraph, size_for, width_of
from ui.projector.pieces import Box, Icon, Piece, Pill, Words

_MARGIN = 40
_HEAD = 88
_FOOT = 84
_CLOCK = 130
_LONGEST_NAME = 32
_LAYOUTS = {"sides": layouts.sides, "steps": layouts.steps, "order": layouts.order}


def compose(view: PlayerView, canvas: Box, with_clock: bool = False) -> list[Piece]:
    """The pieces, from the back to the front."""
    view = _abridged(view)
    stage = view.stage
    head = Box(_MARGIN, 18, canvas.width - 2 * _MARGIN - (_CLOCK if with_clock else 0), 60)
    result = [line for line in view.result if not (stage.saying and stage.saying in line)]
    body = canvas.inset(_MARGIN, _HEAD, _MARGIN, _FOOT if result or not stage.saying else 18)
    px = size_for(stage.heading, head.width * 0.7, 42, 26, True)
    width = min(head.width * 0.7, width_of(stage.heading, px, True))
    pieces: list[Piece] = [Words(head._replace(width=width), stage.heading, px, bold=True)]
    title = head.inset(left=width + 28, top=8)
    if stage.banner and stage.layout != "sides":
        wanted = width_of(stage.banner, 24, True) + 44
        if wanted < title.width - min(300, width_of(view.title or "", 25)) - 20:
            pieces.append(Pill(Box(head.right - wanted, head.y + 9, wanted, 44), stage.banner, 24))
            title = title.inset(right=wanted + 20)
        else:
            px = size_for(stage.banner, body.width - 40, 24, 16, True)
            pieces.append(Pill(body._replace(height=40), stage.banner, px))
            body = body.inset(top=48)
    if view.title:
        pieces.append(Words(title, view.title, 25, "muted"))
    if any(band.portraits for band in stage.bands):
        pieces += _LAYOUTS[stage.layout](stage, body)
    else:
        pieces += at_rest(canvas, "sword", "")
    if result:
        foot = Box(_MARGIN, canvas.height - _FOOT + 2, canvas.width - 2 * _MARGIN, _FOOT - 12)
        pieces += paragraph(foot, result, (32, 29, 25, 22))
    return pieces


def _abridged(view: PlayerView) -> PlayerView:
    """A very long name must not push "wins" out of its sentence."""
    names = {each.name for band in view.stage.bands for each in band.portraits if len(each.name) > _LONGEST_NAME}
    banner, result = view.stage.banner, view.result
    for name in sorted(names, key=lambda name: (-len(name), name)):
        # The end stays, since it may be a number.
        short = f"{name[: _LONGEST_NAME - 12]}…{name[-3:]}"
        banner, result = banner.replace(name, short), tuple(line.replace(name, short) for line in result)
    return replace(view, stage=replace(view.stage, banner=banner), result=result)


def at_rest(canvas: Box, icon: str, words: str) -> list[Piece]:
    """For the curtain, and for when there is nothing to show."""
    x, y = canvas.width / 2, canvas.height / 2
    return [
        Icon(Box(x - 64, y - 100, 128, 128), icon, "accent"),
        Words(Box(0, y + 44, canvas.width, 60), words, 38, "muted", align="center"),
    ]


def clock_face(canvas: Box, seconds: int) -> Piece:
    minutes, seconds = divmod(min(seconds, 99 * 60 + 59), 60)
    box = Box(canvas.width - _MARGIN - _CLOCK + 10, 20, _CLOCK - 10, 60)
    return Words(box, f"{minutes}:{seconds:02}", 36, "muted", align="right")
