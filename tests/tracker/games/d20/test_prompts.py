import pytest

from tests import playing
from tracker.games.d20.attacks import Attack
from tracker.games.d20.prompts import hit_chance, legends_waiting
from tracker.odds import outlook
from tracker.text.refusal import Forbidden

FIGHT = """add Ann initiative=20 ac=15 hp=90
add Wyrm initiative=10 legendary=2
learn Wyrm Bite bonus=4 damage=1
initiative"""


@pytest.mark.parametrize("more", [{}, {"advantage": True}, {"disadvantage": True}, {"cover": 30}])
def test_the_quick_chance_to_hit_is_that_of_the_odds(more):
    fight = playing.play("d20", FIGHT).fight
    attack = Attack(*fight.scene().ids()[::-1], **more)
    assert hit_chance(fight.scene(), attack) == outlook(fight, attack).data["hit"]


@pytest.mark.parametrize(
    ("lines", "waits"),
    [("", True), ("next", False), ("legendary Wyrm 2", False), ("condition Wyrm Stunned", False)],
)
def test_a_legend_waits_only_while_it_can_act_on_the_turn_of_another(lines, waits):
    assert bool(legends_waiting(playing.play("d20", f"{FIGHT}\n{lines}").fight.scene())) == waits


@pytest.mark.parametrize("line", ["attack Wyrm Ann", "area Wyrm Ann damage=1", "use Wyrm Bite"])
def test_there_is_one_reaction_between_turns(line):
    engine = playing.play("d20", f"{FIGHT}\n{line} reaction")
    with pytest.raises(Forbidden, match="reaction is used"):
        engine.do(f"{line} reaction")
    playing.play(engine, f"next\nnext\n{line} reaction")
