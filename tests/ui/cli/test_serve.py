import json
import socket
import subprocess
import sys
from contextlib import closing, contextmanager

import pytest

from tests.phoning import Client, error_of
from tests.playing import play
from tests.xserver import ROOT
from tracker.saves.encounter_file import create_encounter, open_encounter, read_fight
from ui.cli import main

# The bundle has no ssl either.
WITHOUT_QT = (
    "import sys; sys.modules.update(dict.fromkeys(('PySide6', 'ssl', '_ssl', '_hashlib')))\n"
    "from ui.cli import main; sys.exit(main())"
)


@pytest.fixture
def file(tmp_path):
    script = "team A players\nadd Ann team=A\nadd Bob team=A anchors=1\nadd Rot"
    create_encounter(path := tmp_path / "a.fracas", play("sporebound", script).fight)
    return path


@contextmanager
def serving(file):
    words = ["serve", str(file), "--host", "127.0.0.1", "--port", "0", "--json"]
    with subprocess.Popen([sys.executable, "-c", WITHOUT_QT, *words], cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            link = server.stdout.readline()
            assert link, f"it printed no link, and ended with {server.wait(60):#x}"
            yield Client(**json.loads(link))
        finally:
            server.terminate()
    assert server.returncode == 0 or sys.platform == "win32"


def test_it_follows_the_file_and_keeps_its_seats_through_a_restart(file, capsys):
    with serving(file) as client:
        seat = client.sit("Ann")
        stream = client.events(seat)
        open_encounter(file).do("damage Bob 10")
        main(["show", str(file), "--players", "--json"])
        assert client.view()["view"] == json.loads(capsys.readouterr().out)
        stream.until(lambda event: event["view"]["question"])
        waiting = client.start_act(seat, "card Ann 7H", id="a")
        assert client.view(seat)["you"]["card"] is None
        open_encounter(file).do("answer yes")
        assert error_of(waiting) is None
        saved = file.read_text(encoding="utf-8")
        assert read_fight(file).encounter.combatants[0].sheet.card == "7H"
        assert seat not in saved and client.url.split("/")[-2] not in saved

        file.write_text("{ half a fi")
        assert client.view(seat)["you"]["card"] == "7H"
        assert str(file.parent) not in client.act(seat, "card Ann 2S")
        file.write_text(saved, encoding="utf-8")
        assert client.act(seat, "card Ann 3S") is None
    with serving(file) as client:
        assert client.act(seat, "card Ann 7H", id="a") is None
        assert client.view(seat)["you"]["card"] == "3S"


@pytest.mark.parametrize("name", ["SIGINT", "SIGTERM"])
def test_a_signal_in_the_middle_of_an_act_stops_it_after_the_act(file, name):
    interrupt = (
        "import signal; from tracker.players.desk import Desk; carry_out = Desk._carry_out\n"
        f"Desk._carry_out = lambda *given: signal.raise_signal(signal.{name}) or carry_out(*given)\n"
    )
    words = ["serve", str(file), "--host", "127.0.0.1", "--port", "0", "--json"]
    command = [sys.executable, "-c", interrupt + WITHOUT_QT, *words]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE) as server:
        try:
            client = Client(**json.loads(server.stdout.readline()))
            with closing(client.start_act(client.sit("Ann"), "card Ann 7H", id="a")):
                assert server.wait(timeout=60) == 0
        finally:
            server.kill()
    assert read_fight(file).encounter.combatants[0].sheet.card == "7H"


def test_a_port_that_is_taken_is_named(file, capsys):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        port = taken.getsockname()[1]
        assert main(["serve", str(file), "--host", "127.0.0.1", "--port", str(port)]) == 1
    assert f"port {port}: another program is using it" in capsys.readouterr().err
