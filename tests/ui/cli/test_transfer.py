import subprocess
import sys

import pytest

from tests.tracker.transfer.spreadsheets.importing import SAMPLES
from tracker.reports.state_json import state_of
from tracker.saves.encounter_file import read_fight
from ui.cli import main


def fracas(*arguments):
    return main([str(each) for each in arguments])


@pytest.fixture
def dock(tmp_path):
    fracas("new", tmp_path / "dock.fracas", "--rules", "qags")
    return tmp_path / "dock.fracas"


def test_import_says_what_it_did(dock, capsys):
    assert fracas("import", dock, SAMPLES / "index-column.csv") == 0
    told = capsys.readouterr().out.splitlines()
    assert (told[0], told[-1]) == ("Imported 3 combatants.", 'The column "favourite snack" goes into the notes.')
    assert read_fight(dock).history.done == 1


@pytest.mark.parametrize(("name", "told"), [("bad-number.csv", 'Row 3, column "hp"'), ("gone.csv", "does not exist")])
def test_a_refused_import_leaves_the_file_as_it_was(dock, capsys, name, told):
    before = dock.read_bytes()
    assert fracas("import", dock, SAMPLES / name) == 1
    (line,) = capsys.readouterr().err.splitlines()
    assert told in line
    assert dock.read_bytes() == before


@pytest.mark.parametrize("name", ["cast.csv", "cast.XLSX"])
def test_an_exported_roster_imports_again(dock, tmp_path, name):
    fracas("import", dock, SAMPLES / "wounded-mob.csv")
    fracas("new", other := tmp_path / "other.fracas", "--rules", "qags")
    assert (fracas("export", dock, tmp_path / name), fracas("import", other, tmp_path / name)) == (0, 0)
    assert state_of(read_fight(other)) == state_of(read_fight(dock))


def test_export_writes_reports_and_copies_without_history(dock, tmp_path):
    fracas("do", dock, "add Ann")
    assert (fracas("export", dock, tmp_path / "a.md"), fracas("export", dock, tmp_path / "b.fracas")) == (0, 0)
    assert "Ann" in (tmp_path / "a.md").read_text(encoding="utf-8")
    assert read_fight(tmp_path / "b.fracas").history.steps == ()


@pytest.mark.parametrize(
    ("out", "options", "told"),
    [
        ("dock.fracas", [], "the encounter itself"),
        ("cast.docx", [], "must end in"),
        ("cast.csv", ["--players"], "secrets"),
        ("nowhere/cast.csv", [], "folder is not there"),
    ],
)
def test_a_refused_export_writes_nothing(dock, tmp_path, capsys, out, options, told):
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert fracas("export", dock, tmp_path / out, *options) == 1
    assert told in capsys.readouterr().err
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


def test_csv_loads_neither_qt_nor_openpyxl(dock, tmp_path):
    code = (
        "import sys; from ui.cli import main; file, roster, out = sys.argv[1:];"
        "sys.exit(main(['import', file, roster]) or main(['export', file, out])"
        " or bool({'PySide6', 'openpyxl'} & set(sys.modules)))"
    )
    subprocess.run([sys.executable, "-c", code, dock, SAMPLES / "clean.csv", tmp_path / "out.csv"], check=True)
