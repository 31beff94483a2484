"""A report as one HTML file that needs no other. It keeps to the tags that Qt can also set as a PDF."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest

from tracker.disk.images import thumbnail
from tracker.reports.report import Report, TeamTable

PICTURE_WIDTH = 660
_AVATAR_SIDE = 28

SCREEN_STYLE = """
body { font: 15px/1.45 Inter, system-ui, sans-serif; color: #1a1d25; background: #fff; max-width: 720px;
  margin: 40px auto; padding: 0 20px; overflow-wrap: anywhere; font-variant-numeric: tabular-nums; }
h1 { font-size: 30px; line-height: 1.2; margin: 0 0 6px; }
h2 { font-size: 20px; margin: 36px 0 10px; padding-bottom: 6px; border-bottom: 2px solid #f3b545; }
h3 { font-size: 15px; margin: 22px 0 6px; color: #855200; }
h2, h3 { break-after: avoid; }
p { margin: 7px 0; }
.quiet { color: #535b6b; font-size: 13px; }
.note { white-space: pre-wrap; }
table { border-collapse: collapse; table-layout: fixed; }
th { color: #535b6b; font-size: 12px; }
th, td { padding: 5px 8px; border-bottom: 1px solid #ced3dd; vertical-align: top; }
img { max-width: 100%; height: auto; margin-top: 10px; }
td img { margin: -3px 3px -3px 0; border-radius: 50%; }
"""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def _source(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _avatar(image_hash: str | None) -> str:
    png = thumbnail(image_hash, 2 * _AVATAR_SIDE)
    size = f'width="{_AVATAR_SIDE}" height="{_AVATAR_SIDE}"'
    return f'<img alt="" {size} style="vertical-align: middle" src="{_source(png)}">&nbsp;' if png else ""


def _table(table: TeamTable) -> Iterator[str]:
    # Fixed shares, so that the columns of one team's table stand under the last one's.
    shares = [2.4, *(1.1 if each.numeric else 1.5 if each.text == "Health" else 2 for each in table.headings[1:])]
    sides = ["center" if heading.numeric else "left" for heading in table.headings]
    yield f'<h3>{escape(table.team)}</h3>\n<table width="100%" cellspacing="0"><thead><tr>'
    for heading, side, share in zip(table.headings, sides, shares, strict=True):
        yield f'<th scope="col" align="{side}" width="{share / sum(shares):.0%}">{escape(heading.text)}</th>'
    yield "</tr></thead><tbody>"
    for row, image_hash in zip_longest(table.rows, table.image_hashes):
        contents = [_avatar(image_hash) + escape(row[0]), *map(escape, row[1:])]
        cells = (f'<td align="{side}">{cell}</td>' for cell, side in zip(contents, sides, strict=True))
        yield f"<tr>{''.join(cells)}</tr>"
    yield "</tbody></table>"


def _body(report: Report, pictures: Sequence[bytes]) -> Iterator[str]:
    yield f"<h1>{escape(report.title)}</h1>"
    yield from (f'<p class="quiet">{escape(text)}</p>' for text in (report.subtitle, *report.remarks))
    if report.tables:
        yield "<h2>Combatants</h2>"
    for table in report.tables:
        yield from _table(table)
    if pictures:
        yield "<h2>Charts</h2>"
        for chart, picture in zip(report.charts, pictures, strict=True):
            yield f'<p><img alt="{escape(chart.in_words)}" width="{PICTURE_WIDTH}" src="{_source(picture)}"></p>'
    if report.story:
        yield "<h2>The story</h2>"
    for chapter in report.story:
        if chapter.title:
            yield f"<h3>{chapter.title}</h3>"
        for text, sums in chapter.lines:
            arithmetic = f'<br><span class="quiet">{escape(sums)}</span>' if sums else ""
            yield f"<p>{escape(text)}{arithmetic}</p>"
    if report.notes:
        yield "<h2>Notes</h2>"
    for name, note in report.notes:
        yield f'<h3>{escape(name)}</h3>\n<p class="note">{escape(note)}</p>'


def to_html(report: Report, pictures: Sequence[bytes] = (), style: str = SCREEN_STYLE) -> str:
    """`pictures` is a PNG for each of the report's charts, or empty."""
    head = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(report.title)}</title>",
        f'<style>{style}</style></head><body dir="ltr">',
    )
    return "\n".join((*head, *_body(report, pictures), "</body></html>\n"))
