"""Amending a finished fight gives the same as amending it just before the finish."""

from contextlib import suppress
from random import Random

import pytest

from tests.playing import play
from tracker import Refusal
from tracker.campaign.progress import before_the_rest, tolls
from tracker.engine.engine import Engine
from tracker.reports.aftermath import without_the_rest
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
        first, second = Engine(engine.fight), Engine(engine.fight)
        with suppress(Refusal):
            first.do(amend)
        if first.fight is engine.fight or first.fight.pending:
            continue
        first.do("finish")
        play(second, f"finish\n{amend}")
        assert outcome(first.fight) == outcome(second.fight), amend
        compared += 1
    assert compared
