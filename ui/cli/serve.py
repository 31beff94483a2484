"""`fracas serve`: the phones' server without a window."""

import json
import signal
import sys
from argparse import Namespace
from concurrent.futures import Future
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue

from tracker.players.desk import Desk
from tracker.saves.encounter_file import open_encounter
from tracker.server.addresses import EVERYWHERE, LOOPBACK, addresses_of, usual_host
from tracker.server.keys import Keys
from tracker.server.listener import Server
from tracker.server.streams import Showing
from tracker.text.refusal import Refusal
from ui.cli.streams import complain

_POLL_SECONDS = 0.05


def _stamp(path: Path) -> tuple[int, ...] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns, status.st_ctime_ns


class _Host:
    """Owns the engine, on the main thread. It follows the file, and works through the phones' acts."""

    def __init__(self, path: Path, address: str, port: int | None) -> None:
        self._path, self._seen, self._fault = path, _stamp(path), ""
        self._engine = open_encounter(path)
        self._stopping = False
        self._calls: SimpleQueue[Future[None] | None] = SimpleQueue()
        self._desk = Desk(lambda: self._calls.put(None), self._publish, complain)
        self._desk.use(self._engine)
        self.server = Server(self._desk.submit, Showing(self._desk.views()), address, port, catch_up=self._catch_up)

    def run(self) -> None:
        while not self._stopping:
            call = None
            with suppress(Empty):
                call = self._calls.get(timeout=0 if self._desk.has_work else _POLL_SECONDS)
            self._follow_the_file()
            if call:
                call.set_result(None)
            self._desk.work()

    def stop_between_acts(self, *_: object) -> None:
        """A signal's handler. A KeyboardInterrupt could land between saving an act and answering it."""
        self._stopping = True

    def _publish(self) -> None:
        self.server.show(Showing(self._desk.views()))

    def _catch_up(self) -> Future[None] | None:
        if self._fault or _stamp(self._path) == self._seen:
            return None
        call = Future[None]()
        self._calls.put(call)
        return call

    def _follow_the_file(self) -> None:
        """While the file cannot be read, the phones keep its last good state."""
        if (stamp := _stamp(self._path)) == self._seen and not self._fault:
            return
        try:
            if self._engine.refresh():
                self._publish()
            self._fault = ""
        except Refusal as refusal:
            if refusal.message != self._fault:
                complain(refusal.message)
            self._fault = refusal.message
        self._seen = stamp


def _announce(server: Server, as_json: bool) -> None:
    links = [server.link(address) for address in addresses_of(server.host)]
    if as_json:
        print(json.dumps({"url": server.link(LOOPBACK) if server.host == EVERYWHERE else links[0]}))
        if server.host == EVERYWHERE:
            print(json.dumps({"links": links}))
    else:
        print(f"Phones join at {links[0]}", *(f"or at {link}" for link in links[1:]), "Ctrl+C stops it.", sep="\n")
        if sys.stdout.isatty():
            import segno

            segno.make(links[0], micro=False).terminal(compact=True)
    sys.stdout.flush()


def serve(arguments: Namespace) -> int:
    if arguments.new_link:
        Keys().renew()
    host = _Host(arguments.file, arguments.host or usual_host(), arguments.port)
    before = {each: signal.signal(each, host.stop_between_acts) for each in (signal.SIGINT, signal.SIGTERM)}
    try:
        _announce(host.server, arguments.json)
        host.run()
    finally:
        host.server.stop()
        for each, handler in before.items():
            signal.signal(each, handler)
    return 0
