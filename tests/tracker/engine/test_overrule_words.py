"""What the GM is told before ruling on a correction."""

import pytest

from tests.playing import play, refusal
from tracker.text.refusal import Forbidden


def warning(rules, script, line):
    refused = refusal(play(rules, script), line)
    assert isinstance(refused, Forbidden)
    return refused.message


def test_an_order_that_would_lapse_is_named():
    script = "add Ann card=5\nadd Bob card=9\ncombat Ann Bob\nresolve\norder Kneel\nfinish"
    assert 'Ann loses the order "Kneel"' in warning("highcard", script, "amend cards=K,?")


def test_a_die_that_would_be_asked_for_is_named():
    cast = "team A players\nadd Ann team=A hp=30\nadd Bo team=A hp=30\nadd Orc team=B hp=9\nconcentrate Bo Bless"
    rounds = "set Orc initiative=9\nset Ann initiative=5\nset Bo initiative=2\ninitiative"
    script = f"{cast}\n{rounds}\nattack Orc Ann total=25 damage=4\nnext\nnext\nnext"
    words = warning("d20", script, "amend target=Bo")
    assert "you are asked" in words and "Bo" in words.partition("you are asked")[2]


@pytest.mark.parametrize(
    ("edit", "stays"), [("set Ann hp=6", True), ("damage Ann 2", False), ("set Ann armor=1", False)]
)
def test_health_that_was_typed_later_is_said_to_stay(edit, stays):
    cast = "add Ann team=A hp=14 body=12\nadd Bob team=B body=12"
    engine = play("qags", f"{cast}\nmelee Ann Bob rolls=5,10\nend-round\n{edit}")
    back = len(list(engine.fight.history.results())) - 1
    said = "he 6 HP that was set later for Ann stays"
    assert (said in refusal(engine, f"amend rolls=8,? back={back}").message) == stays
    assert any(said in line.text for line in engine.do(f"amend rolls=8,? back={back} force").log) == stays
