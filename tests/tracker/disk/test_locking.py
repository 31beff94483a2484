import sys
import threading
from pathlib import Path

import pytest

from tracker.disk.locking import locked

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it counts descriptors in /proc")


def open_on(path):
    return sum(each.resolve() == path for each in Path("/proc/self/fd").iterdir())


@pytest.fixture
def large(tmp_path):
    (path := tmp_path / "a.fracas").write_bytes(bytes(2**21))
    return path


def test_a_large_file_is_free_at_once_although_it_is_closed_later(large, monkeypatch):
    waiting = []
    monkeypatch.setattr(threading.Thread, "start", lambda thread: waiting.append(thread))
    for _ in range(2):
        with locked(large, patience=0), pytest.raises(TimeoutError), locked(large, patience=0):
            pass
    assert open_on(large) == 2
    for thread in waiting:
        thread.run()
    assert open_on(large) == 0


def test_it_is_closed_at_once_if_no_thread_can_be_had(large, monkeypatch):
    def refuse(_thread):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    with locked(large, patience=0):
        assert open_on(large) == 1
    assert open_on(large) == 0
