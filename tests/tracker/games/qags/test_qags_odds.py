from collections import defaultdict
from fractions import Fraction
from itertools import product

import pytest

from benchmarks import odds_icepool
from benchmarks.odds_icepool import Fighter
from tests.playing import play
from tracker.odds import Trial, branch, odds_of, outlook
from tracker.scene.command import perform
from tracker.scene.scene import Scene
from tracker.syntax import parser


def duel(a, b, script=""):
    sheets = (
        f"add {n} body={f.number} melee_weapon={f.weapon} armor={f.armor} hp={f.hp}"
        for n, f in zip("AB", (a, b), strict=True)
    )
    return play("qags", "\n".join((*sheets, script))).fight


def spread(data, name):
    return {int(amount): chance for amount, chance in data["damage"][name].items()}


@pytest.mark.parametrize("ties", [False, True])
def test_a_melee_equals_icepool_over_a_grid(ties):
    for mine, theirs, weapon, armor in product((0, 1, 8, 13, 19, 22), (5, 13, 20), (0, 4, 55), (0, 3, 25)):
        a, b = Fighter(mine, weapon, 1, 9), Fighter(theirs, 2, armor, 6)
        data = odds_of(duel(a, b, "house-rule tie higher-number" * ties), "melee A B").data
        die = odds_icepool.exchange(a, b, ties)
        for place, (name, fighter) in enumerate((("A", a), ("B", b))):
            assert spread(data, name) == odds_icepool.chances(die.marginals[place]), (a, b)
            assert data["drop"][name] == die.marginals[place].probability(">=", fighter.hp), (a, b)


@pytest.mark.parametrize(
    ("a", "b"),
    [
        (Fighter(13, 4, 2, 7), Fighter(11, 2, 1, 6)),
        (Fighter(3, 0, 0, 4), Fighter(19, 0, 1, 2)),
        (Fighter(9, 0, 5, 3), Fighter(9, 6, 0, 8)),
    ],
)
def test_the_finish_equals_icepool(a, b):
    exact = odds_icepool.duel(a, b)
    assert odds_of(duel(a, b), "melee A B").data["finish"] == pytest.approx({"A": exact, "B": 1 - exact}, abs=1e-12)


CAST = """
add Ann body=12 words=Ninja:14 skills=Swords:2 melee_weapon=broadsword ranged=9 ranged_weapon=2+fire armor=1 hp=9
add Bob body=10 dodge=8 melee_weapon=1 ranged=13 ranged_weapon=9mm armor=1 cover=2 hp=6
add Cy body=7
"""
GANGED_UP = "melee Cy Bob rolls=20,20"


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "melee Ann Bob word=Ninja+Swords mod=-7 target_mod=2 weapon=chainsaw"),
        ("", "melee Ann Bob shooter=Bob"),
        ("", "melee Ann Bob rolls=?,7"),
        (GANGED_UP, "melee Ann Bob"),
        (f"{GANGED_UP}\nhouse-rule outnumbered-hits first", "melee Ann Bob"),
        (GANGED_UP, "melee Cy Bob force"),
        ("set Bob ofn=9\nput-out Bob rolls=1", "melee Ann Bob"),
        ("set Bob status=stable", "melee Ann Bob"),
        ("house-rule tie higher-number\nset Bob cover=0", "shoot Ann Bob"),
        ("", "shoot Bob Ann target_word=Ninja"),
        ("set Cy status=dying", "area Ann Cy,Bob focus=Bob"),
        ("set Cy status=dying", "area Ann Cy,Bob rolls=9,3"),
        ("", "cfu Bob bonus=-2"),
        ("", "cfu Bob bonus=3 armored"),
        ("", "expose Bob,Cy dn=8"),
        ("set Bob ofn=7", "put-out Ann Bob bonus=2"),
        ("expose Bob dn=9 rolls=9\nend-round\nset Cy ofn=5\nafflict Cy poison 3", "end-round"),
        ("set Bob ofn=6\nhouse-rule fire-order drop-first\nhouse-rule armor-stops-burning yes", "end-round"),
    ],
)
def test_the_odds_are_those_of_running_the_command_with_every_die(before, line):
    fight = play("qags", CAST + before).fight
    command, present = parser.parse(line, fight.rules, fight.scene()), fight.scene()

    def harm(oracle):
        perform(command, scene := Scene(fight.rules, fight.encounter, oracle))
        facts = [fact for told in scene.log for fact in told.facts if fact.kind == "damage"]
        return tuple((sum(f.amount for f in facts if f.who == each.id), each.sheet.hp) for each in scene)

    ends, data = branch(harm, Trial(fight, command).known), odds_of(fight, line).data
    for place, each in enumerate(present):
        expected, drops = defaultdict(Fraction), Fraction(0)
        for end, chance in ends.items():
            amount, hp = end[place]
            expected[amount] += chance
            drops += chance * bool(amount and not hp)
        assert (spread(data, each.name) if each.name in data["damage"] else {0: 1}) == expected
        assert data["drop"].get(each.name, 0) == drops


