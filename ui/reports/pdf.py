"""A report as a PDF, set by Qt from the HTML."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from itertools import pairwise

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from tracker.reports.html import PICTURE_WIDTH, to_html
from tracker.reports.report import Report
from tracker.text.refusal import Refusal
from ui.style import theme, tokens
from ui.widgets import LEFT, RIGHT, paint_text

_STYLE = """
h1 { font-size: 26px; font-weight: 600; margin-bottom: 4px; }
h2 { font-size: 18px; font-weight: 600; margin-top: 24px; margin-bottom: 4px; }
h3 { font-size: 13px; font-weight: 600; margin-top: 14px; margin-bottom: 4px; color: #855200; }
p { margin-top: 0; margin-bottom: 5px; }
.quiet { color: #535b6b; font-size: 11px; }
.note { white-space: pre-wrap; }
table { border-collapse: collapse; }
th { color: #535b6b; font-size: 11px; font-weight: 600; }
th, td { padding: 4px 6px; border-bottom: 1px solid #ced3dd; }
ul { margin-top: 0; margin-bottom: 14px; margin-left: 18px; -qt-list-indent: 0; }
li { margin-bottom: 3px; }
.page { page-break-before: always; margin-top: 0; }
.banner { margin-top: 8px; margin-bottom: 10px; }
td.outcome, td.told { background-color: #fdf3df; padding: 12px 16px; white-space: pre-wrap; }
td.outcome { font-size: 17px; font-weight: 600; }
td.outcome, td.told, td.cost, td.face { border-bottom: 0px solid #fff; }
td.face { vertical-align: bottom; }
td.cost { padding-left: 0; }
.figure { font-size: 26px; font-weight: 600; }
p.entry { font-size: 11px; margin-bottom: 2px; }
.sums { font-size: 9px; }
p.folded { color: #535b6b; font-size: 9px; margin-bottom: 3px; }
"""
MAX_LETTERS = 10_000_000
_DPI = 96
_TOP = 60
_FOOT = 72
_CELL_PADDING = 4


def _font(px: int) -> QFont:
    """Unhinted, since paper has no pixels. Without tabular digits too, which a PDF could not give back as text."""
    font = QFont(theme.font(px))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.clearFeatures()
    for feature in ("calt", "liga"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _places_to_break(document: QTextDocument, page: float) -> Iterator[float]:
    """Never after a heading, nor within a row or an entry that fits on a page."""
    layout, block, held = document.documentLayout(), document.begin(), True
    while block.isValid():
        box = layout.blockBoundingRect(block)
        cursor = QTextCursor(block)
        if table := cursor.currentTable():
            cell = table.cellAt(cursor)
            if cell.column() == 0 and cell.row() > 1:
                yield box.top() - _CELL_PADDING
        elif block.length() > 1:
            if not held:
                yield box.top()
            held = bool(block.blockFormat().headingLevel())
            if box.height() > page / 2:
                lines = block.layout()
                yield from (box.top() + lines.lineAt(line).y() for line in range(1, lines.lineCount()))
        held = held and not table
        block = block.next()


def _forced_breaks(document: QTextDocument) -> Iterator[float]:
    block = document.begin()
    while block.isValid():
        if block.blockFormat().pageBreakPolicy() & QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore:
            yield document.documentLayout().blockBoundingRect(block).top()
        block = block.next()


def _pages(document: QTextDocument, page: float) -> list[tuple[float, float]]:
    """Where each page starts and ends. Qt's own breaks would strand a heading, or part a sentence from its sum."""
    end = document.size().height()
    places, cuts = sorted(_places_to_break(document, page)), [0.0]
    for stop in (*_forced_breaks(document), end):
        while stop - cuts[-1] > page:
            fitting = places[bisect_right(places, cuts[-1]) : bisect_right(places, cuts[-1] + page)]
            cuts.append(fitting[-1] if fitting else cuts[-1] + page)
        cuts.append(stop)
    return list(pairwise(cuts))


def to_pdf(report: Report, pictures: Sequence[bytes]) -> bytes:
    html = to_html(report, pictures, _STYLE, paper=True)
    if len(html) > MAX_LETTERS:
        # Qt would run out of memory, and abort rather than raise.
        raise Refusal("This report is too long for a PDF; export it as .html or .md.")
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    writer = QPdfWriter(buffer)
    letter = QLocale.system().measurementSystem() == QLocale.MeasurementSystem.ImperialUSSystem
    writer.setPageSize(QPageSize(QPageSize.PageSizeId.Letter if letter else QPageSize.PageSizeId.A4))
    writer.setPageMargins(QMarginsF())
    writer.setResolution(_DPI)
    writer.setTitle(report.title)
    writer.setCreator("Fracas")
    size = QSizeF(PICTURE_WIDTH + 2, writer.height() - _TOP - _FOOT)

    document = QTextDocument()
    document.setUndoRedoEnabled(False)
    document.documentLayout().setPaintDevice(writer)
    document.setDefaultFont(_font(13))
    document.setDocumentMargin(0)
    document.setHtml(html)
    document.setTextWidth(size.width())

    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette(Qt.GlobalColor.white)
    palette.setColor(QPalette.ColorRole.Text, tokens.LIGHT.text)
    context.palette = palette
    pages, left = _pages(document, size.height()), (writer.width() - size.width()) / 2
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page, (top, bottom) in enumerate(pages):
            if page:
                writer.newPage()
            foot = QRectF(left, writer.height() - _FOOT + 14, size.width(), 20)
            paint_text(painter, foot.adjusted(0, 0, -90, 0), report.title, tokens.LIGHT.muted, _font(10), LEFT)
            paint_text(painter, foot, f"{page + 1} of {len(pages)}", tokens.LIGHT.muted, _font(10), RIGHT)
            window = QRectF(0, top, size.width(), bottom - top)
            context.clip = window.adjusted(0, 2, 0, -2)
            painter.save()
            painter.translate(left, _TOP - window.top())
            painter.setClipRect(window)
            document.documentLayout().draw(painter, context)
            painter.restore()
    return bytes(buffer.data().data())
