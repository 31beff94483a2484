from fractions import Fraction
from random import Random

import pytest

from tests.playing import play, refusal
from tracker.model.questions import Answer, ScriptedOracle, Unanswered
from tracker.odds import branch
from tracker.scene.scene import Scene


@pytest.mark.parametrize("rules", ["highcard", "qags", "sporebound", "d20"])
def test_every_game_rolls(rules):
    (line,) = play(rules).do("roll 2D6 + 3 rolls=4,5").log
    assert (str(line), line.public) == ("The GM rolls 2d6+3: 12 (2d6 [4, 5] + 3)", ())


@pytest.mark.parametrize(
    ("line", "total"),
    [("4d6kh3 rolls=1,6,3,4", 13), ("2d20kl1 rolls=17,4", 4), ("d% rolls=100", 100), ("2d6!-d4 rolls=6,6,1,2,3", 12)],
)
def test_given_dice(line, total):
    assert play("qags").do(f"roll {line}").log[0].text.endswith(f": {total}")


def test_a_face_that_the_die_lacks_is_refused():
    assert refusal(play("qags"), "roll 2d6 rolls=3,7").message == "A d6 shows 1 to 6, not 7."


def typed_roll(rolls=(), answers=()):
    fight = play("qags", "team Heroes players\nadd Ann team=Heroes").fight
    scene = Scene(fight.rules, fight.encounter, ScriptedOracle(rolls, answers, Random(1)))
    return scene.roll("hurt", "Damage", scene.ids()[0], "2d6+1d4+3")


def test_a_team_that_types_is_asked_for_one_sum():
    with pytest.raises(Unanswered, match=r"Damage: the sum of 2d6, without the \+3"):
        typed_roll()
    assert str(typed_roll((None, None, 2), [Answer("hurt", 9)])) == "2d6 [9 in all] + 1d4 [2] + 3"
    assert typed_roll((None, None, 2), [Answer("hurt", (4, 1))]).total == 10


def test_only_the_missing_die_is_asked_for():
    with pytest.raises(Unanswered, match="d6 number 2"):
        typed_roll((3,))


def test_a_pool_is_one_weighted_branch():
    fight, runs = play("qags").fight, []

    def run(oracle):
        runs.append(1)
        return Scene(fight.rules, fight.encounter, oracle).roll("r", "", None, "18d6").total

    assert branch(run)[19] == Fraction(18, 6**18)
    assert len(runs) == 91
    assert min(branch(run, {"r#2": 6})) == 23
