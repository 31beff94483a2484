import json

from tests.tracker.transfer.spreadsheets.importing import SAMPLES
from tests.tracker.transfer.trackers.test_trackers import SAMPLES as TRACKERS
from tests.ui.cli.test_transfer import fracas
from tracker import read_fight


def roster(path):
    return [(each.name, each.team) for each in read_fight(path).encounter.combatants]


def test_pick_and_columns(tmp_path, capsys):
    fracas("new", fight := tmp_path / "a.fracas", "--rules", "d20")
    assert fracas("import", fight, TRACKERS / "data.json") == 1
    assert '"Millers" (party of 2)' in capsys.readouterr().err
    assert fracas("import", fight, TRACKERS / "data.json", "--pick", "reeds") == 0
    assert fracas("import", fight, SAMPLES / "no-header.csv", "--columns", "name,notes", "--pick", "Tarn") == 0
    assert roster(fight) == [("Ash Wisp", "Foes"), ("Tarn", None)]


def test_the_library_is_filled_once_exported_and_imported_elsewhere(tmp_path, capsys, monkeypatch):
    for told in ("adds 2 items", "has all that is in"):
        assert fracas("library", "import", TRACKERS / "5e-database.json", "--rules", "d20") == 0
        assert told in capsys.readouterr().out
    assert fracas("library", "export", out := tmp_path / "mine.json") == 0
    assert {"Mire Toad", "Ash Wisp"} <= {each["name"] for each in json.loads(out.read_bytes())["entries"]}
    monkeypatch.setenv("FRACAS_HOME", str(tmp_path / "other"))
    assert fracas("library", "import", out) == 0
    fracas("new", fight := tmp_path / "a.fracas", "--rules", "d20")
    fracas("do", fight, "add Ann team=Crew", "team Crew players", "add Rat team=Vermin")
    assert fracas("library", "add", fight, "Mire Toad") == 0
    assert roster(fight)[-1] == ("Mire Toad", "Vermin")


def test_a_faulty_source_adds_nothing_to_the_library(fracas_home, capsys):
    assert fracas("library", "import", SAMPLES / "bad-number.csv", "--rules", "qags") == 1
    assert "Row 3" in capsys.readouterr().err
    assert not (fracas_home / "library.json").exists()
