"""Amending a finished fight, also after a rest, gives the same as amending it just before the finish."""

from contextlib import suppress
from random import Random

import pytest

from tests.playing import play
from tracker import Refusal
from tracker.campaign.progress import tolls
from tracker.engine.engine import Engine
from tracker.reports.aftermath import before_the_rest, without_the_rest
from tracker.reports.players_timeline import PlayersKnowledge
from tracker.reports.timeline import TimelineCache

NAMES = ["Ann", "Bob", "Cy", "Dee"]


def qags(random):
    a, b = random.sample(NAMES, 2)
    return [f"melee {a} {b} rolls={random.randint(1, 20)},{random.randint(1, 20)}", "end-round"]


def highcard(random):
    return ["combat {} {} now".format(*random.sample(NAMES, 2)), "order Kneel"]


def sporebound(random):
    order = random.sample(NAMES, 4)
    cards = [f"card {name} {rank}" for rank, name in enumerate(order, 2)]
    return [*cards, "reveal", *(f"attack {name} {random.choice(NAMES)}" for name in order), "end-round"]


def d20(random):
    a, b = random.sample(NAMES, 2)
    return [f"attack {a} {b} total={random.randint(5, 20)} damage={random.randint(1, 9)} force", "next"]


GAMES = {
    qags: ("hp=40", "", "rolls={}"),
    highcard: ("card=5", "", "cards={}"),
    sporebound: ("hp=30", "", "target=Dee"),
    d20: ("hp=40 initiative=5", "initiative", "damage={}"),
}


def outcome(fight):
    story = without_the_rest(fight)
    timelines = TimelineCache().timeline(story), PlayersKnowledge(story).timeline()
    totals = [[(each.tally, each.status, each.spent) for each in one.members.values()] for one in timelines]
    return fight.encounter, before_the_rest(fight).encounter, tolls(fight), totals, timelines[0].rounds


def tried(fight, *lines):
    engine = Engine(fight)
    for line in lines:
        with suppress(Refusal):
            engine.do(line)
    return engine.fight


@pytest.mark.parametrize("seed", range(8))
@pytest.mark.parametrize("game", GAMES)
def test_the_order_of_amendment_and_finish_makes_no_difference(game, seed):
    random, (sheet, opening, change) = Random(seed), GAMES[game]
    cast = (f"add {name} team={'PQ'[place % 2]} {sheet}" for place, name in enumerate(NAMES))
    engine = play(game.__name__, "\n".join(("team P players dice=app", *cast, opening)))
    for line in (line for _ in range(4) for line in game(random)):
        with suppress(Refusal):
            engine.do(line)
    compared = 0
    for back in range(6):
        amend = f"amend back={back} {random.choice([change.format(random.randint(2, 9)), 'strike'])} force"
        amended = tried(engine.fight, amend)
        if amended is engine.fight or amended.pending:
            continue
        assert outcome(tried(amended, "finish")) == outcome(tried(engine.fight, "finish", amend)), amend
        if (rested := tried(engine.fight, "finish", "rest")).history.to_undo.title == "Rest":
            assert outcome(tried(amended, "finish", "rest")) == outcome(tried(rested, amend)), amend
            for lines in ((amend, "reopen"), ("reopen", amend)):
                assert tried(rested, *lines).encounter == amended.encounter, lines
            again = f"amend {change.format(random.randint(2, 9))} force"
            if not (twice := tried(amended, again)).pending:
                assert outcome(tried(twice, "finish", "rest")) == outcome(tried(rested, amend, again)), (amend, again)
        compared += 1
    assert compared


RESTED = """team P players dice=app
add Ann team=P hp=12 yum_yums=2
add Bob team=P hp=12
add Orc team=Q hp=12
melee Orc Ann rolls=10,20
finish
"""


def test_the_partys_rest_mends_a_wound_that_a_correction_moves_to_someone_who_was_unhurt():
    engine = play("qags", f"{RESTED}rest\namend target=Bob instead_of=Ann force\n? Ann hp=12\n? Bob hp=12")
    told = {engine.fight.scene().name(who): words for who, words in tolls(engine.fight).items()}
    assert (told["Ann"], told["Bob"]) == ("", "Lost 10 health")


def test_the_rest_of_one_mends_nobody_else():
    play("qags", f"{RESTED}rest Ann\namend target=Bob instead_of=Ann force\n? Ann hp=12\n? Bob hp=2")


def test_no_rest_mends_a_death_that_a_correction_brings():
    engine = play("qags", f"{RESTED}rest\namend damage=40 force")
    play(engine, "? Ann hp=0\n? Ann status=dead\nundo\n? Ann hp=12")


def test_a_reroll_after_the_rest_is_paid_once_and_counts_in_the_report():
    engine = play("qags", f"{RESTED}rest\namend reroll=Ann rolls=?,4 force\n? Ann yum_yums=1\n? Ann hp=12")
    assert next(iter(tolls(engine.fight).values())) == "Lost 6 health and spent 1 Yum Yum"


def test_fighting_on_takes_the_rest_back_and_keeps_what_else_was_done():
    engine = play("qags", f"{RESTED}rest\nyum-yums Ann 1\nreopen\n? Ann hp=2 yum_yums=3\ndamage Ann 1\nfinish")
    for timeline in (TimelineCache().timeline(engine.fight), PlayersKnowledge(engine.fight).timeline()):
        assert [hp for _, hp in next(iter(timeline.members.values())).health] == [12, 2, 1]
    play(engine, "undo 3\n? Ann hp=12")
