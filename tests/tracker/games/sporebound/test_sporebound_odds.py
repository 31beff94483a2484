from fractions import Fraction

import pytest

from tests.playing import play
from tracker.odds import branch, odds_of, outlook
from tracker.scene.command import perform
from tracker.scene.scene import Scene
from tracker.syntax import parser

TABLE = """
add Ann team=A zone=Hall
add Bob team=B zone=Hall hp=4
add Cy team=A zone=Hall
add Dee team=A zone=Hall
card Ann 5H
card Bob 9S
card Cy 5D
card Dee Q
"""


def revealed(script=""):
    return play("sporebound", f"{TABLE}reveal\n{script}")


def thirteenths(*counts):
    return {str(helpers): Fraction(count, 13) for helpers, count in enumerate(counts)}


def test_a_test_with_each_number_of_helpers():
    found = odds_of(revealed().fight, "interact Ann test")
    assert found.data["test"] == {"Ann": thirteenths(5, 7, 12, 13)}
    assert found.data["helpers"] == {"Ann": 2}
    assert found.charts[0].caption == "Ann's Simple Test: 38% alone; 1–2 helpers: 54%, 92%"


@pytest.mark.parametrize("ties", ["passes", "fails"])
@pytest.mark.parametrize("helpers", [0, 1, 2])
def test_the_odds_are_those_of_taking_the_test_against_every_card(ties, helpers):
    fight = revealed(f"house-rule test-tie {ties}\npass Cy").fight
    line = "interact Ann move=Roof test"
    command, ids = parser.parse(line, fight.rules, fight.scene()), {each.name: each.id for each in fight.scene()}

    def zone(oracle):
        perform(command, scene := Scene(fight.rules, fight.encounter, oracle))
        return scene.sheet(command.who).zone

    played = branch(zone, {f"help:{command.who}": (ids["Bob"], ids["Dee"])[:helpers]})
    assert odds_of(fight, line).data["test"]["Ann"][str(helpers)] == played["Roof"]


def test_a_named_card_leaves_nothing_to_chance():
    assert odds_of(revealed().fight, "interact Ann against=K").data["test"] == {"Ann": thirteenths(0, 0, 13)}


def test_a_card_can_be_tried_before_the_reveal():
    fight = play("sporebound", TABLE).fight
    assert odds_of(fight, "card Ann 10").data["test"] == {"Ann": thirteenths(13)}
    assert outlook(fight, None) is None


@pytest.mark.parametrize(
    ("before", "line", "told"),
    [
        ("", "attack Ann Bob", "Bob HP 4 → 0, incapacitated"),
        ("set Bob anchors=1", "attack Ann Bob", "Bob HP 4 → 0, incapacitated but for an Anchor"),
        ("set Bob hp=12", "attack Ann Bob", "Bob HP 12 → 7, Flinches"),
        ("set Bob hp=12 defense=3\nattack Cy Bob", "attack Ann Bob", "Bob HP 12 → 5, Defense 3 → 0"),
        (
            "set Bob hp=12 defense=3\nhouse-rule defense-pool each\nhouse-rule flinch hp-lost\nattack Cy Bob",
            "attack Ann Bob",
            "Bob HP 12 → 8, Defense 3 → 0, Flinches",
        ),
        ("attack Ann Bob", "defend Ann", "Ann Defense 0 → 5"),
        ("escape Cy", "interact Ann move=Roof", "Ann moves to Roof; Cy starts to escape"),
        ("", "attack Bob Ann force", "Ann HP 10 → 1"),
        ("", "pass Ann", "nobody is hurt"),
    ],
)
def test_what_the_step_would_do(before, line, told):
    assert odds_of(revealed(before).fight, line).notes == (f"As declared: {told}.",)


def test_a_half_declared_step_is_shown_with_the_test_of_whoever_is_next():
    found = outlook(revealed("attack Ann Bob").fight, None)
    assert found.data["step"] == {"Bob": {"hp": 0, "defense": 0, "flinched": False, "status": "incapacitated"}}
    assert list(found.data["test"]) == ["Cy"]


def test_a_move_that_hangs_on_a_test_is_not_promised():
    assert odds_of(revealed().fight, "interact Ann move=Roof test").notes == ()


def test_a_card_without_its_suit_is_taken_to_fit_the_germ():
    engine = play("sporebound", "add Ann germs=Spines:S:attack\nadd Bob\ncard Ann 4\ncard Bob 9\nreveal")
    assert odds_of(engine.fight, "germ Ann Spines Bob").data["step"]["Bob"]["hp"] == 6
    assert outlook(play(engine, "germ Ann Spines Bob\n? pending yes").fight, None).data["step"]["Bob"]["hp"] == 6


@pytest.mark.parametrize(
    ("line", "working"),
    [("interact Ann test", "5♥ passes against 20 of the 52 cards"), ("interact Ann against=K", "fails against K (8)")],
)
def test_the_chance_of_a_simple_test_is_explained(line, working):
    fight = revealed().fight
    (chart,) = odds_of(fight, parser.parse(line, fight.rules, fight.scene())).charts
    assert working in chart.working
