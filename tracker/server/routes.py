"""The requests that a phone can make. `docs/phones.md` gives them as a contract."""

import asyncio
import time
from collections import defaultdict, deque
from collections.abc import Awaitable, Callable
from concurrent.futures import Future
from functools import partial
from typing import TypeVar

import msgspec
from aiohttp import web
from aiohttp.typedefs import Handler

import resources
from tracker.disk.images import stored_image
from tracker.players.acts import Act
from tracker.server.keys import Keys
from tracker.server.receipts import INTERRUPTED, Receipts, receipt_for
from tracker.server.streams import Streams
from tracker.text.refusal import Refusal
from tracker.text.sentences import fold

MOST_BYTES = 16 * 1024
MOST_ACTS_A_SECOND = 20
_MOST_WAITING = 100
_BODY_SECONDS = 10

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # The address holds the key.
    "Referrer-Policy": "no-referrer",
    "Server": "Fracas",
}
_WRONG_TOKEN = "That seat is not yours any more."
_TOO_LARGE = "A request can have at most 16 kB."

Submit = Callable[[Act], Future[str | None]]
B = TypeVar("B")


class _Sit(msgspec.Struct):
    name: str


class _Leave(msgspec.Struct):
    seat: str


class _Act(msgspec.Struct):
    seat: str
    line: str
    id: str
    moment: str | None = None


class _Denied(Exception):
    def __init__(self, status: int, sentence: str) -> None:
        self.status, self.sentence = status, sentence


def _json(value: object, status: int = 200) -> web.Response:
    return web.Response(body=msgspec.json.encode(value), status=status, content_type="application/json")


async def _body(request: web.Request, kind: type[B]) -> B:
    try:
        async with asyncio.timeout(_BODY_SECONDS):
            return msgspec.json.decode(await request.read(), type=kind)
    except web.HTTPRequestEntityTooLarge:
        raise _Denied(413, _TOO_LARGE) from None
    except (msgspec.DecodeError, ValueError, RecursionError, TimeoutError, web.RequestPayloadError):
        keys = ", ".join(each.name for each in msgspec.structs.fields(kind) if each.required)  # type: ignore[arg-type]
        raise _Denied(400, f"The body must be a JSON object with text for: {keys}.") from None


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")


