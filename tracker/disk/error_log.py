"""Where unexpected exceptions are written down."""

import os
import sys
from contextlib import suppress
from datetime import datetime
from pathlib import Path

from tracker.disk.folders import log_folder
from tracker.disk.read_bytes import read_bytes
from tracker.text.refusal import Refusal
from tracker.version import __version__

_MAX_BYTES = 2**20


def error_log() -> Path:
    return log_folder() / "errors.log"


def log_error(trace: str) -> str:
    """Add an entry if the folder allows, and return it. A full log makes way for a new one."""
    python = sys.version.split()[0]
    entry = f"{datetime.now():%Y-%m-%d %H:%M:%S}  Fracas {__version__}, Python {python}, {sys.platform}\n{trace}\n"
    path = error_log()
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        if path.is_file() and path.stat().st_size > _MAX_BYTES:
            path.replace(path.with_name("errors.old.log"))
        with path.open("a", encoding="utf-8", errors="backslashreplace") as log:
            log.write(entry)
    return entry


def logged_errors() -> str:
    try:
        return read_bytes(error_log()).decode(errors="replace").replace(os.linesep, "\n")
    except Refusal:
        return ""
