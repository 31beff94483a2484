"""Writing a file so that it is either the old one or the new one, whatever happens."""

import os
from pathlib import Path


def write_atomically(path: Path, data: bytes) -> None:
    """Write a sibling, sync it, and put it in `path`'s place. Raises `OSError`."""
    temporary = path.with_name(f".{path.name}.{os.getpid()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        temporary.replace(path)
    finally:
        temporary.unlink(missing_ok=True)
