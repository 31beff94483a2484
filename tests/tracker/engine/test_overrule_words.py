"""What the GM is told before ruling on a correction."""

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
