"""A phone's requests, and a server in this process to send them to. All of it stays on the loopback address."""

import json
from http.client import HTTPConnection
from itertools import count
from queue import SimpleQueue
from threading import RLock, Thread
from urllib.parse import urlsplit

from tests.playing import play
from tracker.players.desk import Desk
from tracker.server.listener import Server
from tracker.server.streams import Showing

_ids = count()


class Client:
    def __init__(self, url):
        self.url, self._parts = url, urlsplit(url)
        assert self._parts.hostname == "127.0.0.1"

    def start(self, path, body=None):
        """Send a request, and do not wait for its answer."""
        connection = HTTPConnection("127.0.0.1", self._parts.port, timeout=30)
        data = json.dumps(body).encode() if isinstance(body, dict) else body
        connection.request("GET" if body is None else "POST", self._parts.path + path, data)
        return connection

    def send(self, path, body=None):
        """The status and the body."""
        return answer_to(self.start(path, body))

    def view(self, seat=None):
        status, body = self.send(f"view?seat={seat}" if seat else "view")
        assert status == 200, body
        return json.loads(body)

    def sit(self, name):
        status, body = self.send("sit", {"name": name})
        assert status == 200, body
        return json.loads(body)["seat"]

    def start_act(self, seat, line, **more):
        return self.start("act", {"seat": seat, "line": line, "id": f"act {next(_ids)}"} | more)

    def act(self, seat, line, **more):
        """None, or why it was refused."""
        return error_of(self.start_act(seat, line, **more))

    def events(self, *seats):
        return Stream(self.start("events?" + "&".join(f"seat={seat}" for seat in seats)))


def answer_to(connection):
    try:
        response = connection.getresponse()
        return response.status, response.read()
    finally:
        connection.close()


def error_of(connection):
    status, body = answer_to(connection)
    answer = json.loads(body)
    assert status == 200 and answer == {"ok": answer["error"] is None, "error": answer["error"]}, body
    return answer["error"]


class Stream:
    def __init__(self, connection):
        self._connection, self.response = connection, connection.getresponse()

    def next_bytes(self):
        """The next event, or None once the server has ended the stream."""
        return next((line[6:].strip() for line in self.response if line.startswith(b"data: ")), None)

    def until(self, wanted):
        while not wanted(event := json.loads(self.next_bytes())):
            pass
        return event

    def close(self):
        self.response.close()
        self._connection.close()


class Table(Client):
    """The real server and desk around an engine, with the GM's lines run by `gm`."""

    def __init__(self, engine):
        self.engine, self.told, self.mode = engine, [], {}
        self._calls, self._lock = SimpleQueue(), RLock()
        self.desk = Desk(lambda: self._calls.put(True), self.publish, self.told.append)
        self.desk.use(engine)
        self.server = Server(self.desk.submit, Showing(self.desk.views()), "127.0.0.1", 0)
        self._thread = Thread(target=self._work, daemon=True)
        self._thread.start()
        super().__init__(self.server.link("127.0.0.1"))

    def _work(self):
        while self._calls.get():
            with self._lock:
                while self.desk.has_work:
                    self.desk.work()

    def publish(self):
        self.server.show(Showing(self.desk.views(), **self.mode))

    def gm(self, script):
        with self._lock:
            play(self.engine, script)
            self.publish()
        self._calls.put(True)

    def set_fight(self, fight):
        with self._lock:
            self.engine.fight = fight
            self.publish()

    def stop(self):
        if self._thread.is_alive():
            self._calls.put(False)
            self._thread.join()
            self.server.stop()
