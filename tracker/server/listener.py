"""The server's socket and its thread."""

import asyncio
import errno
import logging
import socket
from collections.abc import Callable
from concurrent.futures import Future
from contextlib import suppress
from threading import Thread

from aiohttp import web

from tracker.server.keys import Keys
from tracker.server.routes import Routes, Submit
from tracker.server.streams import Showing, Streams
from tracker.text.refusal import Refusal

USUAL_PORT = 8123
_CATCH_UP_SECONDS = 1.0

# A phone's malformed request is answered, and is no news for the GM's terminal.
_log = logging.getLogger("fracas.phones")
_log.addHandler(logging.NullHandler())


def _listen(host: str, port: int) -> socket.socket:
    return socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET, backlog=512)


def _socket_for(host: str, port: int | None, keys: Keys) -> socket.socket:
    try:
        if port is not None:
            return _listen(host, port)
        try:
            found = _listen(host, keys.port or USUAL_PORT)
        except OSError:
            found = _listen(host, 0)
        keys.keep_port(found.getsockname()[1])
        return found
    except (OSError, TypeError, UnicodeError) as error:
        reasons = {errno.EADDRINUSE: "another program is using it", errno.EACCES: "the system does not allow it"}
        reason = reasons.get(getattr(error, "errno", 0), "that is no address of this computer")
        raise Refusal(f"Phones cannot be served at {host}{f', port {port}' if port else ''}: {reason}.") from None


class Server:
    """It listens from the moment that it is made, until `stop`. Raises `Refusal` if it cannot."""

    def __init__(
        self,
        submit: Submit,
        showing: Showing,
        host: str,
        port: int | None = None,
        changed: Callable[[], object] = lambda: None,
        catch_up: Callable[[], Future[None] | None] = lambda: None,
    ) -> None:
        """Without a `port`, it takes the one that it had last, if that is free.

        The callbacks run on the server's thread. `changed`: a phone came, went or sat down. `catch_up` may give a
        future, if what is showing is known to be out of date.
        """
        self.keys, self.host = Keys(), host
        self._changed, self._catch_up = changed, catch_up
        self._streams = Streams(self.keys, changed)
        self._streams.showing = showing
        app = Routes(self.keys, self._streams, submit, self._caught_up, self._seated).application()
        self._socket = _socket_for(host, port, self.keys)
        self.port: int = self._socket.getsockname()[1]
        self._loop, self._stopping = asyncio.new_event_loop(), asyncio.Event()
        self._thread = Thread(target=self._run, args=(app,), name="phones", daemon=True)
        self._thread.start()

    def link(self, address: str) -> str:
        return f"http://{f'[{address}]' if ':' in address else address}:{self.port}/t/{self.keys.key}/"

    @property
    def present(self) -> tuple[frozenset[str], int]:
        """The characters whose phones are connected, and how many phones only watch."""
        return self._streams.present

    def show(self, showing: Showing) -> None:
        """Call it after a change to `keys` too."""
        self._streams.showing = showing
        self._loop.call_soon_threadsafe(self._streams.ring)

    def stop(self) -> None:
        self._loop.call_soon_threadsafe(self._stopping.set)
        self._thread.join()

    def _seated(self) -> None:
        self._streams.ring()
        self._changed()

    async def _caught_up(self) -> None:
        if behind := self._catch_up():
            with suppress(TimeoutError):
                await asyncio.wait_for(asyncio.shield(asyncio.wrap_future(behind)), _CATCH_UP_SECONDS)

    def _run(self, app: web.Application) -> None:
        with asyncio.Runner(loop_factory=lambda: self._loop) as runner:
            runner.run(self._serve(app))

    async def _serve(self, app: web.Application) -> None:
        # With cancellation, a stream whose phone has gone frees its place at once.
        runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=0.05, access_log=None, logger=_log)
        await runner.setup()
        await web.SockSite(runner, self._socket, backlog=512).start()
        await self._stopping.wait()
        await runner.cleanup()
