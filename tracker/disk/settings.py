"""The app's own settings, such as the theme and the recent files. Damaged ones fall back to the defaults."""

import json
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from tracker.disk.atomic import sweep, write_atomically
from tracker.disk.folders import settings_folder
from tracker.disk.locking import locked
from tracker.disk.read_bytes import read_bytes
from tracker.text.refusal import Refusal

T = TypeVar("T")

_MAX_BYTES = 2**20
_PATIENCE = 1.0


class Settings:
    def __init__(self) -> None:
        self._path = settings_folder() / "settings.json"
        self._values = self._read()
        self._unsaved: dict[str, Any] = {}

    def _read(self) -> dict[str, Any]:
        try:
            values = json.loads(read_bytes(self._path, _MAX_BYTES))
        except (Refusal, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}

    def reload(self) -> None:
        """Take in what another window has set."""
        self._values |= self._read() | self._unsaved

    def get(self, key: str, kind: type[T], default: T) -> T:
        """The setting, if it is there and of that kind."""
        try:
            return msgspec.convert(self._values[key], kind)
        except (KeyError, ValueError, msgspec.ValidationError):
            return default

    def set(self, key: str, value: object) -> None:
        """A setting that cannot be kept still holds until the app quits."""
        plain = json.loads(json.dumps(msgspec.to_builtins(value)))
        if key in self._values and self._values[key] == plain and not self._unsaved:
            return
        self._values[key] = self._unsaved[key] = plain
        with suppress(OSError, RecursionError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            with locked(self._path, _PATIENCE):
                self.reload()
                sweep(self._path)
                write_atomically(self._path, json.dumps(self._values, indent=2).encode())
            self._unsaved.clear()