class Routes:
    def __init__(
        self,
        keys: Keys,
        streams: Streams,
        submit: Submit,
        catch_up: Callable[[], Awaitable[None]],
        seated: Callable[[], None],
    ) -> None:
        self._keys, self._streams, self._submit = keys, streams, submit
        self._catch_up, self._seated = catch_up, seated
        self._receipts = Receipts()
        self._running: dict[str, dict[str, asyncio.Future[str | None]]] = defaultdict(dict)
        self._recent: dict[str, deque[float]] = defaultdict(lambda: deque(maxlen=MOST_ACTS_A_SECOND))
        files = (each for each in resources.path("phone").iterdir() if each.suffix in _TYPES)
        self._files = {each.name: (each.read_bytes(), _TYPES[each.suffix]) for each in files}
        self._files["icon.svg"] = resources.path("icons", "fracas.svg").read_bytes(), _TYPES[".svg"]

    def application(self) -> web.Application:
        @web.middleware
        async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
            try:
                if not self._keys.opens(request.match_info.get("key", "")):
                    raise _Denied(404, "There is nothing at this link. Scan the GM's code again.")
                if (request.content_length or 0) > MOST_BYTES:
                    raise _Denied(413, _TOO_LARGE)
                return await handler(request)
            except _Denied as denied:
                return _json({"ok": False, "error": denied.sentence}, denied.status)

        app = web.Application(middlewares=[guard], client_max_size=MOST_BYTES + 1)
        app.on_response_prepare.append(_add_headers)
        app.add_routes(
            [
                web.get("/t/{key}", self._add_slash),
                web.get("/t/{key}/", self._file),
                web.get("/t/{key}/view", self._view),
                web.get("/t/{key}/events", self._events, allow_head=False),
                web.get("/t/{key}/image/{hash}", self._image),
                web.post("/t/{key}/sit", self._sit),
                web.post("/t/{key}/leave", self._leave),
                web.post("/t/{key}/act", self._act),
                web.get("/t/{key}/{file}", self._file),
            ]
        )
        return app

    def _characters(self, tokens: list[str]) -> list[str]:
        if (found := self._streams.characters(tokens)) is None:
            raise _Denied(403, _WRONG_TOKEN)
        return found

    async def _add_slash(self, request: web.Request) -> web.Response:
        return web.Response(status=307, headers={"Location": f"/t/{self._keys.key}/"})

    async def _file(self, request: web.Request) -> web.Response:
        if not (found := self._files.get(request.match_info.get("file", "index.html"))):
            raise _Denied(404, "There is no such file.")
        return web.Response(body=found[0], content_type=found[1], charset="utf-8")

    async def _view(self, request: web.Request) -> web.Response:
        characters = self._characters(request.query.getall("seat", []))
        await self._catch_up()
        return web.Response(body=self._streams.payload(characters), content_type="application/json")

    async def _events(self, request: web.Request) -> web.StreamResponse:
        characters = self._characters(tokens := request.query.getall("seat", []))
        await self._catch_up()
        if self._streams.full:
            raise _Denied(503, "Too many phones are connected.")
        return await self._streams.serve(request, tokens, characters)

    async def _image(self, request: web.Request) -> web.Response:
        characters, wanted = self._characters(request.query.getall("seat", [])), request.match_info["hash"]
        await self._catch_up()
        views = self._streams.showing.in_sight
        data = (
            await asyncio.to_thread(stored_image, wanted) if views and wanted in views.images_for(characters) else None
        )
        if not data:
            raise _Denied(404, "There is no such picture.")
        kind = "image/png" if data.startswith(b"\x89PNG") else "image/jpeg"
        return web.Response(body=data, content_type=kind, headers={"Cache-Control": "private, max-age=86400"})

    async def _sit(self, request: web.Request) -> web.Response:
        wanted = fold((await _body(request, _Sit)).name)
        await self._catch_up()
        names = self._streams.showing.seat_names
        character = next((each for each, name in names.items() if fold(name) == wanted), None)
        if character is None:
            raise _Denied(404, "There is no seat of that name.")
        if self._keys.locked and not self._keys.is_taken(character):
            raise _Denied(423, "The GM has locked the seats.")
        if (token := await asyncio.to_thread(self._keys.seat, character)) is None:
            raise _Denied(409, "That seat is taken, and only the GM can free it.")
        self._seated()
        return _json({"seat": token})

    async def _leave(self, request: web.Request) -> web.Response:
        (character,) = self._characters([(await _body(request, _Leave)).seat])
        await asyncio.to_thread(self._keys.unseat, character)
        self._seated()
        return _json({"ok": True, "error": None})

    async def _act(self, request: web.Request) -> web.Response:
        body = await _body(request, _Act)
        (character,) = self._characters([body.seat])
        recent, running, now = self._recent[character], self._running[character], time.monotonic()
        receipt = receipt_for(body.seat, body.id)
        too_fast = len(recent) == MOST_ACTS_A_SECOND and now - recent[0] < 1
        if too_fast or (len(running) >= _MOST_WAITING and receipt not in running):
            raise _Denied(429, "That is too many taps at once.")
        recent.append(now)
        if receipt not in running and receipt not in self._receipts:
            act = Act(character, body.line, body.moment, partial(self._begin, body.seat, receipt))
            submitted = self._submit(act)
            submitted.add_done_callback(lambda done: self._receipts.keep(receipt, done.result()))
            running[receipt] = asyncio.wrap_future(submitted)
            running[receipt].add_done_callback(lambda _: running.pop(receipt))
        # Shielded, so that an act is not lost with its connection.
        error = await asyncio.shield(running[receipt]) if receipt in running else self._receipts[receipt]
        return _json({"ok": error is None, "error": error})

    def _begin(self, token: str, receipt: str) -> None:
        """Runs on the engine's thread. The receipt stands only if the app dies before the true one replaces it."""
        if self._keys.character_of(token) is None:
            raise Refusal(_WRONG_TOKEN)
        self._receipts.keep(receipt, INTERRUPTED)
