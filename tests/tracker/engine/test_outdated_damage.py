import pytest

from tests.playing import play
from tracker.engine.outdated_damage import damage_mend_to_offer

BLOW = "add Ann body=15\nadd Ogre hp=30\nadd Cy\nmelee Ann Ogre rolls=9,20\n"
SHOT = "add Ann body=12 ranged_weapon=2\nadd Ogre hp=30\nshoot Ann Ogre rolls=11,20\n"
CLAW = 'add Ann actions="Flame (+5, 1d8 fire)"\nadd Ogre hp=30 ac=10\ninitiative\nattack Ann Ogre rolls=10,8 force\n'


@pytest.mark.parametrize(
    ("rules", "lines", "told", "hp"),
    [
        ("qags", f"{BLOW}set Ogre armor=2", "With that change, the last result would deal 7 to Ogre instead of 9.", 23),
        ("qags", f"{BLOW}set Ogre armor=2\nset Ogre armor=3", "6 to Ogre instead of 9", 24),
        ("qags", f"{BLOW}amend damage=5\namend rolls=14", "By the new dice, the last result would deal 14 to Ogre", 16),
        ("qags", f"{BLOW}set Ogre armor=2\namend damage=7\namend rolls=14", "12 to Ogre instead of 7", 18),
        ("qags", f"{BLOW}set Ogre armor=2\namend rolls=14", "12 to Ogre instead of 14", 18),
        ("qags", f"{SHOT}set Ogre cover=3", "10 to Ogre instead of 13", 20),
        ("d20", f"{CLAW}set Ogre resist=fire", "4 to Ogre instead of 8", 26),
        ("d20", f"{CLAW}set Ogre ac=16", "0 to Ogre instead of 8", 30),
    ],
)
def test_the_damage_is_offered_as_it_would_now_be(rules, lines, told, hp):
    engine = play(rules, lines)
    mend = damage_mend_to_offer(engine.fight)
    assert told in mend.message
    engine.do(mend.command)
    assert damage_mend_to_offer(play(engine, f"? Ogre hp={hp}").fight) is None


@pytest.mark.parametrize(
    "since",
    [
        "",
        "set Cy armor=2",
        "set Ann melee_weapon=4",
        "set Ogre hp=25",
        "set Ogre body=20",
        "amend damage=5",
        "amend rolls=14",
        "amend damage=7\nset Ogre armor=2",
        "set Ogre armor=2\ncondition Cy Bored",
        "end-round\nset Ogre armor=2",
    ],
)
def test_nothing_else_brings_the_offer(since):
    assert damage_mend_to_offer(play("qags", BLOW + since).fight) is None
