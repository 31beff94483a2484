"""Reading an ordinary file whole, within a limit on its size."""

import os
import stat
from pathlib import Path

from tracker.disk.atomic import reason_for, shown
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

MAX_BYTES = 128 * 2**20
NO_MEMORY = "It needs more memory than there is."


def unreadable(path: Path | str, refusal: Refusal) -> Refusal:
    """A refusal of a file's contents, with the file's name."""
    return Refusal(f"{shown(Path(path).name or path)} cannot be opened. {refusal.message}", refusal.field)


def read_bytes(path: Path | str, most: int = MAX_BYTES) -> bytes:
    """An ordinary file's contents. Raises `Refusal`."""
    data = read_if_there(path, most)
    if data is None:
        raise Refusal(f"{shown(path)} does not exist.")
    return data


def read_if_there(path: Path | str, most: int = MAX_BYTES) -> bytes | None:
    """As `read_bytes`, but None if there is no such file."""
    try:
        # Asked before opening, which would wait for ever on a pipe.
        found = Path(path).stat()
        if not stat.S_ISREG(found.st_mode):
            raise Refusal("It is a folder." if stat.S_ISDIR(found.st_mode) else "It is not an ordinary file.")
        if found.st_size <= most:
            with Path(path).open("rb") as file:
                data = file.read(min(os.fstat(file.fileno()).st_size, most) + 1)
            if len(data) <= most:
                return data
        raise Refusal(f"It is larger than the limit of {most / 2**20:,.0f} MB.")
    except (FileNotFoundError, NotADirectoryError):
        return None
    except OSError as error:
        raise Refusal(f"{shown(path)} cannot be read: {reason_for(error)}.") from error
    except ValueError:
        raise Refusal(f"{quoted(path)} cannot be the name of a file.") from None
    except MemoryError:
        raise unreadable(path, Refusal(NO_MEMORY)) from None
    except Refusal as refusal:
        raise unreadable(path, refusal) from None
