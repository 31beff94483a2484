"""What each phone is sent, at once and whenever it differs."""

import asyncio
from collections import Counter
from collections.abc import Callable
from contextlib import suppress
from typing import Any, NamedTuple

import msgspec
from aiohttp import web

from tracker.model.records import to_plain
from tracker.players.seats import SeatViews
from tracker.server.keys import Keys

MOST_STREAMS = 200
HEARTBEAT_SECONDS = 10.0
_STALLED_SECONDS = 30.0
# A burst of steps is sent as a few events, and not as one each. The longer pause is for a burst that goes on.
_BETWEEN_EVENTS, _IN_A_BURST = 0.02, 0.12


class Showing(NamedTuple):
    """What the GM's side hands to the server."""

    views: SeatViews | None = None
    curtain: bool = False
    paused: bool = False
    inviting: bool = False
    """The code is on the player screen, so seats can be taken even behind the curtain."""

    @property
    def in_sight(self) -> SeatViews | None:
        return None if self.curtain else self.views

    @property
    def seat_names(self) -> dict[str, str]:
        return self.views.names if self.views and (self.inviting or not self.curtain) else {}


class Streams:
    """Lives on the server's thread. Others may replace `showing`, and read `present`."""

    def __init__(self, keys: Keys, tell: Callable[[], object]) -> None:
        self._keys, self._tell = keys, tell
        self._bells: set[asyncio.Event] = set()
        self._seated: Counter[str] = Counter()
        self._encoded: tuple[SeatViews | None, msgspec.Raw] = (None, msgspec.Raw(b"null"))
        self.showing = Showing()
        self.present: tuple[frozenset[str], int] = (frozenset(), 0)
        """The characters whose phones are connected, and how many phones only watch."""

    def ring(self) -> None:
        for bell in self._bells:
            bell.set()

    def characters(self, tokens: list[str]) -> list[str] | None:
        """None if any token is wrong."""
        found = [character for token in tokens if (character := self._keys.character_of(token))]
        return found if len(found) == len(tokens) else None

    def payload(self, characters: list[str]) -> bytes:
        showing = self.showing
        views = showing.in_sight
        if views is not self._encoded[0]:
            self._encoded = views, msgspec.Raw(msgspec.json.encode(views and to_plain(views.view)))
        yours = [views and views.page(each) for each in characters]
        whole: dict[str, Any] = {
            "view": self._encoded[1],
            "seats": [{"name": name, "taken": self._keys.is_taken(each)} for each, name in showing.seat_names.items()],
            "you": yours[0]["sheet"] if yours and yours[0] else None,
            "yours": yours,
            "curtain": showing.curtain,
            "paused": showing.paused,
            "locked": self._keys.locked,
        }
        return msgspec.json.encode(whole)

    @property
    def full(self) -> bool:
        return len(self._bells) >= MOST_STREAMS

    async def serve(self, request: web.Request, tokens: list[str], characters: list[str]) -> web.StreamResponse:
        """Each stream has its own task and sends only the latest state, so a stalled one holds up no other."""
        response, bell = web.StreamResponse(headers={"Content-Type": "text/event-stream"}), asyncio.Event()
        self._bells.add(bell)
        self._count(characters, 1)
        try:
            await response.prepare(request)
            sent, pause = b"", _BETWEEN_EVENTS
            while self._keys.opens(request.match_info["key"]) and self.characters(tokens) is not None:
                if (latest := self.payload(characters)) != sent:
                    await self._write(response, b"data: " + (sent := latest) + b"\n\n")
                    # A change that sends nothing must not move the heartbeat, or that would tell of it.
                    beat = asyncio.get_running_loop().time() + HEARTBEAT_SECONDS
                    await asyncio.sleep(pause)
                    pause = _IN_A_BURST if self.payload(characters) != sent else _BETWEEN_EVENTS
                with suppress(TimeoutError):
                    async with asyncio.timeout_at(beat):
                        await bell.wait()
                if not bell.is_set():
                    await self._write(response, b":\n\n")
                    beat += HEARTBEAT_SECONDS
                bell.clear()
        except (ConnectionError, TimeoutError):
            if request.transport:
                request.transport.abort()
        finally:
            self._bells.discard(bell)
            self._count(characters, -1)
        return response

    async def _write(self, response: web.StreamResponse, data: bytes) -> None:
        async with asyncio.timeout(_STALLED_SECONDS):
            await response.write(data)

    def _count(self, characters: list[str], change: int) -> None:
        self._seated.update(dict.fromkeys(characters or [""], change))
        self.present = frozenset(filter(None, +self._seated)), self._seated[""]
        self._tell()
