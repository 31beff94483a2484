"""A report as a PDF, set by Qt from the HTML."""

from collections.abc import Sequence

from PySide6.QtCore import QBuffer, QLocale, QMarginsF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAbstractTextDocumentLayout,
    QFont,
    QPageSize,
    QPainter,
    QPalette,
    QPdfWriter,
    QTextBlock,
    QTextCursor,
    QTextDocument,
    QTextFormat,
)

from tracker.reports.page import PICTURE_WIDTH, to_html
from tracker.reports.report import Report
from ui import theme
from ui.kit import LEFT, RIGHT, paint_text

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
"""
_DPI = 96
_TOP = 60
_FOOT = 72


def _font(px: int) -> QFont:
    """Unhinted, since paper has no pixels. Without tabular digits too, which a PDF could not give back as text."""
    font = QFont(theme.font(px))
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    font.clearFeatures()
    for feature in ("calt", "liga"):
        font.setFeature(QFont.Tag(feature), 0)
    return font


def _page_of(block: QTextBlock, document: QTextDocument) -> int:
    top = document.documentLayout().blockBoundingRect(block).top()
    return int((top + block.layout().lineAt(0).y() + 1) // document.pageSize().height())


def _keep_headings_with_their_text(document: QTextDocument) -> None:
    block = document.begin()
    while block.isValid():
        first = block
        while block.blockFormat().headingLevel() and block.next().isValid():
            block = block.next()
        if block != first and _page_of(first, document) != _page_of(block, document):
            style = first.blockFormat()
            style.setPageBreakPolicy(QTextFormat.PageBreakFlag.PageBreak_AlwaysBefore)
            QTextCursor(first).setBlockFormat(style)
        block = block.next()


def to_pdf(report: Report, pictures: Sequence[bytes]) -> bytes:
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
    document.setHtml(to_html(report, pictures, _STYLE))
    document.setPageSize(size)
    _keep_headings_with_their_text(document)

    context = QAbstractTextDocumentLayout.PaintContext()
    palette = QPalette(Qt.GlobalColor.white)
    palette.setColor(QPalette.ColorRole.Text, theme.LIGHT.text)
    context.palette = palette
    pages, left = document.pageCount(), (writer.width() - size.width()) / 2
    with QPainter(writer) as painter:
        painter.setRenderHint(QPainter.RenderHint.LosslessImageRendering)
        for page in range(pages):
            if page:
                writer.newPage()
            foot = QRectF(left, writer.height() - _FOOT + 14, size.width(), 20)
            paint_text(painter, foot.adjusted(0, 0, -90, 0), report.title, theme.LIGHT.muted, _font(10), LEFT)
            paint_text(painter, foot, f"{page + 1} of {pages}", theme.LIGHT.muted, _font(10), RIGHT)
            context.clip = window = QRectF(0, page * size.height(), size.width(), size.height())
            painter.save()
            painter.translate(left, _TOP - window.top())
            painter.setClipRect(window)
            document.documentLayout().draw(painter, context)
            painter.restore()
    return bytes(buffer.data().data())
