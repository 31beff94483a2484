import pytest

from tests.playing import play, scenarios
from tracker.reports.state_json import state_of
from tracker.saves.document import decode, encode

EVERY = [pytest.param(rules, script, id=f"{rules}: {title}") for rules, title, script in scenarios()]


@pytest.mark.parametrize(("rules", "script"), EVERY)
def test_a_worked_fight_comes_out_right_though_reloaded_after_every_line(rules, script):
    engine = play(rules)
    for line in script.splitlines():
        play(engine, line)
        reloaded = decode(encode(engine.fight))
        assert state_of(reloaded) == state_of(engine.fight)
        assert reloaded.history == engine.fight.history
        engine.fight = reloaded
