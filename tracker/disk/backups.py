"""Earlier versions of a file, in the app's folder: many of the last minutes, fewer of the last months."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from functools import lru_cache
from pathlib import Path
from typing import Literal, TypeVar

from tracker.disk.atomic import write_atomically, write_new
from tracker.disk.folders import data_folder, key_for
from tracker.disk.read_bytes import read_bytes
from tracker.model.records import Record
from tracker.text.patterns import pattern
from tracker.text.refusal import Refusal

T = TypeVar("T")
Occasion = Literal["opened", "conflict", "rival", "damaged", "trimmed", "replaced", "unsaved", "undone"]

LATEST = 5
PER_OCCASION = 10
MAX_TOTAL_BYTES = 512 * 2**20
_MINUTE, _HOUR, _DAY = 60, 3_600, 86_400
# Up to this age, one backup is kept of each period of this length.
_TIERS = (
    (10 * _MINUTE, _MINUTE),
    (2 * _HOUR, 10 * _MINUTE),
    (_DAY, _HOUR),
    (14 * _DAY, _DAY),
    (float("inf"), 30 * _DAY),
)
_NAME = pattern(r"(\d{8}T\d{6}\.\d{6}Z)(?:-([a-z]+))?(?:\.\w+)?")


class Backup(Record, frozen=True):
    path: Path
    time: datetime
    """In UTC."""
    occasion: str = ""
    """Why it was kept, if not as a matter of course."""


def stamp(time: datetime) -> str:
    return f"{time:%Y%m%dT%H%M%S.%f}Z"


def _now() -> datetime:
    return datetime.now(UTC)


def surplus(backups: Sequence[Backup]) -> Iterator[Backup]:
    """Which of these, newest first, are no longer needed. Age counts from the newest, so a pause loses none."""
    periods = set()
    occasions: Counter[str] = Counter()
    for backup in backups:
        age = (backups[0].time - backup.time).total_seconds()
        length = next(length for oldest, length in _TIERS if age <= oldest)
        period = (length, backup.time.timestamp() // length)
        occasions[backup.occasion] += 1
        if period in periods and occasions[backup.occasion] > (PER_OCCASION if backup.occasion else LATEST):
            yield backup
        periods.add(period)


@lru_cache(maxsize=256)
def _backup_named(folder: Path, name: str) -> Backup | None:
    found = _NAME.fullmatch(name)
    try:
        return Backup(folder / name, datetime.fromisoformat(found[1]), found[2] or "") if found else None
    except ValueError:
        return None


class Backups:
    """Those of one file."""

    def __init__(self, path: Path) -> None:
        self.folder = data_folder() / "backups" / key_for(path)
        self._suffix = ".json" if path.suffix == ".json" else ".fracas"

    def all(self) -> list[Backup]:
        """Newest first."""
        try:
            names = sorted((each.name for each in self.folder.iterdir()), reverse=True)
        except OSError:
            return []
        return [backup for name in names if (backup := _backup_named(self.folder, name))]

    def newest_good(self, load: Callable[[bytes], T]) -> tuple[Backup, T] | None:
        for backup in self.all():
            with suppress(Refusal):
                return backup, load(read_bytes(backup.path))
        return None

    def end_with(self, data: bytes, occasion: Occasion | None = None) -> bool:
        """Whether the newest backup is this version, and of that occasion if one is given."""
        with suppress(Refusal):
            return any(occasion in (None, last.occasion) and read_bytes(last.path) == data for last in self.all()[:1])
        return False

    def add(self, data: bytes, occasion: Occasion | None = None) -> Backup:
        """Keep a version. Only one with an occasion waits for the disk. Raises `OSError`."""
        older = self.all()
        if not older:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        # A clock that is set back must not make the newest look old.
        time = max([_now(), *(newest.time + timedelta(microseconds=1) for newest in older[:1])])
        name = f"{stamp(time)}-{occasion}" if occasion else stamp(time)
        backup = Backup(self.folder / f"{name}{self._suffix}", time, occasion or "")
        try:
            if occasion:
                write_atomically(backup.path, data, new=True)
            else:
                write_new(backup.path, data, sync=False)
        except OSError:
            _remove(backup)
            raise
        self._thin([backup, *older], len(data))
        return backup

    def move_to(self, other: "Backups") -> None:
        """Follow a file to its new name."""
        with suppress(OSError):
            other.folder.mkdir(0o700, parents=True, exist_ok=True)
            for backup in self.all():
                backup.path.rename(other.folder / backup.path.name)
            self.folder.rmdir()

    def _thin(self, backups: list[Backup], size: int) -> None:
        for backup in list(surplus(backups)):
            _remove(backup)
            backups.remove(backup)
        # Large files keep fewer generations: every other one goes, so that they still reach as far back.
        routine = [backup for backup in backups[1:] if not backup.occasion]
        if len(routine) * size > MAX_TOTAL_BYTES:
            for backup in routine[-2::-2]:
                _remove(backup)


def _remove(backup: Backup) -> None:
    with suppress(OSError):
        backup.path.unlink()
