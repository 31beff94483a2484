"""The guide's own code, installed as a package and played."""

import os
import subprocess
import sys

import pytest
from uv import find_uv_bin

from tests.docs.pages import blocks, run_console
from tests.playing import play
from tests.xserver import ROOT
from tracker import Refusal, view_for_players
from tracker.ruleset import registry

GUIDE = ROOT / "docs" / "fourth-game.md"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    source, target = tmp_path_factory.mktemp("skirmish"), tmp_path_factory.mktemp("site")
    (source / "pyproject.toml").write_text(*blocks(GUIDE, "toml"), encoding="utf-8")
    (source / "skirmish.py").write_text(*blocks(GUIDE, "python"), encoding="utf-8")
    install = ["pip", "install", "--offline", "--no-build-isolation", "--python", sys.executable, "--target", target]
    subprocess.run([find_uv_bin(), *install, source], check=True, capture_output=True)
    return target


@pytest.fixture
def installed(site, monkeypatch):
    monkeypatch.syspath_prepend(site)
    registry._plug_ins.cache_clear()
    yield
    registry._plug_ins.cache_clear()


def test_the_guides_commands_play_it(site, tmp_path):
    assert run_console(GUIDE, tmp_path, os.environ | {"PYTHONPATH": str(site)}) == 6


def test_it_gets_the_whole_window(installed, gm):
    gm.launch().click(gm.button("New Skirmish encounter"))
    for line in ("add Ann", "add Bob hp=20", "add Lurker hidden", "initiative rolls=17,4,20"):
        gm.line(line)
    gm.click(gm.panel.tabs["strike"])
    gm.click_row("Ann")
    gm.click_row("Bob")
    gm.click(gm.panel.form.button)
    assert gm.panel.form.error.text() == "It is not Ann's turn."
    gm.click(gm.panel.form.overrule)
    assert gm.index("Bob", 1).data() in [f"{20 - die}/20" for die in range(1, 7)]
    gm.key("F5", "F1")
    bands = view_for_players(gm.session.fight).stage.bands
    assert [(band.portraits[0].name, band.mark) for band in bands] == [("Ann", "done"), ("Bob", "now")]
    for tab in ("Sheet", "Charts", "Forecast"):
        gm.act(f"tab-{tab}")
    gm.launch().key("Ctrl+Z")
    gm.check("Bob hp=20")


@pytest.mark.parametrize("code", ["import nothing_of_that_name", "RULES = 3", "raise SystemExit", "def ("])
def test_a_plug_in_that_fails_to_load_is_reported_and_skipped(installed, gm, tmp_path, monkeypatch, code):
    (tmp_path / "broken_game.py").write_text(code)
    (info := tmp_path / "broken-1.dist-info").mkdir()
    (info / "METADATA").write_text("Name: broken\nVersion: 1\n")
    (info / "entry_points.txt").write_text("[fracas.rules]\nbroken = broken_game:RULES\n")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.delitem(sys.modules, "broken_game", raising=False)
    assert [each.id for each in registry.rule_sets()] == ["highcard", "qags", "sporebound", "d20", "skirmish"]
    with pytest.raises(Refusal, match="failed to load"):
        registry.rule_set("broken")
    assert '"broken" failed to load' in gm.launch().window.context.notices.messages()[0]


def test_its_results_can_be_amended_with_no_change_of_its_own(installed):
    engine = play("skirmish", 'add Ann\nadd "Bob 5" hp=6\ninitiative rolls=17,4\nstrike Ann "Bob 5" rolls=5')
    play(engine, 'amend rolls=2\n? "Bob 5" hp=4\namend rolls=5\namend damage=9\n? "Bob 5" hp=0\n? table round=2')
    line = engine.fight.history.to_undo.log[1]
    assert str(line) == "Ann strikes Bob 5 for 9 (the GM makes it 9 instead of 5; HP 6 → 0)"
    assert [fact.amount for fact in line.facts] == [9]
    play(engine, 'amend damage=0\n? "Bob 5" hp=6\n? table round=1\namend damage=5\n? "Bob 5" hp=1\n! amend reroll=1')
