"""The answer to each recent act, so that a phone which sends it again acts only once, even after a restart."""

from contextlib import suppress
from hashlib import blake2s
from threading import Lock

import msgspec

from tracker.disk.atomic import write_atomically
from tracker.disk.folders import settings_folder
from tracker.disk.read_bytes import read_bytes
from tracker.text.refusal import Refusal

INTERRUPTED = "Fracas stopped just as that arrived, so look whether it happened before you tap again."
_KEPT = 5_000
_MAX_BYTES = 16 * 2**20


def receipt_for(token: str, act_id: str) -> str:
    return blake2s(msgspec.json.encode((token, act_id)), digest_size=16).hexdigest()


class Receipts:
    """A file with a line for each answer. If it cannot be written, they still hold until the app quits."""

    def __init__(self) -> None:
        self._path, self._lock = settings_folder() / "phone-receipts.jsonl", Lock()
        self._errors: dict[str, str | None] = {}
        self._lines = 0
        with suppress(Refusal):
            for line in read_bytes(self._path, _MAX_BYTES).splitlines():
                self._lines += 1
                with suppress(ValueError, msgspec.DecodeError):
                    receipt, error = msgspec.json.decode(line, type=tuple[str, str | None])
                    self._errors[receipt] = error

    def __contains__(self, receipt: str) -> bool:
        return receipt in self._errors

    def __getitem__(self, receipt: str) -> str | None:
        """Why the act was refused, or None if it was carried out."""
        return self._errors[receipt]

    def keep(self, receipt: str, error: str | None) -> None:
        with self._lock, suppress(OSError):
            self._errors[receipt] = error
            self._lines += 1
            if self._lines > 4 * _KEPT:
                self._errors = dict(list(self._errors.items())[-_KEPT:])
                self._lines = len(self._errors)
                write_atomically(self._path, b"\n".join(map(msgspec.json.encode, self._errors.items())))
                return
            with self._path.open("ab") as file:
                # The break comes first, so that a line which a crash cut short spoils no other.
                file.write(b"\n" + msgspec.json.encode((receipt, error)))
