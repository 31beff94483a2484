"""The whole picture for a view: the heading, the layout that suits the game, and the last result at the foot."""

from msgspec.structs import replace

from tracker.model.player_layout import Band, Stage
from tracker.players.view import PlayerView
from ui.projector import last_result
from ui.projector.changes import outcome_of
from ui.projector.duel import duel
from ui.projector.even_bars import with_even_bars
from ui.projector.fitting import LEADING, abridged, size_for, width_of, wrapped
from ui.projector.pieces import Box, Headline, Icon, Piece, Pill, Plate, Words, paragraph
from ui.projector.teams import teams
from ui.projector.turns import has_turns_left, turns

MARGIN = 36
_HEAD = 76
_BOTTOM = 20
_CLOCK = 120
_OUTCOME = 140


def compose(view: PlayerView, canvas: Box, with_clock: bool = False) -> list[Piece]:
    """The pieces, from the back to the front."""
    stage = _with_short_names(view.stage)
    body, pieces = canvas.inset(MARGIN, _HEAD, MARGIN, _BOTTOM), list[Piece]()
    if lines := [line for line in view.lines if not (stage.saying and stage.saying in line.text)]:
        pieces.append(foot := last_result.last_result(lines, body))
        body = body.inset(bottom=foot.box.height + 8)
    elif not stage.saying:
        body = body.inset(bottom=last_result.HEIGHT + 8)
    banner = stage.banner
    if outcome := outcome_of(replace(view, stage=stage)):
        pieces += _outcome(outcome, body.strip(_OUTCOME))
        everyone = tuple(replace(each, card=None, done=False, note="") for each in stage.portraits)
        stage, banner = Stage("order", stage.heading, (Band(everyone),), by_teams=True), ""
        body = body.inset(top=_OUTCOME + 10)
    if not stage.portraits:
        pieces.append(Icon(Box(body.x + body.width / 2 - 64, body.middle - 64, 128, 128), "sword", "accent"))
    elif stage.layout == "sides":
        pieces, banner = pieces + duel(stage, body), ""
    elif has_turns_left(stage):
        pieces += turns(stage, body)
    else:
        laid_out, shows_now = teams(stage, body)
        pieces, banner = pieces + laid_out, "" if shows_now else banner
    head = Box(MARGIN, 12, canvas.width - 2 * MARGIN - (_CLOCK if with_clock else 0), 56)
    return with_even_bars(pieces) + _head(view, banner, head)


def _with_short_names(stage: Stage) -> Stage:
    """A very long name must not push "wins" out of the banner."""
    banner = stage.banner
    for name in sorted({each.name for each in stage.portraits if abridged(each.name) != each.name}, key=len)[::-1]:
        banner = banner.replace(name, abridged(name))
    return replace(stage, banner=banner)


def _head(view: PlayerView, banner: str, box: Box) -> list[Piece]:
    """The title and the round. At the right is the question to a player, or else the banner."""
    pieces: list[Piece] = []
    # The round in which a fight is finished may never have been played.
    heading = "" if view.ending else view.stage.heading
    if words := view.question or banner:
        for name in {each.name for each in view.stage.portraits} if view.question else ():
            words = words.replace(name, abridged(name))
        room = box.width - min(260, width_of(heading, 32, True)) - 24
        px = size_for(words, room - 44 if view.question else room * 0.7, 34 if view.question else 24, 17, True)
        width, margin = min(room, width_of(words, px, True) + 44), 0 if view.question else 7
        pieces.append(Pill(box.inset(box.width - width, margin, 0, margin), words, px, urgent=bool(view.question)))
        box = box.inset(right=width + 16)
    wanted = min(width_of(heading, 32, True), box.width)
    if view.title and box.width - wanted > 140:
        px = size_for(view.title, box.width - wanted - 18, 32, 24, True)
        width = min(box.width - wanted - 18, width_of(view.title, px, True))
        title = Words(box._replace(width=width), view.title, px, bold=True)
        return [*pieces, title, Words(box.inset(width + 18)._replace(width=wanted), heading, 32, "muted")]
    return [*pieces, Words(box._replace(width=wanted), heading, 32, bold=True)]


def _outcome(text: str, box: Box) -> list[Piece]:
    room = box.inset(30, 8, 30, 8)
    lines, px = wrapped(text, room.width, room.height, (76, 62, 46, 36, 30, 23), bold=True)
    step = px * LEADING
    top = room.middle - step * len(lines) / 2
    words = (Headline(Box(room.x, top + at * step, room.width, step), line, px) for at, line in enumerate(lines))
    return [Plate(box, "winner"), *words]


def at_rest(canvas: Box, icon: str, words: str) -> list[Piece]:
    """For when there is nothing to show."""
    x, y = canvas.width / 2, canvas.height / 2
    return [
        Icon(Box(x - 64, y - 100, 128, 128), icon, "accent"),
        Words(Box(0, y + 44, canvas.width, 60), words, 38, "muted", align="center"),
    ]


def curtain(canvas: Box, title: str | None, has_backdrop: bool) -> list[Piece]:
    """The title alone. Over a backdrop, which is not dimmed here, it stands low on a plate of its own."""
    if has_backdrop:
        words = title or "One moment"
        width = min(canvas.width - 2 * MARGIN, width_of(words, 60, True) + 96)
        plate = Box((canvas.width - width) / 2, canvas.height - 180, width, 124)
        return [Plate(plate), *paragraph(plate.inset(30, 6, 30, 6), words, (60, 42, 28), bold=True)]
    if not title:
        return at_rest(canvas, "curtain", "One moment")
    x, y = canvas.width / 2, canvas.height / 2
    words_box = Box(2 * MARGIN, y - 90, canvas.width - 4 * MARGIN, 220)
    return [
        Icon(Box(x - 48, y - 190, 96, 96), "curtain", "accent"),
        *paragraph(words_box, title, (80, 56, 40), bold=True),
    ]


def clock_face(canvas: Box, seconds: int) -> Piece:
    minutes, seconds = divmod(min(seconds, 99 * 60 + 59), 60)
    box = Box(canvas.width - MARGIN - _CLOCK + 10, 12, _CLOCK - 10, 56)
    return Words(box, f"{minutes}:{seconds:02}", 32, "muted", align="right")
