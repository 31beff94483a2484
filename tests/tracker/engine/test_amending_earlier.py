from random import Random

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tracker import Forbidden, Refusal, view_for_players
from tracker.engine.amending import MOST_STEPS
from tracker.games.qags.round_list import round_rows
from tracker.reports.report import gm_report, players_report
from tracker.reports.timeline import TimelineCache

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


def gang(dice, hp):
    blows = (f'melee "Hero {n}" Ogre rolls={die},20\nset Ogre notes=n{n}' for n, die in enumerate(dice, 1))
    return f"{PAIRS}add Ogre team=Foes hp={hp}\n" + "\n".join(blows)


@pytest.mark.parametrize("seed", range(30))
def test_a_gangs_blows_on_one_foe_can_be_amended_in_any_order(seed):
    random = Random(seed)
    dice, latest_first = [random.choice((4, 5, 6, 18)) for _ in range(3)], [2, 1, 0]
    engine = play("qags", gang(dice, 99))
    for _ in range(5):
        back, die = random.randrange(3), random.choice((4, 5, 6, 18))
        latest_first.insert(0, latest_first.pop(back))
        dice[latest_first[0]] = die
        engine, direct = play(reloaded(engine), f"amend back={back} rolls={die}"), play("qags", gang(dice, 99))
        assert engine.fight.encounter == direct.fight.encounter
        assert TimelineCache().timeline(engine.fight).members == TimelineCache().timeline(direct.fight).members
        assert gm_report(engine.fight, "Brawl").story == gm_report(direct.fight, "Brawl").story


def test_a_reports_log_adds_up_line_by_line_after_an_earlier_result_is_amended():
    engine = play("d20", "add Ogre hp=30\ndamage Ogre 4\ndamage Ogre 5\ndamage Ogre 6\namend back=2 damage=9")
    sums = [detail.rpartition("HP ")[2] for chapter in gm_report(engine.fight, "").story for _, detail in chapter.lines]
    assert sums == ["30 → 21; the GM makes it 9 instead of 4", "21 → 16", "16 → 10"]


def test_the_log_says_what_the_foe_has_left_after_the_later_blows():
    told = play("qags", f"{gang([4, 5], 30)}\namend back=1 rolls=9").fight.history.to_undo.log[-1]
    assert (told.text, told.detail, told.public) == ("With the later results, Ogre has 12 HP", "17 → 12", ())


def test_a_foe_who_fell_to_a_later_blow_stays_fallen_from_that_blow():
    engine, direct = play("qags", f"{gang([4, 4, 12], 20)}\namend back=2 rolls=5"), play("qags", gang([5, 4, 12], 20))
    play(engine, "? Ogre status=dead")
    assert TimelineCache().timeline(engine.fight).members == TimelineCache().timeline(direct.fight).members


@pytest.mark.parametrize(
    ("later", "words"),
    [
        ('damage "Thug 1" 27', "would come out differently"),
        ('heal "Thug 1" 30', "would come out differently"),
        ('set "Thug 1" hp=26\nmelee "Hero 2" "Thug 1" rolls=20,20', "Thug 1 has changed since"),
        ('melee "Hero 2" "Thug 2" rolls=9,20\n' + "yum-yums Hero 1\n" * MOST_STEPS, "at most"),
    ],
    ids=["fall", "heal", "edit", "far"],
)
def test_a_later_step_that_rests_on_it_is_not_passed_over(later, words):
    engine = play("qags", f"{PAIRS}{melees([(9, 20)])}\n{later}")
    assert words in refusal(engine, "amend back=1 rolls=13").message


def test_an_amendment_of_the_last_round_is_not_counted_in_this_ones_list():
    fight = play("qags", f"{PAIRS}{melees([(9, 20)])}\nend-round\namend back=1 rolls=12 force").fight
    assert [row.dealt for row in round_rows(fight.scene(), fight.history)] == [0, 0, 0]


def test_a_result_from_before_a_restart_cannot_be_amended():
    engine = play("qags", f"{PAIRS}{melees([(9, 20)])}\nrestart")
    assert "restarted" in refusal(engine, "amend back=1 rolls=12").message


@pytest.mark.parametrize("hidden", ["Thug 1", "Thug 2"])
def test_players_are_asked_for_a_reroll_only_if_all_of_that_result_are_in_sight(hidden):
    engine = play("qags", f'{PAIRS}{melees([(9, 20), (9, 20)])}\nset "{hidden}" hidden\namend back=1 reroll=1')
    engine = reloaded(engine)
    assert bool(view_for_players(engine.fight).question) == (hidden == "Thug 2")
    play(engine, 'answer 12\n? "Thug 1" hp=26\n? "Hero 1" yum_yums=0')


D20 = "add Ann initiative=3 hp=9\nadd Bo initiative=2 hp=9\nadd Ogre initiative=1 hp=60 ac=12\ninitiative\n"
SPORES = "add Ann team=A\nadd Bo team=A\nadd Rot team=B hp=60\ncard Ann 2\ncard Bo 9\ncard Rot K\nreveal\n"


@pytest.mark.parametrize(
    ("rules", "script", "amendment", "was", "meant"),
    [
        ("d20", D20 + "attack Ann Ogre bonus=4 damage=1d8 rolls=15,{}\nnext\ndamage Ogre 2", "rolls=?,3", 6, 3),
        ("d20", D20 + "damage Ogre {}\nnext\ndamage Ogre 2", "damage=4", 14, 4),
        ("sporebound", SPORES + "damage Rot {}\nattack Bo Rot force", "damage=4", 14, 4),
    ],
)
def test_other_games_amend_an_earlier_blow_on_the_same_foe(rules, script, amendment, was, meant):
    engine = play(rules, f"{script.format(was)}\namend back=1 {amendment}")
    assert engine.fight.encounter == play(rules, script.format(meant)).fight.encounter


def test_no_ruling_is_offered_for_an_amendment_that_would_then_be_refused():
    engine = play("qags", f"{PAIRS}{melees([(9, 20)])}\nend-round")
    assert type(refusal(engine, "amend back=1 rolls=21")) is Refusal
    assert isinstance(refusal(engine, "amend back=1 rolls=12"), Forbidden)
