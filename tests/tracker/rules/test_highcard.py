import pytest

from tests.playing import play, who
from tracker.player_view import player_view

CAST = "add Ann card=9\nadd Bob card=10\nadd Cy card=2\nadd Di card=A\nadd Pot card=K object\ncombat Ann Bob\n"

RULINGS = {
    "one count at a time": "! combat Cy Di\ncombat Cy Di force\nresolve\n? table winner=Di",
    "nobody fights themselves": "call-off\n! combat Ann Ann force",
    "a main combatant cannot support": "! support Ann Bob force\n! support Bob Bob",
    "an object never supports": "! support Pot Ann\nsupport Pot Ann force\nresolve\n? table totals=10,10",
    "supporting again changes sides": "support Cy,Di Ann\nsupport Cy Bob\nsupport Di Ann\nresolve\n? table totals=10,11",
    "withdrawing": "support Cy Ann\n! withdraw Di\n! withdraw Ann\nwithdraw Cy\nresolve\n? table totals=9,10",
    "calling off": "call-off\n! resolve force\n! support Cy Ann force\n! call-off\n? table totals=none",
    "removing a main combatant calls it off": "remove Bob\n! resolve\ncombat Ann Cy",
    "removing a supporter": "support Cy,Di Ann\nremove Cy\nresolve\n? table totals=10,10 winner=none\n! order Go force",
    "no order before three": "! order Go force",
    "a rematch spends no card": "resolve\n! resolve\ncombat Bob Ann\n? table winner=none\nresolve\n? table totals=10,9",
    "a second order by ruling": "resolve\norder Go\n! order Stay\norder Stay force\n? Ann order=Stay",
    "an order lasts until cleared": 'resolve\norder Go away\ncombat Cy Di\n? Ann order="Go away"\nclear-orders\n? Ann order=none',
    "an object's order by ruling": "combat Ann Pot force\nresolve\n! order Go\norder Go force\n? Ann order=Go",
    "a late supporter is bound": "resolve\norder Go\nsupport Di Bob force\nsupport Cy Ann force\n? Cy order=Go\n? Di order=none",
    "late support can turn it": "resolve\norder Go\nsupport Cy,Di Ann force\n? table winner=Ann totals=11,10\n? Ann order=none",
    "a supporter can take the lead": "support Di Ann\n! lead Cy\nlead Di\nresolve\n? table totals=15,10 winner=Di",
    "the count goes to two": "count\ncount\n! count\n? table count=2\nresolve\n? table count=3",
}


@pytest.mark.parametrize("script", RULINGS.values(), ids=RULINGS)
def test_rule(script):
    play("highcard", CAST + script)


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
