"""A file that is locked, compared, backed up and replaced whole: what encounters and the library have in common."""

import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.disk.atomic import not_saved, sweep, write_atomically
from tracker.disk.backups import Backups, Occasion, stamp
from tracker.disk.folders import data_folder, file_stem
from tracker.disk.locking import locked
from tracker.disk.read_bytes import read_if_there
from tracker.disk.spellings import real_path

PATIENCE = 30.0
# A larger file is backed up once a minute rather than at every save, which it would slow.
_SMALL_BYTES = 2**19
_BACKUP_SECONDS = 60


class GuardedFile:
    def __init__(self, path: Path, patience: float = PATIENCE) -> None:
        self.path = path.absolute()
        self.backups = Backups(self.path)
        self.seen: bytes | None = None
        """The contents that this process last understood or wrote."""
        self.backs_up_later = False
        """Whether the owner calls `back_up_if_due` after a write, at a better moment."""
        self._patience = patience
        self._signature: tuple[int, ...] | None = None
        self._device: int | None = None
        self._owed: list[tuple[bytes, Occasion]] = []
        self._written: bytes | None = None
        self._backed_up_at: float | None = None
        self._behind = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """For one `read` and at most one `write`. Raises `Refusal`."""
        with ExitStack() as held:
            try:
                if self.path.is_relative_to(data_folder()):
                    self.path.parent.mkdir(parents=True, exist_ok=True)
                held.enter_context(locked(self.path, self._patience))
            except OSError as error:
                raise not_saved(self.path, error) from error
            yield

    def read(self) -> bytes | None:
        """What is there now. Callers compare it whole, since sync clients and coarse clocks keep dates unchanged."""
        try:
            self._signature = self._file_signature()
            self._device = self._disk()
        except (OSError, ValueError):
            self._signature = None
        return read_if_there(self.path)

    def preserve(self, data: bytes, occasion: Occasion) -> None:
        """Keep a version that is about to be lost. Until it is kept, nothing is written over the file."""
        try:
            # A save that is tried again and again must not push out other backups.
            if not self.backups.end_with(data, occasion):
                self.backups.add(data, occasion)
        except OSError:
            if (data, occasion) not in self._owed:
                self._owed.append((data, occasion))

    def set_aside(self, data: bytes, occasion: Occasion) -> Path:
        """Keep a version beside the file. Raises `OSError`."""
        name = f"{file_stem(self.path.stem)}-{occasion}-{stamp(datetime.now(UTC))}{self.path.suffix}"
        write_atomically(aside := self.path.with_name(name), data, new=True)
        return aside

    def write(self, data: bytes) -> None:
        """Replace what `read` last gave. On a `Refusal` the old file is whole."""
        self.back_up_if_due()
        try:
            while self._owed:
                self.set_aside(*self._owed[0])
                del self._owed[0]
            if self.seen is not self._written:
                self._before_first_write()
            if self._signature is None:
                self._require_same_disk()
            write_atomically(self.path, data, new=self._signature is None, last_look=self._last_look)
        except OSError as error:
            raise not_saved(self.path, error) from error
        self.seen = self._written = data
        self._behind = True
        if not self.backs_up_later:
            self.back_up_if_due()

    def back_up_if_due(self) -> None:
        last = self._backed_up_at
        if len(self._written or b"") <= _SMALL_BYTES or last is None or time.monotonic() - last > _BACKUP_SECONDS:
            self.back_up()

    def back_up(self) -> None:
        """Bring the backups up to the last save. It is no fault if the app's folder cannot be written."""
        if self._behind and self._written is not None:
            self._behind, self._backed_up_at = False, time.monotonic()
            with suppress(OSError):
                self.backups.add(self._written)

    def _before_first_write(self) -> None:
        """Another process wrote the file: back it up, and remove any temporary file that it left."""
        sweep(self.path)
        if self.seen and not self.backups.end_with(self.seen):
            with suppress(OSError):
                self.backups.add(self.seen, "opened")

    def _file_signature(self) -> tuple[int, ...]:
        found = self.path.stat()
        return found.st_dev, found.st_ino, found.st_size, found.st_mtime_ns

    def _last_look(self) -> None:
        """Refuse to write if the file changed since it was read. Editors and sync clients take no lock."""
        if self._file_signature() != self._signature:
            raise OSError("another program changed it at the same moment")

    def _require_same_disk(self) -> None:
        """A pulled USB stick may leave an empty folder behind, where a new file would only seem saved."""
        device = self._disk()
        if self._device not in (None, device):
            raise OSError("its disk is no longer there")
        self._device = device

    def _disk(self) -> int:
        return real_path(self.path).parent.stat().st_dev
