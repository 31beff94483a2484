import json
import subprocess
import sys

import pytest

from tests.playing import play
from tests.xserver import ROOT
from tracker.saves.encounter_file import create_encounter
from ui.cli import main

DUEL = "add Ann team=Heroes body=13 melee_weapon=4\nadd Bob team=Thugs body=10"


@pytest.fixture
def fracas(tmp_path, capsys):
    def run(rules, script, command, *arguments):
        path = tmp_path / f"{len(list(tmp_path.glob('*.fracas')))}.fracas"
        create_encounter(path, play(rules, script).fight)
        before = path.read_bytes()
        status = main([command, str(path), *arguments])
        assert path.read_bytes() == before
        return status, *capsys.readouterr()

    return run


def test_odds_as_json(fracas):
    status, out, _ = fracas("qags", DUEL, "odds", "melee Ann Bob", "--json")
    found = json.loads(out)
    assert (status, found["damage"]["Bob"]["17"], found["drop"]) == (0, "1/40", {"Ann": "0", "Bob": "27/100"})
    assert sum(found["finish"].values()) == pytest.approx(1)
    _, out, _ = fracas("highcard", "add Jeff\nadd Mike\ncombat Jeff Mike", "odds", "resolve", "--json")
    assert json.loads(out) == {"win": {"Jeff": "6/13", "Mike": "6/13"}, "draw": "1/13"}


def test_odds_in_words(fracas):
    _, out, _ = fracas("qags", DUEL + " armor=30", "odds", "melee Ann Bob")
    assert "Ann is hurt 29%\n" in out
    assert out.endswith("Bob cannot be hurt\nTo the finish: Ann 0%, Bob 100%.\n")


def test_a_numbered_name_is_parted_from_its_chance(fracas):
    _, out, _ = fracas("qags", "add Thug count=2", "odds", 'melee "Thug 1" "Thug 2"')
    assert out.endswith("To the finish: Thug 1: 50%, Thug 2: 50%.\n")


def test_a_refusal_is_one_line_and_status_1(fracas):
    assert fracas("qags", f"{DUEL}\nkill Bob", "odds", "melee Ann Bob") == (1, "", "fracas: Bob is dead.\n")
    assert fracas("highcard", "", "forecast") == (1, "", "fracas: High card has no forecast.\n")


def test_a_forecast_as_json_repeats_with_its_seed(fracas):
    first = json.loads(fracas("qags", DUEL, "forecast", "--fights", "300", "--json")[1])
    again = json.loads(fracas("qags", DUEL, "forecast", "--fights", "300", "--json", "--seed", str(first["seed"]))[1])
    assert first == again
    assert (first["fights"], list(first["win"]), list(first["drop"])) == (300, ["Heroes", "Thugs"], ["Ann", "Bob"])


def test_a_forecast_in_words_is_labelled_and_tells_of_fights_cut_off(fracas):
    _, out, _ = fracas("qags", f"{DUEL}\nset Ann,Bob armor=30", "forecast", "--fights", "4", "--tactic", "focus")
    assert out.startswith("An estimate from 4 fights")
    assert "Focus on the weakest" in out
    assert "4 of 4 were cut off" in out


def test_odds_load_neither_qt_nor_numpy(tmp_path):
    create_encounter(path := tmp_path / "duel.fracas", play("qags", DUEL).fight)
    command = [sys.executable, "-X", "importtime", "-m", "ui", "odds", str(path), "melee Ann Bob"]
    done = subprocess.run(command, cwd=ROOT, capture_output=True, encoding="utf-8", check=True)
    assert "tracker.odds.duel" in done.stderr
    assert "PySide6" not in done.stderr
    assert "numpy" not in done.stderr


def test_a_forecast_gives_its_verdict_and_cost(fracas):
    script = "add Ann team=A hp=1 hand=5H anchors=3\nadd Bob team=B hp=5 hand=5S"
    out = fracas("sporebound", script, "forecast", "--fights", "3")[1]
    assert "Verdict: A costly win. On average it costs A 1.0 Anchors." in out
