"""The odds, against icepool and against playing the command for every way that its dice can fall."""

from fractions import Fraction

import pytest
from icepool import Die, d

from tests.playing import play, who
from tracker.model.dice_odds import chances_of
from tracker.odds import branch, odds_of
from tracker.scene.command import perform
from tracker.scene.scene import Scene
from tracker.syntax.parser import parse
from tracker.text.refusal import Refusal


def spread(die):
    return {str(n): Fraction(count, die.denominator()) for n, count in die.items() if count}


@pytest.mark.parametrize(
    ("text", "die"),
    [
        ("18d6", 18 @ d(6)),
        ("4d6kh3-d4+2", d(6).highest(4, 3) - d(4) + 2),
        ("7d10kl3", d(10).lowest(7, 3)),
        ("2d6!", 2 @ d(6).explode(depth=20)),
    ],
)
def test_dice_equal_icepool(text, die):
    assert {str(n): p for n, p in chances_of(text).items()} == spread(die)


@pytest.mark.parametrize(
    ("flag", "d20"), [("", d(20)), ("advantage", d(20).highest(2)), ("disadvantage", d(20).lowest(2))]
)
def test_an_attack_equals_icepool(flag, d20):
    def dealt(times):
        return (2 * times @ d(10) + 8) // 2 + 2 * (2 * times @ d(6))

    fight = play("d20", "add Drake\nadd Ann ac=17 hp=20 temp_hp=5 resist=nonmagical vulnerable=fire").fight
    found = odds_of(fight, f'attack Drake Ann bonus=6 cover=2 damage="2d10+8 piercing + 2d6 fire" {flag}').data
    damage = d20.map(lambda face: dealt(2) if face == 20 else dealt(1) if face >= 13 else 0)
    assert found == {
        "damage": {"Ann": spread(damage)},
        "drop": {"Ann": damage.probability(">=", 25)},
        "hit": d20.probability(">=", 13),
        "critical": d20.probability(20),
    }


def test_18d6_on_eight_equals_icepool():
    adds = "\n".join(f"add T{n} team=Foes hp={30 + 5 * n} saves=dex:{n} {'resist=fire' * (n % 2)}" for n in range(8))
    found = odds_of(play("d20", f"add Drake\n{adds}").fight, 'area Drake Foes save=dex dc=19 damage="18d6 fire" half')
    for n in range(8):
        taken = Die([18 @ d(6) // (2 if face + n >= 19 else 1) // (1 + n % 2) for face in range(1, 21)])
        assert found.data["damage"][f"T{n}"] == spread(taken)
        assert found.data["drop"][f"T{n}"] == taken.probability(">=", 30 + 5 * n)


SET_UP = """
add Orc actions="Bite (+3, 1d4 piercing, then DC 11 con, 1d4 poison, half)","Claw (+3, 1d2+1)" multiattack=Claw,Claw
add Ann important hp=4 max_hp=90 ac=12 magic_resistance
"""


@pytest.mark.parametrize(
    ("more", "line"),
    [
        ("", "attack Orc Ann"),
        ("condition Ann Paralyzed", "attack Orc Ann using=Claw"),
        ("house-rule critical max-plus-roll", "attack Orc Ann damage=1d6-3"),
        ("house-rule monster-damage average", "attack Orc Ann"),
        ("damage Ann 4\ntemp Ann 2", "attack Orc Ann using=Claw ranged"),
        ("", "attack Orc Ann total=12 damage=2d4"),
        ("", "multiattack Orc Ann"),
        ("", "area Orc Ann save=wis dc=12 damage=2d4 magical"),
        ("condition Ann Petrified", "area Orc Ann save=dex dc=2 damage=3d4 half"),
    ],
)
def test_the_odds_are_those_of_playing_it(more, line):
    engine = play("d20", SET_UP + more)
    fight, ann = engine.fight, who(engine, "Ann")
    command = parse(line, fight.rules, fight.scene())

    def run(oracle):
        scene = Scene(fight.rules, fight.encounter, oracle)
        perform(command, scene)
        amount = sum(fact.amount for each in scene.log for fact in each.facts if fact.kind == "damage")
        return amount, bool(amount and not scene.sheet(ann).hp)

    played, found = branch(run), odds_of(fight, line).data
    assert found["damage"]["Ann"] == {str(amount): chance for (amount, _), chance in played.items()}
    assert found["drop"]["Ann"] == sum(chance for (_, drops), chance in played.items() if drops)


def test_given_dice_count_as_rolled():
    fight = play("d20", SET_UP).fight
    found = odds_of(fight, "attack Orc Ann damage=2d4 rolls=12,4").data
    assert (found["hit"], found["damage"]["Ann"]) == (1, spread(d(4) + 4))
    assert odds_of(fight, "attack Orc Ann damage=1 advantage rolls=3").data["hit"] == Fraction(9, 20)
    assert odds_of(fight, "save Ann dex dc=16").data == {"success": {"Ann": Fraction(1, 4)}}


def test_odds_that_would_take_long_are_refused():
    with pytest.raises(Refusal, match="too many dice"):
        odds_of(play("d20", SET_UP).fight, "area Orc Ann damage=1000d1000")
