"""The verdict and the cost, and each tactic that can change them."""

import pytest

from tests.playing import play
from tests.tracker.forecast.test_playing import forecast
from tracker.forecast.plan import plan_for
from tracker.forecast.playing import play_fight, play_fights
from tracker.forecast.tally import ForecastTally, verdict_of


def duel(ann, bob):
    return f"add Bob team=B {bob}\nteam A players\nadd Ann team=A {ann}"


@pytest.mark.parametrize(
    ("ann", "bob", "verdict"),
    [
        ("hp=9 hand=5H", "hp=5 hand=9S", "An easy win"),
        ("hp=9 hand=5H", "hp=5 hand=5S", "A likely win"),
        ("hp=1 hand=5H anchors=3", "hp=5 hand=5S", "A costly win"),
        ("hp=1 hand=9H", "hp=5 hand=5S", "Almost certain defeat"),
        ("hp=9999", "hp=9999", "A stalemate"),
        ("hp=9", "status=dead", "Already decided"),
    ],
)
def test_the_verdict_weighs_the_cost_as_well_as_the_chance(ann, bob, verdict):
    assert forecast("sporebound", duel(ann, bob), 3)["verdict"] == verdict


def test_the_cost_is_the_partys_and_leaves_out_what_is_lost_already():
    script = duel("hp=1 hand=5H anchors=3", "hp=5 hand=5S") + "\nadd Cy team=A status=dead"
    found = forecast("sporebound", script, 3)
    assert (found["party"], found["cost"]) == ("A", {"deaths": 0, "down": 0, "health": 0, "spent": {"Anchors": 1}})
    plan = plan_for(play("qags", duel("body=1", "body=19 armor=50")).fight, seed=1)
    told = verdict_of(plan, play_fights(plan, 5)).cost_in_words
    assert told == "On average it costs A 1.0 deaths and 100% of their health. 1.0 of 1 end up down."


def test_the_cost_adds_up_across_workers():
    plan = plan_for(play("sporebound", duel("hp=6 anchors=2", "hp=25")).fight, seed=1)
    parts = [ForecastTally(), ForecastTally()]
    for number in range(10):
        parts[number % 2].count(play_fight(plan, number))
    assert parts[0] + parts[1] == play_fights(plan, 10)
    assert parts[0].spent and parts[0].health_lost


@pytest.mark.parametrize("kind", ["melee", "shoot"])
def test_a_standing_pairing_is_kept_to(kind):
    cast = "add Ann team=A body=19 armor=50 ranged_weapon=1\nadd Wall team=B armor=50\n"
    cast += "add Imp team=B hp=1 ranged_weapon=5\n"
    assert forecast("qags", cast, 2)["drop"]["Imp"] == 1
    assert forecast("qags", cast + f"pair Ann Wall {kind}", 2)["drop"]["Imp"] == 0


def test_whoever_attacked_an_area_goes_on_doing_so():
    cast = "add Ann team=A ranged=19 ranged_weapon=9 armor=50\nadd Imp count=9 team=B hp=1 body=1\n"
    shot = forecast("qags", cast + 'shoot Ann "Imp 1" rolls=20,20\nend-round', 10)
    area = forecast("qags", cast + 'area Ann "Imp 1","Imp 2","Imp 3" rolls=20,20,20,20\nend-round', 10)
    assert area["rounds"] < shot["rounds"] - 1


@pytest.mark.parametrize(
    ("germ", "others"),
    [
        ("Spines:{}:attack", "add Bob count=2 team=B hp=5 hand=6S"),
        ("Mend:{}:heal", "add Cy team=A hp=0 max_hp=9 hand=KD germs=Axe:K:attack:50\nadd Bob team=B hp=50 hand=5S"),
    ],
)
def test_an_active_germ_wins_a_fight_that_is_lost_with_another_suit(germ, others):
    scripts = (f"add Ann team=A hp=5 hand=5H germs={germ.format(suit)}\n{others}" for suit in "HC")
    fits, misfits = (forecast("sporebound", script, 3, "focus") for script in scripts)
    assert (fits["win"]["A"], misfits["win"]["A"]) == (1, 0)


def test_a_defending_germ_shields_the_hurt():
    script = "add Ann team=A hp=2 max_hp=9 hand=7H germs=Bark:{}:defend\nadd Cy team=A hand=8H\n"
    script += "add Bob team=B hp=1 defense=7 hand=8S"
    fits, misfits = (forecast("sporebound", script.format(suit), 3, "focus") for suit in "HC")
    assert (fits["drop"]["Ann"], misfits["drop"]["Ann"]) == (0, 1)


@pytest.mark.parametrize(
    "action", ["Breath (DC 30 dex, 9d6 fire, recharge 5)", "Cure (heals 50)"], ids=["area", "healing"]
)
def test_d20s_areas_and_healing_are_used(action):
    script = (
        'add Ann team=A hp=30 level=1 actions="Club (+0, 1 bludgeoning)"{}\n'
        'add Cy team=A hp=30 important actions="Axe (+20, 30 slashing)"\ndamage Cy 30\n'
        'add Imp count=2 team=B hp=9 actions="Claw (+9, 4 slashing)"'
    )
    with_it, without = (forecast("d20", script.format(more), 10) for more in (f',"{action}"', ""))
    assert with_it["win"]["A"] > without["win"]["A"] + 0.5


@pytest.mark.parametrize(
    ("script", "rivals"),
    [("team A players\nadd Imp team=C", True), ("team A players\nadd Imp team=B", False), ("add Imp team=C", False)],
)
def test_it_says_when_the_partys_foes_fight_each_other(script, rivals):
    plan = plan_for(play("qags", f"add Ann team=A\nadd Bob team=B\n{script}").fight)
    assert plan.remarks == ["B and C fight each other too. Allies belong on one team, as groups."] * rivals
