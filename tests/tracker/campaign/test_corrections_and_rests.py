"""Whenever a finished fight is corrected, adding up gives the party what it would have had without the slip."""

from random import Random

import pytest

from tests.playing import play
from tests.tracker.campaign.test_campaign import enter, found, hero
from tracker.campaign import party, progress

FULL = 100


def add_up(campaign):
    while held := party.catch_up(campaign):
        party.settle(campaign, next(each for each in progress.chapters(campaign) if each.file in held), adding_up=True)


@pytest.mark.parametrize("seed", range(15))
def test_the_party_has_lost_what_the_fights_since_its_last_rest_now_cost(tmp_path, seed):
    random = Random(seed)
    campaign = found(tmp_path / "Road", heroes=f"add Marrow team=Party hp={FULL}")
    ahead, played, costs = random.sample(["One", "Two", "Three"], 3), [], {}
    for _ in range(8):
        amount = random.randint(1, 4)
        if ahead and (not played or random.random() < 0.4):
            played.append(name := ahead.pop())
            engine, costs[name] = enter(campaign, name, f"damage Marrow {amount}\nfinish"), amount
            add_up(campaign)
            if (rest := random.randrange(4)) < 2:
                play(engine, "rest") if rest else party.rest(campaign)
                costs.clear()
        elif played:
            enter(campaign, name := random.choice(played), f"amend damage={amount} force")
            if name in costs:
                costs[name] = amount
        add_up(campaign)
        assert hero(campaign.party())["hp"] == FULL - sum(costs.values())
