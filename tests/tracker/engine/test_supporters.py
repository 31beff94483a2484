"""Amending the supporters of a High card fight."""

import pytest

from tests.playing import play, refusal
from tests.tracker.engine.test_amending import reloaded
from tests.tracker.engine.test_overruling import members
from tracker import state_of, view_for_players
from tracker.reports.summary import highlights
from tracker.reports.timeline import TimelineCache

CAST = "add Cook card=9\nadd Duke card=10\nadd Quill card=4\nadd Page card=2\nadd Maid card=3\nadd Pot object\n"
COUNTED, AT_ONCE = "combat Cook Duke {}\ncount\nresolve\n", "combat Cook Duke {} now\n"


def outcome(engine):
    state = state_of(engine.fight)
    return state["table"], state["combatants"], [each.tally for each in members(engine).values()]


@pytest.mark.parametrize("fight", [COUNTED, AT_ONCE])
@pytest.mark.parametrize("later", ["", "combat Maid Page now\n"])
@pytest.mark.parametrize(
    ("played", "amendments", "meant"),
    [
        ("", ["supporter=Quill side=Cook"], "backers=Quill"),
        ("backers=Page", ["supporter=Quill side=Cook"], "backers=Page,Quill"),
        ("backers=Page,Quill", ["supporter=Page"], "backers=Quill"),
        ("opponents=Quill", ["supporter=Quill side=Cook", "supporter=Page side=Cook"], "backers=Quill,Page"),
        ("backers=Quill", ["supporter=Quill"], ""),
    ],
)
def test_it_ends_as_if_they_had_been_the_supporters(fight, later, played, amendments, meant):
    engine = play("highcard", CAST + fight.format(played) + later)
    for place, words in enumerate(amendments):
        engine = play(reloaded(engine), f"amend back={int(bool(later) and not place)} {words}")
    assert outcome(engine) == outcome(play("highcard", CAST + fight.format(meant) + later))


@pytest.mark.parametrize("fight", [COUNTED, AT_ONCE])
def test_an_order_binds_a_forgotten_loser_and_lapses_with_the_win(fight):
    engine = play("highcard", f"{CAST}{fight.format('opponents=Maid')}order Kneel")
    play(engine, "amend supporter=Quill side=Cook\n? Quill order=Kneel\n? Cook order=Kneel")
    play(engine, "amend supporter=Page side=Cook\n? Quill order=none\n? Cook order=none\n? table winner=none")


@pytest.mark.parametrize("fight", [COUNTED, AT_ONCE])
def test_players_learn_nothing_of_a_hidden_one(fight):
    engine = play("highcard", f"{CAST}set Quill hidden\n{fight.format('')}amend supporter=Quill side=Duke")
    assert "Quill" not in repr(view_for_players(engine.fight))


@pytest.mark.parametrize("fight", [COUNTED, AT_ONCE])
@pytest.mark.parametrize(
    ("words", "reason"),
    [
        ("supporter=Quill", "Say whom Quill supported"),
        ("supporter=Quill side=Page", "The sides are Cook and Duke"),
        ("side=Cook", "Say who supported"),
        ("supporter=Duke side=Cook", "is a main combatant"),
        ("supporter=Late side=Cook", "joined only after"),
        ("supporter=Pot side=Cook", "an object never supports"),
    ],
)
def test_refusals(fight, words, reason):
    assert reason in refusal(play("highcard", f"{CAST}{fight.format('')}add Late"), f"amend {words}").message


def test_other_games_have_none():
    engine = play("qags", "add Ann\nadd Bo\nadd Cy\nmelee Ann Bo")
    assert "no supporters" in refusal(engine, "amend supporter=Cy side=Ann").message


def test_the_story_of_a_counted_fight_says_what_was_amended():
    engine = play("highcard", CAST + "combat Cook Duke\nsupport Page Cook\nresolve")
    play(engine, "amend target=Maid\namend supporter=Page\namend supporter=Quill side=Maid")
    assert view_for_players(engine.fight).result == (
        "Cook calls combat on Maid instead",
        "Page supports nobody after all",
        "Quill supports Maid after all",
        "Cook beats Maid",
    )


def test_an_amended_card_reaches_the_sheet_through_a_later_fight_that_was_amended_too():
    engine = play("highcard", f"{CAST}combat Cook Duke now\ncombat Cook Maid now\namend supporter=Page side=Maid")
    play(engine, "amend back=1 cards=A force\n? Cook card=A\n? table totals=14,4")


def test_a_supporter_from_another_team_wins_that_team_no_fight():
    cast = "add Cook card=9 team=A\nadd Duke card=3 team=B\nadd Page card=2 team=B"
    timeline = TimelineCache().timeline(play("highcard", f"{cast}\ncombat Cook Duke backers=Page now").fight)
    assert "Fights won: A 1." in highlights(timeline)


def test_the_caller_of_a_counted_fight_cannot_become_their_own_opponent():
    assert "own target" in refusal(play("highcard", CAST + COUNTED.format("")), "amend target=Cook").message
