"""Those who need little room, in running lines: who comes later, who is done, and who has fallen."""

from collections.abc import Sequence
from typing import NamedTuple

from msgspec.structs import replace

from tracker.model.gm_summary import FLED
from tracker.model.player_layout import HEALTH_WORDS, Portrait
from ui.projector.fitting import abridged, width_of
from ui.projector.folding import COMFORTABLE, fold
from ui.projector.labels import labels_of
from ui.projector.pieces import Box, Piece, Words
from ui.projector.tiles import Mention

_LINE = 1.62
_MARGIN = 8
_LARGER, _SIZES = (32, 26), (20, 18, 16, 14)
_MOST_STATUSES = 6


class Section(NamedTuple):
    title: str
    portraits: Sequence[Portrait]
    spent: bool = True


class _Way(NamedTuple):
    most: int
    px: int
    terse: bool = False


_FOLDED = (_Way(12, 20), _Way(12, 17), _Way(12, 14), _Way(6, 14), _Way(1, 14))


def fallen_sections(portraits: Sequence[Portrait]) -> list[Section]:
    """One for each status, with the players' own first."""
    by_status: dict[str, list[Portrait]] = {}
    for each in sorted(portraits, key=lambda each: not each.players):
        known = each.status in by_status or len(by_status) < _MOST_STATUSES
        by_status.setdefault(each.status if known else "out", []).append(each)
    return [Section(abridged(status).capitalize(), members) for status, members in by_status.items()]


def roll_call(sections: Sequence[Section], box: Box, crowded: bool) -> tuple[list[Piece], float]:
    """The lines at the foot of `box`, and the height that they take. Only if the screen is `crowded` may groups fold
    before the type is at its smallest, and all but the players are down to their names."""
    sections = [each for each in sections if each.portraits]
    if not sections:
        return [], 0
    # A player who has fallen is the news of the evening.
    has_fallen = any(each.players and each.status != "up" for section in sections for each in section.portraits)
    sizes = _LARGER * has_fallen + _SIZES
    whole = [] if crowded else [*(_Way(COMFORTABLE, px) for px in sizes), _Way(COMFORTABLE, _SIZES[-1], terse=True)]
    for most, px, terse in (*whole, *_FOLDED):
        folded = fold([each.portraits for each in sections], most, max(most, 24) if px > 14 else most)
        shown = [each._replace(portraits=new) for each, new in zip(sections, folded, strict=True)]
        pieces = _lines(shown, box, px, terse)
        height = pieces[-1].box.bottom
        if height + _MARGIN <= box.height:
            break
    top = box.bottom - height
    return [replace(each, box=each.box._replace(y=top + each.box.y)) for each in pieces], height + _MARGIN


def _lines(sections: Sequence[Section], box: Box, px: int, terse: bool) -> list[Piece]:
    """With the first line at 0."""
    pieces: list[Piece] = []
    x, y, line = box.x, 0.0, round(px * _LINE)
    for at, (title, portraits, spent) in enumerate(sections):
        heading = width_of(title.upper(), px - 2, True) + px * 0.6
        has_own_line = True
        for place, each in enumerate(portraits):
            shown = replace(each, done=False, card=None if spent else each.card)
            words = "" if terse and not each.players else _words(each)
            mention, lead = Mention(box, shown, px, words, spent), 0 if place else heading
            width = min(mention.wanted_width(), box.width - heading)
            starts_the_past = not place and at and not sections[at - 1].spent
            if x > box.x and (x + lead + width > box.right or starts_the_past):
                x, y = box.x, y + line
                # Under another's heading, the dead would pass for dying.
                lead = lead if has_own_line else heading
            if lead:
                has_own_line = x == box.x
                pieces.append(Words(Box(x, y, heading, line), title.upper(), px - 2, "muted", True))
            pieces.append(replace(mention, box=Box(x + lead, y, width, line)))
            x += lead + width + px * 0.55
        x += px
    return pieces


def _words(portrait: Portrait) -> str:
    """What is worth knowing of someone whose turn is far off, or over."""
    if portrait.status != "up" and (portrait.status == "dead" or not portrait.players):
        return ""
    state = portrait.health.text if portrait.health and portrait.status in ("up", FLED) else ""
    if not state and portrait.status == "up" and portrait.health and (share := portrait.health.fraction) is not None:
        # There is no room for a bar.
        state = HEALTH_WORDS[3 if share >= 1 else 2 if share > 0.5 else 1]
    words = [state if state != HEALTH_WORDS[-1] else "", *(label.text for label in labels_of(portrait))]
    return " · ".join(filter(None, words))
