import gc
import threading

from PySide6.QtCore import QObject, Qt

from ui.context.garbage import NEW_OBJECTS_PER_COLLECTION, collect_if_due
from ui.context.tasks import Worker


def drop_an_object(deleted_on):
    forgotten = QObject()
    forgotten.itself = forgotten
    forgotten.destroyed.connect(
        lambda: deleted_on.append(threading.current_thread()), Qt.ConnectionType.DirectConnection
    )


def make_cycles():
    for _ in range(2 * NEW_OBJECTS_PER_COLLECTION):
        cycle = []
        cycle.append(cycle)


def test_garbage_that_another_thread_makes_is_collected_when_the_window_rests(qtbot):
    gc.callbacks.append(note := lambda *_: collected_on.add(threading.current_thread()))
    collected_on, deleted_on = set(), []
    try:
        drop_an_object(deleted_on)
        (phones := threading.Thread(target=make_cycles)).start()
        phones.join()
        assert (collected_on, deleted_on) == (set(), [])
        qtbot.waitUntil(lambda: bool(deleted_on))
    finally:
        gc.callbacks.remove(note)
    assert collected_on == set(deleted_on) == {threading.main_thread()}


def test_nothing_is_collected_until_a_worker_has_ended(qtbot):
    gate, deleted_on = threading.Event(), []
    worker = Worker(gate.wait)
    try:
        drop_an_object(deleted_on)
        make_cycles()
        collect_if_due()
        assert not deleted_on
    finally:
        gate.set()
    worker.result()
    qtbot.waitUntil(lambda: bool(deleted_on))
