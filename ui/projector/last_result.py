"""The last result at the foot of the screen: its sentences, with their dice and cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter

from tracker.model.player_layout import ResultLine, ShownDie, Span
from tracker.scene.placement import split_number
from ui.projector.changes import Happening, Happenings
from ui.projector.fitting import abridged, width_of
from ui.projector.pieces import Box, Motion, Piece, paint_played_card
from ui.projector.team_marks import team_ink
from ui.style import theme
from ui.widgets import CENTER, paint_box, paint_text

HEIGHT = 76
"""What it takes unless there is much to tell. The room is kept free, so that a result moves nothing else."""
_PADDING = 18
_LINE = 1.32
_MOST_DICE = 8
_DOT = Span("  ·  ")
# Each is a height and a size of type.
_FOR_PLAYERS = ((112, 25), (112, 20), (150, 20), (150, 17), (200, 15), (260, 13), (260, 11))


class _Card(NamedTuple):
    card: str


class _Aside(NamedTuple):
    """Words that say what a die is, and are no part of the sentence."""

    text: str
    color: None = None


_Token = Span | _Aside | ShownDie | _Card
_Row = tuple[_Token, ...]


def _width(token: _Token, px: int, tall: float) -> float:
    if isinstance(token, Span | _Aside):
        return width_of(token.text, px, token.color is not None) - 1
    return tall * (0.72 if isinstance(token, _Card) else 1) + px * 0.4


class LastResult(Piece, frozen=True):
    rows: tuple[_Row, ...]
    px: int

    @property
    def text(self) -> str:
        return "\n".join("".join(each.text for each in row if isinstance(each, Span)) for row in self.rows)

    def moved_by(self, happenings: Happenings) -> Happening | None:
        return "fall" if "fall" in happenings.to.values() else None

    def paint(self, painter: QPainter, motion: Motion | None) -> None:
        t, px, box = theme.tokens(), self.px, self.box
        paint_box(painter, box.rect(), 14, theme.mix(t.panel, t.bars[2], 0.3 * motion.swell if motion else 0))
        step = px * _LINE
        tall = _emblem_height(px, len(self.rows) == 1)
        for at, row in enumerate(self.rows):
            x, y = box.x + _PADDING, box.middle + (at + 0.5 - len(self.rows) / 2) * step
            for token in row:
                width = _width(token, px, tall)
                if isinstance(token, Span | _Aside):
                    room = QRectF(x, y - step / 2, min(width + 2, box.right - 8 - x), step)
                    paint_text(painter, room, token.text, _ink(token), theme.font(px, token.color is not None))
                elif isinstance(token, _Card):
                    paint_played_card(painter, QRectF(x, y - tall / 2, tall * 0.72, tall), token.card, None)
                else:
                    _paint_die(painter, QRectF(x, y - tall / 2, tall, tall), token)
                x += width


def _ink(words: Span | _Aside) -> QColor:
    if words.color is not None:
        return team_ink(words.color)
    return theme.tokens().muted if words is _DOT or isinstance(words, _Aside) else theme.tokens().text


def _emblem_height(px: int, alone: bool) -> float:
    return px * (1.7 if alone else 1.26)


def _paint_die(painter: QPainter, rect: QRectF, die: ShownDie) -> None:
    t, side, value = theme.tokens(), rect.height(), str(die.value)
    paint_box(painter, rect, side / 5, t.card_face, team_ink(die.color), side / 12)
    paint_text(
        painter, rect, value, t.card_black, theme.font(round(side * (0.56 if len(value) < 3 else 0.38)), True), CENTER
    )


def last_result(lines: Sequence[ResultLine], box: Box) -> LastResult:
    """At the foot of `box`. Where not all fits in large type, what befell players stays, and the rest is summed up."""
    for told, height, px in _ways(lines):
        most = int((height - 6) / (px * _LINE))
        if len(rows := _rows(told, box.width - 2 * _PADDING, px, most)) <= most:
            break
    else:
        rows = (*rows[: most - 1], (Span("…"),))
    tall = _emblem_height(px, len(rows) == 1)
    width = max(sum(_width(token, px, tall) for token in row) for row in rows) + 2 * _PADDING
    # No wider than its words, since it is painted again at every step.
    return LastResult(Box(box.x, box.bottom - height, min(width, box.width), height), rows, px)


def _ways(lines: Sequence[ResultLine]) -> Iterator[tuple[Sequence[ResultLine], int, int]]:
    """What to tell, in what height and in what type, from the best to the worst."""
    yield from ((lines, HEIGHT, px) for px in (34, 29, 25))
    theirs, others = ([line for line in lines if line.about_players == wanted] for wanted in (True, False))
    counted = theirs + _counted(others)
    yield from ((counted, HEIGHT, 29), (counted, HEIGHT, 25), (lines, 112, 25), (counted, 112, 25), (counted, 112, 20))
    named = theirs + _named(others)
    yield from ((named, height, px) for height, px in _FOR_PLAYERS)


def _unnumbered(line: ResultLine) -> tuple[Span, ...]:
    return tuple(each if each.color is None else Span(split_number(each.text)[0], each.color) for each in line.spans)


def _counted(lines: Sequence[ResultLine]) -> list[ResultLine]:
    """Sentences that differ only in a name's number are told once, with their count: "Rat burns (×14)"."""
    alike: dict[tuple[Span, ...], list[ResultLine]] = {}
    for line in lines:
        alike.setdefault(_unnumbered(line), []).append(line)
    return [ResultLine((*spans, Span(f" (×{len(same)})"))) if same[1:] else same[0] for spans, same in alike.items()]


