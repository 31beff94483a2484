"""Standard output and standard error, which may be closed, full or in any encoding."""

import errno
import io
import os
import sys
from contextlib import suppress
from typing import TextIO

_WRITE_FAULTS = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG, errno.EBADF, errno.EIO)


def prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:
            # It is closed. `print` would send errors to standard output instead, among the results.
            setattr(sys, name, io.StringIO())
        elif isinstance(stream, io.TextIOWrapper):
            # Windows and the C locale cannot print every name otherwise.
            stream.reconfigure(encoding="utf-8", errors="replace")


def is_write_fault(error: OSError) -> bool:
    """Whether it is what printing to a full or broken stream raises. A fault of a file names that file."""
    return error.filename is None and error.errno in _WRITE_FAULTS


def abandon(stream: TextIO) -> None:
    """Python flushes once more as it exits, and would complain again."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


def complain(message: str) -> None:
    """Tell of a fault on standard error. If that fails too, the exit status still does."""
    try:
        print(f"fracas: {message}", file=sys.stderr, flush=True)
    except OSError:
        abandon(sys.stderr)
