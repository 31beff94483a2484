"""The app's own settings, such as the theme and the recent files. Damaged ones fall back to the defaults."""

import json
from contextlib import suppress
from typing import Any, TypeVar

import msgspec

from tracker.storage.atomic import write_atomically
from tracker.storage.folders import settings_folder

T = TypeVar("T")


class Settings:
    def __init__(self) -> None:
        self._path = settings_folder() / "settings.json"
        self._values = self._read()

    def _read(self) -> dict[str, Any]:
        try:
            values = json.loads(self._path.read_bytes())
        except (OSError, ValueError, RecursionError):
            return {}
        return values if isinstance(values, dict) else {}

    def get(self, key: str, kind: type[T], default: T) -> T:
        """The setting, if it is there and of that kind."""
        try:
            return msgspec.convert(self._values[key], kind)
        except (KeyError, msgspec.ValidationError):
            return default

    def set(self, key: str, value: object) -> None:
        self._values[key] = msgspec.to_builtins(value)
        # A setting that cannot be kept still holds until the app quits.
        with suppress(OSError):
            self._path.parent.mkdir(parents=True, exist_ok=True)
            write_atomically(self._path, json.dumps(self._values, indent=2).encode())
