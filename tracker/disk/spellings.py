"""Two spellings of one path. Many disks, and those of a Mac above all, ignore case and how an accent is encoded."""

import os
import sys
from pathlib import Path
from unicodedata import normalize

_LONGEST_PATH = 1024


def real_path(path: Path | str) -> Path:
    """Where a path leads, so that a symbolic link stays a link. Unlike `Path.resolve`, it bears a loop."""
    try:
        return Path(os.path.realpath(path))
    except OSError:
        # Windows cannot follow the name of a device, such as CON.fracas.
        return Path(path).absolute()


def spell_one_file(one: Path, other: Path) -> bool:
    """Whether these differ at most in case and accents' encoding, and the disk takes them for the same."""
    if normalize("NFD", str(one)).casefold() != normalize("NFD", str(other)).casefold():
        return False
    try:
        return one == other or one.samefile(other)
    except (OSError, ValueError):
        return False


def standard_spelling(path: Path) -> str:
    """The same text for every link to a file and, on Windows and macOS, for every spelling of it."""
    return _spelled(str(real_path(path)))


def _spelled(path: str) -> str:
    if sys.platform != "darwin":
        return os.path.normcase(path)
    # The Mac is asked. Lower case would not do, since its disk may be formatted to tell case apart.
    import fcntl

    try:
        descriptor = os.open(path, os.O_RDONLY | os.O_NONBLOCK)
        try:
            return os.fsdecode(fcntl.fcntl(descriptor, fcntl.F_GETPATH, bytes(_LONGEST_PATH)).partition(b"\0")[0])
        finally:
            os.close(descriptor)
    except OSError:
        folder, name = os.path.split(path)
        return str(Path(_spelled(folder), name)) if name else path
