"""A report as one HTML file that needs no other. It keeps to the tags that Qt can also set as a PDF."""

from base64 import b64encode
from collections.abc import Iterator, Sequence
from html import escape
from itertools import zip_longest

from tracker.disk.images import thumbnail
from tracker.reports.report import Chapter, Report, TeamTable

PICTURE_WIDTH = 660
_AVATAR_SIDE = 28
_FACE_SIDE = 64
_COSTS_ACROSS = 4
_LONG_LOG = 40
_LONG_OUTCOME = 120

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
ul { margin: 6px 0; padding-left: 22px; }
.outcome, .told { background: #fdf3df; padding: 12px 16px; border: 0; white-space: pre-wrap; }
.outcome { font-size: 20px; font-weight: 600; }
.banner { margin: 14px 0; }
.cost, .face { border: 0; }
.cost { padding-left: 0; }
.face { vertical-align: bottom; }
.face img { margin: 0; }
.figure { font-size: 28px; font-weight: 600; }
.entry, details { font-size: 13px; margin: 4px 0; }
summary { cursor: pointer; }
@media print { .page { break-before: page; } }
"""
_POLICY = "default-src 'none'; img-src data:; style-src 'unsafe-inline'"


def _source(png: bytes) -> str:
    return f"data:image/png;base64,{b64encode(png).decode()}"


def _avatar(image_hash: str | None, side: int = _AVATAR_SIDE, above: bool = False) -> str:
    png = thumbnail(image_hash, 2 * side)
    size = f'width="{side}" height="{side}"'
    align, then = ("baseline", "<br>") if above else ("middle", "&nbsp;")
    return f'<img alt="" {size} style="vertical-align: {align}" src="{_source(png)}">{then}' if png else ""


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


def _across(cells: Sequence[str], kind: str, side: str, places: int) -> str:
    padded = [*cells, *["&nbsp;"] * (places - len(cells))]
    row = "".join(f'<td class="{kind}" align="{side}" width="{100 // places}%">{cell}</td>' for cell in padded)
    return f'<table width="100%" cellspacing="0" role="presentation"><tr>{row}</tr></table>'


def _head(report: Report, level: int) -> Iterator[str]:
    """The title, the outcome, the cost and the highlights."""
    yield f"<h{level}>{escape(report.title)}</h{level}>"
    yield f'<p class="quiet">{escape(report.subtitle)}</p>'
    if report.outcome:
        kind = "outcome" if level == 1 and len(report.outcome) <= _LONG_OUTCOME else "told"
        cell = f'<td class="{kind}">{escape(report.outcome)}</td>'
        yield f'<table class="banner" width="100%" cellspacing="0" role="presentation"><tr>{cell}</tr></table>'
    if report.party:
        pictures = [_avatar(face.image_hash, _FACE_SIDE, above=True) for face in report.party]
        faces = [
            f'{picture}<b>{escape(face.name)}</b><br><span class="quiet">{escape(face.state)}</span>'
            for picture, face in zip(pictures, report.party, strict=True)
        ]
        yield _across(faces, "face", "center", len(faces))
    if report.costs and level == 1:
        yield "<h2>What it cost</h2>"
        tiles = [
            f'<span class="figure">{each.figure}</span> {escape(each.what)}<br>'
            f'<span class="quiet">{escape(each.detail)}</span>'
            for each in report.costs
        ]
        places = min(max(len(tiles), 3), _COSTS_ACROSS)
        yield from (_across(tiles[at : at + places], "cost", "left", places) for at in range(0, len(tiles), places))
    elif report.costs:
        yield f"<p><b>What it cost.</b> {escape(' · '.join(map(str, report.costs)))}</p>"
    if report.highlights:
        yield "<h2>Highlights</h2>" * (level == 1)
        yield f"<ul>{''.join(f'<li>{escape(text)}</li>' for text in report.highlights)}</ul>"


def _entries(chapter: Chapter, paper: bool, close: bool) -> Iterator[str]:
    """On paper nothing can unfold, so a fold is one small paragraph. A `close` log has each sum beside its sentence."""
    gap = " &nbsp;" if close else "<br>"
    for folded, lines in chapter.passages():
        if folded:
            run = escape(" · ".join(text for text, _ in lines))
            summary = f"<summary>Getting ready: {len(lines):,} entries</summary>"
            yield f'<p class="folded">{run}</p>' if paper else f'<details class="quiet">{summary}{run}</details>'
            continue
        for text, sums in lines:
            arithmetic = f'{gap}<span class="quiet sums">{escape(sums)}</span>' if sums else ""
            yield f'<p class="entry">{escape(text)}{arithmetic}</p>'


def _body(report: Report, pictures: Sequence[bytes], paper: bool) -> Iterator[str]:
    charts = [
        f'<p><img alt="{escape(chart.in_words)}" width="{PICTURE_WIDTH}" src="{_source(picture)}"></p>'
        for chart, picture in zip(report.charts if pictures else (), pictures, strict=True)
    ]
    yield from _head(report, 1)
    yield from charts[:1]
    yield from (f'<p class="quiet">{escape(text)}</p>' for text in report.remarks)
    if report.tables:
        yield '<h2 class="page">Combatants</h2>' if report.story else "<h2>Combatants</h2>"
    for table in report.tables:
        yield from _table(table)
    yield from charts[1:]
    for fight in report.fights:
        yield from _head(fight, 2)
    if report.notes:
        yield "<h2>Notes</h2>"
    for name, note in report.notes:
        yield f'<h3>{escape(name)}</h3>\n<p class="note">{escape(note)}</p>'
    if report.story:
        yield "<h2>Appendix: the log</h2>"
    close = sum(len(chapter.lines) for chapter in report.story) > _LONG_LOG
    for chapter in report.story:
        if chapter.title:
            yield f"<h3>{chapter.title}</h3>"
        yield from _entries(chapter, paper, close)


def to_html(report: Report, pictures: Sequence[bytes] = (), style: str = SCREEN_STYLE, paper: bool = False) -> str:
    """`pictures` is a PNG for each of the report's charts, or empty."""
    head = (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">',
        '<meta name="viewport" content="width=device-width, initial-scale=1">',
        f'<meta http-equiv="Content-Security-Policy" content="{_POLICY}">',
        f"<title>{escape(report.title)}</title>",
        f'<style>{style}</style></head><body dir="ltr">',
    )
    return "\n".join((*head, *_body(report, pictures, paper), "</body></html>\n"))
