import errno
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest

from tests.saving import names, saved
from tracker.disk import file_names
from tracker.disk.atomic import write_file
from tracker.disk.folders import file_stem, key_for
from tracker.text.refusal import Refusal

not_on_windows = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such files")


@pytest.fixture
def windows_names(monkeypatch):
    monkeypatch.setattr(file_names, "sys", SimpleNamespace(platform="win32"))


@pytest.mark.parametrize(
    ("name", "stem"),
    [
        ("CON", "CON_"),
        ("Aux. Control", "Aux_. Control"),
        ("nul .x", "nul_ .x"),
        ("COM¹", "COM¹_"),
        ("conin$", "conin$_"),
        ("what?", "what"),
        ("con?", "con_"),
        ("Console. Aux", "Console. Aux"),
        ("Aux Control", "Aux Control"),
        ("...", "Untitled"),
    ],
)
def test_a_title_becomes_a_name_that_windows_allows(name, stem, tmp_path, windows_names):
    assert file_stem(name) == stem
    assert names(saved(tmp_path, name=f"{stem}.fracas")) == ["Ann", "Bob"]


@pytest.mark.parametrize("write", [lambda path: saved(path.parent, name=path.name), lambda path: write_file(path, b"")])
@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("CON.fracas", 'on Windows, "CON" is the name of a device'),
        ("Aux. Control.fracas", 'on Windows, "Aux" is the name of a device'),
        ("what?.fracas", 'a name on this disk cannot hold "?"'),
        ("Act 1: dawn.fracas", 'a name on this disk cannot hold ":"'),
    ],
)
def test_on_windows_a_name_that_it_forbids_is_refused(name, reason, write, tmp_path, windows_names):
    with pytest.raises(Refusal) as refused:
        write(tmp_path / name)
    assert refused.value.message == f"{name} could not be saved: {reason}."
    assert not list(tmp_path.iterdir())


@not_on_windows
@pytest.mark.parametrize("name", ["CON.fracas", "what?.fracas"])
def test_elsewhere_those_names_are_fine(name, tmp_path):
    assert names(saved(tmp_path, name=name)) == ["Ann", "Bob"]


def test_a_usb_stick_that_refuses_a_character_is_explained(tmp_path, monkeypatch):
    def refusing(path, *more):
        raise OSError(errno.EINVAL, "Invalid argument", str(path))

    monkeypatch.setattr(os, "open", refusing)
    with pytest.raises(Refusal, match=r'cannot hold "\?"'):
        write_file(tmp_path / "what?.pdf", b"")


@not_on_windows
@pytest.mark.parametrize(("name", "start"), [("Aux. Control.fracas", "Aux. Control-"), ("CON.fracas", "CON_-")])
def test_backups_stay_under_the_released_key(name, start):
    assert key_for(Path("/games", name)).startswith(start)
