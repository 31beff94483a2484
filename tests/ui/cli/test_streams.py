"""Standard streams as shells and editors really hand them over."""

import io
import os
import sys

import pytest

from tests.saving import file_size_limit, fracas, names, saved
from tracker.disk import folders
from ui.cli import main

LINES = "add Zoë\n# für später\n\nadd Иван\nadd 𠮷"
ALL = ["Zoë", "Иван", "𠮷"]


class Trickle(io.BytesIO):
    """A pipe that hands over three bytes at a time, cutting letters and line ends in two."""

    def read1(self, size=-1):
        return self.read(3)


def do(tmp_path, monkeypatch, data, *flags):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(Trickle(data)))
    return main(["do", str(path := saved(tmp_path, "")), *flags]), names(path)


@pytest.mark.parametrize("ending", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_lines_in_any_unicode_with_any_line_ends_are_the_same(tmp_path, monkeypatch, capsys, encoding, mark, ending):
    assert do(tmp_path, monkeypatch, (mark + LINES.replace("\n", ending)).encode(encoding)) == (0, ALL)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize("name", ["René", "Øyvind", "Éowyn", "Zoë", "Müller", "João", "O’Neil", "Renée"])
def test_western_text_is_read_with_a_warning(tmp_path, monkeypatch, capsys, name):
    assert do(tmp_path, monkeypatch, f"add {name}\n".encode("cp1252")) == (0, [name])
    assert "not UTF-8" in capsys.readouterr().err


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"add Ann\nadd B\x81\x00\x01\xff\n", "not text in UTF-8"),
        ("add Ann\nadd Иван\n".encode("cp1251"), "not text in UTF-8"),
        ("add Ann\nadd Bob".encode("utf-16")[:-1], "cut short"),
        (b"add Ann\n" + b"x" * 100_010, "at most 100,000"),
    ],
    ids=["binary", "cyrillic", "cut", "endless"],
)
def test_what_is_not_a_line_of_text_is_refused(tmp_path, monkeypatch, capsys, data, cause):
    monkeypatch.setattr(Trickle, "read1", lambda self: self.read(4096))
    assert do(tmp_path, monkeypatch, data) == (1, ["Ann"])
    assert cause in capsys.readouterr().err


def ended(child):
    output, errors = child.communicate()
    return child.returncode, output, errors


needs_a_full_device = pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs /dev/full")  # noqa: PTH110


@needs_a_full_device
@pytest.mark.parametrize("words", [("show",), ("do", "add Cy")])
def test_a_full_standard_output_is_named(tmp_path, words):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        status, _, errors = ended(fracas(words[0], saved(tmp_path), *words[1:], stdout=full))
    assert (status, errors) == (1, "fracas: the output could not be written: the disk is full.\n")


@needs_a_full_device
@pytest.mark.parametrize("words", ["--help", "--version", "do --help", "library list --help"])
def test_help_that_cannot_be_written_is_a_failure(words, monkeypatch, capsys):
    # Unbuffered, so that the fault is raised within argparse.
    with io.TextIOWrapper(io.FileIO("/dev/full", "w"), write_through=True) as full, monkeypatch.context() as patch:
        patch.setattr(sys, "stdout", full)
        assert main(words.split()) == 1
    assert "the disk is full" in capsys.readouterr().err


@needs_a_full_device
def test_a_full_standard_error_stops_nothing(tmp_path):
    with open("/dev/full", "w") as full:  # noqa: PTH123
        child = fracas("do", path := saved(tmp_path), "nonsense", "add Cy", "--keep-going", stderr=full)
    assert (ended(child)[0], names(path)[-1]) == (1, "Cy")


@pytest.mark.skipif(sys.platform == "win32", reason="needs to close a child's streams")
def test_closed_streams_are_named_or_done_without(tmp_path):
    path = saved(tmp_path)
    status, _, errors = ended(fracas("do", path, preexec_fn=lambda: os.close(0)))
    assert (status, "Standard input is closed" in errors) == (1, True)
    assert ended(fracas("do", path, "nonsense", preexec_fn=lambda: os.close(2))) == (1, "", "")


def test_a_full_disk_under_a_workbook_is_named(tmp_path):
    pytest.importorskip("resource", reason="needs resource limits")
    path = saved(tmp_path, "add Thug count=200")
    child = fracas("export", path, tmp_path / "cast.xlsx", prelude=file_size_limit(99))
    assert ended(child) == (1, "", "fracas: cast.xlsx could not be saved: file too large.\n")


@pytest.mark.parametrize("folder", [folders.data_folder, folders.settings_folder, folders.log_folder])
def test_an_empty_xdg_variable_is_an_unset_one(monkeypatch, folder):
    variables = ("FRACAS_HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME", "XDG_CACHE_HOME")
    for variable in variables:
        monkeypatch.delenv(variable, raising=False)
    unset = folder()
    for variable in variables:
        monkeypatch.setenv(variable, "")
    assert folder() == unset
