from fractions import Fraction

import pytest

from tests.playing import play, refusal
from tracker.model.questions import Question
from tracker.odds import branch, odds_of, outlook, percent
from tracker.syntax import parser
from tracker.text.refusal import Refusal

DUEL = "add Ann body=13 team=A\nadd Bob body=10 team=B"


def exploding_d4(oracle):
    first = oracle(Question("first", "die", "", sides=4))
    return first + oracle(Question("second", "die", "", sides=2)) if first == 4 else min(first, 2)


def test_branching_follows_dice_that_depend_on_other_dice():
    assert branch(exploding_d4) == {1: Fraction(1, 4), 2: Fraction(1, 2), 5: Fraction(1, 8), 6: Fraction(1, 8)}


def test_a_known_die_is_not_branched_over():
    assert branch(exploding_d4, {"first": 4}) == {5: Fraction(1, 2), 6: Fraction(1, 2)}


@pytest.mark.parametrize(
    ("chance", "shown"), [(0, "0%"), (0.004, "<1%"), (Fraction(1, 8), "13%"), (0.996, ">99%"), (1, "100%")]
)
def test_only_the_impossible_and_the_certain_are_0_and_100(chance, shown):
    assert percent(chance) == shown


@pytest.mark.parametrize(
    ("before", "line"),
    [
        ("", "melee Ann Ann"),
        ("", "melee Ann Nobody"),
        ("", "melee Ann Bob rolls=23"),
        ("", "melee Ann Bob rolls=23 force"),
        ("", "melee Ann Bob word=Ninja"),
        ("", "fly Ann"),
        ("kill Bob", "shoot Ann Bob"),
        ("melee Ann Bob rolls=20,20", "melee Bob Ann"),
        ("set Ann ofn=9\nput-out Ann rolls=1", "shoot Ann Bob"),
        ("team A players\nmelee Ann Bob", "shoot Bob Ann"),
    ],
)
def test_odds_are_refused_as_the_line_would_be(before, line):
    engine = play("qags", f"{DUEL}\n{before}")
    with pytest.raises(Refusal) as caught:
        odds_of(engine.fight, line)
    assert caught.value.message == refusal(engine, line).message


@pytest.mark.parametrize("line", ["undo", "help", "add Cy", "answer 3"])
def test_a_line_without_odds_is_told_so(line):
    with pytest.raises(Refusal, match="no odds"):
        odds_of(play("qags", DUEL).fight, line)


def test_a_rule_set_without_odds_says_so(monkeypatch):
    fight = play("qags", DUEL).fight
    monkeypatch.setattr(type(fight.rules), "odds_module", None)
    assert outlook(fight, None) is None
    with pytest.raises(Refusal, match="QAGS has no odds"):
        odds_of(fight, "melee Ann Bob")


def test_the_outlook_is_before_the_roll_and_as_if_overruled():
    fight = play("qags", f"{DUEL}\nmelee Ann Bob rolls=20,20").fight
    proposal = parser.parse("melee Ann Bob rolls=3,23", fight.rules, fight.scene())
    assert outlook(fight, proposal) == odds_of(fight, "melee Ann Bob force")


def test_the_outlook_of_nonsense_is_that_of_the_present():
    fight = play("qags", f"{DUEL}\nset Bob ofn=6").fight
    assert outlook(fight, parser.parse("melee Ann Ann", fight.rules, fight.scene())).title == "On fire"


def test_the_outlook_follows_the_answers_to_an_open_question():
    engine = play("qags", f"{DUEL}\nteam A players\nteam B players")
    given_the_first_die = odds_of(engine.fight, "melee Ann Bob rolls=12")
    assert outlook(play(engine, "melee Ann Bob\nanswer 12").fight, None) == given_the_first_die


def test_the_outlook_does_not_give_away_a_die_that_the_app_has_rolled():
    engine = play("qags", f"{DUEL}\nteam B players")
    before_any_die = odds_of(engine.fight, "melee Ann Bob")
    assert outlook(play(engine, "melee Ann Bob\n? pending yes").fight, None) == before_any_die
