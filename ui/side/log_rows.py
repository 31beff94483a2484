"""The rows of the log, and how each is written."""

from functools import cache
from typing import Literal, NamedTuple

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QFontMetrics, QTextBlockFormat, QTextCharFormat, QTextCursor

from tracker.engine.amendable import own_remarks
from tracker.model.history import Step
from ui.style import theme

_LINE_LETTERS = 44


class Row(NamedTuple):
    """A step, a section's heading, or a link. `place` is the step's in the history, or the section's first."""

    kind: Literal["step", "open", "folded", "earlier", "redo"]
    place: int
    text: str = ""
    step: Step | None = None
    replaced: bool = False
    """A later amendment has taken the step's place."""
    outdated: tuple[int, ...] = ()
    """Its lines that no longer hold, since an earlier result was amended."""
    sums: tuple[tuple[int, str], ...] = ()
    """Its lines whose arithmetic such an amendment has changed, each with the new arithmetic."""

    def same_as(self, other: "Row") -> bool:
        # Equal steps may be different ones, and comparing them is slow.
        return self.step is other.step and self == other


def write_row(cursor: QTextCursor, row: Row, width: int) -> None:
    t = theme.tokens()
    if row.step:
        _write_step(cursor, row.step, row.replaced, row.outdated, dict(row.sums))
        if row.text:
            _paragraph(cursor, row.text, t.warn, 12, 1)
    elif row.kind == "open":
        _paragraph(cursor, f"˅ {row.text.upper()}", t.accent_text, 11, 14, bold=True)
    elif row.kind == "folded":
        _paragraph(cursor, _folded_line(row, width), t.muted, 13, 8)
    else:
        _paragraph(cursor, row.text, t.accent_text, 13, 10)


def is_cut_short(row: Row, width: int) -> bool:
    return row.kind == "folded" and not _folded_line(row, width).endswith(row.text)


def _folded_line(row: Row, width: int) -> str:
    return QFontMetrics(theme.font(13)).elidedText(f"› {row.text}", Qt.TextElideMode.ElideRight, width)


def _write_step(
    cursor: QTextCursor, step: Step, replaced: bool, outdated: tuple[int, ...], sums: dict[int, str]
) -> None:
    t = theme.tokens()
    if not step.log:
        _paragraph(cursor, step.title, t.muted, 13, 9)
    for place, line in enumerate(step.log):
        color = t.warn if step.amends and not place else t.text if step.kind == "exchange" or line.facts else t.muted
        # An amendment's own heading, and a Yum Yum that it spent, still hold.
        struck = place in outdated or (replaced and not (step.amends and (not place or line in own_remarks(step))))
        _paragraph(cursor, line.text, t.muted if struck else color, 13, 4 if place else 9, struck=struck)
        if detail := f"{sums[place]}, as amended" if place in sums and not struck else line.detail:
            # The sum gets a line of its own, so that it does not wrap in the middle.
            detail = detail.replace("; ", "\u2028", len(detail) > _LINE_LETTERS)
            _paragraph(cursor, detail, t.muted, 12, 1, struck=struck)


@cache
def _formats(color: int, px: int, gap: int, bold: bool, struck: bool) -> tuple[QTextBlockFormat, QTextCharFormat]:
    block, letters = QTextBlockFormat(), QTextCharFormat()
    block.setTopMargin(gap)
    block.setLayoutDirection(Qt.LayoutDirection.LeftToRight)
    letters.setFont(theme.font(px, bold))
    letters.setFontStrikeOut(struck)
    letters.setForeground(QColor.fromRgba(color))
    return block, letters


def _paragraph(
    cursor: QTextCursor, text: str, color: QColor, px: int, gap: int, bold: bool = False, struck: bool = False
) -> None:
    block, letters = _formats(color.rgba(), px, gap, bold, struck)
    if cursor.position():
        cursor.insertBlock(block)
    else:
        cursor.setBlockFormat(block)
    cursor.insertText(text, letters)
