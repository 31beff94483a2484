"""Every button, box, painted row and menu entry of every game's panel does what it shows."""

import pytest

from tests import playing
from tests.ui import sweep
from tests.ui.panels.controls import close_menus
from tests.ui.panels.explorer import Explorer
from ui.panels.qags.entries import DieBox


def worked_states(game):
    """From the worked fights: one state after each verb, and one for each kind of question that a verb leaves open."""
    states = {}
    for rules, _, script in playing.scenarios():
        engine = playing.play(rules)
        for line in script.splitlines() if rules == game else ():
            if line[:1].isalpha():
                pending = playing.play(engine, line).fight.pending
                states[line.split()[0], pending and pending.question.kind] = engine.fight
    return states.values()


@pytest.mark.parametrize("game", sweep.GAMES)
def test_every_control_of_a_panel_sends_what_it_shows(gm, game):
    explorer = Explorer(sweep.open_example(gm, game), seed=13)
    explorer.play(moves=40)
    for fight in worked_states(game):
        explorer.visit(fight)
    lost = explorer.operate_the_rest()
    close_menus()
    assert not explorer.faults, "\n".join(dict.fromkeys(explorer.faults))
    assert not lost, f"no way back to {lost}"
    assert explorer.checker.compared


def test_the_sweep_finds_a_tick_and_a_die_that_are_ignored(gm, monkeypatch):
    explorer = Explorer(sweep.open_example(gm, "qags"), seed=13)
    gm.key("U")
    shown = explorer.look()
    tick, die = ("toggle", "Armor counts"), next(key for key in shown if isinstance(shown[key][0].target, DieBox))
    shown[tick][0].target.blockSignals(True)
    monkeypatch.setattr(DieBox, "die", lambda *_, **__: 1)
    for key in (tick, die):
        explorer.operate(key, shown[key][0])
    assert any("Armor counts" in fault for fault in explorer.faults)
    assert any("7 was typed" in fault for fault in explorer.faults)


def test_the_sweep_finds_a_tile_that_ignores_a_click(gm):
    explorer = Explorer(sweep.open_example(gm, "sporebound"), seed=13)
    gm.panel.board.blockSignals(True)
    key = ("spot", "RoundBoard")
    explorer.operate(key, explorer.look()[key][-1])
    assert [fault.split(": ")[-1] for fault in explorer.faults] == ["did nothing about whom it shows"]
