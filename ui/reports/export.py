"""A report, written to a file in the format that its ending names. Only pictures and PDF load Qt."""

import os
import sys
from collections.abc import Callable
from pathlib import Path

from tracker.disk.atomic import write_file
from tracker.engine.fight import Fight
from tracker.reports.html import to_html
from tracker.reports.markdown import to_markdown
from tracker.reports.report import Report, gm_report, players_report
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted


def start_qt() -> str | None:
    """Make sure that there is an application to draw with, needing no screen. Returns why there cannot be one."""
    from ui.system.display_check import missing_libraries

    try:
        from PySide6.QtWidgets import QApplication
    except (ImportError, OSError) as error:
        return " ".join(str(error).split())
    if QApplication.instance() is None:
        # Qt ends the process if its plugin does not load, or if a desktop's theme finds no display.
        if sys.platform == "linux" and (missing := missing_libraries("offscreen")):
            return f"{missing[0].file} is missing"
        os.environ.pop("QT_QPA_PLATFORMTHEME", None)
        QApplication(["fracas", "-platform", "windows" if sys.platform == "win32" else "offscreen"])
    return None


def _pictures(report: Report) -> list[bytes]:
    from ui.charts.drawing import picture
    from ui.style.tokens import LIGHT

    return [picture(chart, LIGHT) for chart in report.charts]


def _markdown(report: Report) -> bytes:
    return to_markdown(report).encode(errors="replace")


def _html(report: Report) -> bytes:
    pictures = _pictures(report) if report.charts and start_qt() is None else []
    return to_html(report, pictures).encode(errors="replace")


def _pdf(report: Report) -> bytes:
    if reason := start_qt():
        raise Refusal(f"A PDF needs Qt, which could not load ({reason}); .md and .html do without it.")
    from ui.reports.pdf import to_pdf

    return to_pdf(report, _pictures(report))


FORMATS: dict[str, Callable[[Report], bytes]] = {
    ".md": _markdown,
    ".markdown": _markdown,
    ".html": _html,
    ".htm": _html,
    ".pdf": _pdf,
}


def encoder_for(path: Path) -> Callable[[Report], bytes]:
    """Raises `Refusal`."""
    encode = FORMATS.get(path.suffix.casefold())
    if encode is None:
        raise Refusal(f"A report's name ends in .md, .html or .pdf, and {quoted(path.name)} does not.")
    return encode


def needs_drawing(report: Report, path: Path) -> bool:
    encode = encoder_for(path)
    return encode is _pdf or (encode is _html and bool(report.charts))


def save_report(report: Report, path: Path) -> None:
    """Raises `Refusal`."""
    write_file(path, encoder_for(path)(report))


def write_report(fight: Fight, path: Path, players: bool = False, name: str = "") -> None:
    """`name` heads the GM's report of an encounter without a title. Raises `Refusal`."""
    save_report(players_report(fight) if players else gm_report(fight, name), path)