def test_only_the_contracts_keys_are_given():
    fight = play("qags", CAST).fight
    assert list(odds_of(fight, "melee Ann Bob").data) == ["damage", "drop", "finish"]
    assert {key: list(value) for key, value in odds_of(fight, "shoot Ann Bob").data.items()} == {
        "damage": ["Bob"],
        "drop": ["Bob"],
    }


def test_given_dice_are_taken_as_rolled():
    data = odds_of(play("qags", CAST).fight, "melee Ann Bob rolls=12,7").data
    assert (spread(data, "Bob"), data["drop"]["Bob"]) == ({6: 1}, 1)


def test_the_finish_sets_ganging_up_and_burning_aside_but_not_modifiers():
    def finish(before, more=""):
        return odds_of(play("qags", CAST + before).fight, f"melee Ann Bob {more}").data["finish"]["Ann"]

    assert finish("") == finish(f"{GANGED_UP}\nhouse-rule outnumbered-hits first", "rolls=1,1")
    assert finish("") == finish("set Bob ofn=9\nput-out Bob rolls=1")
    assert finish("", "mod=2") == finish("set Ann melee=14") > finish("")
    assert finish("set Bob status=dying") == 1
    assert odds_of(play("qags", CAST + "set Ann,Bob armor=40").fight, "melee Ann Bob").data["finish"] is None


def test_a_duel_of_equal_giants_is_even():
    giant = Fighter(12, 2, 1, 9999)
    assert odds_of(duel(giant, giant), "melee A B").data["finish"] == pytest.approx({"A": 0.5, "B": 0.5}, abs=1e-9)


@pytest.mark.parametrize(
    ("before", "note"),
    [
        ("set Bob ofn=6 hp=20", "Left alone, Bob burns for 6 + 4 + 2 = 12 over 3 rounds."),
        ("set Bob ofn=6 hp=10", "Left alone, Bob burns for 6 + 4 + 2 = 12 over 3 rounds, dropping in 2 rounds."),
        ("set Bob ofn=6 hp=20\nhouse-rule fire-order drop-first", "Left alone, Bob burns for 4 + 2 = 6 over 2 rounds."),
        (
            "set Bob ofn=6 hp=20\nhouse-rule armor-stops-burning yes",
            "Left alone, Bob burns for 5 + 3 + 1 = 9 over 3 rounds.",
        ),
        ("set Bob ofn=2 in_fire=5", "Even out of the fire, Bob burns for 2."),
        ("set Bob ofn=9999", "Left alone, Bob burns for 25,000,000 over 5000 rounds, dropping this round."),
    ],
)
def test_what_a_fire_will_cost(before, note):
    assert outlook(play("qags", CAST + before).fight, None).notes == (note,)


def test_what_a_fire_hit_goes_on_to_cost():
    found = odds_of(play("qags", CAST + "set Cy hp=18").fight, "shoot Ann Cy rolls=4,20")
    assert found.notes == ("If set alight, Cy burns for 12; drops 100% in all.",)


def test_a_blast_on_many_has_one_chart():
    fight = play("qags", CAST + "add Thug count=4").fight
    (alike,), (mixed,) = (odds_of(fight, f"area Ann {names}").charts for names in ("Thug", "Bob,Cy,Thug"))
    assert alike.caption.startswith("Each of 4 is hurt")
    assert [bar.label for bar in mixed.bars] == ["Bob", "Cy", "Thug 1", "Thug 2", "Thug 3", "Thug 4"]


def test_the_odds_of_rolls_that_deal_no_damage():
    fight = play("qags", CAST + "set Bob ofn=6\nset Cy status=dying").fight
    assert odds_of(fight, "put-out Bob").data["out"] == {"Bob": Fraction(5, 20)}
    assert odds_of(fight, "close Ann Bob").data["reach"] == {"Ann": Fraction(12, 20)}
    assert odds_of(fight, "close Ann Bob needs=2").data == {"success": {"Ann": Fraction(12, 20)}, "reach": {"Ann": 0}}
    assert odds_of(fight, "first Ann Bob").data["draw"] == Fraction(8 * 10 + 10, 400)
    assert odds_of(fight, "hour").data == {"success": {"Cy": Fraction(7, 20)}}
