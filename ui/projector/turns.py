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
from ui.projector.tiles import Row

_ROWS = (104, 76, 60, 50, 42, 38)
"""The heights of a row. With few of them, a row seldom changes its size, and its picture can be used again."""
_DONE_ROW = 54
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
    past, room = fallen_sections(fallen), body.height - CAPTION
    pieces, used = roll_call(past, body.inset(top=body.height * 0.62), crowded)
    # Late in a round the column would stand empty, so the done stay in it.
    done_height = CAPTION + (len(done) + 1) // 2 * _DONE_ROW
    listed = bool(done) and len(now) <= _FEW and max(1, len(ahead)) * _EASY_ROW + done_height <= room - used
    rows = len(ahead)
    if not listed:
        # All in the column if they fit. Else as many as leave the lines below enough room.
        for rows in (len(ahead), int((room - 76) / 44), int(room * 0.55 / 44)):
            if min(rows, len(ahead)) * _ROWS[-1] <= room:
                later = Section("Then", [turn.portrait for turn in ahead[rows:]], spent=False)
                lines = [later, Section("Done", done), *past]
                pieces, used = roll_call(lines, body.inset(top=body.height * 0.62), crowded)
                if min(rows, len(ahead)) * _ROWS[-1] <= room - used:
                    break
    column = body.inset(bottom=used)
    if now:
        pane = column._replace(width=round(column.width * (0.36 if len(now) <= _FEW else 0.62)))
        column = column.inset(pane.width + _PANE_GAP)
        pieces += [caption(pane, "NOW", "accent"), Plate(plate := pane.inset(top=CAPTION, bottom=4), "now")]
        pieces += grid(now, plate.inset(6, 6, 6, 6))
    pieces += [caption(column, "NEXT" if now else "ORDER"), *legend(everyone, column.inset(110), 20, from_right=True)]
    column = column.inset(top=CAPTION)
    if listed:
        below = column.inset(top=column.height - done_height)
        column, pieces = column.inset(bottom=done_height), pieces + _done(done, below)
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
            has_turn = band.mark in ("now", "next") or (each.status == "dying" and band.mark is None)
            if each.status != "up" and (each.done or not has_turn):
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
    height = next((height for height in _ROWS if height * len(ahead) <= box.height), box.height / len(ahead))
    px, cell = round(name_size(box.width, height)), height - row_gap(height)
    leads = [cell * 0.6 if each.card else width_of(band.label, round(px * 0.85), True) for each, band in ahead]
    lead = min(max(leads), px * 4)
    pieces: list[Piece] = []
    for at, (each, band) in enumerate(ahead):
        row = Box(box.x, box.y + at * height, box.width, cell)
        pieces.append(Row(row, each, px, band.label, lead, mark="next" if band.mark == "next" else None))
    return pieces


def _done(done: Sequence[Portrait], box: Box) -> list[Piece]:
    pieces: list[Piece] = [caption(box.inset(top=4), "DONE")]
    width = (box.width + 8) / 2
    for at, each in enumerate(done):
        cell = Box(box.x + at % 2 * width, box.y + CAPTION + at // 2 * _DONE_ROW, width - 8, _DONE_ROW - 4)
        pieces.append(Row(cell, replace(each, card=None, done=False), 22, mark="done"))
    return pieces
