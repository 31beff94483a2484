import sys
import threading

import pytest
import shiboken6
from PySide6.QtCore import QObject, QTimer

from ui.context.tasks import Task, Worker, any_running, in_worker


@pytest.fixture
def owner(qtbot):
    return QObject()


@pytest.fixture
def gate():
    yield (gate := threading.Event())
    gate.set()


def collecting(work, into):
    into.append((yield from in_worker(work)))


def test_events_are_handled_while_a_worker_runs_and_its_result_comes_to_the_windows_thread(qtbot, owner, gate):
    threads = []

    def turns():
        yield from collecting(lambda: gate.wait(60) and threading.current_thread(), threads)
        threads.append(threading.current_thread())

    QTimer.singleShot(0, gate.set)
    Task(owner).start(turns())
    qtbot.waitUntil(lambda: len(threads) == 2)
    assert threads[0] not in (False, threading.main_thread())
    assert threads[1] is threading.main_thread()


@pytest.mark.parametrize("ending", ["cancelled", "replaced", "deleted"])
def test_work_that_is_no_longer_wanted_goes_no_further(qtbot, owner, gate, ending):
    task, results, later, other = Task(owner), [], [], QObject()
    task.start(collecting(gate.wait, results))
    if ending == "cancelled":
        task.cancel()
    elif ending == "replaced":
        task.start(iter([None]))
    else:
        shiboken6.delete(owner)
    gate.set()
    Task(other).start(collecting(gate.wait, later))
    qtbot.waitUntil(lambda: not any_running())
    assert (results, later) == ([], [True])


def test_a_workers_fault_is_raised_in_the_task_and_ends_it(qtbot, owner, gate):
    task = Task(owner)
    with qtbot.captureExceptions() as faults:
        task.start(collecting(lambda: gate.wait() / 0, []))
        gate.set()
        qtbot.waitUntil(lambda: not task.running)
    assert [kind for kind, *_ in faults] == [ZeroDivisionError]


def test_a_turn_may_start_other_work_in_its_own_place(qtbot, owner):
    task, seen = Task(owner), []

    def second():
        yield
        seen.append("second")

    def first():
        task.start(second())
        yield
        seen.append("first")

    task.start(first())
    qtbot.waitUntil(lambda: not task.running)
    assert seen == ["second"]


def test_writers_finish_in_the_order_in_which_they_were_asked_for(qtbot, gate):
    order = []
    Worker(lambda: order.append(gate.wait() and "first"), writes=True)
    second = Worker(lambda: order.append("second"), writes=True)
    Worker(lambda: order.append("a reader")).result()
    gate.set()
    second.result()
    assert order == ["a reader", "first", "second"]


def test_threads_switch_often_only_while_a_worker_runs(qtbot, gate):
    usual = 0.005
    qtbot.waitUntil(lambda: sys.getswitchinterval() == usual)
    Worker(gate.wait)
    assert sys.getswitchinterval() < usual
    gate.set()
    qtbot.waitUntil(lambda: sys.getswitchinterval() == usual)
