import pytest

from tests.playing import play
from tracker import Refusal, view_for_players

MOB = "add Rat count=3 team=Foes"


@pytest.mark.parametrize(
    ("script", "aliases"),
    [
        ("alias Rat Beggar", ["Beggar 1", "Beggar 2", "Beggar 3"]),
        ("alias Rat Beggar\nalias Rat Beggar", ["Beggar 1", "Beggar 2", "Beggar 3"]),
        ('alias Rat "Beggar 1"', ["Beggar 1", "Beggar 2", "Beggar 3"]),
        ('alias "Rat 2" Old woman', [None, "Old woman", None]),
        ('set "Rat 1" hidden\nalias Rat Beggar', ["Beggar 3", "Beggar 1", "Beggar 2"]),
        ("add Beggar count=2\nalias Rat Beggar", ["Beggar 3", "Beggar 4", "Beggar 5"]),
        ("alias Rat Beggar\nalias Rat none", [None, None, None]),
    ],
)
def test_a_mob_is_numbered_from_those_in_sight(script, aliases):
    scene = play("qags", f"{MOB}\n{script}").fight.scene()
    assert [each.alias for each in scene if each.team == "Foes"] == aliases


def test_players_see_nothing_of_the_true_name():
    assert "Rat" not in repr(view_for_players(play("qags", f"{MOB}\nalias Rat Beggar").fight))


def test_an_alias_that_its_number_makes_too_long_is_refused():
    with pytest.raises(Refusal, match="200"):
        play("qags", f"{MOB}\nalias Rat {'x' * 200}")
