"""A Yum Yum is paid for exactly the rerolls that stand."""

from random import Random

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Refusal
from tracker.campaign.progress import tolls

CAST = """
team Heroes players
add Ann team=Heroes melee=13 melee_weapon=4 yum_yums=9 hp=30
add Cy team=Heroes melee=13 hp=30
add Bob team=Foes melee=12 melee_weapon=1 hp=40
add Dee team=Foes melee=12 melee_weapon=1 hp=40
"""
LOST = f"{CAST}melee Ann Bob rolls=18,5"
REROLLED = f"{LOST}\namend reroll=Ann\nanswer 9\n? Ann yum_yums=8 hp=30"


def told_of_ann(engine):
    return tolls(engine.fight)[1]


@pytest.mark.parametrize("since", ["", "damage Dee 1", "damage Dee 1\nend-round force"])
@pytest.mark.parametrize(("amendment", "hp"), [("refund=Ann", 24), ("strike", 30), ("target=Cy instead_of=Ann", 30)])
def test_it_comes_back_with_its_die(since, amendment, hp):
    engine = reloaded(play("qags", f"{REROLLED}\n{since}"))
    assert "1 Yum Yum" in told_of_ann(engine)
    back = len(list(engine.fight.history.results())) - 1
    play(engine, f"amend {amendment} back={back} force")
    play(engine, "answer 3\n" * bool(engine.fight.pending) + f"? Ann yum_yums=9 hp={hp}")
    assert "Yum Yum" not in told_of_ann(engine)
    play(engine, "undo\n? Ann yum_yums=8")


@pytest.mark.parametrize("amendment", ["rolls=?,6", "rolls=10", "target=Dee instead_of=Bob", "damage=1"])
def test_it_stays_spent_while_the_die_counts_and_can_still_be_taken_back(amendment):
    engine = play("qags", f"{REROLLED}\namend {amendment}\n? Ann yum_yums=8\namend refund=Ann\n? Ann yum_yums=9")
    assert engine.fight.history.to_undo.recipe.dice[0].value == 18
    assert "Ann has bought no reroll" in refusal(engine, "amend refund=Ann").message


def test_a_roll_against_death_that_a_correction_makes_needless_is_paid_back_and_returns_as_it_first_fell():
    engine = play("qags", f"{CAST}set Ann hp=3 important\nmelee Ann Bob rolls=18,5,20\n? Ann status=dead")
    play(engine, "amend reroll=3\nanswer 1\n? Ann yum_yums=8\namend damage=1\n? Ann yum_yums=9 hp=2")
    play(engine, "amend damage=6\n? Ann yum_yums=9 status=dead")


def test_one_that_another_reroll_makes_needless_stays_spent():
    engine = play("qags", f"{CAST}set Ann hp=3 important\nmelee Ann Bob rolls=18,5,20\namend reroll=3\nanswer 19")
    play(engine, "amend reroll=1\nanswer 9\n? Ann yum_yums=7 hp=3\namend rolls=?,4\n? Ann yum_yums=7")
    play(engine, "amend strike\n? Ann yum_yums=9")


@pytest.mark.parametrize("seed", range(20))
def test_the_sheet_and_the_report_agree_with_the_rerolls_that_stand(seed):
    random, engine = Random(seed), play("qags", f"{LOST}\nmelee Ann Dee rolls=17,4 force")
    for _ in range(8):
        words = random.choice(["reroll=Ann", "reroll=Ann", "refund=Ann", f"rolls=?,{random.randint(1, 9)}", "strike"])
        try:
            engine.do(f"amend {words} back={random.randrange(2)} force")
        except Refusal:
            continue
        if engine.fight.pending:
            engine.do(f"answer {random.randint(1, 20)}")
        history = engine.fight.history
        standing = sum(len(history.steps[place].recipe.bought) for place in history.results())
        play(engine, f"? Ann yum_yums={9 - standing}")
        assert (f"pent {standing} Yum Yum" in told_of_ann(engine)) if standing else "Yum" not in told_of_ann(engine)
