from random import Random

import pytest

from tests.playing import play, refusal
from tracker.forecast.plan import plan_for
from tracker.forecast.playing import play_fights
from tracker.forecast.tally import report
from tracker.games.d20.tactics import D20Tactics
from tracker.scene.command import perform


def forecast(script, fights):
    plan = plan_for(play("d20", script).fight, seed=1)
    return report(plan, play_fights(plan, fights))


def first_round(script):
    """The titles of what everyone does, with every die showing its most."""
    plan = plan_for(play("d20", script).fight, "focus")
    scene, titles = plan.scene(), []
    scene.oracle = lambda question: question.outcomes[-1]
    sides = {who: place for place, side in enumerate(plan.sides) for who in side.members}
    for command in D20Tactics(scene, sides, plan.aim, Random(1)).round():
        titles += [command.title(scene)] * (command.verb not in ("next", "initiative"))
        perform(command, scene)
    return titles


def test_a_duel_comes_out_at_its_exact_chance():
    # Each hits half the time and kills with any hit, so whoever goes first wins 2 in 3.
    duel = 'add {0} team={0} hp=1 ac=11 initiative={1} actions="Jab (+0, 1)"\n'
    assert forecast(duel.format("A", 9) + duel.format("B", 1), 1500)["win"]["A"] == pytest.approx(2 / 3, abs=0.04)


def test_breath_comes_first_and_legendary_actions_follow_other_turns():
    assert first_round("""
        add Drake team=Foes hp=99 initiative=20 legendary=1 multiattack=Bite,Bite
        set Drake actions="Bite (+0, 1)","Breath (DC 30 dex, 2, recharge 6)","Tail (+0, 1, legendary 1)"
        add Frog count=5 team=Pond challenge=0 initiative=1
    """) == ["Drake's Breath on Frog 1 and Frog 2", "Drake attacks Frog 1"]


def test_a_routine_moves_on_when_its_target_falls():
    assert first_round("""
        add Bear team=Foes initiative=20 actions="Claw (+0, 6)" multiattack=Claw,Claw,Claw
        add Frog count=3 team=Pond challenge=0 initiative=1
    """) == ["Bear attacks Frog 1", "Bear attacks Frog 1", "Bear attacks Frog 2"]


def test_the_dying_are_healed_by_an_action_or_a_potion():
    assert first_round("""
        team Heroes players
        add Odo team=Heroes initiative=20 actions="Cure (heals 1d8+3)"
        add Ann team=Heroes initiative=19
        add Bob count=2 team=Heroes hp=0 initiative=2
        add Frog team=Pond challenge=0 hp=99 initiative=1
    """)[:2] == ["Odo uses Cure", "Heal Bob 2"]


def test_a_stand_in_is_labelled_and_never_used_in_play():
    script = """
        team Heroes players
        add Ann team=Heroes level=5 hp=44 ac=18
        add Orc count=2 team=Foes challenge=1/2 actions="Axe (+5, 1d4)"
        add Cur team=Foes challenge=0 xp=5
    """
    found = forecast(script, 30)
    assert (found["xp"], found["stand_ins"]) == (205, {"Ann": "level 5: 2 × +7 for 1d10+4"})
    assert found["win"]["Heroes"] > 0.9
    assert "has no attack" in refusal(play("d20", script), "attack Ann Cur").message
