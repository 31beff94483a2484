from fractions import Fraction

import pytest

from tests.playing import play
from tracker.games.highcard.commands import Resolve
from tracker.odds import branch, odds_of, outlook
from tracker.scene.command import perform
from tracker.scene.scene import Scene


def count(jeff="", mike="", backers=0):
    backing = f"add Fan count={backers}\nsupport Fan Jeff" if backers else ""
    return play("highcard", f"add Jeff {jeff}\nadd Mike {mike}\nadd Cy\ncombat Jeff Mike\n{backing}")


def test_two_unknown_cards():
    even = Fraction(6, 13)
    assert odds_of(count().fight, "resolve").data == {"win": {"Jeff": even, "Mike": even}, "draw": Fraction(1, 13)}


@pytest.mark.parametrize("backers", [0, 2, 13])
@pytest.mark.parametrize(("jeff", "mike"), [("", ""), ("card=K", ""), ("", "card=A"), ("card=9H", "card=J")])
def test_the_odds_are_those_of_resolving_with_every_card(jeff, mike, backers):
    fight = count(jeff, mike, backers).fight

    def winner(oracle):
        perform(Resolve(), scene := Scene(fight.rules, fight.encounter, oracle))
        return fight.rules.table_state(scene)["winner"]

    data = odds_of(fight, "resolve").data
    assert {name: p for name, p in (data["win"] | {None: data["draw"]}).items() if p} == branch(winner)


def test_known_cards_tell_how_many_supporters_turn_it():
    notes = odds_of(count("card=9", "card=Q", 1).fight, "resolve").notes
    assert notes == ("As it stands, Mike wins.", "Jeff needs 3 more supporters to win, or 2 to draw.")


def test_an_unknown_card_tells_how_many_make_it_likelier_and_sure():
    notes = odds_of(count("", "card=9").fight, "resolve").notes
    assert notes[0] == "Jeff needs 2 more supporters to lead, and 8 to be sure."


def test_a_supporter_can_be_tried_out():
    assert odds_of(count("", "card=9").fight, "support Cy Jeff").data["win"]["Jeff"] == Fraction(6, 13)


def test_a_card_that_has_been_answered_is_known():
    engine = play(count(), "resolve\nanswer K")
    assert outlook(engine.fight, None).data["win"] == {"Jeff": Fraction(11, 13), "Mike": Fraction(1, 13)}
    assert outlook(play(engine, "answer 2").fight, None) is None


def test_the_line_that_waits_for_a_card_has_odds_from_the_answers_so_far():
    fight = play("highcard", "add Jeff\nadd Mike\ncombat Jeff Mike\nresolve\nanswer 9").fight
    assert odds_of(fight, "resolve").data["win"] == {"Jeff": Fraction(7, 13), "Mike": Fraction(5, 13)}