def _named(lines: Sequence[ResultLine]) -> list[ResultLine]:
    """Only whom they are about, and the last that are about nobody, such as "Round 2 ends"."""
    if len(counted := _counted(lines)) <= 3:
        return counted
    names = Counter(each for line in lines for each in _unnumbered(line) if each.color is not None)
    listed = [part for name, _ in names.most_common(6) for part in (Span(", "), name)][1:]
    rest = [Span(" and others")] * (len(names) > 6)
    plain = [line for line in counted if all(each.color is None for each in line.spans)][-2:]
    return [ResultLine((Span("Also: "), *listed, *rest))] * bool(listed) + plain


def _tokens(line: ResultLine, by_word: bool) -> Iterator[_Token]:
    dice, names = line.dice[:_MOST_DICE], [span.text for span in line.spans if span.color is not None]
    # In "Thug beats Ann", her die at the front would pass for his.
    later = {name: [die for die in dice if die.by == name] for name in names[1:] if name != names[0]}
    yield from (die for die in dice if die.by not in later)
    if line.card:
        yield _Card(line.card)
    for span in line.spans:
        if span.color is not None:
            yield Span(abridged(span.text), span.color)
        elif by_word:
            first, *words = span.text.split(" ")
            yield from map(Span, (first, *(f" {word}" for word in words)))
        else:
            yield span
    for name, own in later.items():
        if own:
            yield _Aside(f"  {abridged(name)} rolled ")
            yield from own
    if line.against_death:
        yield _Aside(" (rolled against death)")


def _rows(lines: Sequence[ResultLine], width: float, px: int, most: int) -> tuple[_Row, ...]:
    """Stops at the first row too many. A sentence is broken only if it is longer than a row."""
    rows: list[list[_Token]] = [[]]
    used = 0.0
    # Measured with the larger dice of a single row, since it is not yet known whether there will be more.
    tall = _emblem_height(px, True)
    for line in lines:
        whole = list(_tokens(line, False))
        if sum(_width(each, px, tall) for each in whole) > width:
            chunks = [[each] for each in _tokens(line, True)]
        else:
            chunks = [whole]
        for at, chunk in enumerate(chunks):
            joint = [_DOT] if rows[-1] and not at else []
            if rows[-1] and used + sum(_width(each, px, tall) for each in (*joint, *chunk)) > width:
                rows.append([])
                used, joint = 0, []
            rows[-1] += [*joint, *chunk]
            used += sum(_width(each, px, tall) for each in (*joint, *chunk))
            if len(rows) > most:
                return tuple(map(tuple, rows))
    return tuple(map(tuple, rows))
