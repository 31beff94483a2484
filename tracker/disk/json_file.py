"""Any JSON file, such as the library, kept as safely as an encounter."""

from collections.abc import Callable
from pathlib import Path
from typing import Any, Generic, TypeVar

import msgspec

from tracker.disk.atomic import not_saved, shown
from tracker.disk.backups import Backup
from tracker.disk.guarded_file import GuardedFile
from tracker.disk.json_parser import parse_json, within_limits
from tracker.disk.read_bytes import read_bytes, unreadable
from tracker.model.records import plain_notation
from tracker.text.refusal import Refusal

T = TypeVar("T")


class JsonFile(Generic[T]):
    """`load` makes a value of plain JSON, or refuses it; `dump` is its reverse. Every method raises only `Refusal`."""

    def __init__(self, path: Path, load: Callable[[Any], T], dump: Callable[[T], Any], empty: T) -> None:
        self.path = path
        self._file = GuardedFile(path)
        self._load, self._dump = load, dump
        self._value = self._empty = empty

    def read(self) -> T:
        """The same object for as long as the file stays the same. It never writes."""
        data = self._file.read()
        if data != self._file.seen:
            self._value = self._empty if data is None else self._decode(data)
            self._file.seen = data
        return self._value

    def update(self, change: Callable[[T], T]) -> T:
        """Change the value as it now is on disk. A damaged file is refused, not written over."""
        self._make_folder()
        with self._file.locked():
            return self._write(change(self.read()))

    def newest_good_backup(self) -> Backup | None:
        found = self._file.backups.newest_good(self._decode)
        return found[0] if found else None

    def restore(self, backup: Backup | None) -> T:
        """Put a backup, or else the empty value, in the place of the file, of which a copy is set aside."""
        value = self._decode(read_bytes(backup.path)) if backup else self._empty
        self._make_folder()
        with self._file.locked():
            if old := self._file.read():
                try:
                    self._file.set_aside(old, "replaced")
                except OSError as error:
                    raise not_saved(self.path, error) from error
            return self._write(value)

    def _make_folder(self) -> None:
        try:
            self.path.parent.mkdir(parents=True, exist_ok=True)
        except OSError as error:
            raise not_saved(self.path, error) from error

    def _decode(self, data: bytes) -> T:
        try:
            return self._load(parse_json(data))
        except msgspec.ValidationError as error:
            raise unreadable(self.path, Refusal(f"{shown(str(error)).replace('`', '')}.")) from None
        except Refusal as refusal:
            raise unreadable(self.path, refusal) from None

    def _write(self, value: T) -> T:
        data = msgspec.json.format(msgspec.json.encode(self._dump(value), enc_hook=plain_notation)) + b"\n"
        if not within_limits(data):
            raise Refusal(f"{shown(self.path.name)} would grow too large to be opened again.")
        self._file.write(data)
        self._value = value
        return value
