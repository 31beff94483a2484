"""Windows and macOS. What cannot run here runs against a stand-in for that system's call."""

import errno
import os
import sys
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from unicodedata import normalize

import filelock
import pytest

from tests.saving import saved
from tracker.disk import atomic, locking, spellings
from tracker.disk.atomic import reason_for, write_file
from tracker.disk.error_log import error_log, log_error, logged_errors
from tracker.disk.folders import key_for
from tracker.disk.read_bytes import read_bytes
from tracker.disk.settings import Settings
from tracker.saves.encounter_file import read_fight
from tracker.saves.recent import RecentList, same_file
from tracker.text.refusal import Refusal

on_windows = pytest.mark.skipif(sys.platform != "win32", reason="only Windows lets a program hold a file")
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="the stand-in for a Mac is made of Linux's calls")


@contextmanager
def held(path, share):
    """As Excel holds a workbook: for writing, with others allowed to read it (1) or nothing (0)."""
    import _winapi

    handle = _winapi.CreateFile(str(path), _winapi.GENERIC_READ | _winapi.GENERIC_WRITE, share, 0, 3, 0, 0)
    try:
        yield
    finally:
        _winapi.CloseHandle(handle)


@on_windows
@pytest.mark.parametrize("share", [0, 1])
def test_a_workbook_that_excel_holds_says_so(share, tmp_path):
    write_file(path := tmp_path / "roster.xlsx", b"old")
    with held(path, share), pytest.raises(Refusal) as refused:
        write_file(path, b"new")
    assert refused.value.message == "roster.xlsx could not be saved: it is open in another program, such as Excel."
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


@on_windows
def test_a_held_file_that_cannot_be_read_says_so(tmp_path):
    path = saved(tmp_path)
    with held(path, 0), pytest.raises(Refusal, match=r"cannot be read: it is open in another program\.$"):
        read_bytes(path)


def test_a_denial_is_told_from_a_file_in_use(tmp_path):
    error = PermissionError(errno.EACCES, "Access is denied", str(saved(tmp_path)))
    assert reason_for(error) == "permission was denied"
    error.winerror = 32
    assert reason_for(error) == "it is open in another program"


def test_a_fault_in_releasing_the_lock_file_does_not_fail_the_save(tmp_path, monkeypatch):
    release, faults = filelock.FileLock.release, [OSError(errno.EIO, "gone")]

    def failing(lock, force=False):
        release(lock, force)
        if faults:
            raise faults.pop()

    monkeypatch.setattr(locking, "_lock_in_place", lambda *_: False)
    monkeypatch.setattr(filelock.FileLock, "release", failing)
    assert saved(tmp_path).exists()
    assert not faults


def test_the_error_log_gives_an_entry_back_whatever_ends_its_lines(monkeypatch):
    entry = log_error("Traceback\nValueError")
    error_log().write_bytes(entry.replace("\n", "\r\n").encode())
    monkeypatch.setattr(os, "linesep", "\r\n")
    assert logged_errors() == entry


@pytest.fixture
def mac(monkeypatch):
    """macOS's two `fcntl` calls. It lists the syncs, and refuses the full one while `network_drive` is set."""
    import fcntl

    mac = SimpleNamespace(platform="darwin", syncs=[], network_drive=False)

    def call(descriptor, command, buffer=b""):
        path = Path(f"/proc/self/fd/{descriptor}").readlink()
        if command == "path":
            return os.fsencode(path).ljust(len(buffer), b"\0")
        if mac.network_drive:
            raise OSError(errno.ENOTSUP, "Operation not supported")
        return mac.syncs.append("full")

    for name, value in (("F_GETPATH", "path"), ("F_FULLFSYNC", "sync"), ("fcntl", call)):
        monkeypatch.setattr(fcntl, name, value, raising=False)
    monkeypatch.setattr(os, "fsync", lambda _: mac.syncs.append("plain"))
    for module in (atomic, spellings):
        monkeypatch.setattr(module, "sys", mac)
    return mac


@on_linux
@pytest.mark.parametrize(("network_drive", "sync"), [(False, "full"), (True, "plain")])
def test_a_mac_empties_the_drives_cache_for_the_file_and_its_folder(network_drive, sync, mac, tmp_path):
    mac.network_drive = network_drive
    write_file(tmp_path / "a", b"data")
    assert mac.syncs == [sync, sync]


@on_linux
def test_on_a_mac_two_spellings_are_one_file_with_one_set_of_backups(mac, tmp_path, monkeypatch):
    (tmp_path / "Games").mkdir()
    path = saved(tmp_path / "Games", name="Zoë.fracas")
    other = tmp_path / "games" / normalize("NFD", "ZOË.fracas")
    keys = key_for(path), key_for(path.with_name("New.fracas"))
    assert not same_file(path, other)
    # A disk that ignores case finds a file by a spelling that is no link.
    (tmp_path / "games").symlink_to("Games")
    other.symlink_to(path)
    monkeypatch.setattr(os.path, "realpath", os.path.abspath)
    assert same_file(path, other)
    assert (key_for(other), key_for(other.with_name("New.fracas"))) == keys
    recent = RecentList(Settings())
    for each in (path, other):
        recent.remember(each, read_fight(each))
    assert [each.path for each in recent.all()] == [other]


@on_linux
def test_on_a_disk_that_tells_case_apart_they_are_two(mac, tmp_path):
    one, other = saved(tmp_path, name="a.fracas"), saved(tmp_path, name="A.fracas")
    assert not same_file(one, other)
    assert key_for(one).casefold() != key_for(other).casefold()
