"""The widgets follow a step while the disk syncs it, and nobody sees the step before the disk is done."""

import threading

import pytest

from tests.saving import full_disk, names, saved
from tracker.disk import atomic, locking
from tracker.disk.locking import locked
from tracker.saves.recovery import recovery_copies


@pytest.fixture
def slow_disk(gm, tmp_path, monkeypatch):
    """The file of an open encounter, whose syncs wait until the widgets have heard of the step."""
    gm.launch(path := saved(tmp_path))
    heard, sync = threading.Event(), atomic._sync

    def held_up(descriptor):
        assert heard.wait(10)
        sync(descriptor)

    monkeypatch.setattr(atomic, "_sync", held_up)
    return path, heard


@pytest.mark.parametrize("by_proxy", [False, True])
def test_the_file_is_locked_while_the_widgets_follow_and_holds_the_step_once_it_is_told(
    gm, slow_disk, monkeypatch, by_proxy
):
    if by_proxy:
        monkeypatch.setattr(locking, "_lock_in_place", lambda *_: False)
    (path, heard), seen = slow_disk, []

    def meanwhile():
        seen.append(names(path))
        with pytest.raises(OSError, match="another Fracas"), locked(path, 0):
            pass
        heard.set()

    gm.session.changed.connect(meanwhile)
    gm.session.stored.connect(lambda: seen.append(names(path)))
    assert gm.session.do("add Cy")
    assert seen == [["Ann", "Bob"], ["Ann", "Bob", "Cy"]]
    with locked(path, 0):
        assert gm.window.files.status == "Saved"


def test_a_step_that_a_widget_takes_meanwhile_waits_its_turn(gm, slow_disk):
    path, heard = slow_disk

    def meanwhile():
        if not heard.is_set():
            heard.set()
            assert gm.session.do("add Di team=Late")

    gm.session.changed.connect(meanwhile)
    assert gm.session.do("add Cy team=Late")
    assert (names(path), gm.window.context.notices.messages()) == (["Ann", "Bob", "Cy", "Di"], [])


def test_a_failed_save_is_told_and_copied_before_anything_is_painted(gm, tmp_path):
    gm.launch(path := saved(tmp_path))
    with full_disk(tmp_path):
        assert gm.session.do("add Cy")
    assert gm.workspace.toolbar.state.text().endswith("Not saved")
    assert (names(path), names(recovery_copies()[0].path)) == (["Ann", "Bob"], ["Ann", "Bob", "Cy"])


def test_a_fault_of_our_own_in_the_write_loses_no_step(gm, tmp_path, monkeypatch):
    gm.launch(path := saved(tmp_path))
    with monkeypatch.context() as patch:
        patch.setattr(gm.window.files.watcher.store.file.guarded, "write", lambda data: 1 / 0)
        with pytest.raises(ZeroDivisionError):
            gm.session.do("add Cy")
    assert (gm.window.files.status, names(recovery_copies()[0].path)) == ("Not saved", ["Ann", "Bob", "Cy"])
    gm.window.files.watcher.check()
    assert (gm.window.files.status, names(path)) == ("Saved", ["Ann", "Bob", "Cy"])
