import json

import pytest

from tests.playing import play, refusal
from tracker import Engine
from tracker.saves.document import decode, encode


@pytest.mark.parametrize("rules", ["qags", "sporebound", "d20"])
def test_damage_and_heal_take_a_sum_or_dice_and_log_the_roll(rules):
    engine = play(rules, "add Ann hp=30\ndamage Ann 4+3\n? Ann hp=23")
    assert str(engine.do("damage Ann 2d6 + 3 rolls=4,5").log[0]) == "2d6+3 comes to 12 (2d6 [4, 5] + 3)"
    play(engine, '? Ann hp=11\namend rolls=?,1\n? Ann hp=15\nheal Ann "d4 - 9"\n? Ann hp=15')
    play(engine, "heal Ann amount=2D8 rolls=1,2\n? Ann hp=18")


@pytest.mark.parametrize("amount", ["2d", "2d0", "3+", "9999+1", "many", "-3"])
def test_a_wrong_amount_is_refused_at_its_field(amount):
    assert refusal(play("qags", "add Ann"), f"damage Ann {amount}").field == "amount"


def test_the_roll_is_kept_through_a_question_and_a_plain_amount_is_stored_as_it_was():
    engine = play("qags", "add Ann team=A important=yes\nteam A players=yes\ndamage Ann 20d6\n? pending yes")
    rolled = engine.fight.pending.log[0]
    assert Engine(decode(encode(engine.fight))).do("answer 1").log[0] == rolled
    play(engine, "undo\ndamage Ann 20")
    assert "amount_as_typed" not in json.loads(encode(engine.fight))["pending"]["command"]
