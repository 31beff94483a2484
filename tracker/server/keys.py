"""The link's key and the seats' tokens. They are kept with the app's settings, and never in an encounter."""

import re
import secrets
from threading import RLock

from msgspec import Struct
from msgspec.structs import replace

from tracker.disk.settings import Settings

_SETTING = "phones"
_RANDOM_BYTES = 16
_KEY_LETTERS, _KEY_LENGTH = "0123456789abcdefghjkmnpqrstvwxyz", 26
_WELL_FORMED = re.compile(r"[A-Za-z0-9_-]{22,}")


class _Kept(Struct, frozen=True):
    key: str = ""
    tokens: dict[str, str] = {}
    """By the character's lasting key."""
    locked: bool = False
    port: int = 0


def _typeable_key() -> str:
    """130 bits. Someone may have to copy it from the screen, so it has no capitals, and no i, l, o or u."""
    return "".join(secrets.choice(_KEY_LETTERS) for _ in range(_KEY_LENGTH))


def _same(given: str, secret: str) -> bool:
    return secrets.compare_digest(given.encode(errors="replace"), secret.encode(errors="replace"))


class Keys:
    """Any thread may use it."""

    def __init__(self) -> None:
        self._settings, self._lock = Settings(), RLock()
        self._kept = self._settings.get(_SETTING, _Kept, _Kept())
        if not all(map(_WELL_FORMED.fullmatch, (self._kept.key, *self._kept.tokens.values()))):
            self.renew()

    @property
    def key(self) -> str:
        return self._kept.key

    @property
    def locked(self) -> bool:
        return self._kept.locked

    @property
    def port(self) -> int:
        """The last one that the app chose, or 0. A phone finds its way back only to the same."""
        return self._kept.port if 0 < self._kept.port < 2**16 else 0

    def opens(self, key: str) -> bool:
        return _same(key, self._kept.key)

    def character_of(self, token: str) -> str | None:
        # Every token is compared, so that the time does not depend on which one fits.
        found = [character for character, known in self._kept.tokens.items() if _same(token, known)]
        return found[0] if found else None

    def is_taken(self, character: str) -> bool:
        return character in self._kept.tokens

    def seat(self, character: str) -> str | None:
        """A new token. None if the seat is taken."""
        with self._lock:
            if self.is_taken(character):
                return None
            token = secrets.token_urlsafe(_RANDOM_BYTES)
            self._change(tokens=self._kept.tokens | {character: token})
            return token

    def unseat(self, character: str) -> None:
        with self._lock:
            self._change(tokens={each: token for each, token in self._kept.tokens.items() if each != character})

    def renew(self) -> None:
        """A new link, with every seat free."""
        self._change(key=_typeable_key(), tokens={}, locked=False)

    def lock(self, locked: bool) -> None:
        self._change(locked=locked)

    def keep_port(self, port: int) -> None:
        self._change(port=port)

    def _change(self, **fields: object) -> None:
        with self._lock:
            self._kept = replace(self._kept, **fields)
            self._settings.set(_SETTING, self._kept)
