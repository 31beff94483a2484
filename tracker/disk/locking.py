"""One writer at a time. A lock leaves nothing beside the file, and ends with its process.

filelock cannot lock the file itself, and only such a lock holds off a Fracas that has another data folder or user.
"""

import os
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from functools import partial
from pathlib import Path
from threading import Thread

from tracker.disk.file_names import require_allowed_name
from tracker.disk.folders import data_folder, key_for
from tracker.disk.spellings import real_path

_PAUSE = 0.002
_LARGE_BYTES = 2**20
_BUSY = "another Fracas is writing to it and has not finished"


@contextmanager
def locked(path: Path, patience: float) -> Iterator[None]:
    """Hold off other writers until the file is replaced. Raises `OSError`, at the latest after `patience` seconds."""
    require_allowed_name(path)
    with ExitStack() as held:
        if not _lock_in_place(real_path(path), time.monotonic() + patience, held):
            _lock_by_proxy(path, patience, held)
        yield


def _lock_in_place(path: Path, deadline: float, held: ExitStack) -> bool:
    """Lock the file itself, or its folder while there is none. False where the system cannot."""
    if sys.platform == "win32":
        return False
    import fcntl

    def target() -> Path:
        return path if path.exists() else path.parent

    while True:
        descriptor = os.open(target(), os.O_RDONLY | os.O_NONBLOCK)
        with ExitStack() as attempt:
            attempt.callback(_quietly, partial(os.close, descriptor))
            try:
                fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError:
                pass
            except OSError:
                return False
            else:
                # The last writer may have put a new file in the place of the one that is now locked.
                if os.path.samestat(os.fstat(descriptor), target().stat()):
                    attempt.pop_all()
                    held.callback(_quietly, partial(_unlock, descriptor))
                    return True
        if time.monotonic() > deadline:
            raise TimeoutError(_BUSY)
        time.sleep(_PAUSE)


def _unlock(descriptor: int) -> None:
    """Closing a large file that has been replaced frees all its blocks, and nobody need wait for that."""
    close = partial(os.close, descriptor)
    with suppress(OSError, RuntimeError):
        if sys.platform != "win32" and os.fstat(descriptor).st_size > _LARGE_BYTES:
            import fcntl

            fcntl.flock(descriptor, fcntl.LOCK_UN)
            Thread(target=_quietly, args=(close,)).start()
            return
    close()


def _quietly(release: Callable[[], None]) -> None:
    """The save is over by now, and a fault in unlocking must not make it seem to have failed."""
    with suppress(OSError):
        release()


def _lock_by_proxy(path: Path, patience: float, held: ExitStack) -> None:
    """For Windows and network drives: a lock file in the app's folder."""
    # It takes as long to import as a whole `fracas do` takes to run.
    from filelock import FileLock, Timeout

    folder = data_folder() / "locks"
    # The window lets go of it on the thread that writes.
    lock = FileLock(folder / f"{key_for(path)}.lock", thread_local=False)
    try:
        folder.mkdir(parents=True, exist_ok=True)
        lock.acquire(patience, poll_interval=_PAUSE)
    except Timeout:
        raise TimeoutError(_BUSY) from None
    except (OSError, NotImplementedError):
        # With no lock to be had, the last look before each rename still notices another writer.
        return
    held.callback(_quietly, lock.release)
