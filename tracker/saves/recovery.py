"""The window's store: when the file cannot be saved the fight goes on, and a copy goes to the app's folder."""

import os
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path

from tracker.disk.atomic import sweep, write_atomically
from tracker.disk.backups import Backups, stamp
from tracker.disk.folders import data_folder, key_for
from tracker.disk.read_bytes import read_bytes
from tracker.engine.fight import Fight
from tracker.model.records import Record
from tracker.saves.encounter_file import SUFFIX, EncounterFile, Start
from tracker.saves.trimming import fitted
from tracker.text.refusal import Refusal

_ORIGIN = "origin"


class RecoveryCopy(Record, frozen=True):
    path: Path
    origin: Path
    """The file that could not be saved."""
    time: datetime

    def retire(self) -> None:
        """Move it among the backups. Raises `OSError` or `Refusal`."""
        Backups(self.origin).add(read_bytes(self.path), "unsaved")
        _remove(self.path)


def _folder() -> Path:
    return data_folder() / "recovery"


def _remove(copy: Path) -> None:
    with suppress(OSError):
        copy.unlink()
        sweep(copy)
        if not any(copy.parent.glob(f"*{SUFFIX}")):
            (copy.parent / _ORIGIN).unlink()
            copy.parent.rmdir()


def recovery_copies() -> list[RecoveryCopy]:
    """Newest first."""
    copies = []
    with suppress(OSError):
        for path in _folder().glob(f"*/*{SUFFIX}"):
            with suppress(OSError, Refusal):
                origin = Path(os.fsdecode(read_bytes(path.parent / _ORIGIN)))
                copies.append(RecoveryCopy(path, origin, datetime.fromtimestamp(path.stat().st_mtime, UTC)))
    return sorted(copies, key=lambda copy: copy.time, reverse=True)


class ResilientStore:
    def __init__(self, file: EncounterFile) -> None:
        self.file = file
        self.trouble: str | None = None
        """Why the file is out of reach, or does not hold the fight."""
        self.unsaved = False
        self.copy_path = _folder() / key_for(file.path) / f"{stamp(datetime.now(UTC))}{SUFFIX}"
        self._copied: Fight | None = None
        self._reachable = False
        self._start: Start | None = None
        self._unfinished: tuple[Fight, Callable[[], None]] | None = None
        self._lock = ExitStack()

    @property
    def at_risk(self) -> bool:
        """Whether there are steps that are on no disk at all."""
        return self.unsaved and self._copied is None

    @contextmanager
    def writing_aside(self, start: Start) -> Iterator[None]:
        """A save within this returns while the disk is still at work. Show it to nobody before `finish`."""
        self._start = start
        try:
            yield
        finally:
            self._start = None

    @contextmanager
    def editing(self, fight: Fight) -> Iterator[Fight]:
        self.finish()
        with ExitStack() as self._lock:
            try:
                fight = self._lock.enter_context(self.file.editing(fight))
            except Refusal as refusal:
                self._reachable, self.trouble = False, refusal.message
            else:
                self._reachable, self.trouble = True, self.trouble if self.unsaved else None
            yield fight

    def save(self, fight: Fight) -> None:
        if not self._reachable:
            self.keep_copy(fight)
            return
        self._unfinished = (fight, self.file.start_saving(fight, self._start_writing))
        if self._start is None:
            self.finish()

    def _start_writing(self, write: Callable[[], None]) -> Callable[[], None]:
        if self._start is None:
            return write
        lock = self._lock.pop_all()

        def write_and_unlock() -> None:
            # Unlocking frees the replaced file's blocks, which also takes a while.
            with lock:
                write()

        return self._start(write_and_unlock)

    def finish(self) -> None:
        """Wait until the last save is in the file, or else in a recovery copy."""
        if self._unfinished is None:
            return
        (fight, wait), self._unfinished = self._unfinished, None
        try:
            wait()
        except Refusal as refusal:
            self.trouble = refusal.message
            self.keep_copy(fight)
        except Exception:
            self.trouble = "A fault in Fracas kept the encounter from being saved."
            self.keep_copy(fight)
            raise
        else:
            self.forget_copy()

    def keep_copy(self, fight: Fight) -> None:
        if fight is self._copied:
            return
        data = fitted(fight, self.file.encoder)[1]
        self.unsaved, self._copied = True, None
        with suppress(OSError):
            self.copy_path.parent.mkdir(0o700, parents=True, exist_ok=True)
            if not (origin := self.copy_path.parent / _ORIGIN).exists():
                write_atomically(origin, os.fsencode(self.file.path))
            write_atomically(self.copy_path, data)
            self._copied = fight

    def forget_copy(self) -> None:
        """The fight is safe in a file of its own."""
        if self.unsaved:
            _remove(self.copy_path)
        self.trouble, self.unsaved, self._copied = None, False, None
