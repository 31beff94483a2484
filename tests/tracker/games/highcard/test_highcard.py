import pytest

from tests.playing import play, who
from tracker.players.view import player_view

CAST = "add Ann card=9\nadd Bob card=10\nadd Cy card=2\nadd Di card=A\nadd Pot card=K object\ncombat Ann Bob\n"

RULINGS = {
    "one count at a time": "! combat Cy Di; combat Cy Di force; resolve; ? table winner=Di",
    "nobody fights themselves": "call-off; ! combat Ann Ann force",
    "a main combatant cannot support": "! support Ann Bob force; ! support Bob Bob",
    "an object never supports": "! support Pot Ann; support Pot Ann force; resolve; ? table totals=10,10",
    "changing sides": "support Cy,Di Ann; support Cy Bob; support Di Ann; resolve; ? table totals=10,11",
    "withdrawing": "support Cy Ann; ! withdraw Di; ! withdraw Ann; withdraw Cy; resolve; ? table totals=9,10",
    "calling off": "call-off; ! resolve force; ! support Cy Ann force; ! call-off; ? table totals=none",
    "clearing": "! clear-fight; resolve; order Go; clear-fight; ? table winner=none; ? Ann order=Go; ! clear-fight",
    "amending once cleared": "resolve; order Go; clear-fight; amend cards=K,?; ? Ann order=none; ? table winner=none",
    "removing a main combatant calls it off": "remove Bob; ! resolve; combat Ann Cy",
    "removing a supporter": "support Cy,Di Ann; remove Cy; resolve; ? table totals=10,10 winner=none; ! order Go force",
    "no order before three": "! order Go force",
    "a rematch spends no card": "resolve; ! resolve; combat Bob Ann; ? table winner=none; resolve; ? table totals=10,9",
    "a second order by ruling": "resolve; order Go; ! order Stay; order Stay force; ? Ann order=Stay",
    "orders last": 'resolve; order Go away; combat Cy Di; ? Ann order="Go away"; clear-orders; ? Ann order=none',
    "an object's order by ruling": "combat Ann Pot force; resolve; ! order Go; order Go force; ? Ann order=Go",
    "joining late": "resolve; order Go; support Di Bob force; support Cy Ann force; ? Cy order=Go; ? Di order=none",
    "a late turn": "resolve; order Go; support Cy,Di Ann force; ? table winner=Ann totals=11,10; ? Ann order=none",
    "a supporter can take the lead": "support Di Ann; ! lead Cy; lead Di; resolve; ? table totals=15,10 winner=Di",
    "the count goes to two": "count; count; ! count; ? table count=2; resolve; ? table count=3",
}


@pytest.mark.parametrize("script", RULINGS.values(), ids=RULINGS)
def test_rule(script):
    play("highcard", CAST + script.replace("; ", "\n"))


def test_blank_cards_are_asked_for_the_callers_first_and_remembered():
    engine = play("highcard", "add Ann\nadd Bob\nadd Cy\ncombat Bob Ann\nsupport Cy Ann\nresolve")
    assert engine.fight.pending.question.who == who(engine, "Bob")
    play(engine, "! answer 1\nanswer 7H\nanswer queen\n? table totals=7,13\n? Bob card=7H\n? Cy card=none")


def test_the_log_gives_the_sum():
    line = play("highcard", CAST + "support Cy,Di Ann\nresolve").fight.history.to_undo.log[0]
    assert (line.text, line.detail) == ("Ann beats Bob", "Ann: 9 + 2 supporters = 11; Bob: 10")


def cards_shown(script):
    bands = player_view(play("highcard", CAST + script).fight).stage.bands
    return [(band.portraits[0].card, band.note) for band in bands]


def test_players_see_cards_only_at_three_and_where_the_gm_turns_that_on():
    assert cards_shown("resolve") == cards_shown("house-rule show-cards yes") == [(None, ""), (None, "")]
    assert cards_shown("house-rule show-cards yes\nresolve") == [("9", "9"), ("10", "10")]


def test_a_sum_never_betrays_a_hidden_supporter():
    hidden = "house-rule show-cards yes\nset Cy hidden\n"
    assert cards_shown(hidden + "support Cy Bob\nresolve") == [("9", "9"), ("10", "10")]
    assert cards_shown(hidden + "support Cy Ann\nresolve") == [(None, ""), (None, "")]


def test_a_revealed_fight_does_not_stand_over_the_words_of_an_earlier_one():
    view = player_view(play("highcard", CAST + "resolve\nset Di hidden\ncombat Di Cy now\nset Di hidden=no").fight)
    assert (view.stage.banner, view.result) == ("Di wins", ("Di calls combat on Cy",))
