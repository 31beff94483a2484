"""A report as Markdown: with tables for a file, and with lists for a chat, which has none."""

import re
from collections.abc import Callable, Iterable, Iterator

from tracker.reports.report import WITHHELD, Chapter, Report, TeamTable

_MARKUP = re.compile(
    r"""[\\`*_\[\]<>|~\#$@]
    | &(?=\#?\w+;)                  # an entity
    | :(?=//|[\w+-]+:) | (?<=www)\. # a bare link, or an emoji's code
    | ^[-+]                         # a list or a rule
    """,
    re.VERBOSE | re.IGNORECASE,
)
_NUMBERED = re.compile(r"^(\d+)([.)])(?= |$)")


def plain(text: str) -> str:
    """`text` on one line, so that Markdown shows it letter for letter."""
    return _NUMBERED.sub(r"\1\\\2", _MARKUP.sub(r"\\\g<0>", " ".join(text.split())))


def _grid(table: TeamTable) -> Iterator[str]:
    def line(cells: Iterable[str]) -> str:
        return f"| {' | '.join(cells)} |"

    yield line(plain(heading.text) for heading in table.headings)
    yield line("--:" if heading.numeric else ":--" for heading in table.headings)
    yield from (line(map(plain, row)) for row in table.rows)


def _list(table: TeamTable) -> Iterator[str]:
    for name, *cells in table.rows:
        told = (
            f"{heading.text.lower()} {cell}" if heading.numeric else cell
            for heading, cell in zip(table.headings[1:], cells, strict=True)
            if cell not in ("", WITHHELD)
        )
        yield f"- {plain(name)}: {plain(' · '.join(told))}"


def _bullets(texts: Iterable[str]) -> str:
    return "\n".join(f"- {plain(text)}" for text in texts)


def _head(report: Report, level: str) -> Iterator[str]:
    yield f"{level} {plain(report.title)}"
    yield plain(report.subtitle)
    if report.outcome:
        yield f"**Outcome:** {plain(report.outcome)}"
    for title, texts in (("What it cost", [*map(str, report.costs)]), ("Highlights", report.highlights)):
        if texts:
            yield f"{level}# {title}"
            yield _bullets(texts)
    yield from map(plain, report.remarks)


def _entries(chapter: Chapter) -> Iterator[str]:
    for folded, lines in chapter.passages():
        if folded:
            yield f"- *{plain(' · '.join(text for text, _ in lines))}*"
        else:
            yield from (f"- {plain(text)}" + (f" *({plain(sums)})*" if sums else "") for text, sums in lines)


def _blocks(report: Report, set_table: Callable[[TeamTable], Iterator[str]]) -> Iterator[str]:
    yield from _head(report, "#")
    if report.tables:
        yield "## Combatants"
    for table in report.tables:
        yield f"### {plain(table.team)}"
        yield "\n".join(set_table(table))
    for fight in report.fights:
        yield from _head(fight, "##")
    if report.notes:
        yield "## Notes"
        yield "\n".join(f"- {plain(name)}: {plain(note)}" for name, note in report.notes)
    if report.story:
        yield "## Appendix: the log"
    for chapter in report.story:
        if chapter.title:
            yield f"### {chapter.title}"
        yield "\n".join(_entries(chapter))


def to_markdown(report: Report) -> str:
    return "\n\n".join(_blocks(report, _grid)) + "\n"


def to_chat(report: Report) -> str:
    return "\n\n".join(_blocks(report, _list)) + "\n"
