import json
import subprocess
import sys

import pytest

from tests.xserver import ROOT
from ui.cli import main


@pytest.fixture
def file(tmp_path):
    path = str(tmp_path / "fight.fracas")
    assert main(["new", path, "--rules", "highcard"]) == 0
    return path


def names(file, capsys):
    capsys.readouterr()
    assert main(["show", file, "--json"]) == 0
    return [each["name"] for each in json.loads(capsys.readouterr().out)["combatants"]]


def test_new_never_overwrites(file, capsys):
    main(["do", file, "add Ann"])
    assert main(["new", file, "--rules", "qags"]) == 1
    assert names(file, capsys) == ["Ann"]


def test_do_stops_at_a_refusal_unless_told_to_keep_going(file, capsys):
    assert main(["do", file, "add Ann", "add Ann", "add Bob"]) == 1
    assert capsys.readouterr().err == "fracas: There is already a combatant called Ann.\n"
    assert names(file, capsys) == ["Ann"]
    assert main(["do", file, "--keep-going", "add Ann", "", "# a comment", "add Bob"]) == 1
    assert names(file, capsys) == ["Ann", "Bob"]


def test_show_keeps_secrets_from_players(file, capsys):
    main(["do", file, "add Dracula alias=Guest card=K notes=Fangs", "add Lurker hidden"])
    capsys.readouterr()
    main(["show", file])
    assert "Dracula (as Guest): Card K" in capsys.readouterr().out
    for options in (["--players"], ["--players", "--json"]):
        main(["show", file, *options])
        told = capsys.readouterr().out
        assert "Guest" in told
        assert not any(secret in told for secret in ("Dracula", "Lurker", "Fangs", '"K"', " K"))


@pytest.mark.parametrize("arguments", [["do"], ["new", "x"], ["show", "x", "--loud"], ["a", "b"], ["--loud"]])
def test_wrong_usage_is_status_2(arguments):
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert stop.value.code == 2


def test_each_line_of_standard_input_is_answered_as_it_arrives_without_qt(file):
    code = "import sys, ui.cli; ui.cli.main(); sys.exit('PySide6' in sys.modules)"
    command = [sys.executable, "-c", code, "do", file, "--json"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, cwd=ROOT) as child:
        for name, line in (("Zoë", "\ufeffadd Zoë\r\n".encode()), ("René", "add René\n".encode("cp1252"))):
            child.stdin.write(line)
            child.stdin.flush()
            reply = json.loads(child.stdout.readline())
            assert (reply["ok"], reply["error"], reply["state"]["combatants"][-1]["name"]) == (True, None, name)
        child.stdin.close()
    assert child.returncode == 0
