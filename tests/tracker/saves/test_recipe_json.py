import json

import pytest

from tests.playing import play, refusal
from tracker import Engine
from tracker.saves.document import decode, encode, read_document

SCRIPT = "add Ann\nadd Bob\nroll d6\nshoot Ann Bob rolls=20,20\nmelee Ann Bob rolls=9,7\namend rolls=10"


def test_a_recipe_adds_no_key_that_the_release_would_refuse():
    steps = json.loads(encode(play("qags", SCRIPT).fight))["history"]["steps"]
    lines = [line for step in steps for line in step["log"]]
    assert sum("recipe:" in json.dumps(line) for line in lines) == 4
    assert {key for step in steps for key in step} <= {"title", "kind", "round", "log", "frame", "combatants", "order"}
    assert {key for line in lines for key in line} <= {"text", "detail", "public", "facts"}
    facts = [fact for line in lines for fact in line.get("facts", ())]
    assert {key for fact in facts for key in fact} <= {"kind", "who", "amount", "by", "cause"}


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b"recipe:{", b"recipe:["),
        (rb"\"value\":10", rb"\"value\":\"x\""),
        (rb"\"verb\":\"melee", rb"\"verb\":\"gone"),
        (rb"\"actor\":1", rb"\"actor\":77"),
        (rb"\"amends\":1", rb"\"amends\":3"),
        (rb"\"amends\":1", rb"\"amends\":-1"),
    ],
)
def test_a_damaged_recipe_costs_only_the_amending(old, new):
    fight = play("qags", SCRIPT).fight
    assert old in encode(fight)
    reading = read_document(encode(fight).replace(old, new))
    assert (reading.losses, reading.fight.encounter, reading.fight.history.done) == ((), fight.encounter, 6)
    refusal(Engine(reading.fight), "amend rolls=11")


def test_a_users_text_is_never_taken_for_a_recipe():
    fight = play("qags", 'add Ann hp=50\nafflict Ann "recipe:{}" 3\nend-round\nset Ann notes=recipe:').fight
    assert decode(encode(fight)) == fight
