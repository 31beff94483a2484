from random import Random

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden, view_for_players
from tracker.reports.report import gm_report, players_report

PAIRS = """
team Heroes players=yes
add Hero count=3 team=Heroes melee=15 melee_weapon=2 hp=40 yum_yums=1
add Thug count=3 team=Foes melee=15 hp=40
"""


def melees(dice):
    return "\n".join(f'melee "Hero {n}" "Thug {n}" rolls={one},{other}' for n, (one, other) in enumerate(dice, 1))


@pytest.mark.parametrize("seed", range(20))
def test_amendments_in_any_order_end_as_if_those_dice_had_been_rolled(seed):
    random = Random(seed)
    dice = [[random.randint(1, 20), random.randint(1, 20)] for _ in range(3)]
    engine, latest_first = play("qags", PAIRS + melees(dice)), [2, 1, 0]
    for _ in range(4):
        back, side, die = random.randrange(3), random.randrange(2), random.randint(1, 20)
        latest_first.insert(0, latest_first.pop(back))
        dice[latest_first[0]][side] = die
        engine = play(reloaded(engine), f"amend back={back} rolls={'?,' * side}{die}")
    direct = play("qags", PAIRS + melees(dice))
    assert engine.fight.encounter == direct.fight.encounter
    assert gm_report(engine.fight, "Brawl") == gm_report(direct.fight, "Brawl")
    assert players_report(engine.fight) == players_report(direct.fight)


@pytest.mark.parametrize(
    ("later", "words", "can_overrule"),
    [
        ('damage "Thug 1" 3', "correct the roster", False),
        ('melee "Hero 2" "Thug 1" rolls=20,5', "would not be played again", True),
        ('restart\nmelee "Hero 2" "Thug 2" rolls=9,5', "no result to amend that far back", False),
    ],
)
def test_a_later_result_that_rests_on_it_is_not_passed_over(later, words, can_overrule):
    engine = play("qags", f"{PAIRS}{melees([(9, 20)])}\n{later}")
    found = refusal(engine, "amend back=1 rolls=12")
    assert words in found.message and isinstance(found, Forbidden) == can_overrule
    if can_overrule:
        play(engine, 'amend back=1 rolls=12 force\n? "Thug 1" hp=26')
        assert engine.fight.history.to_undo.forced


def test_a_result_from_before_a_restart_cannot_be_amended():
    engine = play("qags", f"{PAIRS}{melees([(9, 20)])}\nrestart")
    assert "restarted" in refusal(engine, "amend back=1 rolls=12").message


def test_an_earlier_high_card_fight_keeps_its_winner():
    cast = "add Ann card=K\nadd Bo card=2\nadd Cy card=K\nadd Di card=2\n"
    engine = play("highcard", f"{cast}combat Ann Bo\nresolve\ncombat Cy Di\nresolve")
    assert "Undo back to it" in refusal(engine, "amend back=1 cards=2,K").message


@pytest.mark.parametrize("hidden", ["Thug 1", "Thug 2"])
def test_players_are_asked_for_a_reroll_only_if_all_of_that_result_are_in_sight(hidden):
    engine = play("qags", f'{PAIRS}{melees([(9, 20), (9, 20)])}\nset "{hidden}" hidden\namend back=1 reroll=1')
    engine = reloaded(engine)
    assert bool(view_for_players(engine.fight).question) == (hidden == "Thug 2")
    play(engine, 'answer 12\n? "Thug 1" hp=26\n? "Hero 1" yum_yums=0')
