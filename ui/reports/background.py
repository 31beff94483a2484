"""Writing a report while the window goes on. A thread composes it, and another process draws its charts and pages."""

import multiprocessing
from collections.abc import Sequence
from contextlib import suppress
from multiprocessing.connection import Connection
from pathlib import Path

from tracker.disk import images
from tracker.reports.report import Report
from tracker.text.refusal import Refusal
from ui.reports.export import needs_drawing, save_report


def write_in_background(report: Report, path: Path) -> None:
    """For a thread other than the window's. Raises `Refusal`."""
    if not needs_drawing(report, path):
        save_report(report, path)
        return
    # Only a process's main thread may make the widgets that draw a chart.
    context = multiprocessing.get_context("spawn")
    try:
        ours, theirs = context.Pipe(duplex=False)
        with ours:
            with theirs:
                process = context.Process(target=_draw, args=(theirs, report, path, images.other_folders()))
                process.start()
            try:
                fault = ours.recv()
            finally:
                process.join()
    except EOFError as error:
        raise Refusal("The report was not written, as the process that drew it stopped.") from error
    except OSError as error:
        raise Refusal(f"The report could not start a process: {error.strerror or error}.") from error
    if fault:
        raise Refusal(fault)


def _draw(pipe: Connection, report: Report, path: Path, image_folders: Sequence[Path]) -> None:
    """Sends why the report could not be written, or else an empty text."""
    for folder in image_folders:
        images.also_look_in(folder)
    fault = ""
    try:
        save_report(report, path)
    except Refusal as refusal:
        fault = refusal.message
    # The window may have been killed meanwhile.
    with suppress(BrokenPipeError):
        pipe.send(fault)
