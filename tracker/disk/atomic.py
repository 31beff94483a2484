"""Writing a file so that it is either the old one or the new one, whatever happens."""

import errno
import os
import stat
import sys
import time
import zlib
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from tracker.disk.file_names import forbidden_character, require_allowed_name
from tracker.disk.held_open import is_held_open
from tracker.disk.spellings import real_path
from tracker.text.refusal import Refusal
from tracker.text.sentences import quoted

# Windows cannot replace a file while a sync client or a virus scanner has it open.
_RETRY_SECONDS = (0.01, 0.02, 0.04, 0.08, 0.15)
_REASONS = {
    errno.ENOSPC: "the disk is full",
    errno.ENOENT: "its folder is not there",
    errno.ENOTDIR: "its folder is not there",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "permission was denied",
    errno.EBUSY: "another program is holding it",
}
_SPREADSHEETS = (".csv", ".tsv", ".xls", ".xlsx", ".xlsm", ".ods")


def reason_for(error: OSError) -> str:
    """Such as "the disk is full"."""
    file = Path(str(error.filename2 or error.filename))
    if is_held_open(error):
        return "it is open in another program" + ", such as Excel" * (file.suffix.lower() in _SPREADSHEETS)
    if error.errno == errno.EINVAL and (reason := forbidden_character(file.name)):
        return reason
    text = _REASONS.get(error.errno or 0) or error.strerror or str(error) or "the system gave no reason"
    return text[0].lower() + text[1:].rstrip(".")


def shown(path: Path | str) -> str:
    """A path or a file's name, fit to stand in a one-line message."""
    return quoted(path, most=4096)[1:-1]


def not_saved(path: Path, error: OSError) -> Refusal:
    return Refusal(f"{shown(path.name)} could not be saved: {reason_for(error)}.")


def write_file(path: Path | str, data: bytes) -> None:
    """`write_atomically`, but it raises `Refusal`."""
    try:
        write_atomically(Path(path), data)
    except OSError as error:
        raise not_saved(Path(path), error) from error


def write_atomically(
    path: Path, data: bytes, *, new: bool = False, last_look: Callable[[], None] | None = None
) -> None:
    """Write a sibling, sync it, and put it in `path`'s place. On `OSError` the old file is whole.

    With `new` it never replaces a file. `last_look` may raise to call it off at the last moment.
    """
    require_allowed_name(path)
    path = real_path(path)
    old = None if new else _replaceable(path)
    temporary = path.parent / f"{_temporary_prefix(path)}{os.urandom(4).hex()}.tmp"
    try:
        write_new(temporary, data, like=old)
        if new:
            _put_new(temporary, path)
        else:
            _put_over(temporary, path, last_look)
    finally:
        with suppress(OSError):
            temporary.unlink()
    _sync_folder(path.parent)


def write_new(path: Path, data: bytes, *, like: os.stat_result | None = None, sync: bool = True) -> None:
    """Create a file, with the owner and permissions of `like`."""
    flags = os.O_WRONLY | os.O_CREAT | os.O_EXCL | getattr(os, "O_BINARY", 0)
    descriptor = os.open(path, flags, stat.S_IMODE(like.st_mode) if like else 0o666)
    try:
        if like and hasattr(os, "fchown"):
            # A USB stick has neither owners nor permissions.
            with suppress(OSError):
                os.fchown(descriptor, like.st_uid if os.geteuid() == 0 else -1, like.st_gid)
            with suppress(OSError):
                os.fchmod(descriptor, stat.S_IMODE(like.st_mode))
        rest = memoryview(data)
        while rest:
            rest = rest[os.write(descriptor, rest) :]
        if sync:
            _sync(descriptor)
    finally:
        os.close(descriptor)


def sweep(path: Path) -> None:
    """Remove the temporaries of writers that were killed. Call it only under the file's lock."""
    path = real_path(path)
    prefix = _temporary_prefix(path)
    with suppress(OSError), os.scandir(path.parent) as entries:
        for entry in entries:
            if entry.name.startswith(prefix) and entry.name.endswith(".tmp"):
                Path(entry).unlink()


def _temporary_prefix(path: Path) -> str:
    # Cut short, since the name itself may be as long as a name can be.
    return f".{path.name[:40]}.{zlib.crc32(os.fsencode(path.name)):08x}."


def _replaceable(path: Path) -> os.stat_result | None:
    try:
        old = path.stat()
    except FileNotFoundError:
        return None
    if not stat.S_ISREG(old.st_mode):
        raise OSError("it is a folder" if stat.S_ISDIR(old.st_mode) else "it is not an ordinary file")
    # A rename asks only the folder's permission, and would replace a file that its owner has protected.
    if not old.st_mode & 0o222 or not os.access(path, os.W_OK):
        raise OSError("it is read-only")
    return old


def _put_over(temporary: Path, path: Path, last_look: Callable[[], None] | None) -> None:
    for pause in (*_RETRY_SECONDS, None):
        if last_look:
            last_look()
        try:
            temporary.replace(path)
            return
        except OSError as error:
            if pause is None or error.errno not in (errno.EACCES, errno.EPERM, errno.EBUSY):
                raise
            time.sleep(pause)


def _put_new(temporary: Path, path: Path) -> None:
    try:
        os.link(temporary, path)
    except OSError:
        # Not every file system has hard links.
        if os.path.lexists(path):
            raise FileExistsError(errno.EEXIST, "a file of that name is there already") from None
        temporary.rename(path)


def _sync_folder(folder: Path) -> None:
    """Make the rename outlast a power cut. Not every system can, and the new file is in place by now."""
    with suppress(OSError):
        descriptor = os.open(folder, os.O_RDONLY)
        try:
            _sync(descriptor)
        finally:
            os.close(descriptor)


def _sync(descriptor: int) -> None:
    if sys.platform == "darwin":
        import fcntl

        # There `fsync` leaves the data in the drive's own cache. A network drive may refuse to do more.
        with suppress(OSError):
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
            return
    os.fsync(descriptor)
