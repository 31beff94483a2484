"""The layout of a game with an order: Now at the left, Next in one column, and the rest in lines below."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.player_layout import Band, Portrait, Stage
from ui.projector.fitting import width_of
from ui.projector.folding import COMFORTABLE, fold
from ui.projector.grid import grid, legend, name_size, row_gap
from ui.projector.pieces import CAPTION, Box, Piece, Plate, Words, caption
from ui.projector.roll_call import Section, fallen_sections, roll_call
from ui.projector.tiles import Tile

_LOWEST_ROW = 38
_TALLEST_ROW = 104
_EASY_ROW = 76
_FEW = 10
_PANE_GAP = 28


class _Turn(NamedTuple):
    portrait: Portrait
    band: Band


def has_turns_left(stage: Stage) -> bool:
    """Otherwise there is no order to follow, and the teams are shown."""
    return not stage.by_teams and any(
        band.mark == "now" or (band.mark != "done" and each.status == "up" and not each.done)
        for band in stage.bands
        for each in band.portraits
    )


def turns(stage: Stage, body: Box) -> list[Piece]:
    everyone = stage.portraits
    crowded = len(everyone) > COMFORTABLE
    now, ahead, done, fallen = _sorted_out(stage.bands, crowded)
    room = body.height - CAPTION
    # Late in a round the column would stand empty, so the done stay in it.
    spare = room - 2 * CAPTION - max(1, len(ahead)) * _EASY_ROW
    listed = done if spare >= (len(done) + 1) // 2 * 52 and len(now) <= _FEW else []
    past = [Section("Done", [] if listed else done), *fallen_sections(fallen)]
    # All in the column if they fit. Else as many as leave the lines below enough room.
    for rows in (len(ahead), int((room - 76) / 42), int(room * 0.55 / 44)):
        later = Section("Then", [turn.portrait for turn in ahead[rows:]], spent=False)
        pieces, used = roll_call([later, *past], body.inset(top=body.height * 0.62), crowded)
        if min(rows, len(ahead)) * _LOWEST_ROW <= room - used:
            break
    column = body.inset(bottom=used)
    if now:
        pane = column._replace(width=column.width * (0.36 if len(now) <= _FEW else 0.62))
        column = column.inset(pane.width + _PANE_GAP)
        pieces += [caption(pane, "NOW", "accent"), Plate(plate := pane.inset(top=CAPTION, bottom=4), "now")]
        pieces += grid(now, plate.inset(6, 6, 6, 6))
    pieces += [caption(column, "NEXT" if now else "ORDER"), *legend(everyone, column.inset(110), 20, from_right=True)]
    column = column.inset(top=CAPTION)
    if listed:
        below = column.inset(top=min(max(1, len(ahead)) * _EASY_ROW, column.height - CAPTION - 60))
        column, ticked = column.inset(bottom=below.height), [replace(each, card=None, done=True) for each in listed]
        pieces += [
            caption(below.inset(top=4), "DONE"),
            *grid(ticked, below.inset(top=CAPTION), tallest=_EASY_ROW, plates=True),
        ]
    return pieces + _column(ahead[:rows], column)


def _sorted_out(
    bands: Sequence[Band], crowded: bool
) -> tuple[list[Portrait], list[_Turn], list[Portrait], list[Portrait]]:
    """Those who act now, those who will, those who are done, and the fallen."""
    start = next((at for at, band in enumerate(bands) if band.mark == "now"), 0)
    # The last turn of a round is followed by the first of the next.
    coming = sorted((*bands[start:], *bands[:start]), key=lambda band: band.mark != "next")
    now: list[Portrait] = []
    ahead: list[_Turn] = []
    done: list[Portrait] = []
    fallen: list[Portrait] = []
    for band in coming:
        waiting = []
        for each in band.portraits:
            # Someone who is down may still have a turn, such as for a death save.
            if each.status != "up" and (each.done or band.mark not in ("now", "next")):
                fallen.append(each)
            elif band.mark == "now":
                now.append(each)
            elif band.mark == "done" or each.done:
                done.append(each)
            else:
                waiting.append(each if each.note or not band.note else replace(each, note=band.note))
        ahead += [_Turn(each, band) for each in (fold([waiting], 2, len(waiting))[0] if crowded else waiting)]
    return now, ahead, done, fallen


def _column(ahead: Sequence[_Turn], box: Box) -> list[Piece]:
    if not ahead:
        row = box.strip(_EASY_ROW - 6)
        return [Plate(row, "done"), Words(row.inset(24), "The end of the round", 30, "muted")]
    # Heights come in steps, so that one row more or less seldom changes the size of all.
    height = min(_TALLEST_ROW, box.height / len(ahead) // 2 * 2)
    px, cell = round(name_size(box.width, height)), height - row_gap(height)
    leads = [cell * 0.6 if each.card else width_of(band.label, round(px * 0.85), True) for each, band in ahead]
    lead = min(max(leads), px * 4)
    pieces: list[Piece] = []
    for at, (each, band) in enumerate(ahead):
        row = Box(box.x, box.y + at * height, box.width, cell)
        pieces += [Plate(row, "next" if band.mark == "next" else None), Tile(row, each, px, band.label, lead)]
    return pieces
